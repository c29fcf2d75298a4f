#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "core/io/encodings.hpp"
#include "cutwork/detail/text.hpp"
#include "cutwork/detail/utf8.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "cutwork/hands/endgames.hpp"
#include "hands/cards/packing.hpp"
#include "hands/cards/spellings.hpp"
#include "hands/rules/rules.hpp"
#include "hands/rules/rules_table.hpp"

namespace cutwork::hands {
namespace {

constexpr int rules_format = 1;

int times_in(const std::vector<Rank>& ranks, Rank rank) {
    return static_cast<int>(std::count(ranks.begin(), ranks.end(), rank));
}

std::vector<Card> removed_cards(const RulesTable& deck) {
    std::vector<Card> removed = deck.cards("without");
    for (const Card card : removed) {
        if (is_special(card.rank))
            deck.fail("without", R"("without" takes ordinary cards; leave a special card out of "ranks")");
        if (std::count(removed.begin(), removed.end(), card) > 1) {
            deck.fail("without",
                      fmt::format(R"("without" removes {} twice; a bare rank means all its suits, )"
                                  R"(so name single cards as in "2h 2c 2d")",
                                  to_string(card)));
        }
    }
    if (removed.size() == all_suits.size() * ordinary_slots)
        deck.fail("without", R"("without" leaves no ordinary card)");
    return removed;
}

void read_deck(const RulesTable& deck, Rules& rules) {
    deck.allow_only(
        {"ranks", "without", "suits", "copies", "hand", "longest-play", "level-high", "lead-only"});
    rules.ranks = deck.ranks("ranks");
    for (int index = 0; index < rank_count; ++index) {
        const auto rank = static_cast<Rank>(index);
        const int times = times_in(rules.ranks, rank);
        if (times > 1 || (times == 0 && !is_special(rank))) {
            deck.fail("ranks", fmt::format("\"ranks\" {1} the rank {0}; it must have each of 2 to A once, "
                                           "and any special cards once",
                                           to_string(rank), times == 0 ? "lacks" : "repeats"));
        }
    }
    if (deck.has("without")) rules.removed = removed_cards(deck);
    if (deck.has("suits")) {
        rules.suits = deck.suits("suits");
        if (rules.suits.size() != all_suits.size())
            deck.fail("suits", "\"suits\" must have all four, from low to high");
    }
    rules.copies = deck.number("copies", {1, 2}, 1);
    rules.hand_size = deck.number("hand", {1, max_hand_size});
    rules.longest_play = deck.number("longest-play", {1, 1000}, max_hand_size);
    rules.longest_play = std::min(rules.longest_play, max_hand_size);
    rules.level_high = deck.flag("level-high", false);
    if (deck.has("lead-only")) {
        rules.lead_only = deck.rank("lead-only");
        if (!is_special(*rules.lead_only) || times_in(rules.ranks, *rules.lead_only) == 0) {
            deck.fail("lead-only", "\"lead-only\" must be a special card of the deck");
        }
    }
}

void read_wild_cards(const RulesTable& wild, Rules& rules) {
    if (wild.has("cards") == wild.has("rank"))
        wild.fail("rank", R"([wild] needs either "cards" or "rank", and not both)");
    if (wild.has("cards")) {
        if (wild.has("suits")) wild.fail("suits", R"("suits" goes with "rank", not with "cards")");
        rules.wild.specials = wild.ranks("cards");
        for (const Rank rank : rules.wild.specials) {
            if (is_special(rank) && times_in(rules.ranks, rank) == 1 &&
                times_in(rules.wild.specials, rank) == 1)
                continue;
            wild.fail(
                "cards",
                R"("cards" must be special cards of the deck, each once; for an ordinary rank use "rank")");
        }
        if (rules.wild.specials.size() * rules.copies > 8)
            wild.fail("cards", "a game may have at most 8 wild cards");
        return;
    }
    rules.wild.follows_level = detail::lower_case(wild.text("rank")) == "level";
    if (!rules.wild.follows_level) {
        rules.wild.rank = wild.rank("rank");
        if (is_special(*rules.wild.rank))
            wild.fail("rank", R"("rank" must be "level" or one of 2 to A; for a special card use "cards")");
    }
    if (wild.has("suits")) rules.wild.suits = wild.suits("suits");
}

void read_wild(const RulesTable& wild, Rules& rules) {
    wild.allow_only({"cards", "rank", "suits", "alone"});
    read_wild_cards(wild, rules);
    const std::string alone = wild.has("alone") ? detail::lower_case(wild.text("alone")) : "any";
    if (alone == "own-rank" && wild.has("rank")) {
        rules.wild.alone = Alone::own_rank;
    } else if (alone == "half-step" && rules.wild.specials.size() == 1) {
        rules.wild.alone = Alone::half_step;
    } else if (alone == "top") {
        rules.wild.alone = Alone::top;
    } else if (alone != "any") {
        wild.fail(
            "alone",
            R"("alone" must be "any", "top", "own-rank" for a wild rank, or "half-step" for one special card)");
    }
}

/// The ranks of a run or a rocket, which must be natural cards of the deck.
std::vector<Rank> natural_ranks(const RulesTable& table, std::string_view key, const Rules& rules) {
    std::vector<Rank> ranks = table.ranks(key);
    if (ranks.size() > 2 * slot_count)
        table.fail(key, fmt::format("\"{}\" may have at most {} ranks", key, 2 * slot_count));
    for (const Rank rank : ranks) {
        if (times_in(rules.ranks, rank) == 0)
            table.fail(key, fmt::format("{} is not among the ranks of [deck]", to_string(rank)));
        if (times_in(rules.wild.specials, rank) > 0)
            table.fail(key, fmt::format("{} is wild, so it cannot be named in a play", to_string(rank)));
    }
    return ranks;
}

KickerRule read_kickers(const RulesTable& kickers) {
    kickers.allow_only({"size", "count", "same-rank", "beside-run", "both-jokers", "fewer"});
    return {.size = kickers.number("size", {1, 2}),
            .count = kickers.number("count", {1, 3}, 1),
            .same_rank = kickers.number("same-rank", {1, no_limit}, no_limit),
            .beside_run = kickers.number("beside-run", {0, no_limit}, no_limit),
            .both_jokers = kickers.flag("both-jokers", true),
            .fewer = kickers.flag("fewer", false)};
}

/// The solver takes every set to be as good at one rank as at another. So a set of only some ranks, such as
/// three aces, becomes a run of length 1.
void read_set_of_ranks(const RulesTable& play, const Rules& rules, Kind& kind) {
    play.allow_only({"set", "ranks", "bomb", "last-only"});
    kind.shape = Shape::run;
    kind.width.least = kind.width.most = play.number("set", {2, 4});
    kind.ranks = natural_ranks(play, "ranks", rules);
    for (const Rank rank : kind.ranks) {
        if (times_in(kind.ranks, rank) > 1)
            play.fail("ranks", fmt::format("\"ranks\" repeats the rank {}", to_string(rank)));
    }
}

void read_run(const RulesTable& play, const Rules& rules, Kind& kind) {
    play.allow_only(
        {"run", "length", "ranks", "suited", "suit-first", "kickers", "wilds", "bomb", "last-only"});
    kind.shape = Shape::run;
    kind.width.least = kind.width.most = play.number("run", {1, 4});
    kind.length = play.range("length", {2, slot_count});
    kind.ranks = natural_ranks(play, "ranks", rules);
    if (kind.length.least > std::ssize(kind.ranks)) {
        play.fail("length", fmt::format(R"("length" is at least {}, but "ranks" has only {})",
                                        kind.length.least, kind.ranks.size()));
    }
    kind.suited = play.flag("suited", false);
    if (kind.suited && (kind.width.most > 1 || play.has("kickers") ||
                        std::any_of(kind.ranks.begin(), kind.ranks.end(), is_special))) {
        play.fail("suited", "a suited run must have run = 1, no kickers and no special cards");
    }
}

void read_rocket(const RulesTable& play, const Rules& rules, Kind& kind) {
    play.allow_only({"cards", "bomb"});
    kind.shape = Shape::cards;
    kind.ranks = natural_ranks(play, "cards", rules);
    for (const Rank rank : kind.ranks) {
        if (is_special(rank) && times_in(kind.ranks, rank) <= rules.copies) continue;
        play.fail("cards",
                  "\"cards\" must be special cards, such as jokers, and no more of each than the deck has");
    }
}

Kind read_kind(const RulesTable& play, const std::string& name, const Rules& rules) {
    play.allow_only({"set", "run", "flush", "cards", "length", "ranks", "suited", "suit-first", "kickers",
                     "wilds", "wilds-first", "bomb", "last-only"});
    Kind kind{.name = name};
    if (play.has("set") && play.has("ranks")) {
        read_set_of_ranks(play, rules, kind);
    } else if (play.has("set")) {
        play.allow_only({"set", "ranks", "kickers", "wilds", "wilds-first", "bomb", "last-only"});
        kind.width = play.range("set", {1, play.has("kickers") ? 8 : no_limit});
    } else if (play.has("run")) {
        read_run(play, rules, kind);
    } else if (play.has("flush")) {
        play.allow_only({"flush", "suit-first", "bomb"});
        kind.shape = Shape::flush;
        kind.width.least = kind.width.most = play.number("flush", {2, ordinary_slots});
        kind.suited = true;
    } else if (play.has("cards")) {
        read_rocket(play, rules, kind);
    } else {
        play.fail("set", fmt::format(R"({} needs one of the keys "set", "run", "flush" and "cards")", name));
    }
    if (play.has("kickers")) kind.kickers = read_kickers(play.table("kickers", "the kickers of " + name));
    kind.wilds = play.flag("wilds", kind.shape == Shape::set || play.has("run"));
    kind.bomb = play.flag("bomb", false);
    kind.last_only = play.flag("last-only", false);
    if (kind.last_only && kind.suited) play.fail("last-only", R"(a suited run cannot be "last-only")");
    if (kind.kickers.fewer && kind.shape == Shape::run && !kind.last_only)
        play.fail("kickers",
                  R"(a run with "fewer" kickers must be last-only, or its length would be in doubt)");
    kind.suit_first = play.flag("suit-first", false);
    if (kind.suit_first && (!kind.suited || rules.suits.empty()))
        play.fail("suit-first", R"("suit-first" needs a flush or a suited run, and "suits" in [deck])");
    kind.wilds_first = play.flag("wilds-first", false);
    if (kind.wilds_first && (kind.width.least == 1 || play.has("kickers")))
        play.fail("wilds-first", R"("wilds-first" needs a set of two or more cards, with no kickers)");
    return kind;
}

void read_plays(const RulesTable& plays, Rules& rules) {
    for (const std::string& name : plays.keys()) {
        if (name.empty() || name.size() > 40 ||
            name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
            plays.fail(
                name, fmt::format("{} cannot name a kind; use up to 40 lower-case letters, digits and dashes",
                                  detail::quote(name)));
        }
        if (rules.kinds.size() == most_kinds)
            plays.fail(name, fmt::format("a game may have at most {} kinds", most_kinds));
        rules.kinds.push_back(read_kind(plays.table(name, name), name, rules));
    }
    const auto plays_any_card = [](const Kind& kind) {
        return kind.shape == Shape::set && kind.width.least == 1 && kind.kickers.size == 0 && kind.wilds &&
               !kind.last_only;
    };
    if (std::none_of(rules.kinds.begin(), rules.kinds.end(), plays_any_card)) {
        plays.fail("single", "[plays] needs single = { set = 1 }, or some hands could not be emptied");
    }
}

int known_kind(const RulesTable& table, std::string_view key, std::string_view name, const Rules& rules) {
    if (const auto kind = rules.kind_named(detail::lower_case(name))) return *kind;
    table.fail(key, fmt::format("{} is not a kind in [plays]", detail::quote(name)));
}

LadderStep read_step(const RulesTable& table, const Rules& rules) {
    table.allow_only({"kind", "cards", "beats", "after-pass"});
    LadderStep step{.kind = known_kind(table, "kind", table.text("kind"), rules)};
    if (table.has("cards")) step.cards = table.range("cards", {1, max_hand_size});
    step.after_pass = table.flag("after-pass", false);
    for (const LadderStep& lower : rules.ladder) {
        if (lower.kind != step.kind || lower.cards.most < step.cards.least ||
            step.cards.most < lower.cards.least)
            continue;
        table.fail("kind", "these plays are on the ladder already; tell the steps apart with \"cards\"");
    }
    if (!table.has("beats")) return step;

    constexpr std::string_view expected =
        R"("beats" must be "all", or a list such as ["single:2", "pair:2"])";
    if (!table.has_list("beats")) {
        step.beats_all = detail::lower_case(table.text("beats")) == "all";
        if (!step.beats_all) table.fail("beats", expected);
        return step;
    }
    for (const std::string& victim : table.texts("beats")) {
        const std::size_t colon = victim.find(':');
        const auto rank = colon == std::string::npos
                              ? std::nullopt
                              : rank_spelled(victim.substr(colon + 1), Notation::standard);
        if (!rank || times_in(rules.ranks, *rank) == 0) table.fail("beats", expected);
        step.victims.push_back({known_kind(table, "beats", victim.substr(0, colon), rules), *rank});
    }
    return step;
}

TurnRule read_turns(const RulesTable& turns) {
    turns.allow_only({"pass-lasts", "must-beat", "unsupported"});
    const std::string lasts = turns.has("pass-lasts") ? detail::lower_case(turns.text("pass-lasts")) : "turn";
    if (lasts != "turn" && lasts != "trick")
        turns.fail("pass-lasts", R"("pass-lasts" must be "turn" or "trick")");
    TurnRule rule{.pass_lasts_trick = lasts == "trick", .must_beat = turns.flag("must-beat", false)};
    if (turns.has("unsupported")) rule.unsupported = detail::printable(turns.text("unsupported"));
    return rule;
}

void read_scoring(const RulesTable& table, const Sides& sides, TableRule& rule) {
    const std::string score = table.has("score") ? detail::lower_case(table.text("score")) : "stake";
    if (score != "stake" && score != "places" && score != "cards-left")
        table.fail("score", R"("score" must be "stake", "places" or "cards-left")");
    rule.score = score == "stake"    ? Scoring::stake
                 : score == "places" ? Scoring::places
                                     : Scoring::cards_left;
    rule.bombs_double = table.flag("bombs-double", false);
    if (rule.score == Scoring::cards_left && !sides.each_alone())
        table.fail("score", R"("cards-left" is paid to one seat, so it needs sides = "alone")");
    if (rule.score != Scoring::places) {
        if (table.has("points")) table.fail("points", R"("points" goes with score = "places")");
        return;
    }
    rule.points = table.numbers("points", {-1000, 1000});
    const auto side = [&](char letter) { return std::ranges::count(sides.letters, letter); };
    const auto wanted =
        sides.each_alone() ? std::ssize(rule.deal) : 1 + side(std::ranges::max(sides.letters, {}, side));
    if (std::ssize(rule.points) != wanted || !std::ranges::is_sorted(rule.points, std::greater())) {
        table.fail("points",
                   fmt::format(R"("points" must have {} numbers that never rise, one for each {})", wanted,
                               sides.each_alone() ? "place" : "number of losers that can go out"));
    }
}

TableRule read_table_rule(const RulesTable& table, const Rules& rules) {
    table.allow_only({"deal", "shown", "lowest-leads", "score", "points", "bombs-double"});
    if (!rules.sides)
        table.fail("deal", R"([table] needs "sides" at the top of the file, such as "ABB" or "alone")");
    TableRule rule{.deal = table.numbers("deal", {1, max_hand_size})};
    const std::size_t seats = rule.deal.size();
    if (seats < 2 || seats > max_seats ||
        !(rules.sides->each_alone() || rules.sides->letters.size() == seats))
        table.fail(
            "deal",
            fmt::format(R"("deal" must have a number for each of 2 to {} seats, as "sides" has)", max_seats));
    const auto deck =
        rules.copies * (std::ssize(rules.ranks) + 3 * ordinary_slots - std::ssize(rules.removed));
    if (std::reduce(rule.deal.begin(), rule.deal.end()) > deck)
        table.fail("deal", fmt::format(R"("deal" takes more than the {} cards of the deck)", deck));
    rule.shown = table.number("shown", {0, rule.deal[0]}, 0);
    rule.lowest_leads = table.flag("lowest-leads", false);
    if (rule.lowest_leads &&
        (rule.shown > 0 || std::ranges::count(rule.deal, rule.deal[0]) != std::ssize(rule.deal)))
        table.fail("lowest-leads",
                   R"("lowest-leads" makes any hand seat 1, so all must be equal and none shown)");
    read_scoring(table, *rules.sides, rule);
    return rule;
}

/// A comment means nothing, so rules of format 1 may have theirs in any encoding.
void blot_foreign_comments(std::string& text) {
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of("\r\n", start), text.size());
        const std::string_view line = std::string_view(text).substr(start, end - start);
        const std::string_view code = line.substr(0, line.find('#'));
        const bool ends_in_quotes =
            std::ranges::count(code, '"') % 2 + std::ranges::count(code, '\'') % 2 > 0;
        if (detail::is_utf8(line) || ends_in_quotes) continue;
        std::ranges::replace_if(
            std::span(text).subspan(start + code.size(), line.size() - code.size()),
            [](unsigned char byte) { return byte >= 0x80; }, '?');
    }
}

