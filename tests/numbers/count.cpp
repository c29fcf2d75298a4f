#include "cutwork/count.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "cutwork/error.hpp"
#include "numbers/long_arithmetic.hpp"
#include "numbers/moduli.hpp"
#include "numbers/random.hpp"

namespace cutwork::pieces {
namespace {

TEST(Count, KnownValuesPast64Bits) {
    EXPECT_EQ((Count(UINT64_MAX) + 1).to_string(), "18446744073709551616");
    EXPECT_EQ(Count::binomial(100, 50), Count::parse("100891344545564193334812497256"));
    EXPECT_EQ((Count(UINT64_MAX) + 1).to_uint64(), std::nullopt);
    EXPECT_EQ((Count(UINT64_MAX) + 1).bit_width(), 65U);
    EXPECT_EQ(Count::parse("000"), Count());
}

TEST(Count, DivisionUndoesMultiplication) {
    numbers::Random random(1);
    for (int round = 0; round < 300; ++round) {
        const Count a = random.count_below(Count::binomial(random.below(400) + 2, round % 2 + 1) *
                                           Count::binomial(round, round / 2));
        const Count b = random.count_below(Count::binomial(200, random.below(100))) + 1;
        const Count rest = random.count_below(b);
        EXPECT_EQ((a * b + rest) / b, a) << b;
        EXPECT_EQ((a * b + rest) % b, rest) << a << " " << b;
        EXPECT_EQ(a + b - a, b) << a;
        EXPECT_LT(a, a + b);
        EXPECT_EQ(Count::parse(a.to_string()), a);
    }
}

/// A number whose words are mostly those at which carries and estimated quotients go wrong.
Count awkward_count(numbers::Random& random, std::size_t length) {
    std::vector<std::uint64_t> words(length);
    for (std::uint64_t& word : words) {
        const std::uint64_t bit = std::uint64_t{1} << random.below(64);
        word = std::array<std::uint64_t, 5>{0, UINT64_MAX, bit, bit - 1, random.next()}[random.below(5)];
    }
    return Count::from_words(words);
}

TEST(Count, CarriesRunThroughEveryWord) {
    const Count all_ones = Count::from_words(std::vector<std::uint64_t>(5, UINT64_MAX));
    const Count power = Count::from_words(std::array<std::uint64_t, 6>{0, 0, 0, 0, 0, 1});
    EXPECT_EQ(all_ones + 1, power);
    EXPECT_EQ(1 + all_ones, power);
    EXPECT_EQ(power - 1, all_ones);
    EXPECT_EQ(power - all_ones, 1);
    EXPECT_EQ(Count::parse("1" + std::string(57, '0')).to_string(), "1" + std::string(57, '0'));
    EXPECT_EQ((Count::parse("1" + std::string(57, '0')) - 1).to_string(), std::string(57, '9'));
}

TEST(Count, ArithmeticByOneWordAgreesWithLongArithmetic) {
    numbers::Random random(2);
    for (int round = 0; round < 1000; ++round) {
        const Count a = awkward_count(random, random.below(round % 50 == 0 ? 120 : 5));
        const Count word = std::max(awkward_count(random, 1), Count(1));
        const auto [quotient, remainder] = numbers::long_division(a, word);
        EXPECT_EQ(a / word, quotient) << a << " " << word;
        EXPECT_EQ(a % word, remainder) << a << " " << word;
        EXPECT_EQ(word * a, numbers::long_product(a, word)) << a << " " << word;
        EXPECT_EQ((a + word) * (a + word) - a * a - word * word, a * word * 2) << a << " " << word;
    }
}

TEST(Count, BinomialsFollowPascalsRule) {
    for (const std::uint64_t n : {std::uint64_t{1}, std::uint64_t{64}, std::uint64_t{243}, UINT64_MAX}) {
        EXPECT_EQ(Count::binomial(n, 0), 1) << n;
        EXPECT_EQ(Count::binomial(n, n), 1) << n;
        for (std::uint64_t k = 1; k < 130; ++k) {
            EXPECT_EQ(Count::binomial(n, k), Count::binomial(n - 1, k - 1) + Count::binomial(n - 1, k))
                << n << " " << k;
        }
    }
}

TEST(Count, RefusesWhatIsNoWholeNumber) {
    EXPECT_THROW(Count(1) - 2, InputError);
    EXPECT_THROW(Count(1) / 0, InputError);
    for (const char* text : {"", "-1", "1 2", "1e3"})
        EXPECT_THROW(static_cast<void>(Count::parse(text)), InputError) << text;
}

TEST(Moduli, ResiduesJoinIntoTheCount) {
    const Count count = Count::binomial(1000, 500);
    const auto moduli = numbers::coprime_moduli(count);
    const Count product = numbers::product_of(moduli);
    Count sum;
    for (const std::uint64_t modulus : moduli)
        sum += count % modulus * numbers::unit_residue(modulus, product);
    EXPECT_EQ(sum % product, count);
}

}  // namespace
}  // namespace cutwork::pieces
