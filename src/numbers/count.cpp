#include "cutwork/count.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <ostream>

#include <fmt/format.h>

#include "core/platform/double_word.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "numbers/long_arithmetic.hpp"
#include "numbers/word_divisor.hpp"

// What takes one pass over the words is done here, in place. The rest is in long_arithmetic.cpp.

namespace cutwork {
namespace {

constexpr std::size_t digits_in_a_word = 19;
constexpr std::uint64_t decimal_word = 10'000'000'000'000'000'000U;

void multiply_and_add(std::vector<std::uint64_t>& words, std::uint64_t factor, std::uint64_t carry) {
    for (std::uint64_t& word : words) {
        const DoubleWord product = DoubleWord{word} * factor + carry;
        word = static_cast<std::uint64_t>(product);
        carry = static_cast<std::uint64_t>(product >> 64U);
    }
    if (carry != 0) words.push_back(carry);
}

void require_divisor(const Count& divisor) {
    if (divisor.words().empty()) throw InputError("a count cannot be divided by 0");
}

}  // namespace

Count::Count(std::uint64_t value) : words_(value != 0 ? 1 : 0, value) {}

Count Count::parse(std::string_view digits) {
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
        throw InputError(fmt::format("{} is not a count; write decimal digits alone", detail::quote(digits)));
    }
    Count count;
    while (!digits.empty()) {
        const std::size_t length =
            (digits.size() - 1) % digits_in_a_word + 1;  // Only the first may be short.
        std::uint64_t word = 0;
        std::from_chars(digits.data(), digits.data() + length, word);
        multiply_and_add(count.words_, decimal_word, word);
        digits.remove_prefix(length);
    }
    return count;
}

Count Count::from_words(std::span<const std::uint64_t> words) {
    Count count;
    count.words_.assign(words.begin(), words.end());
    count.trim();
    return count;
}

void Count::trim() {
    while (!words_.empty() && words_.back() == 0) words_.pop_back();
}

std::size_t Count::bit_width() const {
    return words_.empty() ? 0
                          : 64 * words_.size() - static_cast<std::size_t>(std::countl_zero(words_.back()));
}

std::string Count::to_string() const {
    if (const auto small = to_uint64()) return std::to_string(*small);
    constexpr numbers::WordDivisor divisor(decimal_word);
    std::vector<std::uint64_t> groups;  // Digits in base 10^19, least significant first.
    for (Count rest = *this; !rest.words_.empty(); rest.trim()) groups.push_back(divisor.divide(rest.words_));
    std::string digits = std::to_string(groups.back());
    for (std::size_t i = groups.size() - 1; i-- > 0;) {
        const fmt::format_int group(groups[i]);
        digits.append(digits_in_a_word - group.size(), '0').append(group.data(), group.size());
    }
    return digits;
}

std::optional<std::uint64_t> Count::to_uint64() const {
    if (words_.size() > 1) return std::nullopt;
    return words_.empty() ? 0 : words_[0];
}

double Count::to_double() const {
    double value = 0;
    for (std::size_t i = words_.size(); i-- > 0;) value = value * 0x1p64 + static_cast<double>(words_[i]);
    return value;
}

Count& Count::operator+=(const Count& other) {
    const std::size_t length = other.words_.size();
    if (words_.size() < length) words_.resize(length);
    bool carry = false;
    for (std::size_t i = 0; i < length; ++i) {
        const std::uint64_t sum = words_[i] + other.words_[i];
        const bool wrapped = sum < words_[i];
        words_[i] = sum + std::uint64_t{carry};
        carry = wrapped != (words_[i] < sum);  // At most one of the two additions wraps.
    }
    for (std::size_t i = length; carry && i < words_.size(); ++i) carry = ++words_[i] == 0;
    if (carry) words_.push_back(1);
    return *this;
}

Count& Count::operator-=(const Count& other) {
    if (*this < other) throw InputError("a count cannot go below 0");
    const std::size_t length = other.words_.size();
    bool borrow = false;
    for (std::size_t i = 0; i < length; ++i) {
        const std::uint64_t difference = words_[i] - other.words_[i];
        const bool wrapped = difference > words_[i];
        words_[i] = difference - std::uint64_t{borrow};
        borrow = wrapped != (words_[i] > difference);
    }
    for (std::size_t i = length; borrow; ++i) borrow = words_[i]-- == 0;
    trim();
    return *this;
}

Count& Count::operator*=(const Count& other) {
    if (const auto factor = other.to_uint64()) {
        multiply_and_add(words_, *factor, 0);
    } else if (const auto own = to_uint64()) {
        words_ = other.words_;
        multiply_and_add(words_, *own, 0);
    } else {
        *this = numbers::long_product(*this, other);
    }
    trim();
    return *this;
}

Count& Count::operator/=(const Count& other) {
    require_divisor(other);
    if (other.words_.size() > 1) return *this = numbers::long_division(*this, other).quotient;
    numbers::WordDivisor(other.words_[0]).divide(words_);
    trim();
    return *this;
}

Count& Count::operator%=(const Count& other) {
    require_divisor(other);
    if (other.words_.size() > 1) return *this = numbers::long_division(*this, other).remainder;
    return *this = numbers::WordDivisor(other.words_[0]).divide(words_);
}

std::strong_ordering operator<=>(const Count& a, const Count& b) {
    if (a.words_.size() != b.words_.size()) return a.words_.size() <=> b.words_.size();
    const auto [in_a, in_b] = std::mismatch(a.words_.rbegin(), a.words_.rend(), b.words_.rbegin());
    return in_a == a.words_.rend() ? std::strong_ordering::equal : *in_a <=> *in_b;
}

std::ostream& operator<<(std::ostream& out, const Count& count) {
    return out << count.to_string();
}

}  // namespace cutwork
