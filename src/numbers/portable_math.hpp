#pragma once

// Logarithms and powers from plain arithmetic. Those of the C library differ in their last bits from one
// system to another, and a plan must be the same on every machine.

#include <cmath>
#include <numbers>

namespace cutwork::numbers {

/// Of a positive number.
[[nodiscard]] inline double portable_log2(double x) {
    int exponent = 0;
    const double mantissa = std::frexp(x, &exponent);
    const double z = (mantissa - 1) / (mantissa + 1);  // ln(mantissa) = 2 atanh(z), and |z| <= 1/3.
    double series = 0;
    for (int odd = 31; odd > 0; odd -= 2) series = series * z * z + 1.0 / odd;
    return exponent + 2 * z * series * std::numbers::log2e;
}

/// Of a number that fits an int.
[[nodiscard]] inline double portable_exp2(double x) {
    const double whole = std::floor(x);
    double series = 1;
    for (int term = 16; term > 0; --term) series = 1 + series * (x - whole) * std::numbers::ln2 / term;
    return std::ldexp(series, static_cast<int>(whole));
}

}  // namespace cutwork::numbers
