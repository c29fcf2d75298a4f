#include <gmock/gmock.h>

#include "hands/referee.hpp"
#include "hands/refusal.hpp"
#include "support/files.hpp"

namespace cutwork::test {
namespace {

/// Why the rules of a built-in game are refused once `before` is replaced in them.
std::string why_edit_fails(const std::string& game, const std::string& before, const std::string& after) {
    std::string toml(hands::built_in_rules(game));
    toml.replace(toml.find(before), before.size(), after);
    return refusal_of([&] { return hands::Game::from_rules(toml, {}, "house.toml"); });
}

TEST(HandsRules, AWrongFileGetsItsLineAndTheReason) {
    const std::vector<std::array<std::string, 3>> edits{
        {"format = 1", "format = 2", ":1: this release reads rules of format 1 only"},
        {"format = 1", "", ":1: a rules file must start with format = 1"},
        {"about", "abuot", ":3: \"abuot\" is not a key of a rules file"},
        {"ABAB", "ABCD", R"(:4: "sides" must be "alone", or name two sides)"},
        {"hand = 14", "hnad = 14", ":8: \"hnad\" is not a key of [deck]"},
        {"hand = 14", "hand = \"14\"", ":8: \"hand\" must be a whole number from 1 to 40"},
        {"hand = 14", "hand = ", ":8: this is not TOML"},
        {"hand = 14", "copies = 3", ":8: \"copies\" must be a whole number from 1 to 2"},
        {"hand = 14", "", ":6: [deck] needs the key \"hand\""},
        {"Dog Ma 2-A", "Dog Ma 3-A", ":7: \"ranks\" lacks the rank 2"},
        {"Dog Ma 2-A", "Dog Ma 3-2", ":7: \"3-2\" must rise"},
        {"Dog Ma 2-A", "B Dog Ma 2-A", ":7: a deck may have at most 3 special cards"},
        {"cards = \"Ph\"", "cards = \"B\"", ":12: \"cards\" must be special cards of the deck"},
        {"half-step", "own-rank", ":13: \"alone\" must be"},
        {"single = { set = 1 }", "", ":15: [plays] needs single"},
        {"{ set = 2 }", "{ sets = 2 }", ":17: \"sets\" is not a key of pair"},
        {"{ set = 2 }", "{ set = 2, run = 2 }", ":17: \"run\" is not a key of pair"},
        {"{ set = 2 }", "{ set = [3, 2] }", ":17: \"set\" must be"},
        {"pair =", R"("a\"b" =)", ":17: \"a"},
        {"size = 2", "size = 2, same_rank = 1",
         ":20: \"same_rank\" is not a key of the kickers of full-house"},
        {"\"Ma 2-A\" }", "\"B 2-A\" }", ":21: B is not among the ranks"},
        {"\"Ma 2-A\" }", "\"2-5\" }", ":21: \"length\" is at least 5"},
        {"kind = \"bomb\"", "kind = \"bmob\"", ":26: \"bmob\" is not a kind in [plays]"},
        {"kind = \"straight-flush\"", "kind = \"bomb\"", ":30: these plays are on the ladder already"},
        {"beats = \"all\"", "beats = [\"single\"]", ":27: \"beats\" must be"},
    };
    for (const auto& [before, after, reason] : edits) {
        EXPECT_THAT(why_edit_fails("tichu", before, after), testing::StartsWith("house.toml" + reason))
            << after;
    }
}

TEST(HandsRules, AFileSavedOnWindowsReadsTheSame) {
    std::string utf16 = "\xff\xfe";
    for (const char letter : hands::built_in_rules("noip"))
        utf16 += letter == '\n' ? std::string("\r\0\n\0", 4) : std::string{letter, '\0'};
    const ScratchFolder folder;
    EXPECT_EQ(hands::Game::load(folder.write("noip.toml", utf16)).rules(), hands::built_in_rules("noip"));
}

TEST(HandsRules, OnlyACommentMayBeInAnotherEncoding) {
    const std::string rules(hands::built_in_rules("nwerc"));
    EXPECT_EQ(hands::Game::from_rules("# R\xe8gles maison\n" + rules).kinds(),
              hands::Game::from_rules(rules).kinds());
    EXPECT_THROW(std::ignore = hands::Game::from_rules(rules + "[turns]\nunsupported = 'r\xe8gles'\n"),
                 InputError);
}

TEST(HandsRules, ALevelIsGivenExactlyWhereTheGameHasOne) {
    EXPECT_THAT(refusal_of([] { return hands::Game::built_in("guandan"); }),
                testing::HasSubstr("give level="));
    EXPECT_THAT(refusal_of([] { return hands::Game::built_in("guandan", {hands::Rank::big_joker}); }),
                testing::HasSubstr("from 2 to A"));
    EXPECT_THAT(refusal_of([] { return hands::Game::built_in("tichu", {hands::Rank::two}); }),
                testing::HasSubstr("no level"));
}

TEST(HandsRules, TheFixtureOfFormatOneKeepsItsMeaning) {
    const auto game = hands::Game::load(source_file("tests/hands/format-1.toml"), {hands::Rank::nine});
    for (const auto& [cards, kind] : std::map<std::string, std::string>{{"B R", "rocket"},
                                                                        {"4s 9h", "pair"},
                                                                        {"3s 3s 3h 3d 3c", "bomb"},
                                                                        {"3s 3s 3h 9h", ""},
                                                                        {"3s 3s 5s 7s Ks", "flush"},
                                                                        {"As 2s 3s 4s 9h", "straight-flush"},
                                                                        {"3s 3h 3d 4s 4h 4d 6s 6h", "plane"},
                                                                        {"3s 3h 3d 4s 4h 4d 5s 5h", ""},
                                                                        {"3s 3h 3d 4s 4h 4d B R", ""}}) {
        EXPECT_EQ(game.check(game.parse(cards)).kinds,
                  kind.empty() ? std::vector<std::string>{} : std::vector{kind})
            << cards;
    }
    const auto answers = [&](const char* hand, const char* beat) {
        return game.moves(game.parse(hand), {game.parse(beat)}).size();
    };
    EXPECT_EQ(answers("9d 2d 2s", "2h"), 2U);
    EXPECT_EQ(answers("3s 3h 3d 3c", "2h"), 1U);
    EXPECT_EQ(answers("3s 3h 3d 3c", "Ah"), 0U);
    EXPECT_EQ(answers("B R", "Dog"), 0U);
    EXPECT_EQ(game.split(game.parse("3s 3h 3d 3c B R 5s"), {.keep_bombs = true}).cost, 1);
}

}  // namespace
}  // namespace cutwork::test
