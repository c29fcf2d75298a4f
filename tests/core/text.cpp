#include "cutwork/detail/text.hpp"

#include <random>

#include <gmock/gmock.h>

#include "cutwork/detail/monitor.hpp"
#include "cutwork/detail/utf8.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::detail {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Reads `bytes` as they would come from a pipe that gives at most `at_once` at a time.
std::string decoded(std::string_view bytes, std::size_t at_once = 1 << 20) {
    const auto trickle = [at_once, source = open_bytes(bytes)](std::span<char> buffer) {
        return source(buffer.first(std::min(buffer.size(), at_once)));
    };
    return TextReader(trickle, "sample").read_rest(1 << 24);
}

TEST(TextReader, EveryWayOfSavingReadsAlikeHoweverTheBytesArrive) {
    const std::vector<std::string> savings = {
        "a\n\né€\n",
        "a\n\né€",
        "a\r\n\r\né€\r\n",
        "a\r\ré€\r",
        "\uFEFFa\r\n\né€",
        "\xFF\xFE\x61\0\r\0\n\0\n\0\xE9\0\xAC\x20"s,
        "\xFE\xFF\0a\0\n\0\n\0\xE9\x20\xAC\0\n"s,
    };
    for (const std::string& bytes : savings) {
        for (const std::size_t at_once : {1, 2, 3, 1000}) {
            EXPECT_EQ(decoded(bytes, at_once), "a\n\né€\n") << printable(bytes) << " by " << at_once;
        }
    }
}

TEST(TextReader, TextThatIsNotUnicodeIsRefused) {
    EXPECT_THROW(decoded("a\r\n\xE9\x80\r\n", 1000), InputError);
}

TEST(TextReader, Utf16JoinsSurrogates) {
    EXPECT_EQ(decoded("\xFF\xFE\x3C\xD8\xA1\xDC", 1), "\U0001F0A1\n");
}

TEST(TextReader, LinesSurviveTheEdgesOfBlocks) {
    std::mt19937 random(1);
    std::vector<std::string> lines;
    std::string bytes;
    while (bytes.size() < 2'000'000) {
        lines.emplace_back(random() % 500 == 0 ? 300'000 : random() % 60,
                           static_cast<char>('a' + random() % 26));
        bytes += lines.back() + (random() % 2 == 0 ? "\r\n" : "\n");
    }
    TextReader reader(open_bytes(bytes), "sample");
    for (const std::string& line : lines)
        ASSERT_EQ(reader.next_line(), line) << "line " << reader.line_number();
    EXPECT_EQ(reader.next_line(), std::nullopt);
    EXPECT_EQ(reader.line_number(), lines.size());
}

TEST(TextReader, RefusesWhatIsNotText) {
    EXPECT_THAT([] { decoded("a\0b"s); }, ThrowsMessage<InputError>(HasSubstr("NUL")));
    EXPECT_THAT(
        [] {
            decoded(
                "\xFF\xFE"
                "a");
        },
        ThrowsMessage<InputError>(HasSubstr("UTF-16")));
    EXPECT_THAT([] { decoded(std::string(3 << 20, 'a')); },
                ThrowsMessage<InputError>(HasSubstr("longer than")));
    EXPECT_THAT([] { return open_file("no/such/file"); },
                ThrowsMessage<InputError>(HasSubstr("no/such/file")));
}

TEST(Text, TrimmingKnowsOddSpaces) {
    EXPECT_EQ(trimmed("\u00A0\t a à\u3000 \u200B"),
              "a à");  // The last byte of à is that of a non-breaking space.
    EXPECT_EQ(trimmed(" \u00A0"), "");
}

TEST(Utf8, EveryCharacterReadsBack) {
    for (char32_t code = 0; code <= 0x10FFFF; code += code < 0x11000 ? 1 : 97) {
        std::string text;
        append_utf8(text, code);
        const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
        ASSERT_EQ(first_character(text).length, surrogate ? 0 : text.size()) << std::uint32_t{code};
        ASSERT_EQ(first_character(text).code, surrogate ? 0 : code);
    }
    EXPECT_FALSE(is_utf8("\xC0\xAF"));
}

TEST(Wording, UsersTextCannotSteerATerminal) {
    EXPECT_EQ(quote("é\x1b[2J\n\xFF\u009B"), R"("é\x1b[2J\x0a\xff\u009b")");
    EXPECT_EQ(quote(std::string(100, 'a')), '"' + std::string(60, 'a') + "...\"");
}

TEST(Wording, EachCallChoosesHowItsOptionsAreNamed) {
    const std::string draft = "give " + option_name("seed=1", "--seed 1") + ", not " + quote("a\x1f");
    const InputError error(draft);
    EXPECT_STREQ(error.what(), R"(give seed=1, not "a\x1f")");
    EXPECT_EQ(worded(error.draft(), true), R"(give --seed 1, not "a\x1f")");
    for (const bool names_flags : {true, false}) {
        std::string told;
        Monitor({.on_notice = [&](std::string_view text) { told = text; }, .names_flags = names_flags})
            .notice(draft);
        EXPECT_EQ(told, worded(draft, names_flags));
    }
}

TEST(Wording, AmountsTakeASuitableUnit) {
    EXPECT_EQ(describe_bytes(1.5 * (1 << 30)), "1.5 GB");
    EXPECT_EQ(describe_seconds(0.02), "20 ms");
    EXPECT_EQ(describe_seconds(1e9), "32 years");
    EXPECT_EQ(describe_seconds(HUGE_VAL), "1e+100 years or more");
}

}  // namespace
}  // namespace cutwork::detail
