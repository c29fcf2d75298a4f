#include "pieces/search/best/bottleneck_test.hpp"

#include "pieces/search/best/primal_heuristic.hpp"

namespace cutwork::pieces::search {
namespace {

class TreePaths {
public:
    TreePaths(const Kernel& kernel, WorkCounter& work) : steps_(kernel.vertices.size()), work_(work) {
        const SteinerTree tree = tree_of_terminals(kernel, kernel.root(), work);
        for (const Vertex member : tree.members) {
            const ContractedVertex& vertex = kernel.vertices[member];
            steps_[member] = {.relief = vertex.required ? infinite_weight : vertex.weight,
                              .cost = kernel.cost(tree.parent_arcs[member]),
                              .parent = tree.parents[member],
                              .depth = steps_[tree.parents[member]].depth + 1};
        }
    }

    /// Whether the tree has a path of several edges between two vertices, no stretch of which costs over
    /// `most`.
    bool has_bypass(Vertex one, Vertex other, Weight most) {
        constexpr int most_steps = 100;
        if (steps_[one].depth == 0 || steps_[one].parent == other || steps_[other].parent == one)
            return false;
        // Both ends climb to where they meet. Each keeps the cost of the dearest stretch that ends where it
        // is.
        Climber low{.at = one};
        Climber high{.at = other};
        for (int taken = 0; low.at != high.at; ++taken) {
            if (steps_[low.at].depth < steps_[high.at].depth) std::swap(low, high);
            const Step& step = steps_[low.at];
            low.dearest = (low.has_moved ? std::max<Weight>(low.dearest - step.relief, 0) : 0) + step.cost;
            low.at = step.parent;
            low.has_moved = true;
            work_.spend(4);
            if (low.dearest > most || taken == most_steps) return false;
        }
        return !high.has_moved || low.dearest + high.dearest - steps_[low.at].relief <= most;
    }

private:
    struct Step {
        Weight relief = 0;  // What a stretch gains by passing through. None passes through a required vertex.
        Weight cost = 0;    // Of the edge to the parent.
        Vertex parent = 0;
        std::uint32_t depth = 0;  // From 1, and 0 outside the tree.
    };
    struct Climber {
        Weight dearest = 0;
        Vertex at = 0;
        bool has_moved = false;
    };

    std::vector<Step> steps_;
    WorkCounter& work_;
};

}  // namespace

ContractedGraph without_bypassed_edges(const Kernel& kernel, WorkCounter& work) {
    TreePaths paths(kernel, work);
    const auto is_needed = [&](Vertex tail, std::size_t arc, Vertex head) {
        work.check();
        return kernel.weight(arc) >= 0 || !paths.has_bypass(tail, head, kernel.cost(arc));
    };
    return {kernel.vertices, kernel.edges_where(is_needed)};
}

}  // namespace cutwork::pieces::search
