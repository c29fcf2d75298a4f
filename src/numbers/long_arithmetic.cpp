#include "numbers/long_arithmetic.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <boost/multiprecision/cpp_int.hpp>

namespace cutwork::numbers {
namespace {

using LongInteger = boost::multiprecision::cpp_int;

LongInteger to_long_integer(const Count& count) {
    LongInteger number;
    const std::span words = count.words();
    if (words.empty()) return number;
    const auto limbs = static_cast<unsigned>(words.size());
    number.backend().resize(limbs, limbs);
    std::ranges::copy(words, number.backend().limbs());
    return number;
}

Count from_long_integer(const LongInteger& number) {
    static_assert(sizeof(boost::multiprecision::limb_type) == sizeof(std::uint64_t));
    const std::span limbs(number.backend().limbs(), number.backend().size());
    return Count::from_words(std::vector<std::uint64_t>(limbs.begin(), limbs.end()));
}

}  // namespace

Count long_product(const Count& a, const Count& b) {
    return from_long_integer(to_long_integer(a) * to_long_integer(b));
}

LongDivision long_division(const Count& dividend, const Count& divisor) {
    LongInteger quotient;
    LongInteger remainder;
    divide_qr(to_long_integer(dividend), to_long_integer(divisor), quotient, remainder);
    return {from_long_integer(quotient), from_long_integer(remainder)};
}

}  // namespace cutwork::numbers
