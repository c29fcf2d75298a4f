#include <algorithm>
#include <random>
#include <set>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "hands/endgame/compiled_deal.hpp"
#include "hands/endgame/minimax.hpp"
#include "hands/endgame/search.hpp"
#include "hands/twin.hpp"

namespace cutwork::test {
namespace {

/// A game as the twin and the library each know it.
struct GameOnTrial {
    TwinRules rules;
    TwinTurns turns;
    hands::Game game;
};

GameOnTrial with_own_turns(const std::string& name) {
    const TwinRules rules = twin_rules(name);
    return {rules,
            {.pass_lasts_trick = name == "tienlen",
             .must_beat = name == "paodekuai",
             .chopping_pairs = name == "tienlen" ? 4 : 0},
            library_game(rules)};
}

GameOnTrial with_turns(const std::string& name, TwinTurns turns) {
    const GameOnTrial own = with_own_turns(name);
    const std::string& toml = own.game.rules();
    const std::string edited = fmt::format("{}\n[turns]\npass-lasts = \"{}\"\nmust-beat = {}\n",
                                           toml.substr(0, toml.find("[turns]")),
                                           turns.pass_lasts_trick ? "trick" : "turn", turns.must_beat);
    return {own.rules, turns, hands::Game::from_rules(edited, {.level = own.game.level()})};
}

std::string name_of(const std::string& kind, char rank, const Cards& cards, bool with_suits) {
    return cards.empty() ? "pass" : fmt::format("{} {}: {}", kind, rank, written(cards, with_suits));
}
std::string name_of(const hands::Play& play, bool with_suits) {
    return name_of(play.kind, letter_of(play.rank), play.cards, with_suits);
}
std::string name_of(const Minimax::Move* move, bool with_suits) {
    return move == nullptr ? "pass"
                           : name_of(move->reading.kind, move->reading.rank, move->cards, with_suits);
}

/// The hands come from a few ranks, which makes kickers, bombs and ties common. Half the deals are from the
/// whole deck.
std::vector<Cards> deal_hands(std::mt19937& random, const TwinRules& rules, std::size_t seats,
                              std::size_t cards) {
    Cards pool = crowded_hand(random, rules, cards);
    if (random() % 2 == 0 || pool.size() < seats) pool = rules.deck(rules.sees_suits());
    std::shuffle(pool.begin(), pool.end(), random);
    pool.resize(std::min(pool.size(), cards));
    std::vector<Cards> dealt(seats);
    for (std::size_t index = 0; index < pool.size(); ++index)
        dealt[index < pool.size() * 3 / 4 || index < seats ? index % seats : random() % seats].push_back(
            pool[index]);
    return dealt;
}

std::string reading_of(const Minimax::Move& move) {
    return move.reading.kind + ":" + to_string(rank_of(move.reading.rank));
}

/// Makes a few random moves, so that the question may have a play on the table and seats that have passed.
Minimax::State play_a_little(std::mt19937& random, const Minimax& twin, Minimax::State state,
                             std::vector<const Minimax::Move*>& made) {
    for (auto left = random() % 5; left > 0; --left) {
        const auto moves = twin.moves(state);
        const Minimax::Move* move = moves[random() % moves.size()];
        const Minimax::State next = twin.after(state, move);
        if (next.held[state.turn] == 0 || (move != nullptr && move->reading.rank == 'P')) break;
        made.push_back(move);
        state = next;
    }
    return state;
}

hands::SolveOptions options_at(const GameOnTrial& trial, const Minimax::State& state,
                               const std::string& sides) {
    hands::SolveOptions options{.sides = sides, .turn = state.turn + 1, .all = true, .line = true};
    if (state.table == nullptr) return options;
    options.beat = trial.game.hand(state.table->cards);
    options.beat_as = reading_of(*state.table);
    options.by = state.by + 1;
    for (int seat = 0; seat < 4 && trial.turns.pass_lasts_trick; ++seat) {
        if ((state.passed >> seat & 1U) != 0) options.passed.push_back(seat + 1);
    }
    return options;
}

void expect_same_winning_moves(Minimax& twin, const Minimax::State& state, const hands::Solution& solution,
                               bool ranks_suits) {
    std::set<std::string> expected;
    std::set<std::string> in_any_suits;
    for (const Minimax::Move* move : twin.moves(state)) {
        if (!twin.wins(state, move)) continue;
        expected.insert(name_of(move, ranks_suits));
        in_any_suits.insert(name_of(move, true));
    }
    std::set<std::string> found;
    for (const hands::Play& play : solution.moves) {
        found.insert(name_of(play, ranks_suits));
        EXPECT_TRUE(in_any_suits.contains(name_of(play, true))) << name_of(play, true);
    }
    EXPECT_EQ(found, expected);
    EXPECT_EQ(solution.wins, !expected.empty());
}

void expect_perfect_line(Minimax& twin, Minimax::State state, const std::vector<hands::Turn>& line) {
    ASSERT_FALSE(line.empty());
    for (const hands::Turn& turn : line) {
        ASSERT_EQ(turn.seat, state.turn + 1);
        ASSERT_EQ(twin.turns(state), line.data() + line.size() - &turn);
        const auto moves = twin.moves(state);
        const auto move = std::ranges::find_if(moves, [&](const Minimax::Move* legal) {
            return name_of(legal, true) == name_of(turn.play, true);
        });
        ASSERT_NE(move, moves.end()) << name_of(turn.play, true) << " is not legal";
        EXPECT_EQ(twin.wins(state, *move), twin.wins(state))
            << name_of(turn.play, true) << " throws the game away";
        state = twin.after(state, *move);
        ASSERT_EQ(state.held[turn.seat - 1] == 0, &turn == &line.back());
    }
}

std::vector<hands::Hand> hands_at(const GameOnTrial& trial, const Minimax& twin, const Minimax::State& state,
                                  int seats) {
    std::vector<hands::Hand> held(seats);
    for (int seat = 0; seat < seats; ++seat) held[seat] = trial.game.hand(twin.hand(state, seat));
    return held;
}

/// Asks about a position a few moves into the deal, once by stating it and once by telling some of the moves.
/// `sides` is as `SolveOptions` takes it, and the twin has them already unless they are "alone".
void compare_in_deal(std::mt19937& random, const GameOnTrial& trial, Minimax& twin, int seats,
                     const std::string& sides) {
    std::vector<const Minimax::Move*> made;
    const Minimax::State earlier =
        play_a_little(random, twin, twin.start(static_cast<int>(random() % seats)), made);
    made.clear();
    const Minimax::State state = play_a_little(random, twin, earlier, made);
    if (sides == "alone") twin.set_all_against(state.turn);
    const hands::SolveOptions options = options_at(trial, state, sides);
    std::string position;
    for (int seat = 0; seat < seats; ++seat) position += " / " + written(twin.hand(state, seat));
    SCOPED_TRACE(fmt::format("{}{}, sides {}, turn {}, on {} by {}, passed {:b}, must beat {}, pass lasts {}",
                             trial.rules.name, position, sides, options.turn, name_of(state.table, true),
                             state.by + 1, state.passed, trial.turns.must_beat,
                             trial.turns.pass_lasts_trick));
    const hands::Solution solution = trial.game.solve(hands_at(trial, twin, state, seats), options);
    expect_same_winning_moves(twin, state, solution, !trial.rules.suits.empty());
    EXPECT_FALSE(solution.approximate_line);
    expect_perfect_line(twin, state, solution.line);
    if (solution.wins) {
        EXPECT_EQ(solution.line.at(0).play, solution.moves.at(0));
    }

    hands::SolveOptions telling = options_at(trial, earlier, sides);
    for (const Minimax::Move* move : made)
        telling.after.push_back(move == nullptr
                                    ? hands::ToldMove{}
                                    : hands::ToldMove{trial.game.hand(move->cards), reading_of(*move)});
    EXPECT_EQ(trial.game.solve(hands_at(trial, twin, earlier, seats), telling), solution);
}

void compare_with_minimax(const GameOnTrial& trial, int deals, std::size_t cards) {
    const std::vector<std::pair<std::string, int>> tables{{"AB", 2},   {"alone", 2}, {"ABB", 3},
                                                          {"ABA", 3},  {"alone", 3}, {"ABAB", 4},
                                                          {"ABBB", 4}, {"AABB", 4},  {"alone", 4}};
    std::mt19937 random(static_cast<unsigned>(cards));
    for (int deal = 0; deal < deals && !testing::Test::HasFailure(); ++deal) {
        const auto& [sides, seats] = tables[deal % tables.size()];
        Minimax twin(trial.rules, trial.turns, deal_hands(random, trial.rules, seats, cards), sides);
        compare_in_deal(random, trial, twin, seats, sides);
    }
}

void compare_every_game(int deals, std::size_t cards) {
    for (const std::string& name : built_in_names)
        compare_with_minimax(name == "tichu" ? with_turns(name, {}) : with_own_turns(name), deals, cards);
    for (const char* name : {"laizi", "daifugo", "pusoy-dos"})
        compare_with_minimax(with_own_turns(name), deals, cards);
}

void compare_every_kind_of_turns(int deals, std::size_t cards) {
    for (const char* name : {"doudizhu", "paodekuai"}) {
        for (const TwinTurns turns : {TwinTurns{false, false}, {false, true}, {true, false}, {true, true}})
            compare_with_minimax(with_turns(name, turns), deals, cards);
    }
}

TEST(Endgames, EveryGameAgreesWithMinimax) {
    compare_every_game(18, 11);
}

TEST(Endgames, EveryKindOfTurnsAgreesWithMinimax) {
    compare_every_kind_of_turns(18, 13);
}

TEST(Endgames, TheLinesOfSmallPuzzlesAreAsLongAsMinimaxSays) {
    const GameOnTrial trial = with_own_turns("doudizhu");
    std::mt19937 random(1);
    for (int deal = 0; deal < 200 && !HasFailure(); ++deal) {
        Minimax twin(trial.rules, trial.turns, deal_hands(random, trial.rules, 2, 10), "AB");
        const hands::Solution solution =
            trial.game.solve(hands_at(trial, twin, twin.start(0), 2), {.line = true});
        expect_perfect_line(twin, twin.start(0), solution.line);
    }
}

// Random deals almost never hold four pairs in a row, so here seat 2 is given them, and the others the 2s.
TEST(Endgames, ChopsAfterAPassAgreeWithMinimax) {
    const GameOnTrial trial = with_own_turns("tienlen");
    std::mt19937 random(1);
    for (int deal = 0; deal < 30 && !HasFailure(); ++deal) {
        std::vector<Cards> dealt;
        for (const hands::Hand& hand : trial.game.parse_hands("2s / 5s 5c 6s 6c 7s 7c 8s 8c / 2h"))
            dealt.push_back(hand.cards());
        Cards spare = trial.game.parse("3s 3c 4s 4h 9s Ts Js Ks Kh As 2c 2d").cards();
        std::shuffle(spare.begin(), spare.end(), random);
        for (std::size_t index = 0; index < 5; ++index) dealt[2 * index % 3].push_back(spare[index]);
        Minimax twin(trial.rules, trial.turns, dealt, "alone");
        compare_in_deal(random, trial, twin, 3, "alone");
    }
}

// A seat with one to three cards is mostly ready to run out, so these deals turn on blockades. Pao De Kuai
// has plays that may only be the last, and Tichu has the Phoenix.
TEST(Endgames, BlockadesAgreeWithMinimax) {
    const std::vector<std::string> tables{"ABB", "ABB", "ABAB", "ABBB"};
    std::mt19937 random(1);
    for (const char* name : {"doudizhu", "paodekuai", "tichu", "laizi"}) {
        const GameOnTrial trial = with_turns(name, {});
        for (std::size_t deal = 0; deal < 40 && !HasFailure(); ++deal) {
            const std::string& sides = tables[deal % tables.size()];
            std::vector<Cards> dealt = deal_hands(random, trial.rules, sides.size(), 15);
            dealt[0].resize(std::min<std::size_t>(dealt[0].size(), 1 + deal % 3));
            Minimax twin(trial.rules, trial.turns, dealt, sides);
            const int seats = static_cast<int>(sides.size());
            for (int turn = 1; turn < seats; ++turn) {
                const Minimax::State state = twin.start(turn);
                const hands::Solution solution = trial.game.solve(
                    hands_at(trial, twin, state, seats), {.sides = sides, .turn = turn + 1, .all = true});
                expect_same_winning_moves(twin, state, solution, !trial.rules.suits.empty());
            }
        }
    }
}

// Deals that minimax can solve are too small to need allowances, so here they are used from the first step.
TEST(Endgames, AllowancesChangeNoVerdict) {
    using namespace hands::endgame;
    const std::vector<std::vector<int>> tables{{1, 2}, {1, 2, 2}, {1, 2, 1}, {1, 2, 1, 2}, {1, 2, 2, 2}};
    std::mt19937 random(1);
    for (const char* name : {"doudizhu", "guandan", "bigtwo", "tienlen", "paodekuai"}) {
        const GameOnTrial trial = with_own_turns(name);
        const hands::CompiledGame game(trial.game.rules(), name, trial.game.level());
        for (std::size_t round = 0; round < 8 * tables.size(); ++round) {
            const std::vector<int>& sides = tables[round % tables.size()];
            std::vector<hands::Hand> held;
            for (const Cards& cards : deal_hands(random, trial.rules, sides.size(), 20))
                held.push_back(trial.game.hand(cards));
            const Control control;
            detail::Monitor monitor(control);
            const CompiledDeal compiled(game, held, sides, std::nullopt, 0, monitor);
            Position start;
            for (const CardSet cards : compiled.deal().cards) start.held |= cards;
            Search plain(compiled.deal(), monitor, std::nullopt, UINT64_MAX);
            Search widening(compiled.deal(), monitor, std::nullopt, 0);
            for (const Choice move : plain.moves(start))
                ASSERT_EQ(widening.wins(start, move), plain.wins(start, move)) << name << ", deal " << round;
        }
    }
}

TEST(SlowEndgames, EveryGameAgreesWithMinimax) {
    compare_every_game(70, 14);
}

TEST(SlowEndgames, EveryKindOfTurnsAgreesWithMinimax) {
    compare_every_kind_of_turns(70, 16);
}

}  // namespace
}  // namespace cutwork::test
