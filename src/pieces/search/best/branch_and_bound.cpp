// Branch and bound for the maximum-weight connected subgraph problem, with or without weights on edges, after
// the dual-ascent framework of Leitner, Ljubic, Luipersbeck and Sinnl (2018), with the limits on size and
// cost relaxed. It needs no linear programming solver.
//
// Each node of the search is a graph in which some vertices are required. The node is reduced if no limit can
// bind in it, bounded (lagrangian.hpp), given to the primal heuristics, and cut down by reduced-cost fixing.
// While that removes much, the same steps are repeated. Otherwise the search branches on a vertex
// (branching.hpp). The node with the highest bound goes first, so the bound of the whole search falls as fast
// as it can.

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>
#include <numeric>
#include <tuple>
#include <utility>

#include "pieces/search/best/bottleneck_test.hpp"
#include "pieces/search/best/branching.hpp"
#include "pieces/search/best/local_search.hpp"
#include "pieces/search/best/reduced_cost_fixing.hpp"
#include "pieces/search/best/reduction.hpp"
#include "pieces/search/search.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::search {
namespace {

struct Node {
    Weight bound = 0;
    std::shared_ptr<const Branching> parent;
    std::uint32_t index = 0;  // Which child it is.
    std::uint64_t serial = 0;
    std::size_t unions = 0;  // How many contractions had been made when it was opened.

    [[nodiscard]] double bytes() const {
        return sizeof(Node) + parent->bytes() / static_cast<double>(parent->pivots.size() + 1);
    }
    /// Among equal bounds the newest goes first, which dives towards a piece.
    friend bool operator<(const Node& a, const Node& b) {
        return std::tie(a.bound, a.serial) < std::tie(b.bound, b.serial);
    }
};

/// The open nodes: a heap, and a stack for the subtree that is searched depth first when the heap is full.
class OpenNodes {
public:
    [[nodiscard]] bool empty() const { return heap_.empty() && stack_.empty(); }
    [[nodiscard]] bool is_diving() const { return !stack_.empty(); }
    [[nodiscard]] double bytes() const { return bytes_; }
    /// How many of the instance's unions the next node and the others may refer to.
    [[nodiscard]] std::size_t unions_in_use() const {
        return stack_.empty() ? heap_unions_ : stack_.back().unions;
    }
    [[nodiscard]] Weight bound() const {
        Weight highest = heap_.empty() ? -infinite_weight : heap_.front().bound;
        for (const Node& node : stack_) highest = std::max(highest, node.bound);
        return highest;
    }

    void push(Node node, bool dive) {
        node.serial = ++opened_;
        bytes_ += node.bytes();
        if (dive) return stack_.push_back(std::move(node));
        assert(stack_.empty());
        heap_unions_ = node.unions;
        heap_.push_back(std::move(node));
        std::push_heap(heap_.begin(), heap_.end());
    }

    Node pop() {
        if (stack_.empty()) std::pop_heap(heap_.begin(), heap_.end());
        std::vector<Node>& nodes = stack_.empty() ? heap_ : stack_;
        Node node = std::move(nodes.back());
        nodes.pop_back();
        bytes_ -= node.bytes();
        return node;
    }

private:
    std::uint64_t opened_ = 0;
    std::vector<Node> heap_;
    std::vector<Node> stack_;
    std::size_t heap_unions_ = 0;
    double bytes_ = 0;
};

struct StepRange {
    double start = 0;
    double end = 0;
};

/// A measure of how much of a graph is still to be decided.
std::size_t undecided(const ContractedGraph& graph, Weight cutoff) {
    const auto is_open = [&](const ContractedVertex& vertex) {
        return !vertex.required && vertex.bound >= cutoff;
    };
    return graph.edges.size() + static_cast<std::size_t>(std::ranges::count_if(graph.vertices, is_open));
}

}  // namespace

