#include "partitions/specs/partition_spec.hpp"

#include "core/platform/vectors.hpp"
#include "partitions/specs/signature.hpp"

namespace cutwork::partitions {
namespace {

std::size_t signature_words(const Plan& plan) {
    return with_signature_type(plan.width, [](auto signature) { return signature.words; });
}

}  // namespace

PartitionSpec::PartitionSpec(const Plan& plan, SpecOptions options)
    : Spec(plan.steps.size(),
           signature_words(plan) + (options.tracks_populations ? PopulationRules(plan).words() : 1)),
      plan_(plan),
      options_(options),
      rules_(plan),
      key_word_(signature_words(plan)) {
    static_assert(Problem::most_vertices < 1U << begun_bits);
    options_.by_cuts = options.by_cuts || options.most_cuts;
    options_.tracks_populations =
        options.tracks_populations && (plan.problem.is_bounded() || options.most_cuts);
}

/// The sum of the least gains of all the parts' perimeters from `step` on. Empty if a part cannot be
/// finished.
template <class State>
std::optional<std::uint32_t> PartitionSpec::least_perimeter(std::size_t step, const State& state,
                                                            const OpenParts& parts,
                                                            std::uint32_t yet_to_begin) const {
    if (options_.bound == nullptr) return 0;
    std::uint8_t greatest = yet_to_begin == 0 ? 0 : options_.bound->least_of_new(step);
    std::uint32_t sum = yet_to_begin * greatest;
    const Population* population = parts.populations.data();
    for_each_slot(State::heads_of(state.parts), [&](unsigned head) {
        const std::uint8_t gain = options_.bound->least_gain(step, state.members_of(head + 1), *population++);
        greatest = std::max(greatest, gain);
        sum += gain;
    });
    if (greatest == PerimeterBound::impossible) return std::nullopt;
    return std::min(sum, longest_perimeter);
}

template <class State, bool Plain>
void PartitionSpec::expand_as(const PartitionSpec* spec, std::size_t step, const StateBatch* parents,
                              Children* children) {
    const SignatureStep<State> transition(spec->plan_, step, spec->options_.spanning_trees);
    const PlannedStep& planned = spec->plan_.steps[step];
    const std::uint64_t most_cuts = spec->options_.most_cuts.value_or(UINT32_MAX);
    const bool by_cuts = spec->options_.by_cuts;
    OpenParts before;
    OpenParts after;
    for (std::size_t parent = 0; parent < parents->size(); ++parent) {
        const Words words = parents->state(parent);
        const State from = State::load(words);
        const SlotSet open = State::heads_of(from.parts);
        const std::uint64_t cuts = parents->grades(parent).begin;
        if (cuts > most_cuts) continue;
        if constexpr (!Plain) spec->rules_.load(&words[State::words], std::popcount(open), before);
        transition.for_each_child(
            from, spec->parts_begun(words),
            [&](ArcLabel label, const State& to, std::uint32_t begun) __attribute__((always_inline)) {
                if constexpr (Plain) {
                    children->next()[State::words] = begun;
                } else {
                    const std::uint32_t yet_to_begin = spec->plan_.problem.parts - begun;
                    if (!spec->rules_.advance(before, planned, planned.change_of(open, label.branch),
                                              yet_to_begin, after))
                        return;
                    const auto perimeter = spec->least_perimeter(step + 1, to, after, yet_to_begin);
                    if (!perimeter || 2 * (cuts + label.gain) + *perimeter > 2 * most_cuts) return;
                    spec->rules_.store(*perimeter << begun_bits | begun, after,
                                       &children->next()[State::words]);
                }
                to.store(children->next());
                children->add(parent, by_cuts ? label : ArcLabel{label.branch});
            });
    }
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
    if (!options_.most_cuts) return;
    for (std::size_t i = 0; i < states.size(); ++i)
        grades[i].end =
            std::min(grades[i].end, *options_.most_cuts + 1 - (perimeter_to_come(states.state(i)) + 1) / 2);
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
