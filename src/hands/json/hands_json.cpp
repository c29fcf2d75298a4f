#include "cutwork/detail/hands_json.hpp"

#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cutwork/detail/json.hpp"

namespace cutwork::detail {

HandsJson::HandsJson(hands::Notation notation) : notation_(notation) {
    for (std::size_t rank = 0; rank < rank_places; ++rank) {
        for (std::size_t suit = 0; suit < suit_places; ++suit) {
            const hands::Card card{static_cast<hands::Rank>(rank), static_cast<hands::Suit>(suit)};
            names_[rank][suit] = json_string(to_string(card, notation));
        }
    }
}

void HandsJson::append(std::string& json, const std::vector<hands::Card>& cards) const {
    append_json_array(json, cards, [&](hands::Card card) { json += name_of(card); });
}

// The names of kinds hold nothing that JSON would escape.
void HandsJson::append_members(std::string& json, const hands::Play& play) const {
    append(json.append(R"("kind":")").append(play.kind).append(R"(","cards":)"), play.cards);
    if (play.wilds.empty()) return;
    append_json_array(json += R"(,"wilds":)", play.wilds, [&](const hands::Wild& wild) {
        json += fmt::format(R"({{"card":{},"as":{})", name_of(wild.card), name_of({wild.as.rank}));
        if (wild.as.suit != hands::Suit::none)
            json += fmt::format(R"(,"suit":"{}")", to_string(wild.as.suit, notation_));
        json += '}';
    });
}

void HandsJson::append_ranked(std::string& json, const hands::Play& play) const {
    append_members(json, play);
    if (!play.cards.empty()) json.append(R"(,"rank":)").append(name_of({play.rank}));
}

void HandsJson::append_plays(std::string& json, std::span<const hands::Play> plays) const {
    append_json_array(json, plays, [&](const hands::Play& play) {
        append_members(json += '{', play);
        json += '}';
    });
}

void HandsJson::append(std::string& json, const hands::Split& split) const {
    json += fmt::format(R"({{"count":{},"cost":{},"plays":)", split.count(), split.cost);
    append_plays(json, split.plays);
    json += '}';
}

void HandsJson::append_best_split(std::string& json, const hands::Split& split, bool is_first) const {
    json += is_first ? fmt::format(R"({{"count":{},"cost":{},"splits":[)", split.count(), split.cost) : ",";
    append_plays(json += R"({"plays":)", split.plays);
    json += '}';
}

void HandsJson::end_best_splits(std::string& json, bool complete) {
    json += fmt::format(R"(],"complete":{}}})", complete);
}

void HandsJson::append(std::string& json, const hands::Arrangement& arrangement) const {
    json += fmt::format(R"({{"count":{},"score":{},"bombs":{},"plays":)", arrangement.count(),
                        arrangement.score, arrangement.bombs);
    append_plays(json, arrangement.plays);
    json += '}';
}

void HandsJson::append(std::string& json, const std::vector<hands::Arrangement>& options) const {
    append_json_array(json += R"({"options":)", options,
                      [&](const hands::Arrangement& arrangement) { append(json, arrangement); });
    json += '}';
}

void HandsJson::append(std::string& json, const std::vector<hands::Move>& moves, bool with_costs) const {
    append_json_array(json += R"({"moves":)", moves, [&](const hands::Move& move) {
        append_members(json += '{', move.play);
        (json += R"(,"left":)") += std::to_string(move.left);
        if (with_costs) (json += R"(,"cost_left":)") += std::to_string(move.cost_left);
        if (!move.play.cards.empty()) json.append(R"(,"rank":)").append(name_of({move.play.rank}));
        json += '}';
    });
    json += '}';
}

void HandsJson::append(std::string& json, const hands::Solution& solution, bool with_turn) const {
    json += with_turn ? fmt::format(R"({{"turn":{},)", solution.turn) : "{";
    append_plays(json += fmt::format(R"("wins":{},"moves":)", solution.wins), solution.moves);
    if (!solution.line.empty()) {
        append_json_array(json += R"(,"line":)", solution.line, [&](const hands::Turn& turn) {
            append_members(json += fmt::format(R"({{"seat":{},)", turn.seat), turn.play);
            json += '}';
        });
    }
    json += solution.approximate_line ? R"(,"approximate_line":true})" : "}";
}

void HandsJson::append(std::string& json, const std::vector<hands::Advice>& advice) const {
    append_json_array(json += R"({"moves":)", advice, [&](const hands::Advice& move) {
        append_ranked(json += '{', move.play);
        json +=
            fmt::format(R"(,"win":{:.4f},"score":{:.3f},"certain":{}}})", move.win, move.score, move.certain);
    });
    json += '}';
}

void HandsJson::append(std::string& json, const hands::Table& table) const {
    const auto append_turn = [&](const hands::Turn& turn) {
        append_ranked(json += fmt::format(R"({{"seat":{},)", turn.seat), turn.play);
        json += '}';
    };
    std::vector<int> seats(table.seats());
    std::iota(seats.begin(), seats.end(), 1);
    json += fmt::format(R"({{"turn":{},"over":{},"scores":[{}])", table.turn(), table.over(),
                        fmt::join(table.scores(), ","));
    append_json_array(json += R"(,"hands":)", seats,
                      [&](int seat) { append(json, table.hand(seat).cards()); });
    append(json += R"(,"shown":)", table.shown().cards());
    append_json_array(json += R"(,"history":)", table.history(), append_turn);
    if (const std::optional<hands::Turn> play = table.to_beat()) {
        json += R"(,"to_beat":)";
        append_turn(*play);
    }
    json += '}';
}

void HandsJson::append(std::string& json, const hands::Match& match) {
    json += fmt::format(R"({{"deals":{},"sides":{})", match.deals, match.sides);
    for (const auto& [name, figure] : {std::pair("wins", match.wins), std::pair("score", match.score)})
        json += fmt::format(R"(,"{0}":{1:.4f},"{0}_interval":[{2:.4f},{3:.4f}])", name, figure.mean,
                            figure.low, figure.high);
    json += '}';
}

void HandsJson::append(std::string& json, const hands::Player& player) {
    json += fmt::format(R"({{"game":{},"deals":{},"seed":"{}"}})", json_string(player.game()), player.deals(),
                        player.seed());
}

void HandsJson::append_strength(std::string& json, double win) {
    json += fmt::format(R"({{"win":{:.4f}}})", win);
}

void HandsJson::append(std::string& json, const hands::Check& check) {
    if (check.legal()) {
        append_json_array(json += R"({"legal":true,"kinds":)", check.kinds,
                          [&](const std::string& kind) { append_json_string(json, kind); });
    } else {
        append_json_string(json += R"({"legal":false,"reason":)", check.reason);
    }
    if (check.last_only) json += R"(,"last_only":true)";
    if (check.beats) json += fmt::format(R"(,"beats":{})", *check.beats);
    json += '}';
}

void HandsJson::append(std::string& json, const hands::Odds& odds) {
    // An object by number of plays, or else the one value.
    const auto each_outcome = [&](const auto& value_of) {
        if (odds.holding) return value_of(*odds.holding);
        std::vector<std::string> members;
        members.reserve(odds.plays.size());
        for (const auto& [plays, chance] : odds.plays)
            members.push_back(fmt::format("\"{}\":{}", plays, value_of(chance)));
        return fmt::format("{{{}}}", fmt::join(members, ","));
    };
    json += fmt::format(
        R"({{"exact":{},"deals":"{}","{}":{})", odds.exact, odds.deals, odds.holding ? "holding" : "plays",
        each_outcome([](const hands::Chance& chance) { return fmt::format("\"{}\"", chance.deals); }));
    if (odds.seed) {
        json += fmt::format(R"(,"seed":"{}","{}":{})", *odds.seed, odds.holding ? "interval" : "intervals",
                            each_outcome([](const hands::Chance& chance) {
                                return fmt::format("[{:.6g},{:.6g}]", chance.low, chance.high);
                            }));
    }
    json += '}';
}

void HandsJson::append(std::string& json, const hands::BuiltInGame& game, bool with_rules) {
    append_json_string(json += R"({"name":)", game.name);
    append_json_string(json += R"(,"about":)", game.about);
    if (with_rules) append_json_string(json += R"(,"rules":)", game.rules);
    json += '}';
}

}  // namespace cutwork::detail
