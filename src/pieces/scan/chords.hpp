#pragma once

// Whether some piece's likelihood ratio reaches a threshold, decided exactly by the solver of `best`.
//
// See each piece as a point, with its population across and its cases up. The ratio is convex, so the points
// that are under the threshold form a convex set, and no piece on or below a chord between two of them, its
// *ends*, reaches the threshold. To be above a chord is to outweigh its ends, where a region weighs its cases
// less the chord's slope times its population. That is a maximum-weight connected subgraph problem, and the
// ends are whole numbers, so its weights are too, and nothing is rounded.
//
// If no piece is above the chord, the cases between its ends are cleared. Otherwise the heaviest either
// reaches the threshold, or divides the chord in two. This is the dichotomic search for the corners of a
// convex hull (Aneja and Nair, 1979), but with the ends raised from the hull to the threshold's contour. Most
// chords then pass well above every piece, which the solver's first bound shows.

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "pieces/problem/domain.hpp"
#include "pieces/scan/likelihood.hpp"

namespace cutwork::pieces::scanning {

/// A piece that has reached a threshold.
struct Candidate {
    Piece vertices;
    Totals totals;
    double log_ratio = 0;
};

/// The numbers of cases that a piece must have to reach a threshold lie in this range. least < most.
struct CaseRange {
    std::int64_t least = 0;
    std::int64_t most = 0;
};

/// Is called when one chord has taken about a second, and now and then after that.
using OnLongSolve = std::function<void()>;

class ChordSearch {
public:
    /// `regions` has the counts of the problem's vertices.
    ChordSearch(Problem problem, std::vector<Totals> regions, const Likelihood& likelihood, Monitor& monitor,
                const OnLongSolve& on_long_solve);

    /// Some piece whose ratio is at least `threshold`, which is positive. Empty if there is none. A later
    /// call must have a higher threshold, and goes on with the chords that are not yet cleared.
    [[nodiscard]] std::optional<Candidate> find(double threshold, CaseRange range);

private:
    struct Chord {
        Totals low;  // It has fewer cases than the other end.
        Totals high;
        bool is_raised = true;  // Whether its ends are moved to the contour before it is tried.

        [[nodiscard]] bool spans(const Totals& set) const {
            return low.cases < set.cases && set.cases < high.cases;
        }
        [[nodiscard]] Weight weigh(const Totals& set) const {
            return set.cases * (high.population - low.population) - (high.cases - low.cases) * set.population;
        }
    };

    [[nodiscard]] std::optional<Candidate> piece_above(const Chord& chord, double threshold);

    Subproblem subproblem_;
    std::vector<Totals> regions_;
    const Likelihood& likelihood_;
    Monitor& monitor_;
    const OnLongSolve& on_long_solve_;
    std::deque<Chord> chords_;  // The widest first, so that the threshold has risen before the hard proofs.
    bool has_begun_ = false;
};

}  // namespace cutwork::pieces::scanning
