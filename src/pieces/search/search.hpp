#pragma once

// The search engine, and the only header of it that the layers above include. It grows every piece once from
// its first vertex, by Redelmeier's method (tree/partial_piece.hpp), so it serves any graph at small sizes.
//
//   tree/       the search tree, and the walk through it that lists pieces
//   count/      short cuts that count a subtree without visiting it; estimates; the division into units
//   by_vertex/  the same short cuts, for the pieces that hold each vertex
//   budget/     the pieces whose costs add up to within a range
//   sample/     uniform pieces, by rank or by rejection
//   best/       branch and bound for the pieces of greatest weight

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cutwork/detail/thread_pool.hpp"
#include "pieces/problem/domain.hpp"
#include "pieces/problem/incumbents.hpp"
#include "pieces/problem/problem.hpp"

namespace cutwork::pieces::search {

/// What a search walks: the graph in the order of the search, or a window of its lattice.
class SearchSpace;
class BudgetLister;

/// The space in which `goal` is reached soonest. Takes time and memory linear in the graph.
[[nodiscard]] std::shared_ptr<const SearchSpace> prepare(const Problem& problem, Goal goal, Monitor& monitor);

/// The bytes that `prepare` and then one thread's search would need. It allocates nothing itself.
[[nodiscard]] double least_memory(const Problem& problem, Goal goal);

/// What counting would cost. Refining the figure takes no more than a small share of `rival_seconds`.
[[nodiscard]] Cost estimate(const SearchSpace& space, const Problem& problem, double rival_seconds,
                            Monitor& monitor);

inline constexpr std::size_t largest_small_graph = 64;
/// Counts a graph of up to so many vertices with no plan, on the calling thread. It gives up once it has
/// cost about as much as planning would.
[[nodiscard]] std::optional<Tally> count_small_graph(const Problem& problem);

/// A part of the search tree: the children `from` up to `to` of the node that `path` leads to.
///
/// The children of the top node are the first vertices, by position in the order. Those of any other node
/// are its candidates, ranked as `PartialPiece::sort_busiest_first` ranks them: child i passes over the first
/// i and takes the next, and one last child passes over them all. Stored files depend on this meaning.
struct Unit {
    std::vector<std::uint32_t> path;
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint64_t weight = 1;
};

/// A division of a problem's pieces into units that can be counted apart, on any machine.
struct TreePartition {
    std::shared_ptr<const SearchSpace> space;
    std::vector<Unit> units;

    [[nodiscard]] std::size_t unit_count() const { return units.size(); }
    /// A unit's expected share of the work, in any measure; at least 1, and all add up to under 2^63.
    [[nodiscard]] std::uint64_t weight(std::size_t unit) const { return units[unit].weight; }

    void write(ByteWriter& out) const;
    /// Throws `InputError` unless the bytes are a plan that is safe to run on `problem`.
    [[nodiscard]] static TreePartition read(ByteReader& in, const Problem& problem);
};

/// A plan fine enough to share evenly among `shares` threads or shards. A function of its arguments alone.
/// Counting the units in rising order should leave no thread with a long one at the end.
[[nodiscard]] TreePartition make_plan(std::shared_ptr<const SearchSpace> space, const Problem& problem,
                                      std::size_t shares, Monitor& monitor);
/// The plan of one unit, for a count that is too short to be worth dividing.
[[nodiscard]] TreePartition undivided(std::shared_ptr<const SearchSpace> space);

/// Counts a plan's units. The problem and the plan must outlive it.
class Counter {
public:
    Counter(const Problem& problem, const TreePartition& plan, Monitor& monitor);
    ~Counter();

    /// Runs tasks 0 to `count - 1` as `ThreadPool::for_each` does, on as many of the monitor's threads as its
    /// memory has room for. Throws `MemoryLimitError` if it has room for none.
    void for_each(std::size_t count, Monitor& monitor, const detail::ThreadPool::Task& task) const;

