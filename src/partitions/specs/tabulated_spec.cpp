#include "partitions/specs/tabulated_spec.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "core/platform/vectors.hpp"
#include "cutwork/error.hpp"
#include "frontier/diagram/sweeper.hpp"

namespace cutwork::partitions {
namespace {

using NodeLayer = TabulatedSpec::NodeLayer;
using Move = TabulatedSpec::Move;

constexpr StateIndex dead = std::numeric_limits<StateIndex>::max();
/// So many moves of a node are tested together, even past its last.
constexpr std::uint32_t moves_at_once = 4;

/// Its arcs tell their cut edges, but its states have no grades.
class FirstPass final : public PartitionSpec {
public:
    FirstPass(const Plan& plan, bool spanning_trees)
        : PartitionSpec(plan,
                        {.by_cuts = true, .spanning_trees = spanning_trees, .tracks_populations = false}) {}

    [[nodiscard]] bool is_graded(std::size_t /*step*/) const override { return false; }
};

void record_states(const Layer& states, std::size_t words, NodeLayer& layer) {
    layer.nodes.assign(states.table.map.states + 1, {});
    layer.signatures.reset(layer.size() * words);
    Word* next = layer.signatures.data();
    for (const Buffer<Word>& shard : states.shards) next = std::ranges::copy(shard.span(), next).out;
}

/// A counting sort by parent.
void record_arcs(const StepArcs& arcs, NodeLayer& layer) {
    std::size_t count = 0;
    for (const ShardArcs& shard : arcs) {
        for (const Arc& arc : shard.arcs.span()) ++layer.nodes[arc.parent].first_move;
        count += shard.arcs.size();
    }
    if (count >= dead / widest_frontier)
        throw MemoryLimitError("the sweep has more states than its table can hold");
    for (std::size_t node = 1; node < layer.nodes.size(); ++node)
        layer.nodes[node].first_move += layer.nodes[node - 1].first_move;
    layer.moves.reset(count);
    for (const ShardArcs& shard : arcs) {
        for (const Arc& arc : shard.arcs.span())
            layer.moves[--layer.nodes[arc.parent].first_move] = {
                static_cast<StateIndex>(shard.first_child + arc.child), arc.label};
    }
}

/// Sets `allowed` to the populations of a node's parts that the change allows. False if it allows none.
bool find_allowed(PartChange change, const PlannedStep& step, PopulationRange bounds,
                  std::span<const PopulationRange> after, std::span<PopulationRange> allowed) {
    PopulationRange own = change.to == PartChange::closes ? bounds : after[change.to];
    own = {std::max<Population>(own.least - step.population, 0), own.most - step.population};
    if (own.most < 0 || (change.from == allowed.size() && own.least > 0)) return false;
    for (unsigned part = 0, place = 0; part < allowed.size(); ++part) {
        allowed[part] = part == change.from ? own : bounds;
        if (part != change.from && (change.closed >> part & 1U) == 0)
            allowed[part] = after[place + (place >= change.to ? 1 : 0)], ++place;
    }
    return true;
}

/// Removes the moves and nodes that lead nowhere, and finds the ranges of the rest. `numbers` has the new
/// number of each node of the `next` layer, and is left with those of this one. The last layer has no `next`.
void reduce(const Plan& plan, const FirstPass& spec, std::size_t step, NodeLayer& layer,
            const NodeLayer* next, std::vector<StateIndex>& numbers, Monitor& monitor) {
    const std::size_t words = spec.state_words();
    std::vector<StateIndex> own_numbers(layer.size(), dead);
    const bool packs = PopulationRules(plan).suits_equal_parts();
    const EqualParts equal_parts(plan.problem.bounds.most);
    if (packs) layer.move_ranges.assign(layer.moves.size() + moves_at_once, 0);
    std::array<PopulationRange, widest_frontier> room;
    StateIndex nodes = 0;
    TabulatedSpec::Node ends{};
    for (std::size_t node = 0; node < own_numbers.size(); ++node) {
        if (node % 4096 == 0) monitor.poll();
        const Words signature = layer.signatures.span().subspan(node * words, words);
        const SlotSet open = spec.open_parts(signature);
        const auto count = static_cast<std::uint32_t>(std::popcount(open));
        layer.ranges.resize(ends.first_range + count);
        const std::span<PopulationRange> ranges = layer.ranges.span().last(count);
        std::ranges::fill(ranges, PopulationRange{std::numeric_limits<Population>::max(), 0});
        std::uint32_t moves = ends.first_move;
        for (Move move : layer.moves_of(node)) {
            move.child = numbers[move.child];
            if (move.child == dead) continue;
            move.change = plan.steps[step].change_of(open, move.label.branch);
            const std::span allowed = std::span(room).first(count);
            if (!find_allowed(move.change, plan.steps[step], plan.problem.bounds, next->ranges_of(move.child),
                              allowed))
                continue;
            for (unsigned part = 0; part < count; ++part)
                ranges[part] = {std::min(ranges[part].least, allowed[part].least),
                                std::max(ranges[part].most, allowed[part].most)};
            if (packs) layer.move_ranges[moves] = equal_parts.pack(allowed);
            layer.moves[moves++] = move;
        }
        if (next != nullptr && moves == ends.first_move) continue;
        ends.yet_to_begin = plan.problem.parts - spec.parts_begun(signature);
        for (std::size_t word = 0; word < words; ++word)
            layer.signatures[nodes * words + word] = signature[word];
        layer.nodes[own_numbers[node] = nodes++] = ends;
        ends = {moves, ends.first_range + count};
    }
    layer.nodes[nodes] = ends;
    layer.nodes.resize(nodes + 1);
    layer.moves.resize(ends.first_move);
    layer.signatures.resize(nodes * words);
    numbers = std::move(own_numbers);
}

[[gnu::always_inline]] inline void expand_nodes(const TabulatedSpec* spec, std::size_t step,
                                                const StateBatch* parents, Children* children) {
    const bool by_cuts = spec->is_graded(step);
    OpenParts parts;
    for (std::size_t parent = 0; parent < parents->size(); ++parent) {
        const Word* state = parents->state(parent).data();
        spec->load(step, state, parts);
        for (const Move& move : spec->layer(step).moves_of(TabulatedSpec::node_of(state)))
            children->add_if(spec->follow(step, parts, move, children->next().data()), parent,
                             by_cuts ? move.label : ArcLabel{move.label.branch});
    }
}

/// How many moves a node has, and which of them a state allows, are toss-ups to the processor. So the allowed
/// moves of some parents are first gathered with hardly a branch, and then made in a loop of their own.
[[gnu::always_inline]] inline void expand_equal_parts(const TabulatedSpec* spec, const Plan* plan,
                                                      std::size_t step, const StateBatch* parents,
                                                      Children* children) {
    const EqualParts rules(plan->problem.bounds.most);
    const Population added = plan->steps[step].population;
    const bool by_cuts = spec->is_graded(step);
    const NodeLayer& layer = spec->layer(step);
    const std::span<const Word> states(parents->state(0).data(), parents->size());
    const TabulatedSpec::Node* const nodes = layer.nodes.data();
    const Word* const move_ranges = layer.move_ranges.data();
    struct Allowed {
        std::uint32_t parent;
        std::uint32_t move;
    };
    std::array<Allowed, 256> allowed;
    std::size_t count = 0;
    const auto make_moves = [&] {
        for (const auto [parent, index] : std::span(allowed).first(std::exchange(count, 0))) {
            const Move& move = layer.moves[index];
            children->next()[0] =
                rules.advanced(states[parent] >> 32U, added, move.change) << 32U | move.child;
            children->add(parent, by_cuts ? move.label : ArcLabel{move.label.branch});
        }
    };
    for (std::uint32_t parent = 0; parent < states.size(); ++parent) {
        // A state's node and its moves lie anywhere in large tables, so they are fetched ahead.
        const auto ahead = [&](std::size_t by) {
            return nodes + TabulatedSpec::node_of(&states[std::min(parent + by, states.size() - 1)]);
        };
        __builtin_prefetch(ahead(24));
        __builtin_prefetch(move_ranges + ahead(12)->first_move);
        __builtin_prefetch(layer.moves.data() + ahead(0)->first_move);
        const std::uint32_t end = ahead(0)[1].first_move;
        for (std::uint32_t first = ahead(0)->first_move; first < end; first += moves_at_once) {
            for (std::uint32_t offset = 0; offset < moves_at_once; ++offset) {
                const std::uint32_t move = first + offset;
                allowed[count] = {parent, move};
                count += static_cast<std::size_t>(move < end) &
                         static_cast<std::size_t>(rules.are_within(states[parent] >> 32U, move_ranges[move]));
            }
            if (count + moves_at_once > allowed.size()) make_moves();
        }
    }
    make_moves();
}

}  // namespace

TabulatedSpec::TabulatedSpec(const Plan& plan, SpecOptions options, MemoryBudget& budget, Monitor& monitor,
                             const std::function<void(const Layer&)>& watch)
    : Spec(plan.steps.size(), PopulationRules(plan).words()),
      plan_(plan),
      rules_(plan),
      by_cuts_(options.by_cuts) {
    const FirstPass spec(plan, options.spanning_trees);
    for (Sweeper sweeper(spec, nullptr, budget, monitor);;) {
        record_states(sweeper.layer(), spec.state_words(), layers_.emplace_back(budget));
        if (sweeper.done()) break;
        watch(sweeper.layer());
        sweeper.advance();
        record_arcs(sweeper.arcs(), layers_.back());
    }
    std::vector<StateIndex> numbers;
    for (std::size_t step = layers_.size(); step-- > 0;)
        reduce(plan, spec, step, layers_[step], step == steps() ? nullptr : &layers_[step + 1], numbers,
               monitor);
}

void TabulatedSpec::expand(std::size_t step, const StateBatch& parents, Children& children) const {
    if (layers_[step].size() == 0) return;
    if (rules_.suits_equal_parts())
        detail::run_vectorised<expand_equal_parts>(this, &plan_, step, &parents, &children);
    else
        detail::run_vectorised<expand_nodes>(this, step, &parents, &children);
}

// A node has no more states than there are paths to it, nor than ways to choose its populations. Their sum is
// nearly fixed, so the widest range is left out.
double TabulatedSpec::estimated_states() const {
    double states = 0;
    std::vector<double> paths(layers_[0].size(), 1);
    for (std::size_t step = 0; step < steps(); ++step) {
        std::vector<double> onward(layers_[step + 1].size());
        for (std::size_t node = 0; node < paths.size(); ++node) {
            double choices = 1;
            double widest = 1;
            for (const auto [least, most] : layers_[step].ranges_of(node)) {
                const auto breadth = static_cast<double>(most - least + 1);
                choices *= std::min(breadth, widest);
                widest = std::max(breadth, widest);
            }
            const double own = std::min(paths[node], choices);
            states += own;
            for (const Move& move : layers_[step].moves_of(node)) onward[move.child] += own;
        }
        paths = std::move(onward);
    }
    return states;
}

}  // namespace cutwork::partitions
