#pragma once

// The populations of the open parts, which a state holds beside its signature if there are bounds.

#include <algorithm>
#include <array>
#include <bit>

#include "partitions/problem/plan.hpp"

namespace cutwork::partitions {

/// In the order of the parts' labels.
struct OpenParts {  // NOLINT(*-member-init): only the first `count` populations are read
    unsigned count = 0;
    std::array<Population, widest_frontier + 1> populations;
};

/// Packs populations into words, after a *key* of 32 bits that each spec uses in its own way, and keeps them
/// within the bounds.
class PopulationRules {
public:
    static constexpr Word key_mask = 0xFFFFFFFF;

    explicit PopulationRules(const Plan& plan)
        : bounds_(plan.problem.bounds),
          counts_parts_(plan.problem.parts != 0),
          bits_(static_cast<unsigned>(std::bit_width(static_cast<Word>(bounds_.most)))) {
        for (unsigned part = 0, start = 32; part < plan.most_open_parts() && bits_ != 0;
             ++part, start += bits_) {
            if (start % 64 + bits_ > 64) start += 64 - start % 64;
            starts_[part] = start;
            words_ = start / 64 + 1;
        }
    }

    [[nodiscard]] std::size_t words() const { return words_; }
    /// Whether `EqualParts` can take the place of these rules.
    [[nodiscard]] bool suits_equal_parts() const { return words_ == 1 && bounds_.least == bounds_.most; }

    void load(const Word* packed, unsigned count, OpenParts& parts) const {
        parts.count = count;
        for (unsigned part = 0; part < count; ++part)
            parts.populations[part] = static_cast<Population>(
                packed[starts_[part] / 64] >> starts_[part] % 64 & ((Word{1} << bits_) - 1));
        parts.populations[count] = 0;
    }

    void store(Word key, const OpenParts& parts, Word* packed) const {
        packed[0] = key;
        for (std::size_t word = 1; word < words_; ++word) packed[word] = 0;
        for (unsigned part = 0; part < parts.count; ++part)
            packed[starts_[part] / 64] |= static_cast<Word>(parts.populations[part]) << starts_[part] % 64;
    }

    /// Sets `to` to the parts after the step. False if one leaves the bounds, or if they and the parts that
    /// have yet to begin cannot share the population that remains.
    [[gnu::always_inline]] bool advance(const OpenParts& from, const PlannedStep& step, PartChange change,
                                        std::uint32_t yet_to_begin, OpenParts& to) const {
        const Population grown = from.populations[change.from] + step.population;
        if (grown > bounds_.most || (change.to == PartChange::closes && grown < bounds_.least)) return false;
        unsigned count = 0;
        for (unsigned part = 0; part < from.count; ++part) {
            const bool closes = (change.closed >> part & 1U) != 0;
            if (closes && from.populations[part] < bounds_.least) return false;
            to.populations[count + (count >= change.to ? 1 : 0)] = from.populations[part];
            count += closes || part == change.from ? 0 : 1;
        }
        if (change.to != PartChange::closes) to.populations[change.to] = grown, ++count;
        to.count = count;
        return bounds_.least == bounds_.most || can_share(step.remaining, yet_to_begin, to);
    }

private:
    /// Also gives one population to all parts that can no longer leave the bounds, so that their states
    /// merge.
    bool can_share(Population remaining, std::uint32_t yet_to_begin, OpenParts& parts) const {
        Population needed = yet_to_begin * bounds_.least;
        Population room = counts_parts_ && yet_to_begin < 64 ? yet_to_begin * bounds_.most : remaining;
        for (unsigned part = 0; part < parts.count; ++part) {
            Population& population = parts.populations[part];
            if (population + remaining <= bounds_.most) population = std::min(population, bounds_.least);
            needed += std::max<Population>(bounds_.least - population, 0);
            room += bounds_.most - population;
        }
        return needed <= remaining && remaining <= room;
    }

    PopulationRange bounds_;
    bool counts_parts_;
    unsigned bits_;
    std::size_t words_ = 1;
    std::array<unsigned, widest_frontier + 1> starts_{};  ///< The first bit of each population.
};

/// The same rules for parts that must all weigh the same, where the populations fit in the half word after
/// the key. They are changed and compared where they lie, all at once, as in Warren's "Hacker's Delight".
class EqualParts {
public:
    explicit EqualParts(Population weight)
        : bits_(std::max(static_cast<unsigned>(std::bit_width(static_cast<Word>(weight))), 1U)) {
        for (unsigned end = bits_; end <= 32; end += bits_) high_bits_ |= Word{0x1'0000'0001} << (end - 1);
    }

    /// The least populations in the low half of a word, and the greatest in the high half.
    [[nodiscard]] Word pack(std::span<const PopulationRange> ranges) const {
        Word packed = 0;
        for (std::size_t part = 0; part < ranges.size(); ++part)
            packed |= static_cast<Word>(ranges[part].most << 32U | ranges[part].least) << (part * bits_);
        return packed;
    }

    /// For `ranges` from `pack`. One subtraction compares each part with its least, and its greatest with it.
    [[nodiscard]] bool are_within(Word parts, Word ranges) const {
        const Word larger = (ranges & ~PopulationRules::key_mask) | parts;
        const Word smaller = parts << 32U | (ranges & PopulationRules::key_mask);
        const Word without_borrow = (larger | high_bits_) - (smaller & ~high_bits_);
        return (~((larger & ~smaller) | (~(larger ^ smaller) & without_borrow)) & high_bits_) == 0;
    }

    /// The populations after a change that they allow.
    [[nodiscard, gnu::always_inline]] Word advanced(Word parts, Population added, PartChange change) const {
        const Word grown = (parts >> (change.from * bits_) & below(1)) + static_cast<Word>(added);
        parts = without(parts, change.from);
        for (std::uint32_t closed = change.closed; closed != 0; closed ^= std::bit_floor(closed)) {
            const auto part = static_cast<unsigned>(std::bit_width(closed)) - 1;
            parts = without(parts, part - (part > change.from ? 1 : 0));
        }
        if (change.to == PartChange::closes) return parts;
        const Word before = parts & below(change.to);
        return before | grown << (change.to * bits_) | (parts ^ before) << bits_;
    }

private:
    [[nodiscard]] Word below(unsigned part) const { return (Word{1} << (part * bits_)) - 1; }
    [[nodiscard]] Word without(Word parts, unsigned part) const {
        return (parts & below(part)) | (parts >> bits_ & ~below(part));
    }

    unsigned bits_;
    Word high_bits_ = 0;
};

}  // namespace cutwork::partitions