class BranchAndBound::Search {
public:
    Search(const Subproblem& subproblem, Incumbents& incumbents, double node_bytes, Monitor& monitor)
        : incumbents_(incumbents),
          instance_(subproblem, incumbents),
          work_(monitor),
          brancher_(instance_, work_),
          node_bytes_(node_bytes),
          working_bytes_(static_cast<double>(300 * subproblem.problem.graph.vertex_count() +
                                             (incumbents.edge_weights() != nullptr ? 360 : 170) *
                                                 subproblem.problem.graph.edge_count())) {
        monitor.require_memory(working_bytes_, "the search");
        auto whole = std::make_shared<Branching>(instance_.whole_graph());
        whole->multipliers = first_multipliers(instance_);
        Weight bound = charge(whole->kernel, whole->multipliers, instance_) + instance_.edge_gains();
        for (const ContractedVertex& vertex : whole->kernel.vertices)
            bound += vertex.is_terminal() ? vertex.weight : 0;
        open(whole, bound);
        search_near(whole->kernel, std::array{whole->kernel.root()}, instance_, work_);
    }

    bool advance(double seconds) {
        step_limit_ = work_.steps() + seconds / timings::search_step;
        while (!open_.empty() && work_.steps() <= step_limit_) {
            instance_.keep_first_unions(open_.unions_in_use());
            current_ = open_.pop();
            if (current_->bound >= instance_.cutoff()) explore(*current_);
            current_.reset();
            if (local_search_) search_locally(*local_search_);
        }
        return !bound();
    }

    [[nodiscard]] std::optional<Weight> bound() const {
        const Weight highest = std::max(open_.bound(), current_ ? current_->bound : -infinite_weight);
        return highest < instance_.cutoff() ? std::nullopt : std::optional(instance_.unscaled(highest));
    }

private:
    void explore(Node& node) {
        ContractedGraph graph = brancher_.child(*node.parent, node.index);
        bool is_reducible = node.parent->is_reducible;
        if (!is_reducible && !needs_search(graph, is_reducible)) return;
        if (is_reducible) graph = fully_reduced(std::move(graph));
        if (is_reducible && graph.edges.empty()) return;
        const std::size_t size = undecided(graph, instance_.cutoff());
        Kernel kernel(std::move(graph));

        const std::optional<Relaxation> relaxation =
            is_reducible ? relax(kernel, 0, instance_.cutoff(), work_, step_limit_)
                         : relax_limits(kernel, node.parent->multipliers, instance_, work_, step_limit_);
        if (!relaxation) {
            Node again = node;
            again.unions = instance_.union_count();
            return open_.push(std::move(again), must_dive());
        }
        const Weight inherited = node.bound;
        const Weight highest = std::ranges::max(kernel.vertices, {}, &ContractedVertex::bound).bound;
        node.bound = instance_.round_down(std::min({inherited, highest, relaxation->bound}));
        if (node.bound >= instance_.cutoff()) find_pieces(kernel, *relaxation, is_reducible);
        const Weight cutoff = instance_.cutoff();
        if (node.bound < cutoff) return;

        ContractedGraph rest = fixed_by_reduced_costs(
            kernel, relaxation->dual, cutoff, relaxation->bound - cutoff,
            is_reducible && !kernel.has_positive_edges ? Leaves::terminals : Leaves::any, work_);
        add_shares(rest.vertices, relaxation->shares, -1);
        const bool may_gain_more = 100 * undecided(rest, cutoff) < size * (is_reducible ? 95 : 80) ||
                                   (!relaxation->is_settled && node.bound < inherited);
        auto branching = std::make_shared<Branching>(std::move(rest));
        branching->multipliers = relaxation->multipliers;
        branching->is_reducible = is_reducible;
        if (!may_gain_more) brancher_.choose_pivots(*branching, *relaxation);
        // Without limits, the first node that branches is the ancestor of all, so its unions are never
        // forgotten.
        if (!local_search_ && !may_gain_more && is_reducible && instance_.limits().empty() &&
            kernel.has_edge_weights())
            local_search_.emplace(std::move(kernel), relaxation->piece.members);
        open(branching, node.bound);
    }

    ContractedGraph fully_reduced(ContractedGraph graph) {
        graph = reduced(std::move(graph), instance_, work_);
        if (std::ranges::none_of(graph.edges, [](const ContractedEdge& edge) { return edge.weight < 0; }))
            return graph;
        return reduced(without_bypassed_edges(Kernel(std::move(graph)), work_), instance_, work_);
    }

