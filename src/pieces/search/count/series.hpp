#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "core/platform/double_word.hpp"
#include "numbers/to_count.hpp"
#include "pieces/search/tree/work_counter.hpp"

namespace cutwork::pieces::search {

/// `sum += a * b`. A `Count` is spared the allocation of the product.
template <class Number, class Factor>
void multiply_add(Number& sum, const Number& a, const Factor& b) {
    if constexpr (std::is_same_v<Number, Count>) {
        thread_local Count product;
        product = a;
        sum += product *= b;
    } else {
        sum += a * b;
    }
}

/// Counts by size, as a polynomial of which only the terms from `least` to `most` are kept.
/// A *flat* series is wanted only for its sum, and files every size under 0.
template <class Number>
class Series {
public:
    /// Makes it zero, keeping its memory.
    void reset(std::uint32_t least, std::uint32_t most, bool flat) {
        least_ = least;
        most_ = most;
        flat_ = flat;
        terms_.clear();
    }

    [[nodiscard]] bool is_flat() const { return flat_; }
    [[nodiscard]] std::uint32_t least() const { return least_; }
    /// One past the greatest size that has a term.
    [[nodiscard]] std::uint32_t end() const { return least_ + static_cast<std::uint32_t>(terms_.size()); }
    [[nodiscard]] const Number& operator[](std::uint32_t size) const { return terms_[size - least_]; }

    /// The same for any size: zero if it has no term.
    [[nodiscard]] const Number& at(std::uint32_t size) const {
        static const Number zero{};
        if (flat_) size = 0;
        return size >= least_ && size < end() ? (*this)[size] : zero;
    }
    /// About the memory of its terms.
    [[nodiscard]] double bytes() const { return terms_.empty() ? 0 : bytes_with(terms_[terms_.size() / 2]); }

    void add(std::uint32_t size, const Number& ways) {
        if (flat_) size = 0;
        if (size < least_ || size > most_) return;
        if (size >= end()) terms_.resize(size - least_ + 1);
        terms_[size - least_] += ways;
    }

    /// Adds `other` with its sizes raised by `shift`.
    template <class Other>
    void add(std::uint32_t shift, const Series<Other>& other) {
        for (std::uint32_t size = other.end(); size-- > other.least();)
            add(shift + size, convert<Number>(other[size]));
    }

    /// Adds the product of two series.
    void add_product(const Series& a, const Series& b, WorkCounter& work) {
        for (std::uint32_t i = a.end(); i-- > a.least();) {
            if (i > most_) continue;
            const std::uint32_t from = std::max(b.least(), least_ - std::min(least_, i));
            const std::uint32_t to = std::min(b.end(), most_ - i + 1);
            if (from >= to) continue;
            if (i + to > end()) terms_.resize(i + to - least_);
            for (std::uint32_t j = from; j < to; ++j) multiply_add(terms_[i + j - least_], a[i], b[j]);
            work.spend((to - from) * steps_to_multiply(a[i], b[from + (to - from) / 2]));
            if constexpr (std::is_same_v<Number, Count>) {
                work.check();
                work.require_memory(series_a_product * bytes_with(terms_[i + from - least_]));
            }
        }
    }

    /// Adds the ways to choose from `items` things. They must be under 2^60 for a word, and 2^96 for a double
    /// word.
    void add_choices(std::uint32_t items, WorkCounter& work);

private:
    static constexpr double series_a_product = 3;

    static std::size_t steps_to_multiply(DoubleWord /*a*/, DoubleWord /*b*/) { return 2; }
    static std::size_t steps_to_multiply(const Count& a, const Count& b) {
        return 4 * WorkCounter::call + a.words().size() * b.words().size();
    }
    [[nodiscard]] double bytes_with(DoubleWord /*term*/) const {
        return static_cast<double>(terms_.size() * sizeof(Number));
    }
    /// The memory of this series, were every term like `term`.
    [[nodiscard]] double bytes_with(const Count& term) const {
        return static_cast<double>(terms_.size() * (sizeof(Count) + term.words().size_bytes()));
    }

    std::uint32_t least_ = 0;
    std::uint32_t most_ = 0;
    bool flat_ = false;
    std::vector<Number> terms_;
};

template <>
void Series<Count>::add_choices(std::uint32_t items, WorkCounter& work);

}  // namespace cutwork::pieces::search
