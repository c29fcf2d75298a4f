#include "partitions/specs/partition_spec.hpp"

#include "core/platform/vectors.hpp"
#include "partitions/specs/signature.hpp"

namespace cutwork::partitions {
namespace {

std::size_t signature_words(const Plan& plan) {
    return with_signature_type(plan.width, [](auto signature) { return signature.words; });
}

bool holds_cuts(const Problem& problem) {
    return problem.goes_by_length() && problem.most_cuts;
}

}  // namespace

PartitionSpec::PartitionSpec(const Plan& plan, SpecOptions options)
    : Spec(plan.steps.size(), signature_words(plan) +
                                  (options.tracks_populations ? PopulationRules(plan).words() : 1) +
                                  (holds_cuts(plan.problem) ? 1 : 0)),
      plan_(plan),
      options_(options),
      rules_(plan),
      key_word_(signature_words(plan)),
      cost_a_tick_(options.bound != nullptr ? options.bound->cost_a_tick() : 1) {
    static_assert(Problem::most_vertices < 1U << begun_bits);
    options_.by_cuts = options.by_cuts || options.most_ticks;
    options_.tracks_populations =
        options.tracks_populations && (plan.problem.is_bounded() || options.most_ticks);
    while (std::uint64_t{options.most_ticks.value_or(0)} * cost_a_tick_ >> to_come_shift_ >>
               (32 - begun_bits) !=
           0)
        ++to_come_shift_;
}

/// The least that the parts have still to cost from `step` on, with the prices of the vertices that remain.
template <class State>
std::int64_t PartitionSpec::cost_to_come(std::size_t step, const State& state, const OpenParts& parts,
                                         std::uint32_t yet_to_begin) const {
    const PerimeterBound* bound = options_.bound;
    if (bound == nullptr) return 0;
    std::int64_t sum = bound->prices_from(step) + std::int64_t{yet_to_begin} * bound->least_of_new(step);
    const Population* population = parts.populations.data();
    for (SlotSet heads = State::heads_of(state.parts); heads != 0 && sum < endless / 2; heads &= heads - 1)
        sum += bound->least_cost(step, state.members_of(std::countr_zero(heads) + 1), *population++);
    return std::max<std::int64_t>(sum, 0);
}

template <class State, bool Plain>
void PartitionSpec::expand_as(const PartitionSpec* spec, std::size_t step, const StateBatch* parents,
                              Children* children) {
    const Problem& problem = spec->plan_.problem;
    const SignatureStep<State> transition(spec->plan_, step, spec->options_.spanning_trees);
    const PlannedStep& planned = spec->plan_.steps[step];
    const std::int64_t most_ticks = spec->options_.most_ticks.value_or(INT32_MAX);
    const bool by_cuts = spec->options_.by_cuts;
    OpenParts before;
    OpenParts after;
    for (std::size_t parent = 0; parent < parents->size(); ++parent) {
        const Words words = parents->state(parent);
        const State from = State::load(words);
        const SlotSet open = State::heads_of(from.parts);
        const std::int64_t ticks_left = most_ticks - parents->grades(parent).begin;
        if (ticks_left < 0) continue;
        if constexpr (!Plain) spec->rules_.load(&words[State::words], std::popcount(open), before);
        transition.for_each_child(
            from, spec->parts_begun(words),
            [&](ArcLabel label, const State& to, std::uint32_t begun) __attribute__((always_inline)) {
                if constexpr (Plain) {
                    children->next()[State::words] = begun;
                } else {
                    const std::uint32_t yet_to_begin = problem.parts - begun;
                    if (!spec->rules_.advance(before, planned, planned.change_of(open, label.branch),
                                              yet_to_begin, after))
                        return;
                    if (problem.goes_by_length() &&
                        !spec->relabel_by_length(step, words, label, children->next()))
                        return;
                    const std::int64_t to_come = spec->cost_to_come(step + 1, to, after, yet_to_begin);
                    if (to_come > (ticks_left - label.gain) * spec->cost_a_tick_) return;
                    spec->rules_.store(
                        static_cast<Word>(to_come) >> spec->to_come_shift_ << begun_bits | begun, after,
                        &children->next()[State::words]);
                }
                to.store(children->next());
                children->add(parent, by_cuts ? label : ArcLabel{label.branch});
            });
    }
}

bool PartitionSpec::relabel_by_length(std::size_t step, Words parent, ArcLabel& label,
                                      std::span<Word> child) const {
    const std::optional<std::uint32_t> most_cuts = plan_.problem.most_cuts;
    if (most_cuts) child.back() = parent.back() + label.gain;
    if (most_cuts && child.back() > *most_cuts) return false;
    label.gain = static_cast<std::uint16_t>(
        std::min<Ticks>(plan_.steps[step].ticks_to(cut_by(step, parent, label.branch)), UINT16_MAX));
    return true;
}

void PartitionSpec::expand(std::size_t step, const StateBatch& parents, Children& children) const {
    with_signature_type(plan_.width, [&]<class State>(State /*type*/) {
        options_.tracks_populations
            ? detail::run_vectorised<expand_as<State, false>>(this, step, &parents, &children)
            : detail::run_vectorised<expand_as<State, true>>(this, step, &parents, &children);
    });
}

void PartitionSpec::prune(std::size_t /*step*/, const StateBatch& states,
                          std::span<GradeRange> grades) const {
    if (!options_.most_ticks) return;
    for (std::size_t i = 0; i < states.size(); ++i)
        grades[i].end =
            std::min(grades[i].end, *options_.most_ticks + 1 - ticks_of(promise(states.state(i), 0)));
}

SlotSet PartitionSpec::cut_by(std::size_t step, Words state, BranchIndex branch) const {
    const SlotSet members = with_signature_type(plan_.width, [&]<class State>(State /*type*/) {
        return branch == 0 ? 0 : State::load(state).members_of(branch);
    });
    return plan_.steps[step].neighbours & ~members;
}

SlotSet PartitionSpec::open_parts(Words state) const {
    return with_signature_type(
        plan_.width, [&]<class State>(State /*type*/) { return State::heads_of(State::load(state).parts); });
}

void PartitionSpec::write_state(stored::ByteWriter& out, std::size_t step, Words state) const {
    with_signature_type(plan_.width, [&]<class State>(State /*type*/) {
        const State signature = State::load(state);
        for_each_slot(plan_.frontier_before(step), [&](unsigned slot) {
            out.number(signature.fragments[slot]);
            out.number(signature.parts[slot]);
        });
    });
    out.number(parts_begun(state));
    OpenParts parts;
    rules_.load(&state[key_word_], std::popcount(open_parts(state)), parts);
    for (unsigned part = 0; part < parts.count; ++part) out.number(parts.populations[part]);
}

std::vector<Word> PartitionSpec::read_state(stored::ByteReader& in, std::size_t step) const {
    std::vector<Word> state(state_words());
    const SlotSet frontier = plan_.frontier_before(step);
    with_signature_type(plan_.width, [&]<class State>(State signature) {
        for_each_slot(frontier, [&](unsigned slot) {
            signature.fragments.set(slot, static_cast<std::uint8_t>(in.number_below(plan_.width + 1)));
            signature.parts.set(slot, static_cast<std::uint8_t>(in.number_below(plan_.width + 1)));
        });
        for_each_slot(frontier, [&](unsigned slot) {
            for (const auto& labels : {signature.fragments, signature.parts})
                in.require(labels[slot] != 0 && labels[labels[slot] - 1] == labels[slot],
                           "a label has no head");
        });
        signature.store(state);
    });
    const Word begun = in.number_below(plan_.problem.parts + 1);
    OpenParts parts{.count = static_cast<unsigned>(std::popcount(open_parts(state)))};
    in.require(plan_.problem.parts == 0 || parts.count <= begun, "a state has too many parts");
    for (unsigned part = 0; part < parts.count; ++part)
        parts.populations[part] = static_cast<Population>(in.number_below(plan_.problem.bounds.most + 1));
    rules_.store(begun, parts, &state[key_word_]);
    return state;
}

}  // namespace cutwork::partitions