    /// Settles a graph that the limits rule out or that has no optional vertex, and returns false. Otherwise
    /// finds whether it is reducible, and if so takes the charges off its weights.
    bool needs_search(ContractedGraph& graph, bool& is_reducible) {
        Usage least(instance_);
        Usage most(instance_);
        std::vector<VertexSetId> required;
        Weight weight = instance_.edge_gains();
        for (const ContractedVertex& vertex : graph.vertices) {
            most.add(vertex.originals);
            if (!vertex.required) continue;
            least.add(vertex.originals);
            required.push_back(vertex.originals);
            weight += instance_.weights()[vertex.originals];
        }
        if (graph.vertices.empty() || !least.fits() || !most.is_enough()) return false;
        if (required.size() == graph.vertices.size()) {
            instance_.offer(weight, std::move(required));
            return false;
        }
        is_reducible = instance_.wants_one_piece() && least.is_enough() && most.fits();
        if (!is_reducible) return true;
        for (ContractedVertex& vertex : graph.vertices) vertex.weight = instance_.weights()[vertex.originals];
        return true;
    }

    void find_pieces(const Kernel& kernel, const Relaxation& relaxation, bool is_reducible) {
        if (!is_reducible) return search_near(kernel, relaxation.piece.members, instance_, work_);
        offer(kernel, relaxation.piece);
    }

    /// Comes between nodes. A trial's nodes repeat a part of the search, so any of them may be dropped. They
    /// are the whole stack, and may take as many steps as the run before them.
    void search_locally(LocalSearch& local) {
        if (trial_) {
            if (open_.is_diving() && work_.steps() < trial_->end) return;
            local.end_trial(!open_.is_diving(), work_.steps() - trial_->start);
            while (open_.is_diving()) open_.pop();
            trial_.reset();
        }
        if (!bound()) return;
        const double before = work_.steps();
        const std::optional<SteinerTree> tree = local.run_if_due(work_);
        if (!tree) return;
        offer(local.kernel(), *tree);
        if (must_dive() || local.kernel().has_positive_edges) return;
        trial_ = {.start = work_.steps(), .end = 2 * work_.steps() - before};
        auto branching = std::make_shared<Branching>(local.most_visited());
        branching->is_reducible = true;
        open(branching, open_.bound());
    }

    void offer(const Kernel& kernel, const SteinerTree& tree) {
        std::vector<VertexSetId> parts;
        parts.reserve(tree.members.size());
        for (const Vertex member : tree.members) parts.push_back(kernel.vertices[member].originals);
        instance_.offer(weight_of(kernel, tree), std::move(parts));
    }

    [[nodiscard]] double node_bytes() const {
        return open_.bytes() + static_cast<double>(2 * sizeof(VertexSetId) * instance_.union_count());
    }
    [[nodiscard]] bool must_dive() const { return trial_ || open_.is_diving() || node_bytes() > node_bytes_; }

    void open(const std::shared_ptr<const Branching>& branching, Weight bound) {
        work_.monitor().require_memory(working_bytes_ + node_bytes() + incumbents_.bytes(), "the search");
        const bool dive = must_dive();
        const std::vector<Vertex>& pivots = branching->pivots;
        for (auto index = static_cast<std::uint32_t>(pivots.size() + 1); index-- > 0;) {
            const Weight own =
                index < pivots.size() ? branching->kernel.vertices[pivots[index]].bound : bound;
            open_.push({.bound = instance_.round_down(std::min(bound, own)),
                        .parent = branching,
                        .index = index,
                        .unions = instance_.union_count()},
                       dive);
        }
    }

    const Incumbents& incumbents_;
    Instance instance_;
    WorkCounter work_;
    Brancher brancher_;
    double node_bytes_;
    double working_bytes_;
    double step_limit_ = 0;
    std::optional<LocalSearch> local_search_;
    std::optional<StepRange> trial_;
    OpenNodes open_;
    std::optional<Node> current_;
};

BranchAndBound::BranchAndBound(const Subproblem& subproblem, Incumbents& incumbents, double node_bytes,
                               Monitor& monitor)
    : search_(std::make_unique<Search>(subproblem, incumbents, node_bytes, monitor)) {}

BranchAndBound::~BranchAndBound() = default;

bool BranchAndBound::advance(double seconds) {
    return search_->advance(seconds);
}

std::optional<Weight> BranchAndBound::bound() const {
    return search_->bound();
}

}  // namespace cutwork::pieces::search
