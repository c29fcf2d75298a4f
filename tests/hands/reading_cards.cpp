#include <random>

#include <gmock/gmock.h>

#include "hands/referee.hpp"
#include "hands/refusal.hpp"

namespace cutwork::test {
namespace {

using hands::Notation;
using testing::HasSubstr;

std::string read_back(const std::string& game, const std::string& text,
                      Notation notation = Notation::standard) {
    return written(library_game(twin_rules(game)).parse(text, notation).cards());
}

std::string why_unread(const std::string& game, const std::string& text,
                       Notation notation = Notation::standard) {
    return refusal_of([&] { return read_back(game, text, notation); });
}

TEST(HandsReading, APastedHandReadsAsACleanOne) {
    for (const char* text :
         {"2h Tc As B", "2H 10C aS b", "2hTcAsB", "H2 C10 SA B", "H2CTSAB", "♥2 ♣10 ♠A 小王",
          "2♥\uFE0F 10♣\uFE0F A♠\uFE0F B", "2♡ T♧ A♤ B", "['2h', 'Tc', 'As', 'B']", R"("2h";"Tc";"As";"B";;)",
          "2h\tTc\tAs\tB\r\n", "\uFEFF2h\u00A0Tc\u3000As B ", "２ｈ，１０ｃ、Ａｓ；小王",
          "“2h” ‘Tc’ As B # my hand: 9d"}) {
        EXPECT_EQ(read_back("doudizhu", text), "2h Tc As B") << text;
    }
    EXPECT_EQ(read_back("doudizhu", "3310大王2"), "2 3 3 T R");
    EXPECT_EQ(read_back("tichu", "2dDrdogMAph"), "2d Ma Dog Ph Dr");
    EXPECT_EQ(read_back("tichu", "2Dr 3Dog"), "2 3 Dog Dr");
    EXPECT_EQ(read_back("doudizhu", "2dR"), "2d R");
    EXPECT_EQ(read_back("nwerc", " ,, # nothing"), "");
}

TEST(HandsReading, CardsMayBeWrittenAsPlayersSayThem) {
    for (const auto& [game, text, cards] : std::vector<std::array<std::string, 3>>{
             {"guandan", "黑桃3 红桃10红心J 梅花Q，方块K 方片A", "3s Th Jh Qc Kd Ad"},
             {"doudizhu", "3-4-5-6-7", "3 4 5 6 7"},
             {"doudizhu", "10 – J – Q", "T J Q"},
             {"doudizhu", "333-55", "3 3 3 5 5"},
             {"doudizhu", "3h-4h", "3h 4h"},
             {"doudizhu", "3/4/5", "3 4 5"},
             {"doudizhu", "67890", "6 7 8 9 T"},
             {"doudizhu", "9 0 0 J", "9 T T J"},
             {"doudizhu", "0h", "Th"},
             {"doudizhu", "333大小王", "3 3 3 B R"},
             {"doudizhu", "王炸 Small Joker", "(refused)"},
             {"doudizhu", "3 big joker, Black-Joker", "3 B R"},
             {"tichu", "Mah Jong 2 3", "2 3 Ma"},
             {"tichu", "Mah-Jongg Hund", "Ma Dog"}}) {
        std::string read = "(refused)";
        static_cast<void>(
            refusal_of([&, &game = game, &text = text] { return read = read_back(game, text); }));
        EXPECT_EQ(read, cards) << text;
    }
    for (const char* name : {"斗地主", "Dou Dizhu", "dou-di-zhu"})
        EXPECT_EQ(hands::Game::built_in(name).name(), "doudizhu");
    for (const char* text : {"pass", "'PASS'", "不要", " ", "[]"})
        EXPECT_TRUE(hands::Game::built_in("noip").parse_play(text).empty()) << text;
}

TEST(HandsReading, TextThatMayMeanOtherCardsIsRefused) {
    for (const char* text : {"3-7", "3 - 7", "33-55", "3h-7h Ks", "-3", "3 4-"})
        EXPECT_THAT(why_unread("doudizhu", text), HasSubstr("dash")) << text;
    for (const char* text : {"345 / 3", "3/4", "345／3", "345 /", "3/4/55"})
        EXPECT_THAT(why_unread("doudizhu", text), HasSubstr("one hand")) << text;
    for (const char* text : {"0", "100", "T 0"})
        EXPECT_THAT(why_unread("doudizhu", text), HasSubstr("may not be a ten")) << text;
    EXPECT_THAT(why_unread("doudizhu", "[3, 4, 20, 30]"), HasSubstr("douzero"));
    EXPECT_THAT(why_unread("doudizhu", "03 04"), HasSubstr("is not a card"));
    EXPECT_THAT(why_unread("guandan", "王炸"), HasSubstr("is not a card"));
    EXPECT_THAT(why_unread("nwerc", written(twin_rules("nwerc").deck(true))),
                HasSubstr("more than 40 cards"));
}

TEST(HandsReading, AMarkThatMayPartHandsIsRefused) {
    for (const char* text : {"3 4 KK | QQ", "3|4", "345｜67"})
        EXPECT_THAT(why_unread("doudizhu", text), HasSubstr("\"|\"")) << text;
    EXPECT_EQ(read_back("doudizhu", "| 3 | 4 | 5 |"), "3 4 5");
    const auto game = hands::Game::built_in("doudizhu");
    for (const char* text : {"3|4|5 / 6", "3 4; 5 6 / 7", "34\n56 / 7"})
        EXPECT_THAT(refusal_of([&] { return game.parse_hands(text); }), HasSubstr("may part two hands"))
            << text;
    EXPECT_EQ(game.parse_hands("3;4;5 /\n 6;\n"), game.parse_hands("345 / 6"));
}

TEST(HandsReading, ADiamondThatMayBeDouZerosJokerIsRefused) {
    for (const char* text : {"4D", "D4", " 10D # last"})
        EXPECT_THAT(why_unread("doudizhu", text), HasSubstr("big joker")) << text;
    for (const char* text : {"4d", "['4D']", "4♦"}) EXPECT_EQ(read_back("doudizhu", text), "4d") << text;
    EXPECT_EQ(read_back("guandan", "4D"), "4d");
    const auto game = hands::Game::built_in("doudizhu");
    EXPECT_EQ(game.parse_play("4D").size(), 1);
    EXPECT_EQ(game.parse_hands("3S 5H / 4D").at(1).size(), 1);
    EXPECT_THAT(refusal_of([&] { return game.parse_hands("35 / 4d"); }), HasSubstr("in hand 2"));
}

TEST(HandsReading, AListOfCardsMayBeLargerThanAHand) {
    const TwinRules rules = twin_rules("guandan");
    EXPECT_EQ(library_game(rules).parse_cards(written(rules.deck(true))).size(), 108U);
}

TEST(HandsReading, EachNotationReadsItsOwnForms) {
    EXPECT_EQ(read_back("doudizhu", "3T2BR", Notation::rlcard), "2 3 T B R");
    EXPECT_EQ(read_back("douzero", "[3, 10, 11, 14, 17, 20, 30]", Notation::douzero), "2 3 T J A B R");
    EXPECT_EQ(read_back("douzero", "310JA2XD", Notation::douzero), "2 3 T J A B R");
    EXPECT_EQ(read_back("douzero", "33", Notation::douzero), "3 3");
    EXPECT_EQ(read_back("guandan", "['SB', 'HR', 'DT', 'S2']", Notation::danzero), "2s Td B R");
    EXPECT_EQ(read_back("tichu", "SB BD G10 RA Hu Dr", Notation::bsw), "Td Js Qc Ah Dog Dr");
}

TEST(HandsReading, EveryCardIsReadAsItIsWritten) {
    for (const auto& [name, notation] : {std::pair{"tichu", Notation::standard},
                                         {"guandan", Notation::standard},
                                         {"guandan", Notation::danzero},
                                         {"tichu", Notation::bsw},
                                         {"noip", Notation::rlcard},
                                         {"noip", Notation::douzero}}) {
        const hands::Game game = library_game(twin_rules(name));
        for (hands::Card card : game.cards()) {
            const std::string text = to_string(card, notation);
            if (notation == Notation::rlcard || notation == Notation::douzero) card.suit = hands::Suit::none;
            EXPECT_EQ(game.parse(text, notation).cards(), Cards{card}) << text;
        }
    }
}

TEST(HandsReading, AnotherNotationIsNamedAndNeverGuessed) {
    EXPECT_THAT(why_unread("guandan", "S2 SB HR"), HasSubstr("the notation danzero"));
    EXPECT_THAT(why_unread("tichu", "SB SK S9"), HasSubstr("the notation bsw"));
    EXPECT_THAT(why_unread("doudizhu", "[3, 4, 17]"), HasSubstr("the notation douzero"));
    EXPECT_THAT(why_unread("doudizhu", "3334D"), HasSubstr("the notation douzero"));
    EXPECT_THAT(why_unread("doudizhu", "333 4D"), HasSubstr("the notation douzero"));
    EXPECT_THAT(why_unread("doudizhu", "3h 4h", Notation::rlcard), HasSubstr("the notation default"));
    EXPECT_THAT(why_unread("doudizhu", "3H4"), HasSubstr("two ways"));
}

TEST(HandsReading, WhatTheDeckCannotDealIsRefused) {
    EXPECT_THAT(why_unread("tichu", "2h 1h"),
                HasSubstr("\"1h\" is not a card in tichu; ranks are 2-9, T, J, Q, K, A"));
    EXPECT_THAT(why_unread("nwerc", "2h Ph"), HasSubstr("\"Ph\" is not a card in nwerc"));
    EXPECT_THAT(why_unread("nwerc", "33B"), HasSubstr("is not a card in nwerc"));
    EXPECT_THAT(why_unread("nwerc", "2h 3c 2h"), HasSubstr("\"2h\" is repeated"));
    EXPECT_THAT(why_unread("guandan", "2h 2h 2h"), HasSubstr("only two"));
    EXPECT_THAT(why_unread("noip", "BB"), HasSubstr("\"B\" is repeated"));
    for (const std::size_t copies : {5, 9, 16, 17, 32, 300})
        EXPECT_THAT(why_unread("noip", std::string(copies, '3')), HasSubstr("too many cards of rank"));
    EXPECT_THAT(why_unread("noip", "3333444455556666777788889999TTTTJJJJQQQQK"),
                HasSubstr("more than 40 cards"));
    EXPECT_THAT(why_unread("nwerc", "2h \x1b[31m\xff"), HasSubstr("\\x1b"));
}

TEST(HandsReading, TheFastPathsAgreeWithTheGeneralReader) {
    const std::vector<std::vector<std::string>> layouts{
        {"2h ", "Td ", "AS ", "9c ", "3d ", "Kh ", "Ph ", "4s,", "1h "},
        {"2", "3", "3", "T", "a", "B", "R", "K"},
        {"2", "d", "D", "r", "R", "B", " ", "Dr", "Dog", "Ma", "A", "h", ",", "0"},
        {"[", "]", "3, ", "10, ", "17, ", "'SB',", "S2 ", "HR;", "D", "10♠ ", "小王 ", "B", "J ", "4h\n", "#",
         std::string(1, '\0')}};
    std::mt19937 random(1);
    for (const char* name : {"nwerc", "tichu", "doudizhu", "guandan"}) {
        const hands::Game game = library_game(twin_rules(name));
        const auto result = [&](const std::string& text, Notation notation) {
            std::string cards = "(refused)";
            static_cast<void>(
                refusal_of([&] { return cards = written(game.parse(text, notation).cards()); }));
            return cards;
        };
        for (std::size_t round = 0; round < 4000; ++round) {
            const auto& pieces = layouts[round % layouts.size()];
            std::string text;
            for (auto left = 1 + random() % 6; left > 0; --left) text += pieces[random() % pieces.size()];
            if (text.ends_with(' ')) text.pop_back();
            const Notation notation = round % 3 == 0 ? Notation::standard : static_cast<Notation>(round % 5);
            ASSERT_EQ(result(text, notation), result("|" + text, notation))
                << name << ": " << text;  // No fast path takes a bar.
        }
    }
}

}  // namespace
}  // namespace cutwork::test
