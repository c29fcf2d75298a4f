#include "numbers/moduli.hpp"

#include <numeric>
#include <utility>

namespace cutwork::numbers {
namespace {

std::uint64_t residue(const Count& count, std::uint64_t modulus) {
    return *(count % modulus).to_uint64();
}

/// By the extended Euclidean algorithm; 0 if there is none.
std::uint64_t inverse(std::uint64_t value, std::uint64_t modulus) {
    __int128 factor = 0;
    __int128 next_factor = 1;
    std::uint64_t divisor = modulus;
    while (value != 0) {
        factor = std::exchange(next_factor, factor - divisor / value * next_factor);
        divisor = std::exchange(value, divisor % value);
    }
    return divisor == 1 ? static_cast<std::uint64_t>(factor < 0 ? factor + modulus : factor) : 0;
}

}  // namespace

std::vector<std::uint64_t> coprime_moduli(const Count& bound) {
    std::vector<std::uint64_t> moduli;
    Count product = 1;
    for (std::uint64_t candidate = (std::uint64_t{1} << 62U) - 1; product <= bound; candidate -= 2) {
        if (std::gcd(residue(product, candidate), candidate) != 1) continue;
        moduli.push_back(candidate);
        product *= candidate;
    }
    return moduli;
}

Count product_of(std::span<const std::uint64_t> moduli) {
    Count product = 1;
    for (const std::uint64_t modulus : moduli) product *= modulus;
    return product;
}

Count unit_residue(std::uint64_t modulus, const Count& product) {
    const Count others = product / modulus;
    return others * inverse(residue(others, modulus), modulus);
}

}  // namespace cutwork::numbers
