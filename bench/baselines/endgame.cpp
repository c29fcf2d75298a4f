// Whether the first of two hands of Dou Dizhu wins, under RLCard's rules, by a depth-first search with a
// transposition table. It tries first the plays that leave the fewest plays.
//
// usage: baseline_endgame < DEALS    with a deal a line, such as 3KK2 / 4AA, and up to 20 cards a hand

#include <algorithm>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>

#include "counts.hpp"

namespace baseline {
namespace {

/// Plays of one kind have the same width and length of body, and the same size of kicker.
constexpr int kind_of(int width, int length, int kicker) {
    return width + 8 * length + 128 * kicker;
}

/// The rocket is the highest bomb.
constexpr int bomb = kind_of(4, 1, 0);

/// A play as its opponent sees it. The kind 0 is an empty table.
struct Trick {
    int kind = 0;
    int rank = 0;

    [[nodiscard]] bool beats(Trick other) const {
        return kind == other.kind ? rank > other.rank : other.kind == 0 || kind == bomb;
    }
    bool operator==(const Trick&) const = default;
};

struct Play {
    Counts cards;
    Trick trick;
};

/// A set or a run, which may take kickers.
struct Body {
    int width;
    int low;
    int high;

    [[nodiscard]] int most_kickers(int rank, int size) const {
        if (rank >= low && rank <= high) return 0;
        if (size == 2) return 1;
        return rank < ranks_in_runs && (rank == low - 1 || rank == high + 1) ? 2 : 3;
    }
};

/// Adds each way to give `play` so many more kickers of one size, from `rank` up.
void add_kickers(Counts hand, Body body, Play play, int size, int missing, int rank,
                 std::vector<Play>& plays) {
    if (missing == 0 && (play.cards & rocket) != rocket) plays.push_back(play);
    if (missing == 0 || rank == ranks) return;
    const int most = std::min({missing, held(hand, rank) / size, body.most_kickers(rank, size)});
    for (int taken = 0; taken <= most; ++taken, play.cards += cards_of(rank, size))
        add_kickers(hand, body, play, size, missing - taken, rank + 1, plays);
}

void add_plays(Counts hand, Body body, Counts cards, std::vector<Play>& plays) {
    const int length = body.high - body.low + 1;
    plays.push_back({cards, {kind_of(body.width, length, 0), body.high}});
    if (body.width < 3) return;
    for (const int size : {1, 2}) {
        const Play bare{cards, {kind_of(body.width, length, size), body.high}};
        add_kickers(hand, body, bare, size, body.width == 3 ? length : 2, 0, plays);
    }
}

std::vector<Play> plays_of(Counts hand) {
    std::vector<Play> plays;
    for (int low = 0; low < ranks; ++low) {
        for (int width = 1; width <= held(hand, low); ++width) {
            Counts cards = cards_of(low, width);
            add_plays(hand, {width, low, low}, cards, plays);
            for (int high = low + 1; width < 4 && high < ranks_in_runs && held(hand, high) >= width; ++high) {
                cards += cards_of(high, width);
                if (high - low + 1 >= shortest_run(width)) add_plays(hand, {width, low, high}, cards, plays);
            }
        }
    }
    if ((hand & rocket) == rocket) plays.push_back({rocket, {bomb, ranks}});
    return plays;
}

class Solver {
public:
    bool first_wins(Counts first, Counts second) {
        hands_.clear();
        return wins(hand_of(first), hand_of(second), {});
    }

private:
    struct Hand;
    struct Move {
        Trick trick;
        const Hand* rest;
    };
    struct Hand {
        Counts cards = 0;
        int fewest = 0;
        std::vector<Move> moves;
    };
    struct Entry {
        Counts mover = 0;
        Counts other = 0;
        Trick table;
        bool wins = false;
    };
    static constexpr int table_bits = 21;

    /// Each part of a hand has its moves listed and sorted once.
    const Hand& hand_of(Counts cards) {
        Hand& hand = hands_[cards];
        if (hand.cards == cards) return hand;
        hand.cards = cards;
        for (const Play& play : plays_of(cards))
            hand.moves.push_back({play.trick, &hand_of(cards - play.cards)});
        std::ranges::stable_sort(hand.moves, {}, [](const Move& move) { return move.rest->fewest; });
        hand.fewest = 1 + hand.moves.front().rest->fewest;
        return hand;
    }

    bool wins(const Hand& mover, const Hand& other, Trick table) {
        constexpr std::uint64_t odd = 0x9e37'79b9'7f4a'7c15;
        std::uint64_t hash = 16 * table.kind + table.rank;
        for (const Counts cards : {mover.cards, other.cards}) hash = (hash ^ hash >> 32 ^ cards) * odd;
        Entry& entry = table_[hash >> (64 - table_bits)];
        if (entry.mover == mover.cards && entry.other == other.cards && entry.table == table)
            return entry.wins;

        const bool by_playing = std::ranges::any_of(mover.moves, [&](const Move& move) {
            return move.trick.beats(table) && (move.rest->cards == 0 || !wins(other, *move.rest, move.trick));
        });
        entry = {mover.cards, other.cards, table, by_playing || (table.kind != 0 && !wins(other, mover, {}))};
        return entry.wins;
    }

    std::unordered_map<Counts, Hand> hands_;
    std::vector<Entry> table_ = std::vector<Entry>(std::size_t{1} << table_bits);
};

}  // namespace
}  // namespace baseline

int main() {
    baseline::Solver solver;
    for (std::string first, slash, second; std::cin >> first >> slash >> second;)
        std::cout << solver.first_wins(baseline::parse(first), baseline::parse(second)) << '\n';
}
