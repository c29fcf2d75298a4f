#include <algorithm>
#include <array>
#include <cmath>

#include <gmock/gmock.h>

#include "hands/player/playing.hpp"
#include "hands/player/rollouts.hpp"
#include "hands/playing/games.hpp"
#include "hands/refusal.hpp"
#include "hands/table/telling.hpp"
#include "support/files.hpp"

namespace cutwork::test {
namespace {

using hands::Advice;
using hands::Game;
using hands::Table;

/// A deal that the built-in player has played for so many moves, or until it ends.
Table played_for(const Game& game, std::uint64_t seed, int moves) {
    Table table = game.table(seed);
    for (int move = 0; move < moves && !table.over(); ++move) table.play(table.advise().front().play);
    if (table.over()) table.undo();
    return table;
}

TEST(Advice, RatesEveryLegalMoveWithTheBestFirst) {
    for (const std::string& name : played_games) {
        const Game game = played_game(name);
        std::mt19937 random(2);
        for (Table table = game.table(3); !table.over(); play_at_random(table, random)) {
            const std::vector<Advice> advice = table.advise({.aim = hands::Aim::win});
            EXPECT_EQ(advice, game.advise(table.hand(table.turn()), told_history(game, table), table.shown(),
                                          {.aim = hands::Aim::win}));
            ASSERT_EQ(advice.size(), table.moves().size()) << name;
            EXPECT_TRUE(std::ranges::is_sorted(advice, std::greater(), &Advice::win)) << name;
            EXPECT_NO_THROW(Table(table).play(advice[random() % advice.size()].play)) << name;
        }
    }
}

/// Each imagined deal must replay the whole history at a real table, and must get the same advice there.
TEST(Advice, ImaginesOnlyPossibleDealsAndNeverLooksAtTheRealOneOnAnyThreads) {
    for (const std::string& name : played_games) {
        SCOPED_TRACE(name);
        const Game game = played_game(name);
        const hands::CompiledGame compiled(game.rules(), name, game.level());
        const hands::Playing& playing = hands::Playing::of(compiled);
        const Table table = played_for(game, 4, name == "guandan" ? 40 : 9);
        const hands::Replay known =
            replay(playing.referee(), table.hand(table.turn()), told_history(game, table), table.shown(),
                   hands::Notation::standard);
        detail::Monitor monitor;
        const std::vector<hands::ImaginedHands> worlds =
            hands::Rollouts(playing.layout(), playing.network({}), known.view(), hands::Aim::win, monitor)
                .imagine(1, 9);
        ASSERT_GE(worlds.size(), 20);
        const int next = table.turn() % table.seats() + 1;
        Table other = table;
        for (const hands::ImaginedHands& world : std::span(worlds).first(20)) {
            std::vector<std::vector<hands::Card>> held(table.seats());
            for (int seat = 0; seat < table.seats(); ++seat)
                held[seat] = playing.referee().faces().cards_of(world.hands[seat]);
            const Table imagined = with_hands(game, table, held);
            if (imagined.hand(next) != table.hand(next)) other = imagined;
        }
        EXPECT_NE(other.hand(next), table.hand(next));
        EXPECT_EQ(other.advise({.effort = 1, .seed = 6, .control = {.threads = 1}}),
                  table.advise({.effort = 1, .seed = 6, .control = {.threads = 3}}));
    }
}

TEST(Advice, NamesThePlayThatIsContradicted) {
    const auto why = [](const std::string& name, const std::string& hand, const std::string& history,
                        const std::string& shown = "") {
        const Game game = played_game(name);
        return refusal_of(
            [&] { return game.advise(game.parse(hand), game.parse_history(history), game.parse(shown)); });
    };
    using testing::HasSubstr;
    const std::string peasant = "3456778899TTJJJQQ";
    EXPECT_EQ(why("doudizhu", peasant, "33", "2BR"), "(accepted)");
    EXPECT_THAT(why("doudizhu", peasant, "JJ"), HasSubstr("play 1 of the history, \"J J\" by seat 1"));
    EXPECT_THAT(why("doudizhu", peasant, "55 / 44"), HasSubstr("play 2 of the history"));
    EXPECT_THAT(why("doudizhu", peasant, "55 / pass / pass / pass"),
                HasSubstr("play 4 of the history, \"pass\""));
    EXPECT_THAT(why("doudizhu", peasant, ""),
                HasSubstr("seat 1 is to move with 20 cards, but the hand has 17"));
    EXPECT_THAT(why("doudizhu", peasant, "3 / R", "2BR"), HasSubstr("play 2 of the history"));
    EXPECT_THAT(why("doudizhu", peasant, "33", "JJ2"), HasSubstr("share more cards"));
    // Where a seat must beat what it can, a later play can show that its pass was wrong.
    EXPECT_THAT(why("paodekuai", "3445566778899TT", "Q / pass / K / pass / A"),
                HasSubstr("play 2 of the history"));
    EXPECT_THAT(why("paodekuai", "445566778899TTJ", "K / pass / pass"), HasSubstr("play 3 of the history"));
    EXPECT_THAT(why("paodekuai", "445566778899TTJ", "3 / pass / pass"), HasSubstr("play 2 of the history"));
    const std::string hearts = "3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Ah 2h";
    EXPECT_THAT(why("bigtwo", hearts, "4d"), HasSubstr("play 1 of the history"));
    EXPECT_THAT(why("bigtwo", hearts, ""), HasSubstr("3d"));
}

/// With two seats and no card left over nothing is hidden, so a win is certain just when the solver finds
/// one. The player here has learnt almost nothing.
TEST(Advice, TakesEveryWinThatTheSolverProvesWhenNoCardIsHidden) {
    const ScratchFolder folder;
    for (const std::string turns : {"", "\n[turns]\nmust-beat = true"}) {
        const Game game = small_game("2-J", "AB", "deal = [6, 6]" + turns);
        const hands::AdviseOptions options{
            .player = game.train(folder.path(std::to_string(turns.size())), {.deals = 1})};
        std::mt19937 random(1);
        int wins = 0;
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            for (Table table = game.table(seed); !table.over(); play_at_random(table, random)) {
                hands::SolveOptions position{.turn = table.turn(), .all = true};
                if (const auto play = table.to_beat()) position.beat = game.hand(play->play.cards);
                const hands::Solution solution =
                    game.solve(std::array{table.hand(1), table.hand(2)}, position);
                const Advice best = table.advise(options).front();
                ASSERT_EQ(best.certain, solution.wins)
                    << seed << turns << " after " << table.history().size();
                wins += static_cast<int>(solution.wins);
                if (solution.wins) {
                    EXPECT_THAT(solution.moves,
                                testing::Contains(testing::Field(&hands::Play::cards, best.play.cards)));
                }
            }
        }
        EXPECT_GT(wins, 100);
    }
}

/// The others could not beat an ace, so the 2 takes back whatever they play on the king.
TEST(Advice, TakesAWinThatLetsTheOpponentsReply) {
    const Game game = played_game("paodekuai");
    const Advice best =
        game.advise(game.parse("TTQQQK2"), game.parse_history("456789TJ / pass / pass / A / pass / pass"))
            .front();
    EXPECT_TRUE(best.certain);
    EXPECT_NE(best.play.rank, hands::Rank::two);
}

TEST(Advice, WinsWheneverItSaysThatItIsCertain) {
    for (const std::string& name : played_games) {
        const Game game = played_game(name);
        std::mt19937 random(3);
        int proofs = 0;
        for (std::uint64_t seed = 0; seed < (name == "guandan" ? 5 : 30); ++seed) {
            Table table = game.table(seed);
            while (!table.advise().front().certain) table.play(table.advise().front().play);
            const int seat = table.turn();
            proofs +=
                static_cast<int>(table.advise().front().play.cards.size() < table.hand(seat).cards().size());
            const std::vector<int> side = table.side(seat);
            while (!table.over()) {
                if (table.turn() == seat) {
                    table.play(table.advise().front().play);
                } else if (std::ranges::count(side, table.turn()) > 0) {
                    table.play(table.moves().back().play);
                } else {
                    play_at_random(table, random);
                }
            }
            EXPECT_GT(table.scores()[seat - 1], 0) << name << " " << seed;
        }
        EXPECT_GT(proofs, 0) << name;
    }
}

TEST(Advice, GivesChancesThatComeTrueAsOftenAsItSays) {
    for (const std::string name : {"doudizhu", "bigtwo"}) {
        const Game game = played_game(name);
        struct Band {
            double said = 0;
            double won = 0;
            double count = 0;
        };
        std::array<Band, 4> bands{};
        for (std::uint64_t seed = 0; seed < 1000; ++seed) {
            // One estimate from each deal, so that they are independent.
            Table table = played_for(game, seed, static_cast<int>(seed % 24));
            const int seat = table.turn();
            const double chance = table.advise().front().win;
            while (!table.over()) table.play(table.advise().front().play);
            Band& band = bands[std::min(static_cast<int>(chance * 4), 3)];
            band = {band.said + chance, band.won + (table.scores()[seat - 1] > 0 ? 1 : 0), band.count + 1};
        }
        for (const auto& [said, won, count] : bands)
            EXPECT_LE(std::abs(won - said), 3.5 * std::sqrt(said * (1 - said / count)))
                << name << ": " << said << " of " << count;
    }
}

TEST(Advice, RatesAStrongHandAboveAWeakOne) {
    const Game game = played_game("doudizhu");
    EXPECT_GT(game.strength(game.parse("TJQKAAA2222BR3456")), 0.85);
    EXPECT_LT(game.strength(game.parse("33445568899TTJJKK")), 0.35);
    EXPECT_THAT(refusal_of([&] { return game.strength(game.parse("333344445555666677778")); }),
                testing::HasSubstr("20 cards"));
}

}  // namespace
}  // namespace cutwork::test
