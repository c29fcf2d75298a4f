// Ranking and unranking by counts of subtrees, the recursive method of Nijenhuis and Wilf ("Combinatorial
// Algorithms", 1978). Pieces are numbered unit by unit and, within a branch, from its last child to its
// first. To find the piece of a rank, count children until one is found that holds the rank, enter it, and
// repeat. All ranks go down together in sorted order, so those that lie close share the counts.

#include <algorithm>
#include <atomic>
#include <limits>
#include <utility>

#include "numbers/random.hpp"
#include "pieces/search/budget/budget_search.hpp"
#include "pieces/search/count/branch_counter.hpp"
#include "pieces/search/count/footprint.hpp"
#include "pieces/search/count/search_space.hpp"
#include "pieces/search/search.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::search {
namespace {

/// A piece that is wanted, with its rank among those of the branch that it is known to lie in.
struct RankQuery {
    Count rank;
    Piece* piece;
};
using RankQueries = std::span<RankQuery>;

/// A query for each rank and the piece beside it, in rising order.
std::vector<RankQuery> queries_for(std::span<const Count> ranks, std::span<Piece> pieces) {
    std::vector<RankQuery> all;
    all.reserve(ranks.size());
    for (std::size_t index = 0; index < ranks.size(); ++index) all.push_back({ranks[index], &pieces[index]});
    std::sort(all.begin(), all.end(), [](const RankQuery& a, const RankQuery& b) { return a.rank < b.rank; });
    return all;
}

/// Of queries that rise, takes away those below `rank` and returns them.
RankQueries split_below(RankQueries& queries, const Count& rank) {
    const auto end = std::partition_point(queries.begin(), queries.end(),
                                          [&](const RankQuery& query) { return query.rank < rank; });
    const RankQueries below(queries.begin(), end);
    queries = queries.subspan(below.size());
    return below;
}

RankQueries counted_from(RankQueries queries, const Count& first) {
    for (RankQuery& query : queries) query.rank -= first;
    return queries;
}

/// Follows queries down from a branch to their pieces.
class Unranker {
public:
    explicit Unranker(BranchCounter& counter) : counter_(counter), partial_(counter.partial()) {}

    /// Returns the steps that it took. If they pass `budget` it stops, and returns what they would have come
    /// to.
    double run(const Branch& branch, const Count& total, RankQueries queries, double budget) {
        const double first_step = partial_.work().steps();
        const auto spent = [&] { return partial_.work().steps() - first_step; };
        const PartialPiece::Mark start = partial_.mark();
        enter(partial_.copy(branch), total, queries);
        while (!ranges_.empty() && spent() < budget) {
            partial_.work().check();
            ChildRange range = std::move(ranges_.back());
            ranges_.pop_back();
            partial_.rewind(range.mark);
            if (range.to - range.from > 1) {
                narrow(std::move(range));
            } else {
                enter(partial_.child(range.node, range.from), range.high - range.low,
                      counted_from(range.queries, range.low));
            }
        }
        // A piece takes a level for each of its vertices, and is taken to end up in the middle of its sizes.
        const auto levels = static_cast<double>(1 + partial_.piece().size() - start.taken);
        const double share_done =
            ranges_.empty() ? 1 : std::min(2 * levels / (1 + branch.least + branch.most), 1.0);
        partial_.rewind(start);
        return spent() / share_done;
    }

private:
    /// The children `from` up to `to` of a node, which hold its ranks from `low` up to `high`.
    struct ChildRange {
        Branch node;
        PartialPiece::Mark mark;
        std::uint32_t from;
        std::uint32_t to;
        Count low;
        Count high;
        RankQueries queries;
    };

    void enter(const Branch& node, const Count& total, RankQueries queries) {
        const Count stops = node.may_stop() ? 1 : 0;
        for (const RankQuery& query : split_below(queries, stops)) {
            for (const Position vertex : partial_.piece())
                query.piece->push_back(partial_.graph().vertex_at(vertex));
        }
        if (queries.empty()) return;
        partial_.sort_busiest_first(node);
        ranges_.push_back({node, partial_.mark(), 0, node.width(), stops, total, queries});
    }

    // Where a formula counts all the later children at once, halving is cheapest. Elsewhere a count costs
    // as much as its children do, so they are counted one at a time.
    void narrow(ChildRange range) {
        const Branch& node = range.node;
        const bool halve = node.most <= ClosedFormCounter::depth || range.to - range.from > 256;
        const std::uint32_t middle = range.from + (halve ? (range.to - range.from) / 2 : 1);
        const Count border = halve ? counter_.total(node.without_first(middle))
                                   : range.high - counter_.total(partial_.child(node, range.from));
        const RankQueries later = split_below(range.queries, border);
        if (!later.empty()) ranges_.push_back({node, range.mark, middle, range.to, range.low, border, later});
        if (range.queries.empty()) return;
        range.to = middle;
        range.low = border;
        ranges_.push_back(std::move(range));
    }

