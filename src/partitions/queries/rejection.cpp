#include "partitions/queries/rejection.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/platform/vectors.hpp"
#include "core/run/split_mix.hpp"

namespace cutwork::partitions {

/// Some draws on their way. Each is a record of its number, its rank and its state.
class RejectionSampler::Walk {
public:
    Walk(const RejectionSampler& sampler, std::uint64_t seed, std::span<const Word> numbers)
        : sampler_(sampler),
          seed_(seed),
          stride_(2 + sampler.spec_.state_words()),
          records_(sampler.budget_) {
        records_.assign(numbers.size() * stride_, 0);
        for (std::size_t draw = 0; draw < numbers.size(); ++draw) {
            records_[draw * stride_] = numbers[draw];
            records_[draw * stride_ + 1] =
                SplitMix(seed, numbers[draw]).below(sampler.widths_[0].of_nodes[0]);
        }
    }

    [[nodiscard]] std::vector<Word> numbers() const {
        std::vector<Word> numbers;
        for (std::size_t at = 0; at < records_.size(); at += stride_) numbers.push_back(records_[at]);
        return numbers;
    }

    /// Makes one step, and keeps only the draws that survive it. If there are `paths`, appends each one's
    /// branch.
    [[gnu::always_inline]] static void advance(Walk* walk, std::size_t step,
                                               std::vector<BranchIndex>* paths) {
        const TabulatedSpec& spec = walk->sampler_.spec_;
        const TabulatedSpec::NodeLayer& next = spec.layer(step + 1);
        const std::size_t stride = walk->stride_;
        Word* kept = walk->records_.data();
        OpenParts parts;
        std::array<const TabulatedSpec::Move*, block> moves{};
        for (std::span<Word> left = walk->records_.span(); !left.empty();) {
            const std::size_t count = std::min(left.size() / stride, block);
            walk->choose_moves(step, left.data(), std::span(moves).first(count));
            for (const TabulatedSpec::Move* move : std::span(moves).first(count)) {
                if (move != nullptr) __builtin_prefetch(next.ranges_of(move->child).data());
            }
            for (const TabulatedSpec::Move* move : std::span(moves).first(count)) {
                if (move != nullptr) {
                    spec.load(step, &left[2], parts);
                    kept[0] = left[0];
                    kept[1] = left[1];
                    kept += spec.follow(step, parts, *move, kept + 2) ? stride : 0;
                    if (paths != nullptr) paths++->push_back(move->label.branch);
                }
                left = left.subspan(stride);
            }
        }
        walk->records_.resize(static_cast<std::size_t>(kept - walk->records_.data()));
    }

private:
    /// A step is a chain of five look-ups in large tables. Each is made for this many draws before the next,
    /// so that their waits for memory overlap.
    static constexpr std::size_t block = 64;

    /// Finds the move that each record's rank picks, or null, and leaves the rank within that move's child.
    void choose_moves(std::size_t step, Word* records, std::span<const TabulatedSpec::Move*> chosen) const {
        const TabulatedSpec::NodeLayer& layer = sampler_.spec_.layer(step);
        const unsigned shift = sampler_.widths_[step].shift;
        const Word* widths = sampler_.widths_[step + 1].of_nodes.data();
        const Word step_seed = SplitMix(~seed_, step).next();
        std::array<std::span<const TabulatedSpec::Move>, block> choices;
        for (std::size_t draw = 0; draw < chosen.size(); ++draw) {
            choices[draw] = layer.moves_of(TabulatedSpec::node_of(records + draw * stride_ + 2));
            __builtin_prefetch(choices[draw].data());
        }
        for (std::size_t draw = 0; draw < chosen.size(); ++draw) {
            __builtin_prefetch(widths + choices[draw].front().child);
            __builtin_prefetch(widths + choices[draw].back().child);
        }
        for (std::size_t draw = 0; draw < chosen.size(); ++draw, records += stride_) {
            Word& rank = records[1];
            if (shift != 0) rank = rank << shift | SplitMix(step_seed + records[0]).next() >> (64 - shift);
            auto move = choices[draw].begin();
            for (; move != choices[draw].end() && rank >= widths[move->child]; ++move)
                rank -= widths[move->child];
            chosen[draw] = move == choices[draw].end() ? nullptr : &*move;
        }
    }

    const RejectionSampler& sampler_;
    std::uint64_t seed_;
    std::size_t stride_;
    Buffer<Word> records_;
};

RejectionSampler::RejectionSampler(const TabulatedSpec& spec, MemoryBudget& budget)
    : spec_(spec), budget_(budget), widths_(spec.steps() + 1, Widths{Buffer<Word>(budget)}) {
    widths_.back().of_nodes.assign(spec.layer(spec.steps()).size(), 1);
    for (std::size_t step = spec.steps(); step-- > 0;) {
        const TabulatedSpec::NodeLayer& layer = spec.layer(step);
        auto& [widths, shift] = widths_[step];
        widths.assign(layer.size(), 0);
        for (std::size_t node = 0; node < layer.size(); ++node) {
            for (const TabulatedSpec::Move& move : layer.moves_of(node))
                widths[node] += widths_[step + 1].of_nodes[move.child];
        }
        // This leaves room for the sum over any node's moves.
        const auto bits = static_cast<unsigned>(std::bit_width(std::ranges::max(widths.span())));
        std::size_t most_moves = 0;
        for (std::size_t node = 0; step > 0 && node < spec.layer(step - 1).size(); ++node)
            most_moves = std::max(most_moves, spec.layer(step - 1).moves_of(node).size());
        shift = std::max<unsigned>(bits + static_cast<unsigned>(std::bit_width(most_moves)), 63) - 63;
        for (Word& width : widths.span()) width = ((width - 1) >> shift) + 1;
    }
}

// The accepted draws are made a second time, to note their branches.
std::vector<std::vector<BranchIndex>> RejectionSampler::run_round(std::uint64_t seed, std::uint64_t first,
                                                                  std::uint32_t draws, std::size_t wanted,
                                                                  Monitor& monitor) const {
    const auto survivors = [&](std::span<const Word> numbers, std::vector<BranchIndex>* paths) {
        Walk walk(*this, seed, numbers);
        for (std::size_t step = 0; step < spec_.steps(); ++step) {
            monitor.poll();
            detail::run_vectorised<Walk::advance>(&walk, step, paths);
        }
        return walk.numbers();
    };
    std::vector<Word> numbers(draws);
    for (std::uint32_t draw = 0; draw < draws; ++draw) numbers[draw] = first + draw;
    numbers = survivors(numbers, nullptr);
    numbers.resize(std::min(numbers.size(), wanted));
    std::vector<std::vector<BranchIndex>> paths(numbers.size());
    survivors(numbers, paths.data());
    return paths;
}

}  // namespace cutwork::partitions
