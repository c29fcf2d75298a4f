#include "hands/referee.hpp"

#include <algorithm>

namespace cutwork::test {
namespace {

/// Cards with every wild one standing for something.
struct Showing {
    std::string ranks;
    bool one_suit = true;
    int wilds = 0;
};

int times(const std::string& ranks, char rank) {
    return static_cast<int>(std::count(ranks.begin(), ranks.end(), rank));
}

bool are_kickers(const TwinKind& kind, const std::string& rest, int body_length, const std::string& beside) {
    const int full = kind.kicker_size * kind.kicker_count * body_length;
    if (kind.fewer_kickers ? rest.empty() || std::ssize(rest) >= full : std::ssize(rest) != full)
        return false;
    if (!kind.both_jokers && times(rest, 'B') > 0 && times(rest, 'R') > 0) return false;
    return std::all_of(rest.begin(), rest.end(), [&](char rank) {
        const int kickers = times(rest, rank) / kind.kicker_size;
        return times(rest, rank) % kind.kicker_size == 0 && kickers <= kind.same_rank &&
               (times(beside, rank) == 0 || kickers <= kind.beside_run);
    });
}

bool has_body(const TwinKind& kind, const std::string& ranks, const std::string& body,
              const std::string& beside) {
    const int width = times(ranks, body.front());
    if (width < kind.width || width > std::max(kind.width, kind.widest)) return false;
    if (!std::all_of(body.begin(), body.end(),
                     [&](char rank) { return times(ranks, rank) == width && times(body, rank) == 1; }))
        return false;
    std::string rest = ranks;
    std::erase_if(rest, [&](char rank) { return times(body, rank) > 0; });
    return are_kickers(kind, rest, static_cast<int>(body.size()), beside);
}

/// The main ranks with which the cards are a set or a run of this kind.
std::string main_ranks(const TwinKind& kind, const std::string& ranks) {
    std::string found;
    if (kind.order.empty()) {
        if (static_cast<int>(ranks.size()) >
            std::max(kind.width, kind.widest) + kind.kicker_size * kind.kicker_count)
            return found;
        std::copy_if(ranks.begin(), ranks.end(), std::back_inserter(found), [&](char rank) {
            return (kind.only_ranks.empty() || times(kind.only_ranks, rank) > 0) &&
                   has_body(kind, ranks, {rank}, "");
        });
        return found;
    }
    const std::string padded = " " + kind.order + " ";
    for (std::size_t first = 1; first + 1 < padded.size(); ++first) {
        for (std::size_t end = first + 1; end < padded.size() && times(ranks, padded[end - 1]) == kind.width;
             ++end) {
            const int length = static_cast<int>(end - first);
            if (length >= kind.shortest && length <= kind.longest &&
                has_body(kind, ranks, padded.substr(first, end - first), {padded[first - 1], padded[end]}))
                found += padded[end - 1];
        }
    }
    return found;
}

void add_sets_and_runs(const TwinRules& rules, const TwinKind& kind, const Showing& cards,
                       std::set<TwinReading>& readings) {
    const int size = static_cast<int>(cards.ranks.size());
    const bool wilds_alone = cards.wilds == size && kind.order.empty() && kind.kicker_size == 0;
    for (const char rank : main_ranks(kind, cards.ranks)) {
        if (wilds_alone && rules.wilds_alone_keep_rank && rank != rules.wild) continue;
        readings.insert({kind.name,
                         wilds_alone && (rules.wilds_alone_are_top || (size == 1 && rules.wild == 'P'))
                             ? rules.wild
                             : rank,
                         size});
    }
}

void add_readings(const TwinRules& rules, const Showing& cards, std::set<TwinReading>& readings) {
    const int size = static_cast<int>(cards.ranks.size());
    const auto is_straight_flush = [&](const TwinKind& kind) {
        return kind.suited && !main_ranks(kind, cards.ranks).empty();
    };
    const char highest = rules.ranks[rules.ranks.find_last_of(cards.ranks)];
    for (const TwinKind& kind : rules.kinds) {
        if (size > rules.longest_play || (cards.wilds > 0 && !kind.wilds) ||
            ((kind.suited || kind.flush > 0) && !cards.one_suit))
            continue;
        if (kind.flush > 0) {
            if (size == kind.flush && std::none_of(rules.kinds.begin(), rules.kinds.end(), is_straight_flush))
                readings.insert({kind.name, highest, size});
        } else if (!kind.exactly.empty()) {
            if (std::is_permutation(cards.ranks.begin(), cards.ranks.end(), kind.exactly.begin(),
                                    kind.exactly.end()))
                readings.insert({kind.name, highest, size});
        } else {
            add_sets_and_runs(rules, kind, cards, readings);
        }
    }
}

Showing naturals_of(const TwinRules& rules, const Cards& cards) {
    Showing showing;
    std::set<hands::Suit> suits;
    for (const hands::Card card : cards) {
        if (rules.is_wild(card)) {
            ++showing.wilds;
        } else {
            showing.ranks += letter_of(card.rank);
            suits.insert(card.suit);
        }
    }
    showing.one_suit = suits.size() <= 1 && !suits.contains(hands::Suit::none);
    return showing;
}

void try_wilds(const TwinRules& rules, Showing& cards, int wilds_left, int lowest,
               std::set<TwinReading>& readings) {
    if (wilds_left == 0) return add_readings(rules, cards, readings);
    for (int rank = lowest; rank < 13; ++rank) {
        cards.ranks += letter_of(static_cast<hands::Rank>(rank));
        try_wilds(rules, cards, wilds_left - 1, rank, readings);
        cards.ranks.pop_back();
    }
}

/// 0 for a play that beats no other kind.
int power_of(const std::string& game, const TwinReading& play) {
    const auto place_in = [&](const std::vector<std::string>& kinds) {
        const auto found = std::find(kinds.begin(), kinds.end(), play.kind);
        return found == kinds.end() ? 0 : static_cast<int>(found - kinds.begin()) + 1;
    };
    if (game == "bigtwo" || game == "pusoy-dos")
        return place_in({"straight", "flush", "full-house", "four-single", "straight-flush"});
    if (play.kind == "bomb") return 10 * play.size;
    if (game == "tienlen") return play.kind == "pair-run" && play.size <= 8 ? 6 * play.size : 0;
    if (play.kind == "straight-flush") return 10 * play.size + 5;
    return play.kind == "rocket" || play.kind == "ace-bomb" ? 1000 : 0;
}

/// By rank, then by the suit of the top card.
std::pair<double, int> height_of(const TwinRules& rules, const TwinReading& play, const Cards& cards) {
    const TwinKind& kind = rules.kind(play.kind);
    auto height = static_cast<double>((kind.order.empty() ? rules.ranks : kind.order).rfind(play.rank));
    if (kind.order.empty() && rules.name == "guandan" && play.rank == rules.level) height = 12.5;
    int suit = -1;
    for (const hands::Card card : cards) {
        if (letter_of(card.rank) == play.rank && !rules.suits.empty())
            suit = std::max(suit, static_cast<int>(rules.suits.find(to_string(card.suit))));
    }
    if (rules.name == "pusoy-dos" && play.kind == "flush") height += 100 * suit;
    if (rules.name == "laizi" && play.kind == "bomb") {
        const int wilds = naturals_of(rules, cards).wilds;
        height += wilds == 4 ? 200 : wilds == 0 ? 100 : 0;
    }
    return {height, suit};
}

}  // namespace

std::set<TwinReading> twin_readings(const TwinRules& rules, const Cards& cards) {
    std::set<TwinReading> readings;
    Showing showing = naturals_of(rules, cards);
    if (!cards.empty()) try_wilds(rules, showing, showing.wilds, 0, readings);
    return readings;
}

bool twin_beats(const TwinRules& rules, const TwinReading& play, const Cards& cards, const TwinReading& table,
                const Cards& table_cards) {
    if (table.rank == 'G' || play.rank == 'G') return false;
    if (play.kind == table.kind && play.size == table.size) {
        if (table.rank == 'P') return play.rank != 'M';
        return height_of(rules, play, cards) > height_of(rules, table, table_cards);
    }
    const int power = power_of(rules.name, play);
    const int table_power = power_of(rules.name, table);
    if (table_power > 0 || power == 0) return power > table_power;
    if (rules.name == "tienlen")
        return table.rank == '2' && (table.kind == "single" || (table.kind == "pair" && play.size != 6));
    return rules.name != "bigtwo" && rules.name != "pusoy-dos";
}

testing::AssertionResult is_legal(const TwinRules& rules, const hands::Play& play) {
    const auto fault = [&] {
        return testing::AssertionFailure() << play.kind << " " << written(play.cards) << ": ";
    };
    Showing showing = naturals_of(rules, play.cards);
    if ((written(play.cards) == "Ph" || rules.wilds_alone_are_top) && showing.ranks.empty() &&
        play.wilds.empty()) {
        showing.ranks.assign(play.cards.size(), '2');
    } else if (static_cast<int>(play.wilds.size()) != showing.wilds) {
        return fault() << "a wild card does not say what it stands for";
    }
    for (const hands::Wild& wild : play.wilds) {
        if (!rules.is_wild(wild.card) || wild.as.rank > hands::Rank::ace)
            return fault() << "a wild card is misused";
        showing.ranks += letter_of(wild.as.rank);
    }
    std::set<TwinReading> readings;
    add_readings(rules, showing, readings);
    if (!readings.contains({play.kind, letter_of(play.rank)}))
        return fault() << "it is no such play with main rank " << to_string(play.rank);
    return testing::AssertionSuccess();
}

testing::AssertionResult is_legal(const TwinRules& rules, const Cards& hand, const hands::Split& split,
                                  const hands::Costs& costs) {
    Cards played;
    int cost = 0;
    int last_plays = 0;
    for (const hands::Play& play : split.plays) {
        if (testing::AssertionResult legal = is_legal(rules, play); !legal) return legal;
        played.insert(played.end(), play.cards.begin(), play.cards.end());
        cost += cost_of(costs, play.kind);
        last_plays += static_cast<int>(rules.kind(play.kind).last_only);
    }
    if (last_plays > 1) return testing::AssertionFailure() << last_plays << " plays must be the last";
    if (written(played) != written(hand))
        return testing::AssertionFailure() << "the plays hold " << written(played);
    if (cost != split.cost)
        return testing::AssertionFailure() << "the plays cost " << cost << ", not " << split.cost;
    return testing::AssertionSuccess();
}

int cost_of(const hands::Costs& costs, const std::string& kind) {
    return costs.contains(kind) ? costs.at(kind) : 1;
}

std::string written(Cards cards, bool with_suits) {
    std::sort(cards.begin(), cards.end(), [](hands::Card a, hands::Card b) {
        return std::pair(a.rank, a.suit) < std::pair(b.rank, b.suit);
    });
    std::string text;
    for (const hands::Card card : cards)
        text += (text.empty() ? "" : " ") + (with_suits ? to_string(card) : to_string(card.rank));
    return text;
}

}  // namespace cutwork::test
