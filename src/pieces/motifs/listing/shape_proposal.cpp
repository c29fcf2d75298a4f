#include "pieces/motifs/listing/shape_proposal.hpp"

#include <algorithm>
#include <utility>

namespace cutwork::pieces::motifs {
namespace {

/// A sum of products that allocates nothing while it fits two words.
class RunningSum {
public:
    void add(DoubleWord weight, std::uint64_t pairs) {
        DoubleWord sum = 0;
        if (__builtin_mul_overflow(weight, pairs, &sum) || __builtin_add_overflow(sum, small_, &sum)) {
            large_ += numbers::to_count(weight) * pairs;
        } else {
            small_ = sum;
        }
    }
    [[nodiscard]] Count value() const { return large_ + numbers::to_count(small_); }
    [[nodiscard]] bool exceeds(const Count& rank) const {
        if (!large_.words().empty()) return rank < value();
        return rank.words().size() <= 2 && numbers::convert<DoubleWord>(rank) < small_;
    }

private:
    DoubleWord small_ = 0;
    Count large_;
};

/// An attempt's place in the family, or in its branch's part of it, and the attempt's number.
using RankedAttempt = std::pair<Count, std::size_t>;

/// One thread's walks through the family.
class FamilyWalker {
public:
    FamilyWalker(const RankedGraph& graph, const ShapePlan& plan, Monitor& monitor)
        : graph_(graph), cores_(graph, plan), poller_(monitor) {}

    /// Returns the size of the branch's part of the family, and makes the attempts, which must rise.
    Count walk(Branch branch, std::span<const RankedAttempt> attempts, std::uint64_t seed,
               std::span<Piece> pieces) {
        RunningSum passed;
        for (cores_.start(branch); !cores_.is_done(); poller_.reach(2 * cores_.steps())) {
            for (const Ending& ending : cores_.step()) {
                passed.add(cores_.weight(), std::uint64_t{cores_.class_size(ending.links[0])} *
                                                cores_.class_size(ending.links[1]));
                if (attempts.empty() || !passed.exceeds(attempts.front().first)) continue;
                for (const unsigned side : {0U, 1U}) cores_.gather(ending.links[side], classes_[side]);
                for (; !attempts.empty() && passed.exceeds(attempts.front().first);
                     attempts = attempts.subspan(1))
                    pieces[attempts.front().second] =
                        draw(ending, numbers::Random(seed, attempts.front().second));
            }
        }
        return passed.value();
    }

    [[nodiscard]] std::uint64_t steps() const { return cores_.steps(); }

private:
    /// Empty if the pair does not make the shape. The core stands for all its choices of twins, so they are
    /// drawn anew.
    [[nodiscard]] Piece draw(const Ending& ending, numbers::Random random) const {
        const Rank x = classes_[0][random.below(classes_[0].size())];
        const Rank y = classes_[1][random.below(classes_[1].size())];
        if (x == y || graph_.direction_between(x, y) != ending.between) return {};
        Piece piece(cores_.core().begin(), cores_.core().end());
        piece.insert(piece.end(), {x, y});
        for (auto member = piece.begin(); member != piece.end(); ++member) {
            const Rank first = *member - graph_.earlier_twins(*member);
            const Rank end = *member + graph_.later_twins(*member) + 1;
            do {
                *member = graph_.vertex(first + static_cast<Rank>(random.below(end - first)));
            } while (std::find(piece.begin(), member, *member) != member);
        }
        return piece;
    }

    const RankedGraph& graph_;
    CoreWalker cores_;
    StopPoller poller_;
    std::array<std::vector<Rank>, 2> classes_;
};

}  // namespace

ShapeProposal::ShapeProposal(const RankedGraph& graph, const ShapePlan& plan, const Workers& workers)
    : graph_(graph),
      plan_(plan),
      branches_(branches_of(graph, plan.core_size() - 1)),
      sizes_(branches_.size()) {
    const auto visit = [&](FamilyWalker& walker, std::size_t branch) {
        sizes_[branch] = walker.walk(branches_[branch], {}, 0, {});
    };
    workers.reporting().for_each<FamilyWalker>(branches_.size(), visit, graph, plan, workers.monitor());
    for (const Count& size : sizes_) size_ += size;
}

ShapeProposal::Outcome ShapeProposal::attempt(std::size_t attempts, std::uint64_t seed,
                                              const Workers& workers) const {
    numbers::Random random(seed);
    std::vector<RankedAttempt> ranked(attempts);
    for (std::size_t number = 0; number < attempts; ++number)
        ranked[number] = {random.count_below(size_), number};
    std::ranges::sort(ranked);

    std::vector<std::pair<Branch, std::span<const RankedAttempt>>> walks;
    Count passed;
    for (std::size_t branch = 0, next = 0; next < attempts; ++branch) {
        const std::size_t first = next;
        const Count end = passed + sizes_[branch];
        for (; next < attempts && ranked[next].first < end; ++next) ranked[next].first -= passed;
        if (next != first)
            walks.emplace_back(branches_[branch], std::span(ranked).subspan(first, next - first));
        passed = end;
    }

    constexpr std::uint64_t steps_an_attempt = 200;
    Outcome outcome{.pieces = std::vector<Piece>(attempts), .steps = steps_an_attempt * attempts};
    const std::uint64_t pair_seed = random.next();
    const auto visit = [&](FamilyWalker& walker, std::size_t walk) {
        walker.walk(walks[walk].first, walks[walk].second, pair_seed, outcome.pieces);
    };
    for (const auto& walker :
         workers.for_each<FamilyWalker>(walks.size(), visit, graph_, plan_, workers.monitor()))
        outcome.steps += walker->steps();
    std::erase_if(outcome.pieces, [](const Piece& piece) { return piece.empty(); });
    return outcome;
}

}  // namespace cutwork::pieces::motifs
