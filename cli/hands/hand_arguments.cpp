#include "hands/hand_arguments.hpp"

#include <algorithm>
#include <utility>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "signals.hpp"

namespace cutwork::cli {
namespace {

void add_cost(hands::Costs& costs, std::string_view item) {
    const std::size_t equals = item.find('=');
    if (equals == std::string_view::npos) {
        throw InputError(fmt::format("{} is not KIND=N, such as bomb=0", detail::quote(item)));
    }
    const std::string kind = detail::lower_case(detail::trimmed(item.substr(0, equals)));
    const auto cost =
        static_cast<int>(parse_whole(detail::trimmed(item.substr(equals + 1)), 0, hands::max_cost));
    if (costs.emplace(kind, cost).first->second != cost) {
        throw InputError(fmt::format("{} is given two different costs", detail::quote(kind)));
    }
}

void add_costs(hands::Costs& costs, std::string_view list) {
    do {
        const std::size_t end = std::min(list.find(','), list.size());
        add_cost(costs, list.substr(0, end));
        list.remove_prefix(std::min(end + 1, list.size()));
    } while (!list.empty());
}

}  // namespace

void HandArguments::add_to(Command& command) {
    command.positionals("CARDS", cards, "The cards, such as 2h Tc As, or 33344BR");
    add_game_to(command);
    command.file("--input", input, "Read a hand a line from FILE; - is standard input")
        .option(
            "--encoding", "NAME", [this](const std::string& name) { encoding = name; },
            "The encoding of that file, if not UTF-8, such as GBK")
        .flag("--keep-going", keep_going, "Print an error record for a bad line of --input, and go on");
    add_time_limit_option(command, control);
    add_format_option(command, format);
    add_threads_option(command, control);
}

void HandArguments::add_game_to(Command& command) {
    command.option("-g,--game", "NAME", game_name, "A built-in game; `cutwork hands games` lists them")
        .file("--rules", rules_file, "A rules file, in place of --game")
        .option("--level", "RANK", level, "The level rank, for Guandan")
        .option(
            "--notation", "NAME", [this](const std::string& name) { notation = hands::parse_notation(name); },
            "How cards are read and written: default, rlcard, douzero, danzero or bsw");
}

hands::Game HandArguments::game() const {
    if (game_) return *game_;
    if (game_name && rules_file) throw InputError("give --game or --rules, not both");
    if (!game_name && !rules_file) {
        throw InputError(
            "give a game with --game NAME or --rules FILE; `cutwork hands games` lists the names");
    }
    if (rules_file == "-" && input == "-")
        throw InputError("--rules and --input cannot both be standard input");
    hands::GameOptions options;
    try {
        if (level) options.level = hands::parse_rank(*level, notation);
    } catch (const InputError& error) {
        throw InputError(fmt::format("--level: {}", error.draft()));
    }
    return game_.emplace(game_name ? hands::Game::built_in(*game_name, options)
                                   : hands::Game::load(*rules_file, options));
}

hands::Hand HandArguments::parse_option(const hands::Game& game, std::string_view name,
                                        std::string_view text) const {
    try {
        return game.parse_play(text, notation);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", name, error.draft()));
    }
}

void HandArguments::gather_followers(std::string_view option,
                                     const std::vector<std::vector<std::size_t>>& followers,
                                     std::span<std::string> values) {
    const auto is_cost = [](const std::string& word) { return word.find('=') != std::string::npos; };
    // If every card follows the option, the last of those groups is the hand.
    auto others = cards.size() - std::count_if(cards.begin(), cards.end(), is_cost);
    for (const auto& group : followers) others -= std::min(others, group.size());
    bool needs_hand = others == 0 && !input;
    for (std::size_t index = followers.size(); index-- > 0;) {
        if (followers[index].empty()) continue;
        const auto first = cards.begin() + static_cast<std::ptrdiff_t>(followers[index].front());
        const auto last = first + std::ssize(followers[index]);
        if (std::exchange(needs_hand, false)) {
            refuse_longer_play(option, values[index], {first, last});
            continue;
        }
        std::for_each(first, last, [&](const std::string& card) { values[index] += " " + card; });
        cards.erase(first, last);
    }
}

void HandArguments::refuse_longer_play(std::string_view option, std::string play,
                                       std::span<const std::string> hand) const {
    // Only quotes or a list put these in one argument, and they show where the play ends.
    if (play.empty() || play.find_first_of(" ,[") != std::string::npos) return;
    const hands::Game rules = game();
    const auto is_play = [&](const std::string& text) {
        try {
            return rules.check(rules.parse(text, notation)).legal();
        } catch (const InputError&) {
            return false;
        }
    };
    const std::string first = play;
    for (std::size_t next = 1; next < hand.size() && !hand[next].starts_with('/'); ++next) {
        play += " " + hand[next - 1];
        if (!is_play(play)) continue;
        throw InputError(fmt::format("{0} may be {1} or {2}; write the hand before {0}", option,
                                     detail::quote(first), detail::quote(play)));
    }
}

Control HandArguments::stoppable() const {
    Control watched = control;
    watched.should_stop = was_interrupted;
    return watched;
}

void QuotedOption::refuse_loose_cards(std::string_view name, const std::vector<std::string>& cards) const {
    if (followers.empty() || followers.front().empty()) return;
    const auto has_slash = [](const std::string& word) { return word.find('/') != std::string::npos; };
    if (followers.front().size() < cards.size() || std::ranges::any_of(cards, has_slash))
        throw InputError(fmt::format("{} takes one argument: put it in quotes, after the hand", name));
}

void BeatArguments::add_to(Command& command) {
    command.option("--beat", "CARDS", cards, "The play to beat; with pass or nothing, the hand leads")
        .note_followers("--beat", followers)
        .option("--beat-as", "KIND:RANK", reading, "Which reading of --beat was played, if it has several");
}

void BeatArguments::gather(HandArguments& hand) {
    if (cards) hand.gather_followers("--beat", followers, {&*cards, 1});
}

hands::CheckOptions BeatArguments::options(const HandArguments& hand, const hands::Game& game) const {
    hands::CheckOptions options{.beat_as = reading.value_or(""), .notation = hand.notation};
    if (cards) options.beat = hand.parse_option(game, "--beat", *cards);
    static_cast<void>(game.check({}, options));
    return options;
}

void CostArguments::add_to(Command& command) {
    command.option("--cost", "KIND=N", items, "What a kind of play costs, from 0 to 1000; 1 unless given")
        .flag("--keep-bombs", keep_bombs,
              "Bombs, rockets and straight flushes cost 0, and ties go to the most of them");
}

void CostArguments::gather(std::vector<std::string>& cards) {
    if (items.empty()) return;
    const auto first_cost = std::stable_partition(cards.begin(), cards.end(), [](const std::string& word) {
        return word.find('=') == std::string::npos;
    });
    items.insert(items.end(), first_cost, cards.end());
    cards.erase(first_cost, cards.end());
    try {
        for (const std::string& item : items) add_costs(costs, item);
    } catch (const InputError& error) {
        throw InputError(fmt::format("--cost: {}", error.draft()));
    }
}

}  // namespace cutwork::cli
