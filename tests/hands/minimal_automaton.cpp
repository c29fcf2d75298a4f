#include "hands/automaton/minimal_automaton.hpp"

#include <random>
#include <thread>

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

TEST(MinimalAutomaton, AHouseRuleComputesItsOwnWhenItIsDue) {
    constexpr int most_cards = 10;
    constexpr std::uint64_t due = hands::LazyAutomaton::searches_worth_an_automaton;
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
        hands::LazyAutomaton lazy(compiled.plain_solver(), deck, most_cards, {});
        lazy.count_searches(due - 1, monitor);
        EXPECT_EQ(lazy.get().most_cards, -1);
        lazy.count_searches(1, monitor);
        if (round >= 3 && lazy.get().most_cards < 0) continue;  // Random rules may see suits.
        ASSERT_EQ(lazy.get().most_cards, most_cards);
        ++with_automaton;
        for (const hands::Hand& hand : narrow_hands(game, most_cards, 2000)) {
            std::uint8_t plays = 0;
            lazy.get().read<1>(deck, &hand, &plays);
            ASSERT_EQ(plays, game.split(hand).count()) << game.rules();
        }
    }
    EXPECT_GT(with_automaton, 5);
}

TEST(MinimalAutomaton, IsComputedLaterIfACallCannotAffordIt) {
    constexpr std::uint64_t due = hands::LazyAutomaton::searches_worth_an_automaton;
    std::string rules(hands::built_in_rules("nwerc"));
    rules.insert(rules.find("hand = "), "without = \"2-J\"\n");
    const hands::CompiledGame game(rules, "house", std::nullopt);
    hands::LazyAutomaton lazy(game.plain_solver(), game.deck(), 20, {});
    detail::Monitor timed({.time_limit = Seconds(3600)});
    detail::Monitor tight({.memory_limit = 10});
    detail::Monitor stopped({.should_stop = [] { return true; }});
    lazy.count_searches(due, timed);
    lazy.count_searches(due, tight);
    EXPECT_THROW(lazy.count_searches(due, stopped), Cancelled);
    EXPECT_EQ(lazy.get().most_cards, -1);
    detail::Monitor patient;
    lazy.count_searches(due, patient);
    EXPECT_EQ(lazy.get().most_cards, 12) << "the deck has no more";
}

TEST(SlowMinimalAutomaton, ThreadsAnswerAlikeBeforeAndAfterItIsComputed) {
    const auto game =
        hands::Game::from_rules(std::string(hands::built_in_rules("nwerc")) + "# A house rule.\n");
    const std::vector<hands::Hand> deals = narrow_hands(game, 14, 1000);
    std::vector<std::uint8_t> counts;
    std::vector<std::uint8_t> expected;
    for (const hands::Hand& hand : deals) {
        const Cards cards = hand.cards();
        for (const hands::Rank rank : game.ranks())
            counts.push_back(static_cast<std::uint8_t>(std::ranges::count(cards, rank, &hands::Card::rank)));
        expected.push_back(static_cast<std::uint8_t>(game.split(hand).count()));
    }
    const auto ask = [&] {
        std::vector<std::uint8_t> plays(deals.size());
        for (std::size_t done = 0; done < hands::LazyAutomaton::searches_worth_an_automaton;
             done += deals.size()) {
            game.fewest_batch(counts, plays);
            ASSERT_EQ(plays, expected);
        }
    };
    const std::jthread other(ask);
    ask();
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
