#include "pieces/scan/chords.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "pieces/search/search.hpp"

namespace cutwork::pieces::scanning {

ChordSearch::ChordSearch(Problem problem, std::vector<Totals> regions, const Likelihood& likelihood,
                         Monitor& monitor, const OnLongSolve& on_long_solve)
    : subproblem_{std::move(problem), std::vector<Vertex>(regions.size())},
      regions_(std::move(regions)),
      likelihood_(likelihood),
      monitor_(monitor),
      on_long_solve_(on_long_solve) {
    std::iota(subproblem_.originals.begin(), subproblem_.originals.end(), 0);
}

std::optional<Candidate> ChordSearch::find(double threshold, CaseRange range) {
    const Weight everyone = likelihood_.map().population;
    if (!std::exchange(has_begun_, true))
        chords_.push_back({{range.least, everyone}, {range.most, everyone}});
    const auto raised = [&](const Totals& end) {
        const Totals near = likelihood_.just_under(std::clamp(end.cases, range.least, range.most), threshold);
        return near.cases == end.cases && end.population < near.population ? end : near;
    };
    for (; !chords_.empty(); chords_.pop_front()) {
        monitor_.poll();
        Chord chord = chords_.front();
        if (chord.is_raised) chord = {raised(chord.low), raised(chord.high)};
        if (chord.low.cases == chord.high.cases) continue;  // It has fallen out of the range.
        std::optional<Candidate> above = piece_above(chord, threshold);
        if (!above) continue;
        if (above->log_ratio >= threshold) return above;

        // A piece can be above the chord but not between its ends, since those are not quite on the contour.
        // It is a corner of the hull, and takes the nearer end's place. From then on every new end must be a
        // corner too, so that the search cannot go in a circle.
        const Totals& end = above->totals;
        const bool is_raised = chord.is_raised && chord.spans(end);
        if (end.cases > chord.low.cases) chords_.push_back({chord.low, end, is_raised});
        if (end.cases < chord.high.cases) chords_.push_back({end, chord.high, is_raised});
    }
    return std::nullopt;
}

/// The heaviest piece above the chord, or the first that is met on the way and serves as well.
std::optional<Candidate> ChordSearch::piece_above(const Chord& chord, double threshold) {
    std::vector<Weight> weights;
    weights.reserve(regions_.size() + 1);
    for (const Totals& region : regions_) weights.push_back(chord.weigh(region));

    // The chord itself is the first incumbent, as one more vertex that lies outside the problem.
    const auto chord_vertex = static_cast<Vertex>(regions_.size());
    weights.push_back(chord.weigh(chord.low));
    Incumbents incumbents(weights, 1);
    incumbents.offer({chord_vertex});

    constexpr double node_bytes = 32 << 20;
    search::BranchAndBound solver(subproblem_, incumbents, node_bytes, monitor_);
    // The solver begins with a heuristic piece, which often serves, so the first round does no more.
    const double first_seconds = 1e-6 * static_cast<double>(regions_.size());
    for (double seconds = 0;; seconds = std::max(2 * seconds, first_seconds)) {
        if (seconds > 1) on_long_solve_();
        const bool is_solved = seconds > 0 && solver.advance(seconds);
        Candidate heaviest{incumbents.pieces().begin()->vertices};
        if (heaviest.vertices[0] == chord_vertex) {
            if (is_solved) return std::nullopt;
            continue;
        }
        for (const Vertex vertex : heaviest.vertices) heaviest.totals += regions_[vertex];
        heaviest.log_ratio = likelihood_.log_ratio(heaviest.totals);
        const bool divides_chord = chord.is_raised && chord.spans(heaviest.totals);
        if (is_solved || divides_chord || heaviest.log_ratio >= threshold) return heaviest;
    }
}

}  // namespace cutwork::pieces::scanning
