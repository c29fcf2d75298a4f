#include "hands/automaton/minimal_automaton.hpp"

#include <random>

#include <gtest/gtest.h>

#include "hands/game/compiled_game.hpp"
#include "hands/twin_rules.hpp"

namespace cutwork::test {
namespace {

/// Hands of any size up to `most_cards`. They are drawn from some of the ranks, so many have runs of sets.
std::vector<hands::Hand> narrow_hands(const hands::Game& game, std::size_t most_cards, int count) {
    std::mt19937 random(1);
    std::vector<hands::Hand> made;
    for (int round = 0; round < count; ++round) {
        Cards deck = game.cards();
        std::rotate(deck.begin(), deck.begin() + static_cast<int>(random() % deck.size()), deck.end());
        deck.resize(most_cards + random() % (deck.size() - most_cards + 1));
        std::shuffle(deck.begin(), deck.end(), random);
        deck.resize(random() % (most_cards + 1));
        made.push_back(game.hand(deck));
    }
    return made;
}

TEST(MinimalAutomaton, AgreesWithTheSearchUnderAnyRules) {
    constexpr int most_cards = 10;
    std::mt19937 random(3);
    int with_automaton = 0;
    for (int round = 0; round < 40; ++round) {
        const TwinRules rules = round < 3
                                    ? twin_rules(std::array{"tichu", "doudizhu", "paodekuai"}[round], '2')
                                    : random_rules(random);
        const hands::Game game = hands::Game::from_rules(rules.toml());
        const hands::CompiledGame compiled(game.rules(), "house", std::nullopt);
        const hands::Deck& deck = compiled.deck();
        detail::Monitor monitor;
        const hands::CostedSolver& solver = compiled.plain_solver();
        if (round >= 3 && most_cards_for_automaton(solver, deck, most_cards) < 0) continue;  // It sees suits.
        const std::u32string arcs = minimal_arcs(solver, deck, most_cards, monitor);
        const hands::MinimalAutomaton automaton{arcs, compiled.forms().slots(), most_cards};
        ++with_automaton;
        for (const hands::Hand& hand : narrow_hands(game, most_cards, 2000)) {
            std::uint8_t plays = 0;
            automaton.read<1>(deck, &hand, &plays);
            ASSERT_EQ(plays, game.split(hand).count()) << game.rules();
        }
    }
    EXPECT_GT(with_automaton, 5);
}

/// `split` never uses an automaton. The larger hands are past it, and a changed rule must not get it.
TEST(MinimalAutomaton, TheBuiltInTablesAgreeWithTheSearch) {
    std::vector<hands::Game> games;
    for (const char* name : {"tichu", "doudizhu", "douzero", "noip", "tienlen", "paodekuai", "nwerc"})
        games.push_back(hands::Game::built_in(name));
    std::string changed = games[1].rules();
    changed.replace(changed.find("[5, 12]"), 2, "[3");
    games.push_back(hands::Game::from_rules(changed));
    for (const hands::Game& game : games) {
        const std::vector<hands::Hand> deals = narrow_hands(game, std::min(game.hand_size(), 20) + 1, 4001);
        std::vector<std::uint8_t> plays(deals.size());
        game.fewest_of_each(deals, plays);
        for (std::size_t index = 0; index < deals.size(); ++index) {
            ASSERT_EQ(plays[index], game.split(deals[index]).count()) << game.name() << ", hand " << index;
            ASSERT_EQ(plays[index], game.fewest(deals[index])) << game.name() << ", hand " << index;
        }
        EXPECT_THROW(game.fewest_of_each(deals, {}), InputError);
    }
}

TEST(MinimalAutomaton, ManyQuickHandsCanStillBeStopped) {
    const auto game = hands::Game::built_in("doudizhu");
    const std::vector<hands::Hand> deals(300'000, game.parse("33456"));
    std::vector<std::uint8_t> plays(deals.size());
    EXPECT_THROW(game.fewest_of_each(deals, plays, {.control = {.should_stop = [] { return true; }}}),
                 Cancelled);
}

}  // namespace
}  // namespace cutwork::test
