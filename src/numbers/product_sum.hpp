#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/platform/double_word.hpp"
#include "cutwork/count.hpp"
#include "numbers/limbs.hpp"

namespace cutwork::numbers {

/// A sum of many products of two long numbers, each of a fixed number of limbs. The products of limbs are
/// summed by column, as in Comba's multiplication, and nothing is carried from one column to the next until
/// the end.
class ProductSum {
public:
    ProductSum(std::size_t left_limbs, std::size_t right_limbs)
        : left_limbs_(left_limbs), right_limbs_(right_limbs), columns_(left_limbs + right_limbs - 1) {}

    /// Adds the products of `count` pairs. Each side has its numbers one after another, lowest limb first.
    void add(const std::uint64_t* left, const std::uint64_t* right, std::size_t count) {
        for (std::size_t i = 0; i < left_limbs_; ++i) {
            for (std::size_t j = 0; j < right_limbs_; ++j) {
                Column column = columns_[i + j];
                for (std::size_t pair = 0; pair < count; ++pair) {
                    const auto product = static_cast<DoubleWord>(left[pair * left_limbs_ + i]) *
                                         right[pair * right_limbs_ + j];
                    column.overflows += (column.sum += product) < product ? 1 : 0;
                }
                columns_[i + j] = column;
            }
        }
    }

    void clear() { std::ranges::fill(columns_, Column{}); }

    /// The other must be of numbers of the same lengths.
    ProductSum& operator+=(const ProductSum& other) {
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            const Column& more = other.columns_[i];
            columns_[i].overflows += more.overflows + ((columns_[i].sum += more.sum) < more.sum ? 1 : 0);
        }
        return *this;
    }

    /// The sum, where each limb counts 2^`limb_bits` times as much as the one before.
    [[nodiscard]] Count total(unsigned limb_bits = 64) const {
        std::vector<std::uint64_t> words;
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            add_at_bit(words, i * limb_bits, static_cast<std::uint64_t>(columns_[i].sum));
            add_at_bit(words, i * limb_bits + 64, static_cast<std::uint64_t>(columns_[i].sum >> 64U));
            add_at_bit(words, i * limb_bits + 128, columns_[i].overflows);
        }
        return Count::from_words(words);
    }

private:
    struct Column {
        DoubleWord sum = 0;
        std::uint64_t overflows = 0;
    };

    std::size_t left_limbs_;
    std::size_t right_limbs_;
    std::vector<Column> columns_;
};

}  // namespace cutwork::numbers
