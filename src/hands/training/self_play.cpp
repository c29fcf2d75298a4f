#include "hands/training/self_play.hpp"

#include <array>

namespace cutwork::hands {
namespace {

constexpr float trace_decay = 0.65F;

struct Decision {
    int seat = 0;
    Outcome chosen;
    Outcome best;
    Stakes stakes;
};

std::size_t explore(Rater& rater, SplitMix& random, float temperature) {
    const std::span<const float> weights = rater.weights(temperature);
    // Now and then any move is made, so that bad ones are known to be bad.
    if (random.below(100) == 0) return random.below(weights.size());
    float total = 0;
    for (const float weight : weights) total += weight;
    float point = total * random.fraction();
    for (std::size_t index = 0; index < weights.size(); ++index) {
        point -= weights[index];
        if (point < 0) return index;
    }
    return rater.best();
}

}  // namespace

void play_against_itself(Rater& rater, SplitMix& random, float temperature, Experience& experience) {
    const Referee& referee = rater.referee();
    World world = referee.deal(random);
    const Aim aim = random.below(2) == 0 ? Aim::score : Aim::win;
    // A caller need not say which cards were shown.
    if (random.below(16) == 0) world.state.shown = {};
    std::vector<Decision> decisions;
    while (!world.state.over) {
        const std::span<const Action> actions = rater.likely_actions(world.state, world.hand());
        // A forced move needs an estimate too, but has less to teach.
        if (actions.size() == 1 && random.below(6) != 0) {
            referee.apply(world, actions.front());
            continue;
        }
        const std::span<const Rating> ratings = rater.rate(world.state, world.hand(), actions, aim);
        const std::size_t choice = explore(rater, random, temperature);
        const Action& action = actions[choice];
        const auto first = static_cast<std::uint32_t>(experience.inputs.size());
        rater.append_inputs(action, experience.inputs);
        experience.examples.push_back(
            {first, static_cast<std::uint32_t>(experience.inputs.size()) - first, rater.role(world.state)});
        decisions.push_back(
            {world.state.turn, ratings[choice].outcome, ratings[rater.best()].outcome,
             Stakes::of(referee, world.state, !action.is_pass() && action.pattern.form->bomb)});
        referee.apply(world, action);
    }

    std::array<Outcome, max_seats> targets{};
    for (int seat = 0; seat < referee.seats(); ++seat) targets[seat] = outcome_of(referee, world.state, seat);
    auto example = experience.examples.rbegin();
    for (auto decision = decisions.rbegin(); decision != decisions.rend(); ++decision, ++example) {
        Outcome& target = targets[decision->seat];
        example->target = {target.win, target.gain / decision->stakes.gain,
                           target.loss / decision->stakes.loss};
        target = decision->best + trace_decay * (target - decision->chosen);
    }
}

}  // namespace cutwork::hands
