#include "pieces/search/best/reduction.hpp"

#include <algorithm>
#include <cassert>
#include <deque>
#include <numeric>

namespace cutwork::pieces::search {
namespace {

/// Applies the tests from a queue of the vertices whose neighbourhood has changed. A test can lose an optimal
/// piece that is a single vertex, so each vertex is considered as a piece when it is first seen or made.
class Reducer {
public:
    Reducer(ContractedGraph graph, Instance& instance, WorkCounter& work)
        : vertices_(std::move(graph.vertices)),
          adjacency_(vertices_.size()),
          owners_(vertices_.size()),
          is_deleted_(vertices_.size()),
          is_queued_(vertices_.size()),
          places_(vertices_.size(), unlisted),
          instance_(instance),
          work_(work) {
        std::vector<std::uint32_t> degrees(vertices_.size());
        for (const ContractedEdge& edge : graph.edges) ++degrees[edge.one], ++degrees[edge.other];
        for (Vertex vertex = 0; vertex < vertices_.size(); ++vertex)
            adjacency_[vertex].reserve(degrees[vertex]);
        for (const auto& [a, b, weight] : graph.edges) {
            const std::uint32_t slot = weight == 0 ? 0 : slot_for(weight);
            adjacency_[a].push_back({b, slot});
            adjacency_[b].push_back({a, slot});
        }
        std::iota(owners_.begin(), owners_.end(), 0);
        for (const ContractedVertex& vertex : vertices_) required_ += vertex.required ? 1 : 0;
        work_.spend(100 * vertices_.size() + 30 * graph.edges.size());
    }

    ContractedGraph run() {
        if (required_ > 0 && !keep_required_component()) return {};
        for (Vertex vertex = 0; vertex < vertices_.size(); ++vertex) {
            consider_alone(vertices_[vertex]);
            enqueue(vertex);
        }
        for (; !queue_.empty(); queue_.pop_front()) {
            const Vertex vertex = queue_.front();
            is_queued_[vertex] = false;
            if (!is_deleted_[vertex] && owners_[vertex] == vertex) apply_tests(vertex);
            work_.check();
        }
        instance_.offer(heaviest_.weight, {heaviest_.originals});
        return remainder();
    }

private:
    /// The dominance test is skipped if it would have to try more substitutes than this.
    static constexpr std::size_t max_dominance_degree = 64;
    static constexpr std::uint32_t unlisted = UINT32_MAX;

    /// An edge, as one end sees it.
    struct Link {
        Vertex other = 0;
        std::uint32_t slot = 0;  // Where `edge_weights_` has its weight.
    };

    std::uint32_t slot_for(Weight weight) {
        edge_weights_.push_back(weight);
        return static_cast<std::uint32_t>(edge_weights_.size() - 1);
    }
    [[nodiscard]] Weight weight_of(Link link) const { return edge_weights_[link.slot]; }
    [[nodiscard]] bool pays_for(Vertex vertex, Weight edge) const {
        return vertices_[vertex].required || vertices_[vertex].weight + edge >= 0;
    }
    [[nodiscard]] bool is_connector(Vertex vertex) const {
        return std::ranges::none_of(adjacency_[vertex], [&](Link link) {
            return weight_of(link) > 0 || pays_for(vertex, weight_of(link));
        });
    }

    /// Deletes all but the component of the first required vertex. Returns false if another required vertex
    /// lies outside it, so that there is no piece.
    bool keep_required_component() {
        const auto first = std::find_if(vertices_.begin(), vertices_.end(),
                                        [](const ContractedVertex& s) { return s.required; });
        std::vector<Vertex> found = {static_cast<Vertex>(first - vertices_.begin())};
        is_deleted_.flip();
        is_deleted_[found[0]] = false;
        std::size_t required = 0;
        for (std::size_t next = 0; next < found.size(); ++next) {
            required += vertices_[found[next]].required ? 1U : 0U;
            for (const auto [other, slot] : adjacency_[found[next]]) {
                if (is_deleted_[other]) found.push_back(other);
                is_deleted_[other] = false;
            }
        }
        return required == required_;
    }