toml::table parse_toml(std::string_view text, std::string_view source) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw InputError(fmt::format("{}:{}: this is not TOML: {}", source, error.source().begin.line,
                                     detail::printable(error.description())));
    }
}

}  // namespace

std::optional<Sides> Sides::named(std::string_view text) {
    std::string letters = detail::lower_case(detail::trimmed(text));
    if (letters == "alone") return Sides{};
    const std::set<char> different(letters.begin(), letters.end());
    if (letters.size() > max_seats || different.size() != 2 || *different.begin() < 'a' ||
        *different.rbegin() > 'z')
        return std::nullopt;
    for (char& letter : letters) letter = static_cast<char>(letter - 'a' + 'A');
    return Sides{letters};
}

Rules read_rules(std::string_view toml, std::string_view source) {
    const toml::table document = parse_toml(toml, source);
    const RulesTable top(document, source, "a rules file");
    // A later format may have other keys, so its number is the first thing to report.
    if (top.has("format") && top.number("format", {1, 1'000'000}) != rules_format) {
        top.fail("format",
                 fmt::format("this release reads rules of format {} only; the file needs a newer one",
                             rules_format));
    }
    top.allow_only({"format", "name", "about", "sides", "deck", "wild", "plays", "ladder", "turns", "table"});
    if (!top.has("format"))
        top.fail("format", fmt::format("a rules file must start with format = {}", rules_format));

    Rules rules;
    rules.name = detail::printable(top.text("name"));
    if (top.has("about")) rules.about = detail::printable(top.text("about"));
    if (top.has("sides")) {
        rules.sides = Sides::named(top.text("sides"));
        if (!rules.sides) {
            top.fail("sides", fmt::format(R"("sides" must be "alone", or name two sides with a letter )"
                                          R"(for each of 2 to {} seats, such as "ABB")",
                                          max_seats));
        }
    }
    const RulesTable deck = top.table("deck", "[deck]");
    read_deck(deck, rules);
    if (top.has("wild")) read_wild(top.table("wild", "[wild]"), rules);
    if (rules.ranks.size() - rules.wild.specials.size() > slot_count) {
        deck.fail("ranks", fmt::format("a deck may have at most {} special cards that are not wild",
                                       slot_count - ordinary_slots));
    }
    read_plays(top.table("plays", "[plays]"), rules);
    for (const RulesTable& step : top.tables("ladder")) rules.ladder.push_back(read_step(step, rules));
    if (top.has("turns")) rules.turns = read_turns(top.table("turns", "[turns]"));
    if (top.has("table")) rules.table = read_table_rule(top.table("table", "[table]"), rules);
    return rules;
}

std::string rules_text(detail::ByteSource bytes, const std::string& source) {
    // The TOML parser recurses on dotted keys, so short lines are what keeps its stack small.
    constexpr std::size_t longest_line = 1000;
    constexpr std::size_t largest_file = std::size_t{64} << 10;
    const detail::ByteSource unmarked = detail::as_utf8(std::move(bytes), source);
    std::string text(2 * largest_file, '\0');
    std::size_t size = 0;
    for (std::size_t length = 1; length > 0 && size < text.size(); size += length)
        length = unmarked(std::span(text).subspan(size));
    text.resize(size);
    blot_foreign_comments(text);
    return detail::TextReader(detail::open_bytes(text), source, longest_line).read_rest(largest_file);
}

}  // namespace cutwork::hands
