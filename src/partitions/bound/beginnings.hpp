#pragma once

// The ways in which a cheap part can have begun, by dynamic programming from the first step on.
//
// Each set of members has a staircase of the least cost so far, by the window's top less the population that
// is to come. What the rough bound shows cannot end within the ceiling is dropped, which leaves few of the
// sets. Only a profile of each staircase is kept.

#include <optional>

#include "partitions/bound/rough_bound.hpp"

namespace cutwork::partitions {

/// Sorted sets of members, with a staircase for each.
class StaircaseLayer {
public:
    explicit StaircaseLayer(MemoryBudget& budget) : rows_(budget), stairs_(budget) {}

    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] std::size_t stair_count() const { return stairs_.size(); }
    [[nodiscard]] RankSet members(std::size_t row) const { return rows_[row].members; }
    [[nodiscard]] Staircase stairs(std::size_t row) const {
        return stairs_.span().subspan(rows_[row].first, rows_[row].size);
    }

    void add(RankSet members, Staircase stairs) {
        rows_.resize(rows_.size() + 1);
        rows_.span().back() = {members, static_cast<std::uint32_t>(stairs.size()), stairs_.size()};
        stairs_.resize(stairs_.size() + stairs.size());
        std::ranges::copy(stairs, stairs_.span().last(stairs.size()).begin());
    }
    void clear() { rows_.reset(0), stairs_.reset(0); }

private:
    struct Row {
        RankSet members;
        std::uint32_t size;
        std::size_t first;
    };

    Buffer<Row> rows_;
    Buffer<Stair> stairs_;
};

class Beginnings {
public:
    /// Empty if that would take more than `work`, in stairs.
    [[nodiscard]] static std::optional<Beginnings> find(const Tariff& tariff, const RoughBound& rough,
                                                        Cost ceiling, double work, MemoryBudget& budget,
                                                        Monitor& monitor);

    /// The sets from before `step` are the rows from `first_row(step)` to that of the next step. They rise,
    /// from the empty set of a part that has yet to begin.
    [[nodiscard]] std::size_t first_row(std::size_t step) const { return layers_[step].first; }
    [[nodiscard]] RankSet members(std::size_t row) const { return rows_[row].members; }
    /// By the band of its population so far: the most that a part may still cost, if it is to end within the
    /// ceiling.
    [[nodiscard]] Profile allowance(std::size_t step, std::size_t row) const;

private:
    /// For each band, the least cost as so many grains above the layer's floor, rounded down.
    struct Row {
        RankSet members;
        std::array<std::uint8_t, band_count> grains;
    };
    struct LayerStart {
        std::size_t first;
        Cost floor;
    };
    static constexpr std::uint8_t unreached = UINT8_MAX;

    Beginnings(const Tariff& tariff, Cost ceiling, MemoryBudget& budget);
    /// No cost is below `floor`. Returns the least.
    [[gnu::always_inline]] static inline Cost record(Beginnings* found, const StaircaseLayer* layer,
                                                     Cost floor);

    Bands bands_;
    std::size_t bands_of_window_;
    Cost ceiling_;
    unsigned grain_shift_;
    Buffer<LayerStart> layers_;
    Buffer<Row> rows_;
};

}  // namespace cutwork::partitions
