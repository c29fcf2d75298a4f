// `Game::train`. Training goes in rounds: the threads play some deals with the weights held still, and then
// the network learns from those deals' decisions, shuffled. A round depends only on the weights, the seed and
// its number, so a run that was stopped and resumed writes the same file as one that was not.

#include <algorithm>
#include <chrono>
#include <memory>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "hands/player/playing.hpp"
#include "hands/training/learner.hpp"

namespace cutwork::hands {
namespace {

constexpr std::uint64_t deals_a_task = 8;
constexpr std::uint64_t deals_a_round = 32 * deals_a_task;
constexpr std::size_t lessons_a_batch = 512;
// These were chosen by matches between short runs of Dou Dizhu.
constexpr float first_rate = 0.0015F;
/// The decay of the weights over a whole run, had it kept its first pace. It washes out the noise of early
/// steps.
constexpr float decay_of_a_run = 2.5F;
constexpr float first_temperature = 0.16F;
constexpr float last_temperature = 0.04F;
constexpr std::chrono::seconds saving_period{30};

/// A player serves every level, so it learns from them all.
std::vector<std::unique_ptr<const CompiledGame>> at_every_level(const CompiledGame& game) {
    std::vector<std::unique_ptr<const CompiledGame>> games;
    for (int level = 0; level < (game.level() ? ordinary_slots : 1); ++level) {
        games.push_back(std::make_unique<const CompiledGame>(
            game.toml(), game.rules().name,
            game.level() ? std::optional(static_cast<Rank>(level)) : std::nullopt));
    }
    return games;
}

/// The run that the file holds, if there is one. Any other file is refused, so that none is overwritten.
TrainedPlayer starting_point(const CompiledGame& game, const std::filesystem::path& path,
                             const TrainOptions& options) {
    const Playing& playing = Playing::of(game);
    if (std::error_code error;
        std::filesystem::is_regular_file(path, error) && std::filesystem::file_size(path, error) > 0) {
        const std::optional<Player> saved = Player::load(path);
        std::ignore = playing.network(saved);
        const TrainedPlayer& player = saved->trained();
        if (player.planned_deals == options.deals && player.seed == options.seed) return player;
        throw InputError(fmt::format(
            "{}: holds a player of {} deals with seed {}; give those to go on, or name another file",
            detail::display_name(path), player.planned_deals, player.seed));
    }
    TrainedPlayer player{game.toml(),
                         game.rules(),
                         options.seed,
                         options.deals,
                         0,
                         {playing.layout().inputs, playing.layout().roles}};
    SplitMix random(options.seed);
    player.network.randomise(random);
    player.mean_squares.resize(player.network.weights().size());
    return player;
}

class Trainer {
public:
    Trainer(const CompiledGame& game, TrainedPlayer& player, detail::Monitor& monitor)
        : games_(at_every_level(game)),
          player_(player),
          monitor_(monitor),
          learner_(player, monitor.threads()) {}

    /// If it throws, the player is as it was.
    void run_round() {
        const std::uint64_t first = player_.deals;
        const std::uint64_t end = first + std::min(deals_a_round, player_.planned_deals - first);
        // Both the steps and the exploration shrink to almost nothing by the end.
        const auto to_come = static_cast<float>(static_cast<double>(player_.planned_deals - first) /
                                                static_cast<double>(player_.planned_deals));
        play(first, end, last_temperature + (first_temperature - last_temperature) * to_come);

        lessons_.clear();
        for (const Experience& experience : experiences_) {
            for (const Example& example : experience.examples)
                lessons_.push_back(
                    {std::span(experience.inputs).subspan(example.first_input, example.input_count),
                     &example});
        }
        SplitMix(~player_.seed, first).shuffle(std::span(lessons_));
        const std::size_t batches = (lessons_.size() + lessons_a_batch - 1) / lessons_a_batch;
        const std::uint64_t rounds = player_.planned_deals / deals_a_round + 1;
        const auto updates = static_cast<float>(batches * rounds);
        const float decay = decay_of_a_run / std::max(updates, 250.0F);
        for (std::size_t batch = 0; batch < batches; ++batch) {
            const std::size_t start = lessons_.size() * batch / batches;
            learner_.learn(
                std::span(lessons_).subspan(start, lessons_.size() * (batch + 1) / batches - start),
                first_rate * to_come, decay * to_come);
        }
        player_.deals = end;
    }

private:
    void play(std::uint64_t first, std::uint64_t end, float temperature) {
        experiences_.resize((end - first + deals_a_task - 1) / deals_a_task);
        pool_.for_each(experiences_.size(), [&](std::size_t task, unsigned) {
            const std::uint64_t start = first + task * deals_a_task;
            const CompiledGame& game = *games_[start / deals_a_task % games_.size()];
            StopPoller poller(monitor_);
            Rater rater(Playing::of(game).layout(), player_.network, poller, Rater::one_deal);
            Experience& experience = experiences_[task];
            experience.inputs.clear();
            experience.examples.clear();
            for (std::uint64_t deal = start; deal < std::min(start + deals_a_task, end); ++deal) {
                SplitMix random(player_.seed, deal);
                play_against_itself(rater, random, temperature, experience);
            }
        });
    }

    std::vector<std::unique_ptr<const CompiledGame>> games_;
    TrainedPlayer& player_;
    detail::Monitor& monitor_;
    detail::ThreadPool pool_{monitor_};
    Learner learner_;
    std::vector<Experience> experiences_;
    std::vector<Lesson> lessons_;
};

}  // namespace

Player Game::train(const std::filesystem::path& output, const TrainOptions& options) const {
    if (options.deals == 0) throw InputError("training needs at least 1 deal");
    if (std::error_code error; output == "-" || (std::filesystem::exists(output, error) &&
                                                 !std::filesystem::is_regular_file(output, error)))
        throw InputError(fmt::format("{}: training saves as it goes, so it needs a plain file",
                                     detail::printable(output.string())));
    TrainedPlayer player = starting_point(*compiled_, output, options);
    detail::Monitor monitor(options.control);
    Trainer trainer(*compiled_, player, monitor);
    // The first save comes before any work, so that a file which cannot be written costs none.
    for (auto next_save = std::chrono::steady_clock::now(); !player.is_finished();) {
        if (const auto now = std::chrono::steady_clock::now(); now >= next_save) {
            save_player(player, output);
            next_save = now + saving_period;
        }
        monitor.report(static_cast<double>(player.deals) / static_cast<double>(player.planned_deals));
        try {
            trainer.run_round();
        } catch (...) {
            save_player(player, output);
            throw;
        }
        if (player.is_finished()) save_player(player, output);
    }
    return Player::load(output);
}

}  // namespace cutwork::hands
