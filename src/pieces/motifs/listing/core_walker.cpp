#include "pieces/motifs/listing/core_walker.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <set>
#include <tuple>

namespace cutwork::pieces::motifs {
namespace {

/// The shape with its best pair last. A pair that does not touch needs no search for the edge, and all but
/// cliques and cycles have one. After that, a denser core is the rarer.
SmallGraph with_pair_last(const SmallGraph& shape) {
    const SmallGraph plain = shape.undirected();
    std::optional<std::tuple<bool, int, unsigned, unsigned>> best;
    for_each_pair(plain, [&](unsigned x, unsigned y) {
        const std::tuple option(plain.has_arc(x, y),
                                std::popcount(plain.rows[x]) + std::popcount(plain.rows[y]), x, y);
        best = std::min(best.value_or(option), option);
    });
    const auto [touch, degrees, x, y] = best.value();
    SmallGraph::Order order{};
    std::iota(order.begin(), order.end(), std::uint8_t{0});
    std::swap(order[y], order[shape.size - 1]);
    std::swap(order[x], order[shape.size - 2]);
    return shape.relabelled(order);
}

/// The rivals of the last two vertices.
std::set<std::pair<std::uint8_t, std::uint8_t>> rivals_in(const SmallGraph& shape) {
    std::set<std::pair<std::uint8_t, std::uint8_t>> rivals;
    for_each_order(shape.size, [&](const SmallGraph::Order& order) {
        const std::pair pair(order[shape.size - 2], order[shape.size - 1]);
        if (std::min(pair.first, pair.second) < shape.size - 2 && shape.relabelled(order) == shape)
            rivals.emplace(std::minmax(pair.first, pair.second));
    });
    return rivals;
}

}  // namespace

ShapePlan::ShapePlan(const SmallGraph& shape, bool directed)
    : core_size_(shape.size - 2),
      leads_to_core_(std::size_t{1} << code_bits(core_size_, directed)),
      endings_(leads_to_core_.size()) {
    const SmallGraph pattern = with_pair_last(shape);
    const auto rivals = rivals_in(pattern);
    const unsigned x = core_size_;
    const unsigned y = core_size_ + 1;
    std::set<SmallGraph> seen;
    for_each_order(core_size_, [&](SmallGraph::Order order) {
        const SmallGraph piece = pattern.relabelled(order);
        SmallGraph::Order places{};
        for (std::uint8_t place = 0; place != shape.size; ++place) places[order[place]] = place;
        std::swap(order[x], order[y]);
        const SmallGraph swapped = pattern.relabelled(order);
        if (!can_be_grown(piece) || !seen.insert(std::min(piece, swapped)).second) return;

        const StemCode code = encode(piece, directed);
        const auto prefix = [&](unsigned size) { return code % (1U << code_bits(size, directed)); };
        const auto link_of = [&](unsigned vertex) {
            return static_cast<Link>((code >> code_bits(vertex, directed)) %
                                     (1U << core_size_ * (directed ? 2 : 1)));
        };
        for (unsigned size = 1; size <= core_size_; ++size) leads_to_core_[prefix(size)] = true;
        Ending& ending = endings_[prefix(core_size_)].emplace_back();
        ending.links = {link_of(x), link_of(y)};
        ending.between = (piece.has_arc(x, y) ? outward : 0) | (piece.has_arc(y, x) ? inward : 0);
        ending.is_symmetric = piece == swapped;
        for (const auto& [one, other] : rivals) ending.rivals.emplace_back(places[one], places[other]);
    });
}

CoreWalker::CoreWalker(const RankedGraph& graph, const ShapePlan& plan)
    : graph_(graph), plan_(plan), walker_(graph, plan.core_size(), unwatched_) {}

void CoreWalker::start(Branch branch) {
    branch_ = branch;
    stems_[0] = walker_.start(branch);
    next_[0] = 0;
}

std::span<const Ending> CoreWalker::step() {
    const StemWalker::Stem& stem = stems_[depth_];
    const std::size_t index = next_[depth_];
    ++steps_;
    if (depth_ == plan_.core_size() || index >= stem.candidates.size()) {
        --depth_;
        walker_.put_back(core_[depth_], depth_);
        return {};
    }
    next_[depth_] += depth_ == 1 ? branch_.slices : 1;
    const Rank vertex = stem.candidates[index];
    const StemCode code = stem.code | StemCode{link_of(vertex)} << code_bits(depth_, graph_.is_directed());
    if (!plan_.leads_to_core(code)) return {};
    core_[depth_] = vertex;
    stems_[depth_ + 1] = walker_.take(stem, index, depth_);
    steps_ += 2 * std::uint64_t{graph_.degree(vertex)};
    ++depth_;
    next_[depth_] = depth_ == 1 ? branch_.slice : 0;
    return depth_ == plan_.core_size() ? plan_.endings(code) : std::span<const Ending>();
}

std::span<const Rank> CoreWalker::around(Link link) const {
    Rank latest = 0;
    for (unsigned rest = link; rest != 0; rest &= rest - 1)
        latest = std::max(latest, core_[std::countr_zero(rest) / (graph_.is_directed() ? 2 : 1)]);
    return graph_.neighbours(latest);
}

void CoreWalker::gather(Link link, std::vector<Rank>& members) {
    const std::span<const Rank> neighbours = around(link);
    members.resize(neighbours.size());
    std::size_t count = 0;
    for (const Rank neighbour : neighbours) {
        members[count] = neighbour;
        count += link_of(neighbour) == link ? 1 : 0;
    }
    members.resize(count);
    steps_ += neighbours.size();
}

}  // namespace cutwork::pieces::motifs