    /// A unit's part of the tally. Calls with different `worker`s, each below the threads of the
    /// monitor that the counter was made with, may run at once. After a throw it can be used again.
    [[nodiscard]] Tally count(std::size_t unit, unsigned worker, Monitor& monitor);

private:
    class Worker;

    const Problem* problem_;
    const TreePartition* plan_;
    std::vector<std::unique_ptr<Worker>> workers_;
};

/// A whole count on the monitor's threads. A problem with a budget has no plan of units, and can only be
/// counted so.
[[nodiscard]] Tally count(const Problem& problem, Monitor& monitor);

/// For each vertex, the exact number of pieces that hold it, of all the sizes together.
[[nodiscard]] std::vector<Count> count_by_vertex(const Problem& problem, Monitor& monitor);
/// What that would cost, as `estimate` finds it.
[[nodiscard]] Cost estimate_by_vertex(const Problem& problem, double rival_seconds, Monitor& monitor);

/// Yields each piece once, in a fixed order and constant memory. It is pulled rather than pushing,
/// so that Python can iterate lazily with no thread.
class Lister {
public:
    explicit Lister(Problem problem);
    ~Lister();

    /// The next piece's vertices, in any order, until the next call. Empty after the last.
    /// If the monitor throws, a later call goes on from the same place.
    [[nodiscard]] std::span<const Vertex> next(Monitor& monitor);
    /// If true, that piece differs from the one before only in its last vertex.
    [[nodiscard]] bool has_same_stem() const;

private:
    class Walk;

    Problem problem_;
    std::unique_ptr<Walk> walk_;
    std::unique_ptr<BudgetLister> under_budget_;
};

/// Counts the pieces so as to number them, on the monitor's threads.
[[nodiscard]] std::unique_ptr<Ranking> rank(const Problem& problem, Monitor& monitor);

/// The most that `sample_by_rejection` allocates for its tables.
[[nodiscard]] double rejection_memory(const Graph& graph, std::size_t max_size);

/// Pieces that were found by drawing evenly from a family of things in which each piece occurs once. The
/// share of the attempts that gave some kind of piece, times the family's size, estimates how many there are.
struct Draws {
    std::vector<Piece> pieces;
    std::uint64_t attempts = 0;
    Count family_size;

    friend bool operator==(const Draws&, const Draws&) = default;
};

/// Draws `samples` independent and exactly uniform pieces without counting, if that is expected to take less
/// time than `allowed`, with tables that fit its bytes. The result does not depend on the monitor. The
/// problem must have no budget.
[[nodiscard]] std::optional<Draws> sample_by_rejection(const Problem& problem, std::size_t samples,
                                                       std::uint64_t seed, Cost allowed, Monitor& monitor);

/// Looks for the heaviest pieces by branch and bound, and offers them to the incumbents. Its cost cannot be
/// foreseen, so it runs for as long as it is allowed, and can go on from there. Time is measured in steps and
/// not by the clock, so that the outcome is the same on any machine.
class BranchAndBound {
public:
    /// The subproblem and the incumbents must outlive it. Once the open nodes take `node_bytes`, it goes
    /// depth first, which needs little more memory but lowers the bound more slowly.
    BranchAndBound(const Subproblem& subproblem, Incumbents& incumbents, double node_bytes, Monitor& monitor);
    ~BranchAndBound();

    /// Works for about `seconds` more, which may be infinite. Returns true once it has finished. It must not
    /// be called again after the monitor has thrown.
    bool advance(double seconds);
    /// A weight that no piece passes, among those that could still join the incumbents. Empty once there are
    /// none. It may be asked at any time, even from the monitor's callbacks or after a throw.
    [[nodiscard]] std::optional<Weight> bound() const;

private:
    class Search;

    std::unique_ptr<Search> search_;
};

}  // namespace cutwork::pieces::search
