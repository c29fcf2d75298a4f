// The engine on two small specs of its own, against formulas and against trying every sequence.

#include <map>
#include <numeric>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "frontier/diagram/backward_pass.hpp"
#include "frontier/diagram/sweeper.hpp"
#include "frontier/diagram/traceback.hpp"

namespace cutwork::frontier {
namespace {

using detail::Monitor;
using Solution = std::vector<BranchIndex>;

constexpr std::uint64_t gigabyte = std::uint64_t{1} << 30U;

/// The example of spec.hpp.
class NoNeighbours final : public Spec {
public:
    explicit NoNeighbours(std::size_t things) : Spec(things, 1) {}

    void expand(std::size_t /*step*/, const StateBatch& parents, Children& children) const override {
        for (std::size_t parent = 0; parent < parents.size(); ++parent) {
            const bool chose_last = parents.state(parent)[0] == 1;
            children.next()[0] = 0;
            children.add(parent, {.branch = 0});
            children.next()[0] = 1;
            children.add_if(!chose_last, parent, {.branch = 1, .gain = 1});
        }
    }
};

/// Strings of digits in which each differs from the one `lag` places before it, as if zeros came first,
/// graded by the sum of the digits, which may not pass `most`. The state is the last `lag` digits, one to a
/// word.
class LaggedDigits final : public Spec {
public:
    LaggedDigits(std::size_t length, BranchIndex base, std::size_t lag, Grade most)
        : Spec(length, lag), base_(base), most_(most) {}

    void expand(std::size_t step, const StateBatch& parents, Children& children) const override {
        for (std::size_t parent = 0; parent < parents.size(); ++parent) {
            for (BranchIndex digit = 0; digit < base_; ++digit) {
                std::ranges::copy(parents.state(parent), children.next().begin());
                const bool differs = std::exchange(children.next()[step % state_words()], digit) != digit;
                children.add_if(differs, parent, {digit, digit});
            }
        }
    }

    void prune(std::size_t /*step*/, const StateBatch& /*states*/,
               std::span<GradeRange> grades) const override {
        for (GradeRange& range : grades) range = range.within({0, most_ + 1});
    }

