// Tables against a slow twin of the referee, which is written from each game's description and judges cards
// with the twin of the rules.

#include <algorithm>
#include <numeric>

#include <gmock/gmock.h>

#include "hands/playing/games.hpp"
#include "hands/referee.hpp"
#include "hands/refusal.hpp"

namespace cutwork::test {
namespace {

using hands::Game;
using hands::Table;
using testing::HasSubstr;

class TwinDeal {
public:
    TwinDeal(const std::string& name, const Table& table) : rules_(twin_rules(name)) {
        for (int seat = 1; seat <= table.seats(); ++seat) hands_.push_back(table.hand(seat).cards());
    }

    [[nodiscard]] int turn() const { return turn_; }
    [[nodiscard]] const Cards& hand() const { return hands_[turn_]; }
    [[nodiscard]] bool leads() const { return table_.empty(); }

    /// The readings as which the seat to move may play the cards.
    [[nodiscard]] std::vector<TwinReading> legal_readings(const Cards& cards) const {
        const hands::Card lowest{hands::Rank::three,
                                 is("bigtwo") ? hands::Suit::diamonds : hands::Suit::spades};
        if (is_first_ && (is("bigtwo") || is("tienlen")) && std::ranges::count(cards, lowest) == 0) return {};
        std::vector<TwinReading> legal;
        for (const TwinReading& reading : twin_readings(rules_, cards)) {
            if (rules_.kind(reading.kind).last_only && cards.size() < hand().size()) continue;
            if (has_passed_.contains(turn_) && !(reading.kind == "pair-run" && cards.size() == 8)) continue;
            if (leads() || twin_beats(rules_, reading, cards, reading_, table_)) legal.push_back(reading);
        }
        return legal;
    }

    void play(const hands::Play& play) {
        is_first_ = false;
        if (play.cards.empty()) {
            if (is("tienlen")) has_passed_.insert(turn_);
        } else {
            for (const hands::Card card : play.cards)
                hands_[turn_].erase(std::ranges::find(hands_[turn_], card));
            table_ = play.cards;
            reading_ = {play.kind, letter_of(play.rank), static_cast<int>(play.cards.size())};
            owner_ = turn_;
            has_passed_.erase(turn_);
            bombs_ += static_cast<int>(play.kind == "bomb" || play.kind == "rocket");
            if (hand().empty()) out_.push_back(turn_);
        }
        if (over()) return;
        do {
            turn_ = (turn_ + 1) % seats();
        } while (turn_ != owner_ && (hand().empty() || (has_passed_.contains(turn_) && !might_chop())));
        if (turn_ != owner_) return;
        table_.clear();
        has_passed_.clear();
        if (hand().empty()) turn_ = (turn_ + 2) % seats();
    }

    [[nodiscard]] bool over() const {
        if (!is("guandan")) return !out_.empty();
        return (hands_[0].empty() && hands_[2].empty()) || (hands_[1].empty() && hands_[3].empty());
    }

    [[nodiscard]] std::vector<int> scores() const {
        if (is("doudizhu")) {
            const int stake = (out_[0] == 0 ? 1 : -1) * (1 << bombs_);
            return {2 * stake, -stake, -stake};
        }
        if (is("guandan")) {
            const auto partner = std::ranges::find(out_, (out_[0] + 2) % 4);
            const int points = partner == out_.end() ? 1 : 4 - static_cast<int>(partner - out_.begin());
            const int even = out_[0] % 2 == 0 ? points : -points;
            return {even, -even, even, -even};
        }
        std::vector<int> scores;
        scores.reserve(hands_.size());
        for (const Cards& cards : hands_) scores.push_back(-static_cast<int>(cards.size()));
        scores[out_[0]] = -std::reduce(scores.begin(), scores.end());
        return scores;
    }

private:
    [[nodiscard]] bool is(const std::string& name) const { return rules_.name == name; }
    [[nodiscard]] int seats() const { return static_cast<int>(hands_.size()); }
    [[nodiscard]] bool might_chop() const {
        const bool is_twos = reading_.rank == '2' && reading_.size <= 2;
        return hand().size() >= 8 &&
               (is_twos || reading_.kind == "bomb" || (reading_.kind == "pair-run" && reading_.size <= 8));
    }

