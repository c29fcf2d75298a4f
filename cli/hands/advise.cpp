// `advise` and `strength`: what a player makes of one seat's cards.

#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>

#include "cutwork/detail/hands_json.hpp"
#include "cutwork/detail/text.hpp"
#include "hands/batch.hpp"
#include "hands/commands.hpp"
#include "hands/play_writer.hpp"

namespace cutwork::cli {
namespace {

struct PlayerArguments {
    HandArguments hand;
    OptionalPath file;

    void add_to(Command& command) {
        hand.add_to(command);
        command.file("--player", file, "A player that `train` made (default: the game's built-in one)");
    }

    /// Throws `InputError` unless it knows the game, so that the first line of a batch is not blamed for
    /// that.
    [[nodiscard]] std::optional<hands::Player> player(const hands::Game& game) const {
        if (file == "-" && hand.input == "-")
            throw InputError("--player and --input cannot both be standard input");
        std::optional<hands::Player> loaded;
        if (file) loaded = hands::Player::load(*file);
        static_cast<void>(game.table(0).advise({.player = loaded}));
        return loaded;
    }
};

struct AdviseArguments {
    PlayerArguments asked;
    QuotedOption history;
    QuotedOption shown;
    hands::AdviseOptions options;
};

/// Only a proof is shown as certain, so an estimate stops short of both ends.
std::string estimated_chance(double chance) {
    return fmt::format("{:.1f}%", std::clamp(100 * chance, 0.1, 99.9));
}

void append_advice_text(std::string& text, const std::vector<hands::Advice>& advice,
                        const PlayWriter& writer) {
    text += "    win   score  (estimates, with the best move first)\n";
    for (const hands::Advice& move : advice) {
        text += fmt::format("{:>7}  {:+6.2f}  ", move.certain ? "certain" : estimated_chance(move.win),
                            move.score);
        if (move.play.cards.empty()) {
            text += "pass";
        } else {
            writer.append_text(text, move.play);
        }
        text += '\n';
    }
}

/// The parts of `HAND | HISTORY | SHOWN`, of which the options may give the last two.
std::array<std::string_view, 3> position_in(std::string_view line, const AdviseArguments& arguments) {
    std::array<std::string_view, 3> parts;
    const bool has_bars = line.find('|') != std::string_view::npos;
    for (std::string_view& part : parts) {
        part = line.substr(0, line.find('|'));
        line.remove_prefix(std::min(part.size() + 1, line.size()));
    }
    if (!detail::trimmed(line).empty()) throw InputError("a position is HAND | HISTORY | SHOWN, and no more");
    if (has_bars && (arguments.history.text || arguments.shown.text))
        throw InputError("give the history and the shown cards after a \"|\" or as options, not both");
    if (arguments.history.text) parts[1] = *arguments.history.text;
    if (arguments.shown.text) parts[2] = *arguments.shown.text;
    return parts;
}

Status run_advise(AdviseArguments& arguments, Console& console) {
    HandArguments& batch = arguments.asked.hand;
    arguments.history.refuse_loose_cards("--history", batch.cards);
    arguments.shown.refuse_loose_cards("--shown", batch.cards);
    if (batch.input && (arguments.history.text || arguments.shown.text))
        throw InputError("with --input, write each line as HAND | HISTORY | SHOWN");
    const hands::Game game = batch.game();
    hands::AdviseOptions& options = arguments.options;
    options.player = arguments.asked.player(game);
    options.notation = batch.notation;
    // The threads go to each search in turn or, where there is none, to many positions at once.
    const bool searches = options.effort > 0;
    options.control = searches ? console.watch(batch.control) : batch.stoppable();
    if (searches) batch.control.threads = 1;

    const PlayWriter writer(game, batch.notation, Console::has_colour());
    const detail::HandsJson json_writer(batch.notation);
    const bool json = batch.format == Format::json;
    const auto answer_line = [&](std::string_view line, std::string& text) {
        const auto [cards, history, shown] = position_in(line, arguments);
        const hands::Hand hand = game.parse(cards, batch.notation);
        if (hand.empty()) throw InputError("the hand has no cards");
        const std::vector<hands::Advice> advice =
            game.advise(hand, game.parse_history(history, batch.notation),
                        batch.parse_option(game, "the shown cards", shown), options);
        if (searches) console.clear_progress();
        if (!json) return append_advice_text(text, advice, writer);
        json_writer.append(text, advice);
        text += '\n';
    };
    return answer_hands(
        batch, game, {.bytes_a_task = searches ? 0U : 2048U, .paragraphs = !json, .answer_line = answer_line},
        console);
}

Status run_strength(const PlayerArguments& arguments, Console& console) {
    const hands::Game game = arguments.hand.game();
    const hands::StrengthOptions options{arguments.player(game), arguments.hand.stoppable()};
    const auto answer = [&](const hands::Hand& hand, std::string& text) {
        const double win = game.strength(hand, options);
        if (arguments.hand.format == Format::json) {
            detail::HandsJson::append_strength(text, win);
        } else {
            text += estimated_chance(win) + " is the estimated chance of winning as seat 1";
        }
        text += '\n';
        return true;
    };
    return answer_hands(arguments.hand, game, {.answer = answer, .bytes_a_task = 64}, console);
}

}  // namespace

void add_advise_command(Command& parent) {
    const auto self = std::make_shared<AdviseArguments>();
    hands::AdviseOptions& options = self->options;
    Command command = parent.subcommand(
        "advise", "Each legal move's estimated chance and score, with the other hands hidden");
    self->asked.add_to(command);
    using Text = const std::string&;
    command
        .option("--history", "MOVES", self->history.text,
                "Every play and pass from the first lead, such as \"33 / 55 / pass\"")
        .note_followers("--history", self->history.followers)
        .option("--shown", "CARDS", self->shown.text, "The cards of seat 1 that all saw, as they were dealt")
        .note_followers("--shown", self->shown.followers)
        .option(
            "--aim", "score|win", [&options](Text text) { options.aim = hands::parse_aim(text); },
            "Play for the mean score (default), or for a win at any price")
        .option(
            "--effort", "N",
            [&options](Text text) {
                options.effort = static_cast<int>(parse_whole(text, 0, hands::max_effort));
            },
            "Each unit adds about 20 ms of search (default: 0, the network alone)")
        .option(
            "--seed", "S", [&options](Text text) { options.seed = parse_whole(text, 0); },
            "For the search; the same seed gives the same advice (default: 0)")
        .examples({
            "cutwork hands advise -g doudizhu 3445566789TJQKKA22BR",
            "cutwork hands advise -g doudizhu 4467789TTJQQKAA2R --history \"33 / 55\" --effort 1",
            "cutwork hands advise -g doudizhu --input - --format json   # HAND | HISTORY | SHOWN a line",
        })
        .runs([self](Console& console) { return run_advise(*self, console); });
}

void add_strength_command(Command& parent) {
    const auto self = std::make_shared<PlayerArguments>();
    Command command =
        parent.subcommand("strength", "A hand's estimated chance of winning as seat 1, for bidding");
    self->add_to(command);
    command
        .examples({
            "cutwork hands strength -g doudizhu 4467789TTJQQKAA2R   # over the three cards to come",
            "cutwork hands strength --rules house.toml --player house.player --input hands.txt",
        })
        .runs([self](Console& console) { return run_strength(*self, console); });
}

}  // namespace cutwork::cli
