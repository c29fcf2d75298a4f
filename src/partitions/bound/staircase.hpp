#pragma once

// A cost as a function of a population, held exactly as its few steps.

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "core/platform/vectors.hpp"
#include "partitions/bound/tariff.hpp"

namespace cutwork::partitions {

/// The cost from this population up to that of the next stair.
struct Stair {
    Population from;
    Cost cost;
};
/// The cost is `endless` before the first stair, and from the last. It may have none.
using Staircase = std::span<const Stair>;

[[nodiscard]] inline Cost cost_at(Staircase stairs, Population population) {
    if (stairs.empty() || population < stairs.front().from) return endless;
    const Stair* stair = stairs.data();
    for (std::size_t left = stairs.size(); left > 1; left -= left / 2)
        stair += stair[left / 2].from <= population ? left / 2 : 0;
    return stair->cost;
}

inline constexpr std::size_t band_count = 16;
/// A rough staircase: a cost for each band.
using Profile = std::array<Cost, band_count>;

/// The populations from 0 to `most`, in even *bands*.
class Bands {
public:
    explicit Bands(Population most)
        : most_(most),
          shift_(std::max(static_cast<unsigned>(std::bit_width(static_cast<Word>(most))), 24U) - 24),
          factor_((Word{band_count} << 32U) / ((static_cast<Word>(most) >> shift_) + 1)) {}

    [[nodiscard]] Population most() const { return most_; }
    [[nodiscard]] std::size_t of(Population population) const {
        return static_cast<std::size_t>((static_cast<Word>(population) >> shift_) * factor_ >> 32U);
    }
    /// The least population that is in this band or a later one.
    [[nodiscard]] Population start(std::size_t band) const {
        return static_cast<Population>(((Word{band} << 32U) + factor_ - 1) / factor_ << shift_);
    }

    /// The least cost in each band.
    [[nodiscard]] Profile profile(Staircase stairs) const {
        constexpr Cost none = endless + 1;
        Profile least;
        Profile last;
        least.fill(endless);
        last.fill(none);
        for (const Stair& stair : stairs) {
            const std::size_t band = of(std::min(stair.from, most_));
            least[band] = std::min(least[band], stair.cost);
            last[band] = stair.cost;
        }
        Cost carried = endless;
        for (std::size_t band = 0; band < band_count; ++band) {
            least[band] = std::min(least[band], carried);
            carried = last[band] == none ? carried : last[band];
        }
        return least;
    }

private:
    Population most_;
    unsigned shift_;
    Word factor_;
};

/// The least of some staircases, each moved and raised, where that is within an allowance.
class Envelope {
public:
    explicit Envelope(Bands bands) : bands_(bands) {}

    /// Begins again with no staircase. Only populations from `least` up are of use.
    void reset(const Profile& allowance, Population least) {
        up_to_[0] = allowance[0];
        down_to_.back() = allowance.back();
        for (std::size_t band = 1, other = band_count - 2; band < band_count; ++band, --other) {
            up_to_[band] = std::max(up_to_[band - 1], allowance[band]);
            down_to_[other] = std::max(down_to_[other + 1], allowance[other]);
        }
        least_ = least;
        size_ = 0;
    }

    void add(Staircase stairs, Population shift, Cost raise) {
        make_room(size_ + stairs.size() + 2);
        if (size_ == 0) {
            size_ = keep_allowed(stairs, shift, raise, stairs_.data());
        } else if (const std::size_t added = keep_allowed(stairs, shift, raise, added_.data()); added != 0) {
            merge(added);
        }
    }

    [[nodiscard]] Staircase stairs() const { return {stairs_.data(), size_}; }

private:
    static constexpr Population beyond = INT64_MAX;

    /// With no jump, since the processor could not foresee it.
    [[nodiscard]] static Cost choose(bool first, Cost one, Cost other) {
        return other ^ ((one ^ other) & -static_cast<Cost>(first));
    }

    void make_room(std::size_t size) {
        if (size <= stairs_.size()) return;
        for (std::vector<Stair>* stairs : {&stairs_, &added_, &merged_}) stairs->resize(2 * size);
    }

    /// A stair is kept or dropped whole, so a range of populations that share a cost go on sharing it.
    std::size_t keep_allowed(Staircase stairs, Population shift, Cost raise, Stair* kept) const {
        const Population least = least_ - shift;
        const Population most = bands_.most() - shift;
        const Bands bands = bands_;
        while (stairs.size() > 1 && stairs[1].from <= least) stairs = stairs.subspan(1);
        while (stairs.size() > 1 && stairs[stairs.size() - 2].from > most)
            stairs = stairs.first(stairs.size() - 1);
        if (stairs.size() < 2 || least > most) return 0;
        std::size_t size = 0;
        Cost last = endless;
        Population from = std::max(stairs[0].from, least) + shift;
        for (std::size_t index = 1; index < stairs.size(); ++index) {
            const Population to = std::min(stairs[index].from, most + 1) + shift;
            const Cost raised = stairs[index - 1].cost + raise;
            const Cost allowed = std::min(down_to_[bands.of(from)], up_to_[bands.of(to - 1)]);
            const Cost cost = choose(raised <= allowed, raised, endless);
            kept[size] = {from, cost};
            size += static_cast<std::size_t>(cost != last);
            last = cost;
            from = to;
        }
        kept[size] = {from, endless};
        return size + static_cast<std::size_t>(last != endless);
    }

    void merge(std::size_t added) {
        stairs_[size_].from = added_[added].from = beyond;
        const Stair* one = stairs_.data();
        const Stair* other = added_.data();
        Stair* const merged = merged_.data();
        Cost one_cost = endless;
        Cost other_cost = endless;
        Cost last = endless;
        std::size_t size = 0;
        for (Population from = 0; (from = std::min(one->from, other->from)) != beyond;) {
            const bool is_ones = one->from == from;
            const bool is_others = other->from == from;
            one_cost = choose(is_ones, one->cost, one_cost);
            other_cost = choose(is_others, other->cost, other_cost);
            one += static_cast<std::size_t>(is_ones);
            other += static_cast<std::size_t>(is_others);
            const Cost cost = std::min(one_cost, other_cost);
            merged[size] = {from, cost};
            size += static_cast<std::size_t>(cost != last);
            last = cost;
        }
        size_ = size;
        stairs_.swap(merged_);
    }

    Bands bands_;
    Profile up_to_{};    ///< The greatest allowance of the bands up to each,
    Profile down_to_{};  ///< and of those from each on.
    Population least_ = 0;
    std::size_t size_ = 0;
    std::vector<Stair> stairs_;
    std::vector<Stair> added_;
    std::vector<Stair> merged_;
};

}  // namespace cutwork::partitions
