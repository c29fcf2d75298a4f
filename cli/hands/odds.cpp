#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cutwork/detail/hands_json.hpp"
#include "cutwork/detail/text.hpp"
#include "hands/commands.hpp"
#include "hands/hand_arguments.hpp"

namespace cutwork::cli {
namespace {

struct OddsArguments {
    HandArguments hand;
    hands::OddsOptions options;
    std::vector<std::string> without;
    std::vector<std::vector<std::size_t>> after_without;
    std::vector<std::string> holds;
};

/// Each outcome under its name: a number of plays, or "holding".
using Outcomes = std::vector<std::pair<std::string, hands::Chance>>;

Outcomes outcomes_of(const hands::Odds& odds) {
    Outcomes outcomes;
    for (const auto& [plays, chance] : odds.plays) outcomes.emplace_back(std::to_string(plays), chance);
    if (odds.holding) outcomes.emplace_back("holding", *odds.holding);
    return outcomes;
}

std::string as_table(const hands::Odds& odds) {
    std::string table;
    for (const auto& [name, chance] : outcomes_of(odds)) {
        table += fmt::format("{}\t{}\t{:.6g}", name, chance.deals, chance.probability);
        table += odds.exact ? "\n" : fmt::format("\t{:.6g}\t{:.6g}\n", chance.low, chance.high);
    }
    return table;
}

/// A bar of up to 30 characters, drawn in eighths of one.
std::string bar(double share) {
    constexpr std::array eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    long length = std::lround(share * 30 * 8);
    std::string text;
    for (; length >= 8; length -= 8) text += "█";
    return text + eighths[length];
}

std::string as_chart(const hands::Odds& odds) {
    double likeliest = odds.holding ? 1 : 0;
    for (const auto& [plays, chance] : odds.plays) likeliest = std::max(likeliest, chance.probability);
    const std::size_t width = std::max<std::size_t>(hands::to_string(odds.deals).size(), 7);
    std::string chart = fmt::format(
        "{:>7}  {:>{}}  {:>11}{}\n", odds.holding ? "" : "plays", odds.exact ? "deals" : "samples", width,
        odds.exact ? "probability" : "estimate", odds.exact ? "" : "  95% interval");
    for (const auto& [name, chance] : outcomes_of(odds)) {
        chart +=
            fmt::format("{:>7}  {:>{}}  {:>10.4g}%  ", name, chance.deals, width, 100 * chance.probability);
        if (!odds.exact)
            chart += fmt::format("{:22}  ",
                                 fmt::format("{:.4g}% to {:.4g}%", 100 * chance.low, 100 * chance.high));
        chart += bar(chance.probability / likeliest) + '\n';
    }
    return chart + fmt::format("{:>7}  {:>{}}\n", "all", odds.deals, width);
}

Status run_odds(OddsArguments& arguments, Console& console) {
    // In `--without 3s 4s` the second card arrives among those held, and it may have been meant as either.
    if (!std::ranges::all_of(arguments.after_without, [](const auto& words) { return words.empty(); })) {
        throw InputError(
            "--without takes one argument: put its cards in quotes, and write the cards that are held before "
            "it");
    }
    const hands::Game game = arguments.hand.game();
    hands::OddsOptions& options = arguments.options;
    for (const std::string& text : arguments.without) {
        const std::vector<hands::Card> cards = game.parse_cards(text, arguments.hand.notation);
        options.without.insert(options.without.end(), cards.begin(), cards.end());
    }
    for (const std::string_view list : arguments.holds) {
        for (std::size_t first = 0, end = 0; first <= list.size(); first = end + 1) {
            end = std::min(list.find(',', first), list.size());
            options.holds.emplace_back(detail::trimmed(list.substr(first, end - first)));
        }
    }
    options.control = console.watch(arguments.hand.control);
    const hands::Hand held =
        game.parse(fmt::to_string(fmt::join(arguments.hand.cards, " ")), arguments.hand.notation);
    const hands::Odds odds = game.odds(held, options);
    console.clear_progress();
    if (arguments.hand.format == Format::json) {
        std::string json;
        detail::HandsJson::append(json, odds);
        console.out().print("{}\n", json);
        return Status::done;
    }
    if (odds.seed) {
        console.notice(fmt::format("these are estimates, with 95% intervals, from {} random deals of seed {}",
                                   odds.deals, *odds.seed));
    }
    console.out().write(Console::is_interactive() ? as_chart(odds) : as_table(odds));
    return Status::done;
}

}  // namespace

void add_odds_command(Command& parent) {
    const auto self = std::make_shared<OddsArguments>();
    Command command =
        parent.subcommand("odds", "How often a deal takes each number of plays, or holds a kind of play");
    command.positionals("CARDS", self->hand.cards, "Cards that are already held; they count toward --cards");
    self->hand.add_game_to(command);
    command
        .option(
            "--cards", "N",
            [self](const std::string& text) {
                self->options.cards = static_cast<int>(parse_whole(text, 1, hands::max_hand_size));
            },
            "The cards in a deal; by default the game's hand")
        .option("--without", "CARDS", self->without,
                "Cards known to be elsewhere, as one argument; may be repeated")
        .note_followers("--without", self->after_without)
        .option("--holds", "KIND,...", self->holds,
                "Count the deals that can make a play of any of these kinds")
        .option(
            "--samples", "N",
            [self](const std::string& text) { self->options.samples = parse_whole(text, 1); },
            "Estimate from N random deals, with 95% intervals")
        .option(
            "--seed", "S", [self](const std::string& text) { self->options.seed = parse_whole(text, 0); },
            "With --samples: the same seed draws the same deals");
    add_limit_options(command, self->hand.control);
    add_format_option(command, self->hand.format);
    add_threads_option(command, self->hand.control);
    command
        .examples({
            "cutwork hands odds -g doudizhu --cards 17",
            "cutwork hands odds -g tichu 5s 5h 5d 6s 7s Kd Ac Ph --holds bomb,straight-flush",
            "cutwork hands odds -g guandan --level 9 --samples 10000 --seed 1",
        })
        .runs([self](Console& console) { return run_odds(*self, console); });
}

}  // namespace cutwork::cli
