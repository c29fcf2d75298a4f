#include "hands/twin_rules.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "support/files.hpp"

namespace cutwork::test {
namespace {

constexpr std::string_view rank_letters = "23456789TJQKABRMGPD";
constexpr const char* two_to_ace = "23456789TJQKA";
constexpr const char* three_to_ace = "3456789TJQKA";
constexpr const char* three_to_two = "3456789TJQKA2";
constexpr const char* ace_to_ace = "A23456789TJQKA";

TwinKind run_of(const char* name, int width, const std::string& order, int shortest, int longest = 14) {
    return {.name = name, .width = width, .order = order, .shortest = shortest, .longest = longest};
}

TwinKind& kind_in(TwinRules& rules, const std::string& name) {
    return *std::find_if(rules.kinds.begin(), rules.kinds.end(),
                         [&](const TwinKind& kind) { return kind.name == name; });
}

void drop(TwinRules& rules, const std::vector<std::string>& names) {
    std::erase_if(rules.kinds, [&](const TwinKind& kind) {
        return std::count(names.begin(), names.end(), kind.name) > 0;
    });
}

TwinRules sets_up_to_full_houses(const std::string& name, const std::string& ranks) {
    return {name,
            ranks,
            {{"single", 1},
             {"pair", 2},
             {"trio", 3},
             {"bomb", 4},
             {.name = "full-house", .width = 3, .kicker_size = 2}}};
}

void add_straight_flush(TwinRules& rules, const std::string& order, int longest, bool wilds) {
    rules.kinds.push_back(run_of("straight-flush", 1, order, 5, longest));
    rules.kinds.back().suited = true;
    rules.kinds.back().wilds = wilds;
}

TwinRules tichu_rules(const std::string& name) {
    TwinRules rules = sets_up_to_full_houses(name, name == "nwerc" ? two_to_ace : "GM23456789TJQKAPD");
    rules.kinds.push_back(run_of("straight", 1, name == "nwerc" ? two_to_ace : "M23456789TJQKA", 5));
    if (name == "nwerc") return rules;
    rules.wild = 'P';
    kind_in(rules, "bomb").wilds = false;
    rules.kinds.push_back(run_of("pair-run", 2, two_to_ace, 2));
    add_straight_flush(rules, two_to_ace, 13, false);
    return rules;
}

TwinRules dou_dizhu_rules(const std::string& name, char level) {
    TwinRules rules = sets_up_to_full_houses(name, "3456789TJQKA2BR");
    const bool both_jokers = name == "douzero" || name == "noip";
    TwinKind singles = run_of("plane-singles", 3, three_to_ace, 2);
    singles.kicker_size = 1;
    singles.both_jokers = both_jokers;
    singles.same_rank = name == "douzero" ? 4 : 3;
    singles.beside_run = name == "douzero" || name == "openspiel" ? 15 : 2;
    TwinKind pairs = run_of("plane-pairs", 3, three_to_ace, 2);
    pairs.kicker_size = 2;
    pairs.same_rank = 1;
    rules.kinds.insert(rules.kinds.end(), {{.name = "rocket", .exactly = "BR", .wilds = false},
                                           {.name = "trio-single", .width = 3, .kicker_size = 1},
                                           {.name = "four-singles",
                                            .width = 4,
                                            .kicker_size = 1,
                                            .kicker_count = 2,
                                            .both_jokers = both_jokers},
                                           {.name = "four-pairs",
                                            .width = 4,
                                            .kicker_size = 2,
                                            .kicker_count = 2,
                                            .same_rank = name == "noip" ? 2 : 1},
                                           run_of("straight", 1, three_to_ace, 5),
                                           run_of("pair-run", 2, three_to_ace, 3),
                                           run_of("trio-run", 3, three_to_ace, 2),
                                           singles,
                                           pairs});
    rules.longest_play = name == "noip" ? 40 : 20;
    if (name == "noip") drop(rules, {"plane-singles", "plane-pairs"});
    if (name == "openspiel") drop(rules, {"four-singles", "four-pairs"});
    if (name == "no-pair-kickers") drop(rules, {"full-house", "four-pairs", "plane-pairs"});
    if (name == "laizi") rules.level = rules.wild = level;
    rules.wilds_alone_keep_rank = name == "laizi";
    return rules;
}

TwinRules guandan_rules(char level) {
    TwinRules rules = sets_up_to_full_houses("guandan", "23456789TJQKABR");
    rules.copies = 2;
    rules.level = rules.wild = level;
    rules.only_hearts_wild = rules.wilds_alone_keep_rank = true;
    kind_in(rules, "bomb").widest = 10;
    rules.kinds.insert(rules.kinds.end(), {{.name = "rocket", .exactly = "BBRR", .wilds = false},
                                           run_of("straight", 1, ace_to_ace, 5, 5),
                                           run_of("pair-run", 2, ace_to_ace, 3, 3),
                                           run_of("trio-run", 3, ace_to_ace, 2, 2)});
    add_straight_flush(rules, ace_to_ace, 5, true);
    return rules;
}

TwinRules big_two_rules(const std::string& name) {
    TwinRules rules = sets_up_to_full_houses(name, three_to_two);
    rules.suits = "dchs";
    if (name == "pusoy-dos") rules.suits = "cshd";
    const char* order = name == "bigtwo-high-two" || name == "pusoy-dos" ? three_to_two : ace_to_ace;
    drop(rules, {"bomb", name == "bigtwo-no-trios" ? "trio" : ""});
    rules.kinds.insert(rules.kinds.end(), {run_of("straight", 1, order, 5, 5),
                                           {.name = "flush", .flush = 5, .wilds = false},
                                           {.name = "four-single", .width = 4, .kicker_size = 1}});
    add_straight_flush(rules, order, 5, true);
    if (name == "bigtwo-bare-four") rules.kinds.push_back({"four", 4});
    return rules;
}

TwinRules tien_len_rules(const std::string& name) {
    TwinRules rules = sets_up_to_full_houses(name, three_to_two);
    rules.suits = "scdh";
    drop(rules, {"full-house"});
    rules.kinds.insert(rules.kinds.end(),
                       {run_of("straight", 1, three_to_ace, 3), run_of("pair-run", 2, three_to_ace, 3)});
    if (name == "tienlen-trio-runs") rules.kinds.push_back(run_of("trio-run", 3, three_to_ace, 2));
    return rules;
}

TwinRules pao_de_kuai_rules() {
    using hands::Rank;
    using hands::Suit;
    TwinRules rules{"paodekuai", three_to_two, {{"single", 1}, {"pair", 2}, {"bomb", 4}}};
    rules.removed = {{Rank::two, Suit::hearts},
                     {Rank::two, Suit::clubs},
                     {Rank::two, Suit::diamonds},
                     {Rank::ace, Suit::spades}};
    rules.longest_play = 16;
    TwinKind trio_run = run_of("trio-run", 3, three_to_ace, 2);
    trio_run.last_only = true;
    TwinKind plane = run_of("plane", 3, three_to_ace, 2);
    plane.kicker_size = 1;
    plane.kicker_count = 2;
    const TwinKind four{.name = "four-three", .width = 4, .kicker_size = 1, .kicker_count = 3};
    const auto cut_short = [](TwinKind kind, const char* name) {
        kind.name = name;
        kind.fewer_kickers = kind.last_only = true;
        return kind;
    };
    rules.kinds.insert(rules.kinds.end(),
                       {{.name = "ace-bomb", .width = 3, .wilds = false, .only_ranks = "A"},
                        {.name = "trio-two", .width = 3, .kicker_size = 1, .kicker_count = 2},
                        {.name = "trio", .width = 3, .last_only = true},
                        {.name = "trio-single", .width = 3, .kicker_size = 1, .last_only = true},
                        run_of("straight", 1, three_to_ace, 5),
                        run_of("pair-run", 2, three_to_ace, 2),
                        trio_run,
                        plane,
                        four,
                        cut_short(plane, "short-plane"),
                        cut_short(four, "short-four")});
    return rules;
}

TwinRules daifugo_rules() {
    TwinRules rules{
        "daifugo",
        "3456789TJQKA2R",
        {{"single", 1}, {"pair", 2}, {"trio", 3}, {"four", 4}, run_of("sequence", 1, three_to_two, 3)}};
    rules.kinds.back().suited = true;
    rules.wild = 'R';
    rules.wilds_alone_are_top = true;
    return rules;
}

TwinRules named_rules(const std::string& name, char level) {
    if (name == "nwerc" || name == "tichu") return tichu_rules(name);
    if (name == "guandan") return guandan_rules(level);
    if (name == "paodekuai") return pao_de_kuai_rules();
    if (name == "daifugo") return daifugo_rules();
    if (name.starts_with("bigtwo") || name == "pusoy-dos") return big_two_rules(name);
    if (name.starts_with("tienlen")) return tien_len_rules(name);
    return dou_dizhu_rules(name, level);
}

std::string spelled(const std::string& letters) {
    std::string text;
    for (const char letter : letters) text += to_string(rank_of(letter)) + " ";
    return text;
}

std::string toml_of(const TwinKind& kind) {
    if (kind.flush > 0) return fmt::format("flush = {}\n", kind.flush);
    if (!kind.exactly.empty()) return fmt::format("cards = \"{}\"\n", spelled(kind.exactly));
    if (!kind.only_ranks.empty())
        return fmt::format("set = {}\nranks = \"{}\"\nlast-only = {}\n", kind.width, spelled(kind.only_ranks),
                           kind.last_only);
    std::string text =
        kind.order.empty()
            ? fmt::format("set = [{}, {}]\n", kind.width, std::max(kind.width, kind.widest))
            : fmt::format("run = {}\nlength = [{}, {}]\nranks = \"{}\"\nsuited = {}\n", kind.width,
                          kind.shortest, kind.longest, spelled(kind.order), kind.suited);
    if (kind.kicker_size > 0) {
        text += fmt::format(
            "kickers = {{ size = {}, count = {}, same-rank = {}, beside-run = {}, both-jokers = {}, fewer = "
            "{} }}\n",
            kind.kicker_size, kind.kicker_count, kind.same_rank, kind.beside_run, kind.both_jokers,
            kind.fewer_kickers);
    }
    return text + fmt::format("wilds = {}\nlast-only = {}\n", kind.wilds, kind.last_only);
}

int between(std::mt19937& random, int least, int most) {
    return least + static_cast<int>(random() % (most - least + 1));
}

TwinKind random_kind(std::mt19937& random, const TwinRules& rules) {
    const int shape = between(random, 0, 9);
    if (shape == 0) return {.flush = between(random, 3, 5), .wilds = false};
    if (shape == 1 && rules.ranks.ends_with("BR")) return {.exactly = "BR", .wilds = false};
    TwinKind kind{.width = between(random, 1, 4), .wilds = between(random, 0, 3) > 0};
    if (shape >= 5) {
        const std::vector<std::string> orders{two_to_ace, three_to_ace, three_to_two, ace_to_ace};
        kind.order = orders[random() % orders.size()];
        kind.width = between(random, 1, 3);
        kind.shortest = between(random, 2, 5 - kind.width);
        kind.longest = kind.shortest + between(random, 0, 3);
        kind.suited = kind.width == 1 && between(random, 0, 1) == 0;
    }
    kind.last_only = !kind.suited && between(random, 0, 3) == 0;
    if (shape == 2 && kind.width > 1) {
        kind.only_ranks = "369QA";
        kind.wilds = false;
        return kind;
    }
    if (kind.suited || between(random, 0, 1) == 0) return kind;
    kind.fewer_kickers = between(random, 0, 3) == 0;
    kind.last_only |= kind.fewer_kickers && !kind.order.empty();
    kind.kicker_size = between(random, 1, 2);
    kind.kicker_count = kind.order.empty() ? between(random, 1, 3) : 1;
    kind.same_rank = between(random, 1, 3);
    kind.beside_run = between(random, 0, 3);
    kind.both_jokers = between(random, 0, 1) == 0;
    return kind;
}

}  // namespace

const std::vector<std::string> built_in_names{"nwerc",   "tichu",  "doudizhu", "douzero",  "noip",
                                              "guandan", "bigtwo", "tienlen",  "paodekuai"};
const std::vector<std::string> example_names{"openspiel",         "no-pair-kickers", "laizi",
                                             "bigtwo-high-two",   "bigtwo-no-trios", "bigtwo-bare-four",
                                             "tienlen-trio-runs", "daifugo",         "pusoy-dos"};

char letter_of(hands::Rank rank) {
    return rank_letters[static_cast<std::size_t>(rank)];
}
hands::Rank rank_of(char letter) {
    return static_cast<hands::Rank>(rank_letters.find(letter));
}

const TwinKind& TwinRules::kind(const std::string& kind_name) const {
    return *std::find_if(kinds.begin(), kinds.end(),
                         [&](const TwinKind& known) { return known.name == kind_name; });
}

bool TwinRules::is_wild(hands::Card card) const {
    return letter_of(card.rank) == wild && (!only_hearts_wild || card.suit == hands::Suit::hearts);
}

bool TwinRules::sees_suits() const {
    return !suits.empty() || only_hearts_wild ||
           std::any_of(kinds.begin(), kinds.end(),
                       [](const TwinKind& kind) { return kind.suited || kind.flush > 0; });
}

Cards TwinRules::deck(bool with_suits) const {
    Cards cards;
    for (const char letter : ranks) {
        const hands::Rank rank = rank_of(letter);
        for (int suit = 0; suit < (rank > hands::Rank::ace ? 1 : 4); ++suit) {
            if (std::count(removed.begin(), removed.end(),
                           hands::Card{rank, static_cast<hands::Suit>(suit)}) > 0)
                continue;
            const bool suited = with_suits && rank <= hands::Rank::ace;
            cards.insert(cards.end(), copies,
                         {rank, suited ? static_cast<hands::Suit>(suit) : hands::Suit::none});
        }
    }
    return cards;
}

std::string TwinRules::toml() const {
    std::string text = fmt::format(
        "format = 1\nname = \"{}\"\n[deck]\nranks = \"{}\"\ncopies = {}\nhand = 13\nlongest-play = {}\n",
        name, spelled(ranks), copies, longest_play);
    if (wild == 'P') {
        text += "[wild]\ncards = \"Ph\"\nalone = \"half-step\"\n";
    } else if (wild != 0) {
        text += fmt::format("[wild]\nrank = \"{}\"\nsuits = \"{}\"\nalone = \"{}\"\n", wild,
                            only_hearts_wild ? "h" : "c d h s",
                            wilds_alone_keep_rank ? "own-rank"
                            : wilds_alone_are_top ? "top"
                                                  : "any");
    }
    for (const TwinKind& kind : kinds)
        text += fmt::format("[plays.{}]\n{}bomb = {}\n", kind.name, toml_of(kind), kind.bomb);
    return text;
}

TwinRules twin_rules(const std::string& name, char level) {
    TwinRules rules = named_rules(name, level);
    for (TwinKind& kind : rules.kinds)
        kind.bomb = kind.name.ends_with("bomb") || kind.name == "rocket" || kind.name == "straight-flush";
    return rules;
}

hands::Game library_game(const TwinRules& rules) {
    hands::GameOptions options;
    if (rules.level != 0) options.level = rank_of(rules.level);
    if (std::count(built_in_names.begin(), built_in_names.end(), rules.name) > 0)
        return hands::Game::built_in(rules.name, options);
    return hands::Game::load(source_file("examples/rules/" + rules.name + ".toml"), options);
}

TwinRules random_rules(std::mt19937& random) {
    const std::vector<std::string> decks{two_to_ace, "3456789TJQKA2BR", "23456789TJQKAPBR"};
    TwinRules rules{"random", decks[random() % decks.size()], {{"single", 1}}};
    rules.copies = between(random, 0, 3) == 0 ? 2 : 1;
    rules.longest_play = between(random, 0, 3) == 0 ? between(random, 4, 10) : 40;
    if (rules.ranks.find('P') != std::string::npos) {
        rules.wild = 'P';
    } else if (between(random, 0, 1) == 0) {
        rules.wild = two_to_ace[random() % 13];
        rules.only_hearts_wild = rules.copies == 2 || between(random, 0, 1) == 0;
        rules.wilds_alone_keep_rank = between(random, 0, 1) == 0;
        rules.wilds_alone_are_top = !rules.wilds_alone_keep_rank && between(random, 0, 1) == 0;
    }
    for (int left = between(random, 2, 7); left > 0; --left) {
        rules.kinds.push_back(random_kind(random, rules));
        rules.kinds.back().name = fmt::format("kind-{}", left);
        rules.kinds.back().bomb = between(random, 0, 3) == 0;
    }
    return rules;
}

}  // namespace cutwork::test
