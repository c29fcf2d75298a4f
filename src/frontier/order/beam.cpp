#include "frontier/order/beam.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <tuple>
#include <utility>

#include "frontier/order/partial_order.hpp"
#include "timings/timings.hpp"

namespace cutwork::frontier {
namespace {

std::uint64_t vertex_key(Vertex vertex) {
    std::uint64_t key = (vertex + std::uint64_t{1}) * 0x9E3779B97F4A7C15;
    key = (key ^ key >> 32U) * 0xBF58476D1CE4E5B9;
    return key ^ key >> 29U;
}

/// `Part` is `OrderPrefix` or `OrderSuffix`.
template <class Part>
class BeamSearch {
public:
    BeamSearch(const Graph& graph, const Beam& beam, double& seconds, Monitor& monitor)
        : graph_(graph),
          beam_(beam.width),
          ceiling_(beam.ceiling),
          seconds_(seconds),
          monitor_(monitor),
          seen_(graph.vertex_count()) {}

    std::optional<Order> from(std::span<const Vertex> starts) {
        partials_.push_back({Part(graph_)});
        for (const Vertex start : starts) {
            propose(0, start);
        }
        for (std::size_t placed = 0; placed < graph_.vertex_count(); ++placed) {
            seconds_ -= static_cast<double>(std::exchange(work_, 0)) * timings::beam_edge;
            if (extensions_.empty() || seconds_ < 0) {
                return std::nullopt;
            }
            monitor_.poll();
            keep_best_extensions();
            extend();
            for (std::uint32_t parent = 0; parent < partials_.size(); ++parent) {
                propose_all(parent);
            }
        }
        Order order;
        for (std::uint32_t at = partials_.front().trail; at != no_trail; at = trail_[at].previous) {
            order.push_back(trail_[at].vertex);
        }
        if (!Part::backwards) std::reverse(order.begin(), order.end());
        return order;
    }

private:
    static constexpr std::uint32_t no_trail = std::numeric_limits<std::uint32_t>::max();

    struct PartialOrder {
        Part part;
        double states_so_far = 0;
        std::uint64_t key =
            0;  ///< A hash of its set of vertices. Of two orders of a set, the better is kept.
        std::uint32_t trail = no_trail;
    };
    /// A partial order of the beam with one more vertex.
    struct Extension {
        double score;
        double states_so_far;
        std::uint64_t key;
        std::uint32_t parent;
        Vertex vertex;
        FrontierShape shape;
    };
    /// Partial orders share their beginnings, as linked lists that run from the vertex placed last.
    struct TrailEntry {
        Vertex vertex;
        std::uint32_t previous;
    };

    void propose(std::uint32_t parent, Vertex vertex) {
        PartialOrder& partial = partials_[parent];
        const FrontierShape shape = partial.part.shape_with(vertex, work_);
        const double states = shape.estimated_states();
        work_ += 20;
        if (partial.states_so_far + states < ceiling_) {
            const double score = partial.states_so_far + states * shape.lookahead_factor();
            extensions_.push_back({score, partial.states_so_far + states, partial.key ^ vertex_key(vertex),
                                   parent, vertex, shape});
        }
    }

    void propose_all(std::uint32_t parent) {
        const Part& part = partials_[parent].part;
        candidates_.clear();
        ++stamp_;
        const auto note = [&](Vertex vertex) {
            if (!part.contains(vertex) && std::exchange(seen_[vertex], stamp_) != stamp_)
                candidates_.push_back(vertex);
        };
        for (const Vertex member : part.frontier()) {
            note(member);
            work_ += graph_.neighbours(member).size();
            std::ranges::for_each(graph_.neighbours(member), note);
        }
        for (const Vertex vertex : candidates_) propose(parent, vertex);
    }

    void keep_best_extensions() {
        // A total order, so that no result depends on how the standard library sorts.
        const auto better = [](const Extension& a, const Extension& b) {
            return std::tie(a.score, a.parent, a.vertex) < std::tie(b.score, b.parent, b.vertex);
        };
        const auto shortlist =
            extensions_.begin() + static_cast<std::ptrdiff_t>(std::min(extensions_.size(), 3 * beam_));
        std::nth_element(extensions_.begin(), shortlist - 1, extensions_.end(), better);
        extensions_.erase(shortlist, extensions_.end());
        std::sort(extensions_.begin(), extensions_.end(), better);
        keys_.assign(std::bit_ceil(4 * extensions_.size()), 0);
        std::size_t kept = 0;
        for (std::size_t i = 0; i < extensions_.size() && kept < beam_; ++i) {
            // `keys_` is a lossy set: if two keys share a place, the worst outcome is that a duplicate is
            // kept.
            if (std::exchange(keys_[extensions_[i].key & (keys_.size() - 1)], extensions_[i].key) !=
                extensions_[i].key) {
                extensions_[kept++] = extensions_[i];
            }
        }
        extensions_.resize(kept);
    }

    /// The last extension of a partial order takes over its arrays, so a beam of one never copies them.
    void extend() {
        children_.assign(partials_.size(), 0);
        for (const Extension& extension : extensions_) {
            ++children_[extension.parent];
        }
        while (spare_.size() < extensions_.size()) {
            spare_.push_back({Part(graph_)});
        }
        spare_.erase(spare_.begin() + static_cast<std::ptrdiff_t>(extensions_.size()), spare_.end());
        for (std::size_t i = 0; i < extensions_.size(); ++i) {
            const Extension& extension = extensions_[i];
            PartialOrder& parent = partials_[extension.parent];
            PartialOrder& child = spare_[i];
            if (--children_[extension.parent] == 0) {
                std::swap(child.part, parent.part);
            } else {
                child.part = parent.part;
                work_ += graph_.vertex_count() / 16;
            }
            child.part.add(extension.vertex, extension.shape);
            child.states_so_far = extension.states_so_far;
            child.key = extension.key;
            child.trail = static_cast<std::uint32_t>(trail_.size());
            trail_.push_back({extension.vertex, parent.trail});
        }
        partials_.swap(spare_);
        work_ += 60 * extensions_.size();
        extensions_.clear();
    }

    const Graph& graph_;
    std::size_t beam_;
    double ceiling_;
    double& seconds_;
    Monitor& monitor_;
    std::vector<PartialOrder> partials_;
    std::vector<PartialOrder> spare_;
    std::vector<Vertex> candidates_;
    std::vector<Extension> extensions_;
    std::vector<TrailEntry> trail_;
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint32_t> children_;
    std::vector<std::uint64_t> seen_;
    std::uint64_t stamp_ = 0;
    std::size_t work_ = 0;  ///< In edges looked at, since it was last charged.
};

}  // namespace

std::optional<Order> beam_order(const Graph& graph, const Beam& beam, double& seconds, Monitor& monitor) {
    if (beam.backwards) return BeamSearch<OrderSuffix>(graph, beam, seconds, monitor).from(beam.starts);
    return BeamSearch<OrderPrefix>(graph, beam, seconds, monitor).from(beam.starts);
}

}  // namespace cutwork::frontier
