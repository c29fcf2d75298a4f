#include <memory>

#include <fmt/format.h>

#include "cutwork/detail/hands_json.hpp"
#include "cutwork/detail/text.hpp"
#include "hands/commands.hpp"
#include "hands/hand_arguments.hpp"
#include "signals.hpp"

namespace cutwork::cli {
namespace {

struct TrainArguments {
    HandArguments game;
    OptionalPath output;
    hands::TrainOptions options;
};

/// A player learns every level, so where the rules want one, any will do.
hands::Game game_at_any_level(HandArguments arguments) {
    try {
        return arguments.game();
    } catch (const InputError& without_level) {
        if (arguments.level) throw;
        try {
            arguments.level = to_string(hands::Rank::ace, arguments.notation);
            return arguments.game();
        } catch (const InputError&) {
            throw without_level;
        }
    }
}

std::string how_to_go_on(const Error& stop, const TrainArguments& arguments) {
    return fmt::format("{}; {} holds {} of the {} deals, and the same command goes on from there",
                       stop.draft(), detail::display_name(*arguments.output),
                       hands::Player::load(*arguments.output).deals(), arguments.options.deals);
}

Status run_train(TrainArguments& arguments, Console& console) {
    if (!arguments.output) throw InputError("give the player's file with --output FILE");
    if (arguments.options.deals == 0)
        throw InputError("say how long to learn with --deals N, such as 100000");
    const hands::Game game = game_at_any_level(arguments.game);
    arguments.options.control = console.watch(arguments.game.control);
    const TimeToSave grace;
    try {
        const hands::Player player = game.train(*arguments.output, arguments.options);
        console.clear_progress();
        std::string text;
        if (arguments.game.format == Format::json) {
            detail::HandsJson::append(text, player);
        } else {
            text = fmt::format("{} is a player for {}, from {} deals with seed {}",
                               detail::display_name(*arguments.output), player.game(), player.deals(),
                               player.seed());
        }
        console.out().print("{}\n", text);
        return Status::done;
    } catch (const Cancelled& stop) {
        console.notice(how_to_go_on(stop, arguments));
        return Status::interrupted;
    } catch (const TimeLimitError& stop) {
        throw TimeLimitError(how_to_go_on(stop, arguments));
    }
}

}  // namespace

void add_train_command(Command& parent) {
    const auto self = std::make_shared<TrainArguments>();
    hands::TrainOptions& options = self->options;
    Command command = parent.subcommand("train", "Learn a player for a game or house rules, by self-play");
    self->game.add_game_to(command);
    using Text = const std::string&;
    command.output("--output", self->output, "The player's file; a run that was stopped goes on from it")
        .option(
            "--deals", "N", [&options](Text text) { options.deals = parse_whole(text, 1); },
            "How many deals to learn from")
        .option(
            "--seed", "S", [&options](Text text) { options.seed = parse_whole(text, 0); },
            "The same rules, deals and seed give the same file (default: 0)");
    add_time_limit_option(command, self->game.control);
    add_format_option(command, self->game.format);
    add_threads_option(command, self->game.control);
    command
        .examples({
            "cutwork hands train --rules house.toml --output house.player --deals 100000",
            "cutwork hands train -g guandan --output guandan.player --deals 1000000 --time-limit 1h",
        })
        .runs([self](Console& console) { return run_train(*self, console); });
}

}  // namespace cutwork::cli