    /// By trying every string.
    [[nodiscard]] std::set<Solution> solutions() const {
        std::set<Solution> found;
        for (Solution digits(steps());;) {
            bool allowed = std::accumulate(digits.begin(), digits.end(), 0U) <= most_;
            for (std::size_t i = 0; i < steps(); ++i)
                allowed = allowed && digits[i] != (i < state_words() ? 0 : digits[i - state_words()]);
            if (allowed) found.insert(digits);
            std::size_t place = 0;
            while (place < steps() && ++digits[place] == base_) digits[place++] = 0;
            if (place == steps()) return found;
        }
    }

private:
    BranchIndex base_;
    Grade most_;
};

BranchVisitor collect_into(std::vector<Solution>& solutions) {
    return [&](std::size_t step, std::span<const BranchIndex> branches) {
        for (std::size_t i = 0; i < branches.size(); ++i) solutions[i][step] = branches[i];
    };
}

std::vector<Solution> solutions_at(Diagram& diagram, const ExactCount& semiring,
                                   const std::vector<Count>& ranks, Monitor& monitor) {
    std::vector<Solution> solutions(ranks.size(), Solution(diagram.spec().steps()));
    trace_ranks(diagram, semiring, ranks, monitor, collect_into(solutions));
    return solutions;
}

/// Calls `check(spec, solutions, random)` on specs of 2 to 4 branches and 1 to 6 words.
template <class Check>
void on_small_specs(Check check) {
    std::mt19937_64 random(1);
    for (int round = 0; round < 60; ++round) {
        SCOPED_TRACE(round);
        const LaggedDigits spec(1 + random() % 6, static_cast<BranchIndex>(2 + random() % 3),
                                1 + random() % 6, static_cast<Grade>(random() % 14));
        check(spec, spec.solutions(), random);
    }
}

template <class Number>
BranchTable<Number> random_table(const Spec& spec, std::mt19937_64& random, int least, int most) {
    BranchTable<Number> table{4, std::vector<Number>(4 * spec.steps())};
    for (Number& number : table.numbers)
        number = static_cast<Number>(least) + random() % static_cast<unsigned>(most - least + 1);
    return table;
}

TEST(Sweeper, CountsByGradeExactlyAndUnderAModulus) {
    constexpr Grade things = 300;
    const NoNeighbours spec(things);
    MemoryBudget budget(gigabyte, 0);
    Monitor monitor;
    const auto counts_in = [&](const Semiring& semiring) {
        Sweeper sweeper(spec, &semiring, budget, monitor);
        while (!sweeper.done()) sweeper.advance();
        return counts_by_grade(sweeper.layer().table, {0, things});
    };
    const std::vector<Count> exact = counts_in(ExactCount());
    const std::vector<Count> residues = counts_in(Residue(1'000'003));
    for (Grade chosen = 0; chosen < things; ++chosen) {
        EXPECT_EQ(exact[chosen], Count::binomial(things + 1 - chosen, chosen)) << chosen;
        EXPECT_EQ(residues[chosen] % 1'000'003, exact[chosen] % 1'000'003) << chosen;
    }
}

TEST(Traceback, GivesEachSolutionAsManyRanksAsItsMultiplicity) {
    on_small_specs([](const Spec& spec, const std::set<Solution>& solutions, std::mt19937_64& random) {
        const auto multiplicities = random_table<Word>(spec, random, 1, 2);
        std::map<Solution, std::uint64_t> expected;
        for (const Solution& solution : solutions) {
            std::uint64_t& product = expected[solution] = 1;
            for (std::size_t step = 0; step < spec.steps(); ++step)
                product *= multiplicities.of_step(step)[solution[step]];
        }
        MemoryBudget budget(gigabyte, 0);
        Monitor monitor({.threads = 1});
        const ExactCount semiring(multiplicities);
        Diagram diagram(spec, semiring, budget, monitor, {.free_bytes = 0});
        std::vector<Count> ranks(*total_count(diagram.outcome()).to_uint64());
        std::iota(ranks.begin(), ranks.end(), std::uint64_t{0});
        std::map<Solution, std::uint64_t> found;
        for (const Solution& solution : solutions_at(diagram, semiring, ranks, monitor)) ++found[solution];
        EXPECT_EQ(found, expected);
    });
}

TEST(Traceback, FindsAHeaviestSolution) {
    on_small_specs([](const Spec& spec, const std::set<Solution>& solutions, std::mt19937_64& random) {
        const auto weights = random_table<ArcWeight>(spec, random, -9, 9);
        const auto weight_of = [&](const Solution& solution) {
            int sum = 0;
            for (std::size_t step = 0; step < spec.steps(); ++step)
                sum += static_cast<int>(weights.of_step(step)[solution[step]]);
            return sum;
        };
        MemoryBudget budget(gigabyte, 0);
        Monitor monitor({.threads = 1});
        const GreatestWeight semiring(weights);
        Diagram diagram(spec, semiring, budget, monitor);
        std::vector<Solution> found(1, Solution(spec.steps()));
        ASSERT_EQ(trace_heaviest(diagram, semiring, monitor, collect_into(found)), !solutions.empty());
        EXPECT_EQ(solutions.contains(found[0]), !solutions.empty());
        for (const Solution& solution : solutions) EXPECT_LE(weight_of(solution), weight_of(found[0]));
    });
}

std::vector<Count> count_by_branch(Diagram& diagram, std::size_t branches, Monitor& monitor) {
    std::vector<Count> counts(diagram.spec().steps() * branches);
    pass_backwards(diagram, monitor, [&](const BackwardStep& here) {
        std::vector<Count> through = here.count_by_branch(branches);
        through[0] =
            total_count(diagram.outcome()) - std::accumulate(through.begin(), through.end(), Count{});
        std::ranges::move(through, &counts[here.record.step * branches]);
    });
    return counts;
}

TEST(BackwardPass, CountsTheSolutionsThatTakeEachBranch) {
    on_small_specs([](const Spec& spec, const std::set<Solution>& solutions, std::mt19937_64& /*random*/) {
        std::vector<Count> expected(4 * spec.steps());
        for (const Solution& solution : solutions) {
            for (std::size_t step = 0; step < spec.steps(); ++step) expected[4 * step + solution[step]] += 1;
        }
        MemoryBudget budget(gigabyte, 0);
        Monitor monitor({.threads = 1});
        const ExactCount semiring;
        Diagram diagram(spec, semiring, budget, monitor, {.free_bytes = 0});
        EXPECT_EQ(count_by_branch(diagram, 4, monitor), expected);
    });
}

/// The last step has 17^4 parents, which fill many shards and take one thread several rounds.
TEST(Diagram, IsTheSameOnAnyThreads) {
    const LaggedDigits spec(5, 18, 4, 1000);
    const Count total = Count(17) * 17 * 17 * 17 * 17;
    const std::vector<Count> ranks{0, total / 7, total / 2, total - 1};
    std::set<std::vector<Solution>> drawn;
    for (const unsigned threads : {1U, 3U}) {
        MemoryBudget budget(gigabyte, 0);
        Monitor monitor({.threads = threads});
        const ExactCount semiring;
        Diagram diagram(spec, semiring, budget, monitor, {.free_bytes = gigabyte});
        EXPECT_EQ(total_count(diagram.outcome()), total);
        EXPECT_EQ(count_by_branch(diagram, 18, monitor)[2 * 18 + 5], total / 17);
        drawn.insert(solutions_at(diagram, semiring, ranks, monitor));
    }
    EXPECT_EQ(drawn.size(), 1);
}

}  // namespace
}  // namespace cutwork::frontier
