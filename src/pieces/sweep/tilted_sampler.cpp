// Uniform pieces within a budget, by exponential tilting and rejection, as in Boltzmann sampling (Duchon,
// Flajolet, Louchard and Schaeffer, 2004).
//
// Pieces are drawn from the diagram that ignores the budget, each in proportion to its *mass*, which is about
// 2^(-slope * cost). The slope is chosen so that many of them fall within the budget. One that does is kept
// with probability `least_mass / mass`, which makes all those equally likely. Masses are products of whole
// numbers, one for each vertex, and every draw is of whole numbers. So the slope's rounding costs time, but
// never exactness.

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <numeric>

#include "frontier/diagram/sweeper.hpp"
#include "numbers/convex_minimum.hpp"
#include "numbers/limbs.hpp"
#include "numbers/portable_math.hpp"
#include "pieces/sweep/general/run.hpp"
#include "pieces/sweep/sweep.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::sweep {
namespace {

/// Far more than the relative error of the doubles here, each of which is moved by it to the safe side.
constexpr double margin = 1e-11;

/// With this many bits for each vertex, rounding changes no mass by more than a small factor.
unsigned precision_for(const Problem& problem) {
    return static_cast<unsigned>(std::min<std::size_t>(std::bit_width(problem.graph.vertex_count()), 16));
}

double log2_of(const Count& count) {
    const Words words = count.words();
    const double below = words.size() > 1 ? static_cast<double>(words[words.size() - 2]) * 0x1p-64 : 0;
    return portable_log2(static_cast<double>(words.back()) + below) +
           64 * static_cast<double>(words.size() - 1);
}

/// A vertex multiplies the mass by `if_taken`, or else by 2^`if_skipped_bits`. Their ratio is at least
/// 2^(-slope * cost).
struct Tilt {
    Tilt(const Problem& problem, double slope) {
        const WholeBudget& budget = *problem.budget;
        const double edge = slope * static_cast<double>(slope > 0 ? budget.most : budget.least);
        double least_bits = -edge - margin * (1 + std::abs(edge));
        for (const Weight cost : budget.costs) {
            // A vertex that reaches the least by itself need not be favoured any further.
            const double exponent =
                slope * static_cast<double>(slope > 0 ? cost : std::min(cost, budget.least));
            const auto bits =
                exponent == 0
                    ? 0
                    : static_cast<unsigned>(std::min(precision_for(problem) + std::max(exponent, 0.0), 62.0));
            const double exact = portable_exp2(std::max(bits - exponent, -1.0));
            if_taken.push_back(exponent == 0 ? 1 : static_cast<Word>(std::ceil(exact * (1 + margin))));
            if_skipped_bits.push_back(bits);
            all_skipped_bits += bits;
        }
        // 2^(all_skipped_bits + least_bits), rounded down to 32 bits, and at least 1 as every mass is.
        const auto mantissa =
            static_cast<Word>(std::ldexp(portable_exp2(least_bits - std::floor(least_bits)), 31));
        const double shift = static_cast<double>(all_skipped_bits) + std::floor(least_bits) - 31;
        std::vector<Word> words;
        add_at_bit(words, static_cast<std::size_t>(std::max(shift, 0.0)),
                   mantissa >> static_cast<unsigned>(std::clamp(-shift, 0.0, 63.0)));
        least_mass = std::max(Count::from_words(words), Count(1));
    }

    [[nodiscard]] ExactCount semiring(const PieceSpec& spec) const {
        return ExactCount(
            spec.by_branch<Word>([&](Vertex vertex) { return Word{1} << if_skipped_bits[vertex]; },
                                 [&](Vertex vertex) { return if_taken[vertex]; }));
    }

    [[nodiscard]] Count mass_of(const Piece& piece) const {
        std::size_t bits = all_skipped_bits;
        Count product = 1;
        for (const Vertex vertex : piece) {
            bits -= if_skipped_bits[vertex];
            product *= if_taken[vertex];
        }
        std::vector<Word> power;
        add_at_bit(power, bits, 1);
        return product * Count::from_words(power);
    }