    void apply_tests(Vertex vertex) {
        const std::vector<Link>& around = neighbours(vertex);
        if (around.empty()) {
            if (!vertices_[vertex].required) delete_vertex(vertex);
        } else if (around.size() == 1) {
            pays_for(vertex, weight_of(around[0])) ? contract(vertex, around[0]) : delete_vertex(vertex);
        } else if (!is_connector(vertex)) {
            contract_a_sure_edge(vertex);
        } else if (edge_weights_.size() == 1 && is_dominated(vertex)) {
            delete_vertex(vertex);
        } else if (around.size() == 2) {
            const auto next = std::ranges::find_if(around, [&](Link link) {
                return adjacency_[link.other].size() == 2 && is_connector(link.other);
            });
            if (next != around.end()) contract(vertex, *next);
        }
    }

    /// A piece that holds one end of such an edge may as well hold the other, and join the two by it.
    void contract_a_sure_edge(Vertex vertex) {
        const std::vector<Link>& around = adjacency_[vertex];
        Weight enough = -infinite_weight;
        for (const Link link : around) enough = std::max(enough, weight_of(link));
        enough = std::min<Weight>(enough, 0);
        const auto sure = std::ranges::find_if(around, [&](Link link) {
            const Weight weight = weight_of(link);
            return weight >= enough && pays_for(vertex, weight) && pays_for(link.other, weight);
        });
        if (sure != around.end()) contract(vertex, *sure);
    }

    /// Whether another vertex costs no more, and is equal or adjacent to each neighbour of this one. It is
    /// enough to look at the neighbour of least degree and at that one's neighbours.
    bool is_dominated(Vertex vertex) {
        const std::vector<Link>& around = adjacency_[vertex];
        const Vertex sparsest =
            std::ranges::min(around, {}, [&](Link link) { return adjacency_[link.other].size(); }).other;
        if (adjacency_[sparsest].size() > max_dominance_degree) return false;
        const auto dominates = [&](Vertex substitute) {
            return substitute != vertex && vertices_[substitute].cost() <= vertices_[vertex].cost() &&
                   std::all_of(around.begin(), around.end(),
                               [&](Link link) { return are_equal_or_adjacent(substitute, link.other); });
        };
        const std::vector<Link>& substitutes = neighbours(sparsest);
        return dominates(sparsest) || std::ranges::any_of(substitutes, dominates, &Link::other);
    }

    bool are_equal_or_adjacent(Vertex a, Vertex b) {
        if (adjacency_[a].size() > adjacency_[b].size()) std::swap(a, b);
        work_.spend(WorkCounter::call + adjacency_[a].size());
        return a == b || std::any_of(adjacency_[a].begin(), adjacency_[a].end(),
                                     [&](Link link) { return owner(link.other) == b; });
    }

    /// Contracts an edge. The end with the longer adjacency list survives, so that less is copied.
    /// `link` must be from a list that has just been cleared, so that it stands for all edges between the
    /// two.
    void contract(Vertex kept, Link link) {
        Vertex lost = link.other;
        assert(kept != lost && owners_[kept] == kept && owners_[lost] == lost);
        assert(!is_deleted_[kept] && !is_deleted_[lost]);
        if (adjacency_[kept].size() < adjacency_[lost].size()) std::swap(kept, lost);
        ContractedVertex& vertex = vertices_[kept];
        const ContractedVertex& other = vertices_[lost];
        if (vertex.required && other.required) --required_;
        vertex = {.weight = vertex.weight + other.weight + weight_of(link),
                  .originals = instance_.unite(vertex.originals, other.originals),
                  .required = vertex.required || other.required};
        consider_alone(vertex);
        owners_[lost] = kept;
        adjacency_[kept].insert(adjacency_[kept].end(), adjacency_[lost].begin(), adjacency_[lost].end());
        enqueue(kept);
        clear_adjacency(lost);
    }

