#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "core/platform/double_word.hpp"
#include "pieces/motifs/count/counts.hpp"

namespace cutwork::pieces::motifs {

/// One thread's table of sums of whole numbers, which are exact however large they grow. They are added up
/// as doubles, which every processor multiplies in vectors, and moved into `Count`s before any can reach
/// 2^53, so nothing is ever rounded.
class Sums {
public:
    /// The sums that are not 0, by `row * row_size + column`.
    using Totals = std::unordered_map<std::size_t, Count>;

    /// No term is above `greatest_term`, which is below 2^53.
    Sums(std::size_t rows, std::size_t row_size, std::uint64_t greatest_term)
        : row_size_(row_size),
          pending_(rows * row_size),
          capacity_((std::uint64_t{1} << 53U) / (greatest_term + 1)),
          room_(capacity_) {}

    /// Adds a term to each sum of a row, `weight` times. `add_terms(sums, factor)` must add `factor` times
    /// those terms to `sums`.
    template <class AddTerms>
    [[gnu::always_inline]] void add(std::size_t row, DoubleWord weight, const AddTerms& add_terms) {
        if (weight > capacity_) [[unlikely]] {
            std::vector<double> terms(row_size_);
            add_terms(terms.data(), 1.0);
            return move_to_totals(terms, row * row_size_, numbers::to_count(weight));
        }
        const auto factor = static_cast<std::int64_t>(weight);
        if (weight > room_) [[unlikely]]
            flush();
        room_ -= factor;
        add_terms(pending_.data() + row * row_size_, static_cast<double>(factor));
    }

    /// The totals of all threads, each of which has a member `sums`.
    template <class Counter>
    [[nodiscard]] static Totals merge(const std::vector<std::unique_ptr<Counter>>& counters) {
        Totals totals;
        for (const auto& counter : counters) {
            counter->sums.flush();
            totals.merge(counter->sums.totals_);
            for (const auto& [index, total] : counter->sums.totals_) totals[index] += total;
        }
        return totals;
    }

private:
    void flush() {
        move_to_totals(pending_, 0, 1);
        room_ = capacity_;
    }

    void move_to_totals(std::vector<double>& sums, std::size_t first, const Count& weight) {
        for (std::size_t index = 0; index < sums.size(); ++index) {
            if (sums[index] == 0) continue;
            totals_[first + index] += weight * static_cast<std::uint64_t>(sums[index]);
            sums[index] = 0;
        }
    }

    std::size_t row_size_;
    std::vector<double> pending_;
    std::uint64_t capacity_;  // The weight that the pending sums can take from 0,
    std::uint64_t room_;      // and from where they are.
    Totals totals_;
};

}  // namespace cutwork::pieces::motifs
