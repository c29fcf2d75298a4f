#include <algorithm>
#include <tuple>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "hands/twin.hpp"

namespace cutwork::test {
namespace {

/// Suits multiply the parts that the twin must try, and so do wild cards the readings.
std::size_t size_for_twin(const TwinRules& rules, std::size_t extra) {
    if (rules.sees_suits()) return (rules.wild != 0 && rules.wild != 'P' ? 8 : 9) + extra;
    return (rules.wild != 0 ? 10 : 16) + 2 * extra;
}

void expect_same_split(const TwinRules& rules, const hands::Game& game, const Cards& cards,
                       const hands::Costs& costs, const Twin& twin) {
    const hands::Split split = game.split(game.hand(cards), {costs});
    EXPECT_EQ(TwinScore(split.cost, split.count()), twin.best());
    EXPECT_EQ(game.fewest(game.hand(cards), {costs}), twin.best().second);
    EXPECT_TRUE(is_legal(rules, cards, split, costs));
}

/// The twin knows only costs. At a hundred times each cost, less one for a bomb, its best split has the least
/// cost, then the most bombs, and then the fewest plays.
void expect_most_bombs_kept(const TwinRules& rules, const hands::Game& game, const Cards& cards,
                            const hands::Costs& costs) {
    hands::Costs kept = costs;
    hands::Costs scaled;
    for (const TwinKind& kind : rules.kinds) {
        kept.try_emplace(kind.name, kind.bomb ? 0 : 1);
        scaled[kind.name] = 100 * kept[kind.name] - static_cast<int>(kind.bomb);
    }
    const hands::Split split = game.split(game.hand(cards), {costs, true});
    int total = 0;
    for (const hands::Play& play : split.plays) total += scaled[play.kind];
    EXPECT_EQ(TwinScore(total, split.count()), Twin(rules, cards, scaled).best());
    EXPECT_EQ(game.fewest(game.hand(cards), {costs, true}), split.count());
    EXPECT_TRUE(is_legal(rules, cards, split, kept));
}

void expect_same_best_splits(const TwinRules& rules, const hands::Game& game, const Cards& cards,
                             const hands::Costs& costs, const Twin& twin) {
    std::set<std::string> keys;
    const hands::BestSplits best = game.best_splits(game.hand(cards), SIZE_MAX, {costs});
    for (const hands::Split& split : best.splits) {
        EXPECT_TRUE(is_legal(rules, cards, split, costs));
        EXPECT_EQ(TwinScore(split.cost, split.count()), twin.best());
        std::vector<std::pair<std::string, Cards>> plays;
        plays.reserve(split.plays.size());
        for (const hands::Play& play : split.plays) plays.emplace_back(play.kind, play.cards);
        keys.insert(split_key(rules, plays));
    }
    // A random game's suited kinds may be listed under the name of a plain one, which the keys do not know.
    if (rules.name == "random" && rules.sees_suits()) return;
    EXPECT_EQ(keys, twin.best_splits(rules));
    if (cost_of(costs, "straight-flush") >= cost_of(costs, "straight")) {
        EXPECT_EQ(best.splits.size(), keys.size());
    }
}

std::string move_key(const TwinRules& rules, const std::string& kind, char rank, const Cards& cards,
                     TwinScore left) {
    Cards naturals = cards;
    const std::size_t wilds = std::erase_if(naturals, [&](hands::Card card) { return rules.is_wild(card); });
    return fmt::format("{}:{} {} and {} wild, leaving {} plays at {}", kind, rank,
                       written(naturals, !rules.suits.empty()), wilds, left.second, left.first);
}

struct Table {
    TwinReading reading;
    Cards cards;
};

void expect_same_moves(const TwinRules& rules, const hands::Game& game, const Cards& cards,
                       const hands::Costs& costs, const Twin& twin, const Table* table) {
    hands::MoveOptions options{.costs = costs};
    if (table != nullptr) {
        options.beat = game.hand(table->cards);
        options.beat_as = table->reading.kind + ":" + to_string(rank_of(table->reading.rank));
    }
    SCOPED_TRACE(table != nullptr ? "to beat " + written(table->cards) + " as " + options.beat_as
                                  : "leading");
    std::set<std::string> expected;
    for (const Twin::Part& play : twin.plays()) {
        if (table != nullptr) {
            const bool wins =
                std::any_of(play.readings.begin(), play.readings.end(), [&](const TwinReading& reading) {
                    return twin_beats(rules, reading, play.cards, table->reading, table->cards);
                });
            EXPECT_EQ(game.check(game.hand(play.cards), {options.beat, options.beat_as}).beats, wins)
                << written(play.cards);
        }
        for (const TwinReading& reading : play.readings) {
            if (rules.kind(reading.kind).last_only && play.cards.size() < cards.size()) continue;
            if (table != nullptr && !twin_beats(rules, reading, play.cards, table->reading, table->cards))
                continue;
            expected.insert(move_key(rules, reading.kind, reading.rank, play.cards, twin.best_after(play)));
        }
    }
    const std::vector<hands::Move> moves = game.moves(game.hand(cards), options);
    std::set<std::string> found;
    for (const hands::Move& move : moves) {
        EXPECT_TRUE(is_legal(rules, move.play));
        found.insert(move_key(rules, move.play.kind, letter_of(move.play.rank), move.play.cards,
                              {move.cost_left, move.left}));
    }
    EXPECT_EQ(found, expected);
    if (!rules.sees_suits() || !rules.suits.empty()) {
        EXPECT_EQ(moves.size(), found.size());
    }
    EXPECT_TRUE(std::is_sorted(moves.begin(), moves.end(), [](const hands::Move& a, const hands::Move& b) {
        return std::pair(a.cost + a.cost_left, a.left) < std::pair(b.cost + b.cost_left, b.left);
    }));
}

void expect_same_check(const TwinRules& rules, const hands::Game& game, const Cards& cards) {
    std::set<std::string> expected;
    for (const TwinReading& reading : twin_readings(rules, cards))
        expected.insert(reading.kind + ":" + reading.rank);
    const hands::Check check = game.check(game.hand(cards));
    std::set<std::string> found;
    for (const hands::Play& play : check.readings) found.insert(play.kind + ":" + letter_of(play.rank));
    EXPECT_EQ(found, expected) << "check " << written(cards);
    EXPECT_EQ(check.reason.empty(), check.legal());
}

/// Asks every question of some hands. A play of each is the one to beat for the next, if the rules say what
/// beats what.
void compare_with_twin(std::mt19937& random, const TwinRules& rules, const hands::Game& game, int hands,
                       std::size_t extra) {
    const bool knows_beats = std::count(built_in_names.begin(), built_in_names.end(), rules.name) > 0 ||
                             rules.name == "laizi" || rules.name == "daifugo" || rules.name == "pusoy-dos";
    std::vector<Table> tables;
    for (int round = 0; round < hands && !testing::Test::HasFailure(); ++round) {
        const bool many_wilds = round % 8 == 7 && rules.wild != 0;
        const Cards cards = many_wilds ? crowded_hand(random, rules, 6 + extra, 4)
                                       : crowded_hand(random, rules, size_for_twin(rules, extra));
        if (cards.empty()) continue;
        const hands::Costs costs = random_costs(random, rules);
        SCOPED_TRACE(describe(rules, cards, costs));
        const Twin twin(rules, cards, costs);
        expect_same_split(rules, game, cards, costs, twin);
        if (round % 2 == 0) expect_most_bombs_kept(rules, game, cards, costs);
        expect_same_best_splits(rules, game, cards, costs, twin);
        expect_same_moves(rules, game, cards, costs, twin, nullptr);
        for (const Table& table : tables) expect_same_moves(rules, game, cards, costs, twin, &table);

        std::map<std::string, Table> one_of_each_kind;
        for (int pick = 0; pick < 30; ++pick) {
            const Twin::Part& play = twin.plays()[random() % twin.plays().size()];
            const TwinReading& reading =
                *std::next(play.readings.begin(), static_cast<int>(random() % play.readings.size()));
            one_of_each_kind[reading.kind] = {reading, play.cards};
        }
        tables.clear();
        for (const auto& [kind, table] : one_of_each_kind) {
            expect_same_check(rules, game, table.cards);
            if (knows_beats && !rules.kind(kind).last_only) tables.push_back(table);
        }
        expect_same_check(rules, game,
                          {cards.begin(), cards.begin() + 1 + static_cast<int>(random() % cards.size())});
    }
}

void compare_games(const std::vector<std::string>& names, const std::string& levels, int hands,
                   std::size_t extra) {
    std::mt19937 random(hands);
    for (const std::string& name : names) {
        for (const char level : levels) {
            const TwinRules rules = twin_rules(name, level);
            compare_with_twin(random, rules, library_game(rules), hands, extra);
        }
    }
}

void compare_random_rules(int games, int hands, std::size_t extra) {
    std::mt19937 random(games);
    for (int round = 0; round < games && !testing::Test::HasFailure(); ++round) {
        const TwinRules rules = random_rules(random);
        SCOPED_TRACE(rules.toml());
        compare_with_twin(random, rules, hands::Game::from_rules(rules.toml()), hands, extra);
    }
}

/// Two suits over a few ranks: flushes compete for cards, and many would be straight flushes.
void compare_cheap_flushes(int hands, std::size_t size) {
    const TwinRules rules = twin_rules("bigtwo");
    const hands::Game game = library_game(rules);
    std::mt19937 random(hands);
    for (int round = 0; round < hands; ++round) {
        Cards cards = rules.deck(true);
        std::erase_if(cards, [](hands::Card card) {
            return card.rank > hands::Rank::eight || card.suit > hands::Suit::diamonds;
        });
        while (cards.size() > size) cards.erase(cards.begin() + static_cast<int>(random() % cards.size()));
        hands::Costs costs = random_costs(random, rules);
        costs["flush"] = 0;
        SCOPED_TRACE(describe(rules, cards, costs));
        expect_same_split(rules, game, cards, costs, Twin(rules, cards, costs));
    }
}

TEST(HandsTwin, AgreesOnTheBuiltInGames) {
    compare_games(built_in_names, "2A", 10, 0);
}
TEST(HandsTwin, AgreesOnTheExampleHouseRules) {
    compare_games(example_names, "7", 10, 0);
}
TEST(HandsTwin, AgreesOnTheBombsOfLaizi) {
    const TwinRules rules = twin_rules("laizi", '7');
    const hands::Game game = library_game(rules);
    const Cards cards = game.parse("7777 4444 AA").cards();
    const Twin twin(rules, cards, {});
    for (const auto& [text, rank] :
         {std::pair{"3333", '3'}, {"5555", '5'}, {"KKK7", 'K'}, {"2277", '2'}, {"7777", '7'}}) {
        const Table table{{"bomb", rank, 4}, game.parse(text).cards()};
        expect_same_moves(rules, game, cards, {}, twin, &table);
    }
    EXPECT_TRUE(game.moves(game.parse("7"), {.beat = game.parse("8")}).empty());
}
TEST(HandsTwin, AgreesUnderRandomHouseRules) {
    compare_random_rules(40, 3, 0);
}

TEST(HandsTwin, AgreesOnHandsWithSeveralCheapFlushes) {
    compare_cheap_flushes(12, 11);
}

TEST(SlowHandsTwin, AgreesOnHandsWithSeveralCheapFlushes) {
    compare_cheap_flushes(150, 13);
}
TEST(SlowHandsTwin, AgreesOnTheBuiltInGames) {
    compare_games(built_in_names, "259TA", 60, 2);
}
TEST(SlowHandsTwin, AgreesOnTheExampleHouseRules) {
    compare_games(example_names, "27A", 40, 2);
}
TEST(SlowHandsTwin, AgreesUnderRandomHouseRules) {
    compare_random_rules(400, 8, 1);
}

}  // namespace
}  // namespace cutwork::test
