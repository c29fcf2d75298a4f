#include <algorithm>
#include <bit>
#include <map>

#include <gmock/gmock.h>

#include "hands/automaton/path_sum.hpp"
#include "hands/game/compiled_game.hpp"
#include "hands/refusal.hpp"
#include "hands/twin.hpp"
#include "support/files.hpp"

namespace cutwork::test {
namespace {

using testing::HasSubstr;
using Tally = std::map<int, std::uint64_t>;

Tally tally_of(const hands::Odds& odds) {
    Tally tally;
    for (const auto& [plays, chance] : odds.plays) tally[plays] = static_cast<std::uint64_t>(chance.deals);
    return tally;
}

/// Deals that have all of a pool of cards but for half of its last few.
struct FewDeals {
    Cards held;
    Cards unseen;
    int drawn = 0;
    hands::OddsOptions options;

    FewDeals(const TwinRules& rules, const Cards& pool, std::size_t most_unseen)
        : held(pool.begin(), pool.end() - static_cast<int>(std::min(most_unseen, pool.size()))),
          unseen(pool.begin() + std::ssize(held), pool.end()),
          drawn(static_cast<int>(unseen.size() + 1) / 2),
          options{.cards = static_cast<int>(held.size()) + drawn, .without = rules.deck(rules.sees_suits())} {
        for (const hands::Card card : pool)
            options.without.erase(std::find(options.without.begin(), options.without.end(), card));
    }