    TwinRules rules_;
    std::vector<Cards> hands_;
    Cards table_;
    TwinReading reading_;
    std::set<int> has_passed_;
    std::vector<int> out_;
    int turn_ = 0;
    int owner_ = 0;
    int bombs_ = 0;
    bool is_first_ = true;
};

/// The table must list and accept just those cards that the twin allows.
void expect_same_verdict(const Game& game, const Table& table, const TwinDeal& twin,
                         const std::vector<hands::Move>& moves, const Cards& cards) {
    const std::vector<TwinReading> readings = twin.legal_readings(cards);
    Table copy = table;
    if (readings.empty()) {
        EXPECT_THROW(copy.play({game.hand(cards)}), InputError) << written(cards);
        EXPECT_EQ(copy.history(), table.history());
    }
    for (const TwinReading& reading : readings) {
        const auto is_it = [&](const hands::Move& move) {
            return move.play.kind == reading.kind && letter_of(move.play.rank) == reading.rank &&
                   written(move.play.cards, false) == written(cards, false);
        };
        EXPECT_TRUE(std::ranges::any_of(moves, is_it)) << written(cards) << " as " << reading.kind;
        copy.play({.kind = reading.kind, .rank = rank_of(reading.rank), .cards = cards});
        copy.undo();
        EXPECT_EQ(copy.hand(copy.turn()), table.hand(table.turn()));
    }
}

void compare_a_deal(const std::string& name, std::uint64_t seed) {
    SCOPED_TRACE(name + " " + std::to_string(seed));
    const Game game = played_game(name);
    std::mt19937 random(seed);
    Table table = game.table(seed);
    TwinDeal twin(name, table);
    while (!twin.over()) {
        ASSERT_FALSE(table.over());
        ASSERT_EQ(table.turn(), twin.turn() + 1);
        ASSERT_EQ(table.hand(table.turn()), game.hand(twin.hand()));
        ASSERT_EQ(table.to_beat().has_value(), !twin.leads());
        const std::vector<hands::Move> moves = table.moves();
        const std::vector<hands::Move> leads = game.moves(table.hand(table.turn()));
        const auto is_legal = [&](const hands::Move& move) {
            return !twin.legal_readings(move.play.cards).empty();
        };
        const bool must_play = twin.leads() || (name == "paodekuai" && std::ranges::any_of(leads, is_legal));
        EXPECT_EQ(moves.back().play.cards.empty(), !must_play);
        for (int trial = 0; trial < 3; ++trial) {
            expect_same_verdict(game, table, twin, moves, leads[random() % leads.size()].play.cards);
            const auto first = twin.hand().begin() + static_cast<int>(random() % twin.hand().size());
            expect_same_verdict(
                game, table, twin, moves,
                {first, first + std::min<std::ptrdiff_t>(1 + random() % 5, twin.hand().end() - first)});
        }
        const hands::Play& play = moves[random() % moves.size()].play;
        ASSERT_TRUE(play.cards.empty() || !twin.legal_readings(play.cards).empty()) << written(play.cards);
        table.play(play);
        twin.play(play);
    }
    ASSERT_TRUE(table.over());
    EXPECT_EQ(table.scores(), twin.scores());
}

TEST(Table, PlaysWholeDealsAsItsTwinDoes) {
    for (const std::string& name : played_games) {
        for (std::uint64_t seed = 0; seed < (name == "guandan" ? 4 : 12); ++seed) compare_a_deal(name, seed);
    }
}

TEST(SlowTable, PlaysManyWholeDealsAsItsTwinDoes) {
    for (const std::string& name : played_games) {
        for (std::uint64_t seed = 100; seed < (name == "guandan" ? 160 : 400); ++seed)
            compare_a_deal(name, seed);
    }
}

Table after(const Game& game, const std::string& deal, const std::string& history) {
    Table table = game.table(game.parse_hands(deal));
    for (const hands::ToldMove& move : game.parse_history(history)) table.play(move);
    return table;
}

TEST(Table, LetsFourPairsChopAfterAPass) {
    const Game game = played_game("tienlen");
    Table table = after(game,
                        "3s 3c 3d 8s 8c 8d 8h 9s 9c 9d 9h Ts Tc / 4s 4c 5s 5c 6s 6c 7s 7c Td Th Js Jc Jd / "
                        "2s 3h 4d 4h 5d 5h Jh Qs Qc Qd Qh Ks Kc / 6d 6h 7d 7h Kd Kh As Ac Ad Ah 2c 2d 2h",
                        "3s / pass / 2s / pass / pass");
    EXPECT_EQ(table.turn(), 2);
    EXPECT_EQ(table.moves().size(), 2);
    table.play(game.parse_move("4s 4c 5s 5c 6s 6c 7s 7c"));
    table.play(game.parse_move("pass"));
    EXPECT_THAT(refusal_of([&] { table.play(game.parse_move("As Ac Ad Ah")); }),
                HasSubstr("out of this trick"));
}

TEST(Table, ScoresHouseRulesByPlaces) {
    const Game game = small_game("2-Q", "alone", "deal = [1, 2, 3]\nscore = 'places'\npoints = [5, 0, -4]");
    // Nobody beats the first seat's last card, so the next seat leads.
    const Table table = after(game, "A / KK / KKA", "A / pass / pass / KK");
    EXPECT_TRUE(table.over());
    EXPECT_EQ(table.scores(), (std::vector{5, 0, -4}));
}

TEST(Table, SaysWhyAMoveOrADealIsIllegal) {
    const Game game = played_game("douzero");
    const std::string deal = "33344455566678899TTJ / 3456778899TTJJJQQ / 7QQKKKKAAAA2222BR";
    const auto why = [&](const std::string& history) {
        return refusal_of([&] { return after(game, deal, history); });
    };
    EXPECT_THAT(why("pass"), HasSubstr("seat 1 cannot pass: the seat leads"));
    EXPECT_THAT(why("34"), HasSubstr("2 cards must be"));
    EXPECT_THAT(why("77"), HasSubstr("no further 7"));
    EXPECT_THAT(why("88 / 77"), HasSubstr("seat 2 cannot play \"7 7\": it does not beat the pair \"8 8\""));
    EXPECT_THAT(why("333444555666"), HasSubstr("several readings"));
    EXPECT_EQ(after(game, deal, "333444555666 as plane-singles:5").history().back().play.rank,
              hands::Rank::five);
    EXPECT_THAT(why("3 / / 7"), HasSubstr("in play 2 of the history"));
    EXPECT_THAT(refusal_of([&] { return after(game, "3 / 4 / 5", ""); }),
                HasSubstr("seat 1 is dealt 20 cards"));
    EXPECT_THAT(refusal_of([&] { return game.table(game.parse_hands(deal), game.parse("2BR")); }),
                HasSubstr("shown"));
    EXPECT_THAT(refusal_of([] { return Game::built_in("tichu").table(); }), HasSubstr("its turns have"));
    EXPECT_THAT(refusal_of([] { return Game::built_in("nwerc").table(); }), HasSubstr("[table]"));
    EXPECT_THAT(refusal_of([] { return small_game("2-Q", "ABB", "deal = [2, 2]"); }),
                HasSubstr("\"deal\" must have"));
    EXPECT_THAT(refusal_of([] { return small_game("2-Q", "AB", "deal = [5, 4]"); }),
                HasSubstr("the 8 cards"));
}

std::vector<std::uint8_t> counts_of(const Game& game, std::size_t columns, const Cards& cards) {
    std::vector<std::uint8_t> counts(columns);
    for (const hands::Card card : cards) {
        ++counts[columns == game.ranks().size()
                     ? std::ranges::find(game.ranks(), card.rank) - game.ranks().begin()
                     : std::ranges::find(game.cards(), card) - game.cards().begin()];
    }
    return counts;
}

TEST(Tables, MoveAsSingleTablesDoOnAnyNumberOfThreads) {
    for (const std::string& name : played_games) {
        SCOPED_TRACE(name);
        const Game game = played_game(name);
        const std::size_t count = name == "guandan" ? 2 : 130;
        hands::Tables tables = game.tables(count, 5, {.threads = 1});
        hands::Tables threaded = game.tables(count, 5, {.threads = 3});
        const std::size_t columns = tables.columns();
        std::mt19937 random(1);
        for (Table table = game.table(5); !table.over();) {
            const hands::MovesBatch batch = tables.moves();
            const std::vector<hands::Move> moves = table.moves();
            ASSERT_EQ(batch.offsets[1], std::ssize(moves));
            ASSERT_EQ(batch.cards, threaded.moves().cards);
            const std::vector<std::uint8_t> seen = tables.observe();
            EXPECT_THAT(counts_of(game, columns, table.hand(table.turn()).cards()),
                        testing::ElementsAreArray(seen.data(), columns));
            EXPECT_THAT(counts_of(game, columns, table.unseen(table.turn())),
                        testing::ElementsAreArray(&seen[columns], columns));

            std::vector<std::int64_t> choices(count, -1);
            EXPECT_THROW(tables.step(choices), InputError);
            for (std::size_t row = 0; row < count; ++row)
                choices[row] =
                    static_cast<std::int64_t>(random()) % (batch.offsets[row + 1] - batch.offsets[row]);
            const hands::Move& move = moves[choices[0]];
            EXPECT_THAT(counts_of(game, columns, move.play.cards),
                        testing::ElementsAreArray(&batch.cards[choices[0] * columns], columns));
            EXPECT_EQ(batch.left[choices[0]], move.left);
            table.play(move.play);
            EXPECT_EQ(move.left, game.fewest(table.hand(table.history().back().seat)));
            const hands::TablesStep step = tables.step(choices);
            EXPECT_EQ(step.scores, threaded.step(choices).scores);
            EXPECT_EQ(step.done[0] == 1, table.over());
            EXPECT_THAT(table.scores(), testing::ElementsAreArray(step.scores.data(), table.seats()));
        }
    }
}

}  // namespace
}  // namespace cutwork::test