    void delete_vertex(Vertex vertex) {
        is_deleted_[vertex] = true;
        clear_adjacency(vertex);
    }

    void clear_adjacency(Vertex vertex) {
        work_.spend(WorkCounter::call + 4 * adjacency_[vertex].size());
        for (const Link link : std::exchange(adjacency_[vertex], {})) enqueue(owner(link.other));
    }

    void enqueue(Vertex vertex) {
        if (!is_queued_[vertex]) queue_.push_back(vertex);
        is_queued_[vertex] = true;
    }

    /// A vertex is a piece by itself if no other vertex is required.
    void consider_alone(const ContractedVertex& vertex) {
        if (required_ == (vertex.required ? 1 : 0) && vertex.weight > heaviest_.weight) heaviest_ = vertex;
    }

    Vertex owner(Vertex vertex) {
        while (owners_[vertex] != vertex) vertex = owners_[vertex] = owners_[owners_[vertex]];
        return vertex;
    }

    /// Adjacency lists are updated lazily. This one is cleared of repeats and stale entries, and returned.
    const std::vector<Link>& neighbours(Vertex vertex) {
        std::vector<Link>& adjacent = adjacency_[vertex];
        work_.spend(WorkCounter::call + 8 * adjacent.size());
        std::uint32_t count = 0;
        for (const Link link : adjacent) {
            const Vertex other = owner(link.other);
            if (other == vertex || is_deleted_[other]) continue;
            if (places_[other] == unlisted) {
                adjacent[places_[other] = count++] = {other, link.slot};
            } else {
                merge(adjacent[places_[other]], link);
            }
        }
        adjacent.resize(count);
        for (const Link link : adjacent) places_[link.other] = unlisted;
        return adjacent;
    }

    /// Of parallel edges a piece takes all that are positive, or else the heaviest.
    void merge(Link& kept, Link lost) {
        if (weight_of(kept) > 0 && weight_of(lost) > 0) {
            kept.slot = slot_for(weight_of(kept) + weight_of(lost));
        } else if (weight_of(lost) > weight_of(kept)) {
            kept.slot = lost.slot;
        }
    }

    ContractedGraph remainder() {
        ContractedGraph graph;
        std::vector<Vertex> numbers(vertices_.size());
        for (Vertex vertex = 0; vertex < vertices_.size(); ++vertex) {
            if (is_deleted_[vertex] || owners_[vertex] != vertex) continue;
            numbers[vertex] = static_cast<Vertex>(graph.vertices.size());
            graph.vertices.push_back(vertices_[vertex]);
            for (const Link link : neighbours(vertex)) {
                if (link.other < vertex)
                    graph.edges.push_back({numbers[link.other], numbers[vertex], weight_of(link)});
            }
        }
        return graph;
    }

    std::vector<ContractedVertex> vertices_;
    std::vector<Weight> edge_weights_ = {0};
    std::vector<std::vector<Link>> adjacency_;  // May repeat, and name contracted or deleted vertices.
    std::vector<Vertex> owners_;  // Union-find: leads to the vertex that each was contracted into.
    std::vector<bool> is_deleted_;
    std::vector<bool> is_queued_;
    std::vector<std::uint32_t> places_;  // Of each neighbour, in the list that is being cleared.
    std::deque<Vertex> queue_;
    std::size_t required_ = 0;
    ContractedVertex heaviest_{.weight = -infinite_weight};  // Of the vertices that are pieces alone.
    Instance& instance_;
    WorkCounter& work_;
};

}  // namespace

ContractedGraph reduced(ContractedGraph graph, Instance& instance, WorkCounter& work) {
    return Reducer(std::move(graph), instance, work).run();
}

}  // namespace cutwork::pieces::search
