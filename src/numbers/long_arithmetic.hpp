#pragma once

// Products and quotients of numbers of several words each, by Boost.Multiprecision. Its headers are slow to
// compile, so one file alone includes them.

#include "cutwork/count.hpp"

namespace cutwork::numbers {

[[nodiscard]] Count long_product(const Count& a, const Count& b);

struct LongDivision {
    Count quotient;
    Count remainder;
};

/// The divisor is not 0.
[[nodiscard]] LongDivision long_division(const Count& dividend, const Count& divisor);

}  // namespace cutwork::numbers
