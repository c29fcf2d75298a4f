// The optional keys of a rules file, on plays whose standing the games' published rules state.

#include <gmock/gmock.h>

#include "hands/referee.hpp"
#include "hands/refusal.hpp"

namespace cutwork::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> moves_in(const hands::Game& game, const char* hand, const char* beat) {
    std::vector<std::string> moves;
    for (const hands::Move& move : game.moves(game.parse(hand), {game.parse(beat)}))
        moves.push_back(written(move.play.cards));
    return moves;
}

TEST(HandsPaoDeKuai, TheDeckHasOneTwoAndThreeAces) {
    const auto game = hands::Game::built_in("paodekuai");
    EXPECT_EQ(game.cards().size(), 48U);
    EXPECT_EQ(game.parse("AAA2").size(), 4);
    for (const char* hand : {"22", "AAAA", "As Kd", "2h", "3h,2h", "B"})
        EXPECT_NE(refusal_of([&] { return game.parse(hand); }), "(accepted)") << hand;
    std::array<std::uint8_t, 13> counts{};
    counts.back() = 2;
    EXPECT_THAT(refusal_of([&] { return game.fewest(counts); }), HasSubstr("has only 1"));
}

TEST(HandsPaoDeKuai, CardsThatFitTwoLengthsOfShortPlaneAreOneMove) {
    const auto game = hands::Game::built_in("paodekuai");
    const auto is_whole_plane = [](const hands::Move& move) {
        return move.play.cards.size() == 13 && move.play.rank == hands::Rank::nine;
    };
    // Four trios and a kicker, or three trios and four.
    EXPECT_EQ(std::ranges::count_if(game.moves(game.parse("666777888999J")), is_whole_plane), 1);

    std::string rules = game.rules();
    const std::string_view last_only = "count = 2, fewer = true }, last-only = true";
    rules.replace(rules.find(last_only), last_only.size(), "count = 2, fewer = true }");
    EXPECT_THAT(refusal_of([&] { return hands::Game::from_rules(rules); }), HasSubstr("must be last-only"));
}

TEST(HandsPaoDeKuai, OnlyTheLastPlayMayBeShortOfKickers) {
    const auto game = hands::Game::built_in("paodekuai");
    for (const auto& [hand, plays] : std::map<std::string, int>{{"55577", 1},
                                                                {"55567", 1},
                                                                {"5556", 1},
                                                                {"555", 1},
                                                                {"5566", 1},
                                                                {"55566699JJ", 1},
                                                                {"555666789T", 1},
                                                                {"5556667", 1},
                                                                {"555666", 1},
                                                                {"3333579", 1},
                                                                {"333777", 2},
                                                                {"333777JJJ", 2},
                                                                {"333AAA", 2},
                                                                {"JQKA2", 5}}) {
        EXPECT_EQ(game.fewest(game.parse(hand)), plays) << hand;
    }
    for (const hands::Move& move : game.moves(game.parse("555679")))
        EXPECT_FALSE(move.play.cards.size() == 3 || move.play.cards.size() == 4);
    EXPECT_THAT(moves_in(game, "AAA3", "KKKK"), ElementsAre("A A A"));
    EXPECT_THAT(moves_in(game, "KKKK", "AAA"), IsEmpty());
}

TEST(HandsDaifugo, TheJokerIsWildAndTheTopSingle) {
    const hands::Game game = library_game(twin_rules("daifugo"));
    EXPECT_THAT(moves_in(game, "R As", "2s"), ElementsAre("R"));
    EXPECT_THAT(moves_in(game, "2s 3s", "R"), IsEmpty());
    EXPECT_THAT(moves_in(game, "9s R", "8s 8d"), ElementsAre("9s R"));
    EXPECT_THAT(moves_in(game, "6h 8h R 7d", "5s 6s 7s"), ElementsAre("6h 8h R"));
}

TEST(HandsPusoyDos, FlushesCompareBySuitAndThenByRank) {
    const hands::Game game = library_game(twin_rules("pusoy-dos"));
    EXPECT_EQ(moves_in(game, "3d 4d 5d 6d 8d", "9h Jh Kh Ah 2h").size(), 1U);
    EXPECT_EQ(moves_in(game, "9h Jh Kh Ah 2h", "3d 4d 5d 6d 8d").size(), 0U);
    EXPECT_EQ(moves_in(game, "9h Jh Kh Ah 2h", "3h 4h 5h 6h 8h").size(), 1U);
    EXPECT_THAT(moves_in(game, "7s 7d", "7h 7c"), ElementsAre("7d 7s"));
}

TEST(HandsRules, AnOptionalKeyThatCannotApplyIsRefused) {
    const auto why = [](const std::string& deck, const std::string& play) {
        return refusal_of([&] {
            return hands::Game::from_rules("format = 1\nname = 'x'\n[deck]\nranks = '2-A'\nhand = 9\n" +
                                           deck + "\n[plays]\nsingle = { set = 1 }\n" + play);
        });
    };
    EXPECT_EQ(why("without = '2-6 As'", ""), "(accepted)");
    EXPECT_THAT(why("without = '2 2 2'", ""), HasSubstr("a bare rank means all its suits"));
    EXPECT_THAT(why("without = 'B'", ""), HasSubstr("takes ordinary cards"));
    EXPECT_THAT(why("", "x = { flush = 5, suit-first = true }"), HasSubstr("\"suits\" in [deck]"));
    EXPECT_THAT(why("", "x = { set = 3, ranks = 'A', wilds = true }"), HasSubstr("is not a key"));
    EXPECT_THAT(why("", "x = { run = 1, length = 3, ranks = '2-A', suited = true, last-only = true }"),
                HasSubstr("cannot be"));
}

}  // namespace
}  // namespace cutwork::test