    /// The twin's way: every choice of cards, one at a time.
    template <class Visit>
    void for_each_deal(const Visit& visit) const {
        for (unsigned chosen = 0; chosen < 1U << unseen.size(); ++chosen) {
            if (std::popcount(chosen) != drawn) continue;
            Cards deal = held;
            for (std::size_t card = 0; card < unseen.size(); ++card) {
                if ((chosen >> card & 1) != 0) deal.push_back(unseen[card]);
            }
            visit(deal);
        }
    }
};

/// So few deals would be solved one by one, so this asks the automaton itself, wherever it serves.
void expect_from_automaton(const TwinRules& rules, const hands::Game& game, const FewDeals& question,
                           const Tally& expected) {
    const hands::CompiledGame compiled(game.rules(), rules.name, game.level());
    if (!compiled.plain_solver().suited().empty()) return;
    const hands::DealSpace deals(compiled.deck(), *question.options.cards, question.held,
                                 question.options.without, false);
    detail::Monitor monitor({.threads = 1});
    const hands::DealsByPlays totals = sum_over_paths(compiled.plain_solver(), deals, monitor);
    Tally found;
    for (int plays = 0; plays <= hands::max_hand_size; ++plays) {
        if (totals[plays] > 0) found[plays] = static_cast<std::uint64_t>(totals[plays]);
    }
    EXPECT_EQ(found, expected);
}

void compare_odds_with_twin(std::mt19937& random, const TwinRules& rules, const hands::Game& game) {
    const Cards pool = crowded_hand(random, rules, rules.sees_suits() || rules.wild != 0 ? 9 : 12);
    if (pool.empty()) return;
    FewDeals question(rules, pool, 5);
    SCOPED_TRACE("the last 5 are unseen in " + describe(rules, pool, {}));
    Tally by_plays;
    std::vector<std::set<std::string>> kinds_by_deal;
    question.for_each_deal([&](const Cards& deal) {
        const Twin twin(rules, deal, {});
        ++by_plays[twin.best().second];
        std::set<std::string>& kinds = kinds_by_deal.emplace_back();
        for (const Twin::Part& play : twin.plays()) {
            for (const TwinReading& reading : play.readings) kinds.insert(reading.kind);
        }
    });
    question.options.control.threads = 1;
    EXPECT_EQ(tally_of(game.odds(game.hand(question.held), question.options)), by_plays);
    expect_from_automaton(rules, game, question, by_plays);
    for (const TwinKind& kind : rules.kinds) {
        const std::string& other =
            random() % 2 == 0 ? kind.name : rules.kinds[random() % rules.kinds.size()].name;
        question.options.holds = {kind.name, other};
        const auto holding = std::count_if(
            kinds_by_deal.begin(), kinds_by_deal.end(),
            [&](const auto& kinds) { return kinds.contains(kind.name) || kinds.contains(other); });
        const hands::Odds odds = game.odds(game.hand(question.held), question.options);
        EXPECT_EQ(hands::to_string(odds.holding->deals), std::to_string(holding))
            << kind.name << ", " << other;
        EXPECT_EQ(hands::to_string(odds.deals), std::to_string(kinds_by_deal.size()));
    }
}

/// Hands too large for the twin, where planes compete for kickers.
void compare_with_search(std::mt19937& random, const TwinRules& rules, const hands::Game& game) {
    const Cards pool = crowded_hand(random, rules, 14 + random() % (rules.name == "random" ? 6 : 14), 3);
    if (pool.empty()) return;
    const FewDeals question(rules, pool, 6);
    SCOPED_TRACE("the last 6 are unseen in " + describe(rules, pool, {}));
    Tally by_plays;
    question.for_each_deal([&](const Cards& deal) { ++by_plays[game.split(game.hand(deal)).count()]; });
    expect_from_automaton(rules, game, question, by_plays);
}

template <class Compare>
void in_every_game(int rounds, int random_games, const Compare& compare) {
    std::mt19937 random(rounds);
    for (const auto* names : {&built_in_names, &example_names}) {
        for (const std::string& name : *names) {
            const TwinRules rules = twin_rules(name);
            const hands::Game game = library_game(rules);
            for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round)
                compare(random, rules, game);
        }
    }
    for (int round = 0; round < random_games && !testing::Test::HasFailure(); ++round) {
        const TwinRules rules = random_rules(random);
        compare(random, rules, hands::Game::from_rules(rules.toml()));
    }
}

TEST(HandsOdds, AgreeWithTheTwin) {
    in_every_game(1, 20, compare_odds_with_twin);
}
TEST(SlowHandsOdds, AgreeWithTheTwin) {
    in_every_game(8, 200, compare_odds_with_twin);
}
TEST(HandsOdds, TheAutomatonAgreesWithTheSearch) {
    in_every_game(3, 60, compare_with_search);
}
TEST(SlowHandsOdds, TheAutomatonAgreesWithTheSearch) {
    in_every_game(60, 1500, compare_with_search);
}

void expect_known_answers(bool of_holding) {
    std::map<std::string, hands::Odds> answers;
    for (const auto& row : read_table(source_file("tests/cases/hands/odds.tsv"))) {
        if ((row[1] == "holding") != of_holding) continue;
        SCOPED_TRACE(row[0] + ": " + row[1]);
        const std::vector<std::string> words = split(row[0], ' ');
        hands::OddsOptions options;
        for (std::size_t word = 2; word < words.size(); word += 2) {
            if (words[word] == "--cards") options.cards = std::stoi(words[word + 1]);
            if (words[word] == "--holds") options.holds = split(words[word + 1], ',');
        }
        if (!answers.contains(row[0])) answers[row[0]] = hands::Game::built_in(words[1]).odds({}, options);
        const hands::Odds& odds = answers[row[0]];
        const hands::Chance chance =
            of_holding ? *odds.holding : odds.plays.at(std::stoi(split(row[1], ' ')[1]));
        EXPECT_TRUE(odds.exact);
        EXPECT_EQ(hands::to_string(chance.deals), row[2]);
        EXPECT_EQ(hands::to_string(odds.deals), row[3]);
    }
    EXPECT_FALSE(answers.empty());
}

TEST(HandsOdds, OfHoldingAreThosePublished) {
    expect_known_answers(true);
}
TEST(SlowHandsOdds, OfPlaysAreThoseOfEveryPatternOfDouDizhu) {
    expect_known_answers(false);
}

TEST(HandsOdds, OfHoldingAreThoseOfPoker) {
    const auto game = hands::Game::built_in("bigtwo");
    for (const auto& [kind, deals] : std::map<std::string, std::string>{{"straight-flush", "40"},
                                                                        {"four-single", "624"},
                                                                        {"full-house", "3744"},
                                                                        {"flush", "5108"},
                                                                        {"straight", "10240"}}) {
        EXPECT_EQ(hands::to_string(game.odds({}, {.cards = 5, .holds = {kind}}).holding->deals), deals)
            << kind;
    }
}

TEST(HandsOdds, CountPast64Bits) {
    const auto game = hands::Game::built_in("guandan", {.level = hands::Rank::nine});
    const hands::Odds odds = game.odds({}, {.holds = {"rocket"}});
    EXPECT_EQ(hands::to_string(odds.deals), "20984707951701767172932872");        // 108 choose 27
    EXPECT_EQ(hands::to_string(odds.holding->deals), "68720861367892529220880");  // 104 choose 23
}

TEST(HandsOdds, SamplesDependOnTheSeedAloneAndBracketTheExactAnswer) {
    const auto game = hands::Game::built_in("tichu");
    const hands::Hand held = game.parse("5s 5h 6s 7s Ph");
    for (const auto& holds :
         {std::vector<std::string>{}, std::vector<std::string>{"bomb", "straight-flush"}}) {
        hands::OddsOptions options{.cards = 11, .without = game.parse("8s Dr").cards(), .holds = holds};
        const hands::Odds exact = game.odds(held, options);
        options.samples = 5000;
        options.seed = 1;
        options.control.threads = 1;
        const hands::Odds estimate = game.odds(held, options);
        options.control.threads = 3;
        EXPECT_EQ(game.odds(held, options), estimate);
        EXPECT_FALSE(estimate.exact);
        const hands::Chance truth = holds.empty() ? exact.plays.at(4) : *exact.holding;
        const hands::Chance guess = holds.empty() ? estimate.plays.at(4) : *estimate.holding;
        EXPECT_LT(guess.low, truth.probability);
        EXPECT_GT(guess.high, truth.probability);
        EXPECT_LT(guess.high - guess.low, 0.03);
    }
}

TEST(HandsOdds, SayWhatIsWrongOrOutOfReach) {
    const auto game = hands::Game::built_in("bigtwo");
    const auto refusal = [&](const char* held, const hands::OddsOptions& options) {
        return refusal_of([&] { return game.odds(game.parse(held), options); });
    };
    EXPECT_THAT(refusal("3s 4s", {.cards = 1}), HasSubstr("2 cards are held"));
    EXPECT_THAT(refusal("", {.cards = 41}), HasSubstr("from 1 to 40"));
    EXPECT_THAT(refusal("3s", {.without = game.parse("3s").cards()}), HasSubstr("\"3s\" is repeated"));
    EXPECT_THAT(refusal("", {.cards = 40, .without = {game.cards().begin(), game.cards().begin() + 13}}),
                HasSubstr("only 39 left"));
    EXPECT_THAT(refusal("", {.holds = {"bomb"}}), HasSubstr("not a kind of play"));
    EXPECT_THAT(refusal("33", {.holds = {"flush"}}), HasSubstr("needs its suit"));
    EXPECT_EQ(refusal("33", {.holds = {"trio"}}), "(accepted)");
    EXPECT_THAT(refusal("", {.seed = 1}), HasSubstr("goes with samples"));
    EXPECT_THAT(refusal("", {.samples = 0}), HasSubstr("at least 1"));
    EXPECT_THAT([&] { static_cast<void>(game.odds()); },
                testing::ThrowsMessage<LimitError>(HasSubstr("samples")));
    EXPECT_THROW(
        static_cast<void>(hands::Game::built_in("noip").odds({}, {.control = {.memory_limit = 100'000}})),
        MemoryLimitError);
}

}  // namespace
}  // namespace cutwork::test
