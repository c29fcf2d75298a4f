#pragma once

// How a node of the search is divided. A *branching* is a kernel and some of its vertices, the *pivots*.
// Child i requires pivot i and lacks the earlier ones, and one last child lacks them all. The children share
// the kernel, and each is cut out of it only when its turn comes, in time that depends on the child alone. So
// a huge graph in which small pieces are wanted is divided among many pivots at once.

#include <cstdint>
#include <optional>
#include <vector>

#include "pieces/search/best/lagrangian.hpp"

namespace cutwork::pieces::search {

struct Branching {
    explicit Branching(ContractedGraph graph);

    void add_pivot(Vertex pivot);
    /// Keeps out of the later children every vertex from which it would pay to reach the last pivot. A piece
    /// that holds one is no better than some piece of the pivot's own child. The branching must be reducible.
    void bar_approaches(Weight cutoff, WorkCounter& work);
    [[nodiscard]] double bytes() const;

    Kernel kernel;
    std::vector<Vertex> required;
    std::vector<Vertex> pivots;
    std::vector<std::uint32_t> last_children;  ///< By vertex, the last child that may hold it.
    Multipliers multipliers{};
    /// No limit can bind, and one piece is wanted. The weights are then not charged, and may be contracted.
    bool is_reducible = false;
};

class Brancher {
public:
    Brancher(const Instance& instance, WorkCounter& work);

    /// A child's graph, without the vertices whose bounds are under the cutoff or that are too far from the
    /// required ones. It is connected if it has a required vertex, and empty if it plainly has no piece.
    [[nodiscard]] ContractedGraph child(const Branching& branching, std::uint32_t index);

    /// Gives a branching its pivots, unless every vertex that is left is required. `relaxation` is of the
    /// same vertices.
    void choose_pivots(Branching& branching, const Relaxation& relaxation);

private:
    static constexpr Vertex absent = UINT32_MAX;

    [[nodiscard]] std::vector<Vertex> members_of(const Branching& branching, std::uint32_t index);
    template <class IsAllowed, class Length>
    [[nodiscard]] std::vector<Vertex> within_reach(const Kernel& kernel, Vertex root, Weight radius,
                                                   IsAllowed is_allowed, Length length);
    [[nodiscard]] std::vector<Vertex> hubs_of(const Branching& branching) const;
    void choose_roots(Branching& branching);

    const Instance& instance_;
    WorkCounter& work_;
    // By vertex of a kernel. Between calls, all are `absent` and false.
    std::vector<Vertex> numbers_;
    std::vector<bool> is_seen_;
};

}  // namespace cutwork::pieces::search