    BranchCounter& counter_;
    PartialPiece& partial_;
    std::vector<ChildRange> ranges_;
};

class SearchRanking final : public Ranking {
public:
    SearchRanking(Problem problem, Monitor& monitor) : problem_(std::move(problem)) {
        problem_.total_only = true;
        problem_.modulus = 0;
        constexpr std::size_t shares = 16;  // Fixed, since the numbering must not depend on the threads.
        constexpr std::size_t too_few_to_share = 11;
        auto space = prepare(problem_, Goal::rank, monitor);
        plan_ = problem_.graph.vertex_count() <= too_few_to_share
                    ? undivided(std::move(space))
                    : make_plan(std::move(space), problem_, shares, monitor);
        starts_.resize(plan_.unit_count() + 1);
        Counter counter(problem_, plan_, monitor);
        std::atomic<std::size_t> done = 0;
        counter.for_each(plan_.unit_count(), monitor, [&](std::size_t unit, unsigned worker) {
            starts_[unit + 1] = counter.count(unit, worker, monitor)[0];
            monitor.report(static_cast<double>(++done) / static_cast<double>(plan_.unit_count()));
        });
        for (std::size_t unit = 0; unit < plan_.unit_count(); ++unit) starts_[unit + 1] += starts_[unit];
    }

    [[nodiscard]] const Count& total() const override { return starts_.back(); }

    [[nodiscard]] std::vector<Piece> pieces_at(std::span<const Count> ranks, Monitor& monitor) override {
        std::vector<Piece> pieces(ranks.size());
        std::vector<RankQuery> all = queries_for(ranks, pieces);
        const std::vector<RankQueries> by_unit = split_by_unit(all);
        std::vector<std::unique_ptr<BranchCounter>> counters(monitor.threads());
        std::atomic<std::size_t> done = 0;
        const auto find = [&](std::size_t unit, unsigned worker) {
            if (by_unit[unit].empty()) return;
            if (!counters[worker])
                counters[worker] = std::make_unique<BranchCounter>(plan_.space->graph(), monitor);
            find_in_unit(unit, by_unit[unit], *counters[worker], no_budget);
            monitor.report(static_cast<double>(done += by_unit[unit].size()) /
                           static_cast<double>(all.size()));
        };
        for_each_within_memory(Footprint(plan_.space->graph()), by_unit.size(), monitor, find);
        return pieces;
    }

    // A pilot run, on random numbers of its own so that what follows from it cannot bias the samples. Draws
    // whose ranks lie close share the top of their way down the tree, so the price of one is its marginal
    // cost: what a few neighbours, as far apart as the real draws will be, add to the cost of a first.
    [[nodiscard]] double unforeseen_seconds(std::size_t draws, double budget_seconds,
                                            Monitor& monitor) override {
        if (total() == 0 || draws == 0) return 0;
        const double budget = budget_seconds / timings::search_step;
        const std::size_t neighbours = std::min<std::size_t>(draws / 16, 3);
        const std::size_t most_trials = std::clamp<std::size_t>(draws / 128, 1, 8);
        BranchCounter counter(plan_.space->graph(), monitor);
        Random random(0);
        double steps = 0;
        std::size_t trials = 0;
        for (; trials < most_trials && counter.partial().work().steps() < 4 * budget; ++trials) {
            std::vector<Count> ranks = {random.count_below(total())};
            const double first = pilot_steps(ranks, counter, budget);
            // Without a whole first draw, or with too few to come, there is no margin worth measuring.
            if (neighbours == 0 || first > budget) {
                steps += first;
                continue;
            }
            while (ranks.size() <= neighbours) ranks.push_back((ranks.back() + total() / draws) % total());
            steps += (pilot_steps(ranks, counter, no_budget) - first) / static_cast<double>(neighbours);
        }
        return steps / static_cast<double>(trials) * static_cast<double>(draws) * timings::search_step;
    }

private:
    static constexpr double no_budget = std::numeric_limits<double>::infinity();

    /// `queries` rise. The units after the last of them are left out.
    [[nodiscard]] std::vector<RankQueries> split_by_unit(RankQueries queries) const {
        std::vector<RankQueries> by_unit;
        while (!queries.empty()) by_unit.push_back(split_below(queries, starts_.at(by_unit.size() + 1)));
        return by_unit;
    }

    double pilot_steps(std::span<const Count> ranks, BranchCounter& counter, double budget) const {
        std::vector<Piece> pieces(ranks.size());
        std::vector<RankQuery> all = queries_for(ranks, pieces);
        double steps = 0;
        std::size_t unit = 0;
        for (const RankQueries queries : split_by_unit(all))
            steps += find_in_unit(unit++, queries, counter, budget);
        return steps;
    }

    /// Returns the steps of unranking, without those of finding the branches, which all draws share.
    double find_in_unit(std::size_t unit, RankQueries queries, BranchCounter& counter, double budget) const {
        if (queries.empty()) return 0;
        Count start = starts_[unit];
        double steps = 0;
        const auto visit = [&](const Branch& branch) {
            if (queries.empty()) return;
            const Count total = counter.total(branch);
            const RankQueries inside = split_below(queries, start + total);
            if (!inside.empty())
                steps += Unranker(counter).run(branch, total, counted_from(inside, start), budget);
            start += total;
        };
        plan_.space->for_each_branch(problem_, plan_.units[unit], counter.partial(), visit);
        return steps;
    }

    Problem problem_;
    TreePartition plan_;
    std::vector<Count> starts_;  // The first rank of each unit, and then the total.
};

}  // namespace

std::unique_ptr<Ranking> rank(const Problem& problem, Monitor& monitor) {
    if (problem.budget) return rank_under_budget(problem, monitor);
    return std::make_unique<SearchRanking>(problem, monitor);
}

}  // namespace cutwork::pieces::search
