// A sweep finds one heaviest piece. The next best are found by Lawler's method (1972): the pieces other than
// the one just found are divided into classes by the first vertex at which they differ from it, and the best
// of each class is a candidate.

#include "pieces/queries/best_by_sweep.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace cutwork::pieces {
namespace {

/// The pieces of a region that hold some vertices, lack others, and have at least some size.
struct PieceClass {
    std::vector<Vertex> include;
    std::vector<Vertex> exclude;
    std::size_t least_size = 1;

    [[nodiscard]] bool decides(Vertex vertex) const {
        return std::ranges::count(include, vertex) + std::ranges::count(exclude, vertex) > 0;
    }
};

class LawlerRanking {
public:
    LawlerRanking(const Domain& domain, const Subproblem& region, const sweep::SweepPlan& plan,
                  Incumbents& incumbents, Monitor& monitor)
        : domain_(domain), region_(region), plan_(plan), incumbents_(incumbents), monitor_(monitor) {}

    void run() {
        add_best_of(region_, {domain_.include(), domain_.exclude(), region_.problem.min_size});
        for (std::size_t found = 1; found < incumbents_.wanted() && !candidates_.empty(); ++found) {
            auto best = candidates_.extract(candidates_.begin());
            if (incumbents_.threshold() >= best.key().weight) return;  // Nothing lighter could join them.
            divide(std::move(best.mapped()), best.key().vertices);
        }
    }

private:
    /// A piece differs from `found` by lacking one of its vertices, or else by holding one of its neighbours.
    /// Around a hub that is too many classes, so one takes all the larger pieces, though its sweep must track
    /// sizes.
    void divide(PieceClass rest, const Piece& found) {
        const auto split_off = [&](Vertex vertex, std::vector<Vertex>& if_different,
                                   std::vector<Vertex>& if_same) {
            if (rest.decides(vertex)) return;
            if_different.push_back(vertex);
            add_best_of(rest);
            if_different.pop_back();
            if_same.push_back(vertex);
        };
        for (const Vertex vertex : found) split_off(vertex, rest.exclude, rest.include);
        if (found.size() == region_.problem.max_size) return;
        std::size_t neighbours = 0;
        for (const Vertex vertex : found) neighbours += domain_.graph().neighbours(vertex).size();
        if (neighbours > 8 * found.size()) {
            rest.least_size = found.size() + 1;
            return add_best_of(rest);
        }
        for (const Vertex vertex : found) {
            for (const Vertex neighbour : domain_.graph().neighbours(vertex))
                split_off(neighbour, rest.include, rest.exclude);
        }
    }

    /// A class may fall apart, and its components are then swept as one.
    void add_best_of(const PieceClass& pieces) {
        const Domain narrow = domain_.narrowed(pieces.include, pieces.exclude);
        Regions regions = narrow.all_regions();
        std::erase_if(regions, [&](std::uint32_t index) {
            return !std::ranges::binary_search(region_.originals, narrow.region(index).front());
        });
        if (regions.empty()) return;
        Subproblem part = narrow.subproblem(regions);
        part.problem.min_size = pieces.least_size;
        if (part.problem.min_size <= part.problem.max_size) add_best_of(part, pieces);
    }

    /// A part of the region is swept in the region's order.
    void add_best_of(const Subproblem& part, const PieceClass& pieces) {
        sweep::SweepPlan plan;
        for (const Vertex vertex : plan_.order) {
            const auto place = std::ranges::lower_bound(part.originals, region_.originals[vertex]);
            if (place != part.originals.end() && *place == region_.originals[vertex])
                plan.order.push_back(static_cast<Vertex>(place - part.originals.begin()));
        }
        std::vector<Weight> weights;
        weights.reserve(part.originals.size());
        for (const Vertex vertex : part.originals) weights.push_back(incumbents_.weights()[vertex]);
        const Piece piece = part.restore(sweep::best(part.problem, plan, weights, monitor_));
        if (piece.empty()) return;
        incumbents_.offer(piece);
        candidates_.emplace(incumbents_.weigh(piece), pieces);
    }

    const Domain& domain_;
    const Subproblem& region_;
    const sweep::SweepPlan& plan_;
    Incumbents& incumbents_;
    Monitor& monitor_;
    std::map<WeighedPiece, PieceClass> candidates_;
};

}  // namespace

void sweep_best(const Domain& domain, const Subproblem& region, const sweep::SweepPlan& plan,
                Incumbents& incumbents, Monitor& monitor) {
    LawlerRanking(domain, region, plan, incumbents, monitor).run();
}

}  // namespace cutwork::pieces
