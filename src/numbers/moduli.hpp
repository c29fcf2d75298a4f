#pragma once

// A sweep cannot be divided by its states, but it can be run once for each of several moduli, each run
// with a word for a count rather than many. The Chinese remainder theorem then joins the residues.

#include <cstdint>
#include <span>
#include <vector>

#include "cutwork/count.hpp"

namespace cutwork::numbers {

/// Pairwise coprime numbers just below 2^62 whose product is above `bound`.
[[nodiscard]] std::vector<std::uint64_t> coprime_moduli(const Count& bound);

[[nodiscard]] Count product_of(std::span<const std::uint64_t> moduli);

/// The number below `product` that is 1 modulo `modulus` and 0 modulo the product's other factors; 0 if
/// they are not coprime. Residues, each times its own such number, add up to the count modulo the product.
[[nodiscard]] Count unit_residue(std::uint64_t modulus, const Count& product);

}  // namespace cutwork::numbers