    std::vector<Word> if_taken;
    std::vector<unsigned> if_skipped_bits;
    std::size_t all_skipped_bits = 0;
    Count least_mass;  ///< No piece within the budget has less.
};

/// A try succeeds with the probability `pieces * least_mass / total mass`, so the best slope is the one with
/// the least ratio of those two masses. The ratio's logarithm is convex in the slope. If it is below 0, there
/// is no piece.
double best_slope(const Problem& problem, GeneralRun& run, Monitor& monitor) {
    const auto log_ratio = [&](double slope) {
        const Tilt tilt(problem, slope);
        const ExactCount semiring = tilt.semiring(run.spec);
        Sweeper sweeper(run.spec, &semiring, run.memory, monitor);
        while (!sweeper.done()) sweeper.advance();
        const Count total = total_count(sweeper.layer().table);
        return total == 0 ? -1 : log2_of(total) - log2_of(tilt.least_mass);
    };
    const WholeBudget& budget = *problem.budget;
    const auto vertices = static_cast<double>(budget.costs.size());
    const double mean =
        static_cast<double>(std::accumulate(budget.costs.begin(), budget.costs.end(), Weight{1})) / vertices;
    // A negative slope must keep every multiplier within a word.
    const double steepest =
        45 / static_cast<double>(std::max<Weight>(std::min(std::ranges::max(budget.costs), budget.least), 1));
    const auto within_words = [&](double slope) { return std::max(slope, -steepest); };
    return within_words(convex_minimum([&](double slope) { return log_ratio(within_words(slope)); },
                                       0.5 / mean, 1e4 / mean, 0.5, -0.5));
}

class TiltedSampler final : public RejectionSampler {
public:
    TiltedSampler(const Problem& problem, const SweepPlan& plan, Monitor& monitor)
        : budget_(*problem.budget),
          run_(problem.without_budget(), plan, Goal::rank, monitor),
          tilt_(problem, best_slope(problem, run_, monitor)),
          semiring_(tilt_.semiring(run_.spec)),
          diagram_(run_.spec, semiring_, run_.memory, monitor, {.free_bytes = std::size_t{512} << 20U}),
          total_(total_count(diagram_.outcome())) {}

    [[nodiscard]] std::optional<std::vector<Piece>> attempt(std::size_t tries, Random& random,
                                                            Monitor& monitor) override {
        std::vector<Count> ranks(tries);
        for (Count& rank : ranks) rank = random.count_below(total_);
        std::vector<Piece> pieces(tries);
        trace_ranks(diagram_, semiring_, ranks, monitor, run_.collect_into(pieces));
        std::vector<Piece> kept;
        for (Piece& piece : pieces) {
            if (!budget_.allows(budget_.cost_of(piece))) continue;
            monitor.poll();
            const Count mass = tilt_.mass_of(piece);
            assert(mass >= tilt_.least_mass);
            if (random.count_below(mass) < tilt_.least_mass) kept.push_back(std::move(piece));
        }
        return kept;
    }

    [[nodiscard]] double seconds_a_try() const override {
        return timings::tilted_draw(run_.spec.steps(), total_.words().size());
    }
    [[nodiscard]] bool finds_nothing() const override { return total_ < tilt_.least_mass; }

private:
    WholeBudget budget_;
    GeneralRun run_;
    Tilt tilt_;
    ExactCount semiring_;
    Diagram diagram_;
    Count total_;
};

}  // namespace

std::unique_ptr<RejectionSampler> tilted_sampler(const Problem& problem, const SweepPlan& plan,
                                                 Monitor& monitor) {
    return std::make_unique<TiltedSampler>(problem, plan, monitor);
}

double tilting_slowdown(const Problem& problem) {
    constexpr double sweeps = 10;
    return sweeps *
           (1 + static_cast<double>(problem.graph.vertex_count() * precision_for(problem)) / 64 / 16);
}

}  // namespace cutwork::pieces::sweep
