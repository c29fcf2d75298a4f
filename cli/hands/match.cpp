#include <array>
#include <memory>

#include <fmt/format.h>

#include "cutwork/detail/hands_json.hpp"
#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "hands/commands.hpp"
#include "hands/hand_arguments.hpp"

namespace cutwork::cli {
namespace {

struct MatchArguments {
    HandArguments game;
    std::vector<std::string> names;
    std::array<hands::Contestant, 2> contestants;
    hands::MatchOptions options;
};

/// "A,B" for the two contestants, or "A" for both.
std::array<std::string_view, 2> for_each_contestant(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) return {text, text};
    return {detail::trimmed(text.substr(0, comma)), detail::trimmed(text.substr(comma + 1))};
}

void enter(hands::Contestant& contestant, const std::string& name) {
    if (name == "greedy") {
        contestant.method = hands::Contestant::Method::greedy;
    } else if (name == "random") {
        contestant.method = hands::Contestant::Method::random;
    } else if (name != "built-in") {
        if (std::error_code error; !std::filesystem::exists(detail::path_of(name), error) && !error) {
            throw InputError(fmt::format("{} is not a player's file, nor built-in, greedy or random",
                                         detail::quote(name)));
        }
        contestant.player = hands::Player::load(detail::path_of(name));
    }
}

std::string match_as_text(const hands::Match& match, const std::vector<std::string>& names) {
    const auto& [deals, sides, wins, score] = match;
    return fmt::format(
        "{} against {}, on {} deals, each played once from each side\n"
        "wins   {:5.1f}%  (95% interval {:.1f}% to {:.1f}%; an equal would win {:.1f}%)\n"
        "score  {:+6.2f}  (95% interval {:+.2f} to {:+.2f})\n",
        detail::printable(names[0]), detail::printable(names[1]), deals, 100 * wins.mean, 100 * wins.low,
        100 * wins.high, 100.0 / sides, score.mean, score.low, score.high);
}

Status run_match(MatchArguments& arguments, Console& console) {
    if (arguments.names.size() != 2)
        throw InputError("name two contestants, each a player's file, built-in, greedy or random");
    const hands::Game game = arguments.game.game();
    auto& [first, second] = arguments.contestants;
    enter(first, arguments.names[0]);
    enter(second, arguments.names[1]);
    arguments.options.control = console.watch(arguments.game.control);
    const hands::Match match = game.match(first, second, arguments.options);
    console.clear_progress();
    if (arguments.game.format == Format::json) {
        std::string json;
        detail::HandsJson::append(json, match);
        console.out().print("{}\n", json);
    } else {
        console.out().write(match_as_text(match, arguments.names));
    }
    return Status::done;
}

}  // namespace

void add_match_command(Command& parent) {
    const auto self = std::make_shared<MatchArguments>();
    Command command = parent.subcommand("match", "Play A against B on duplicate deals, with 95% intervals");
    command.positionals("PLAYERS", self->names, "A and B, each a player's file, built-in, greedy or random");
    self->game.add_game_to(command);
    using Text = const std::string&;
    const auto take_aims = [self](Text text) {
        for (std::size_t index = 0; const std::string_view aim : for_each_contestant(text))
            self->contestants.at(index++).aim = hands::parse_aim(aim);
    };
    const auto take_efforts = [self](Text text) {
        for (std::size_t index = 0; const std::string_view effort : for_each_contestant(text))
            self->contestants.at(index++).effort =
                static_cast<int>(parse_whole(effort, 0, hands::max_effort));
    };
    command
        .option(
            "--deals", "N", [self](Text text) { self->options.deals = parse_whole(text, 1); },
            "How many deals; each is played once from each side (default: 1000)")
        .option("--aim", "AIM[,AIM]", take_aims, "score (default) or win, for both players or for A and B")
        .option("--effort", "N[,M]", take_efforts, "Of search, for both players or for A and B (default: 0)")
        .option(
            "--seed", "S", [self](Text text) { self->options.seed = parse_whole(text, 0); },
            "The same seed plays the same match (default: 0)");
    add_time_limit_option(command, self->game.control);
    add_format_option(command, self->game.format);
    add_threads_option(command, self->game.control);
    command
        .examples({
            "cutwork hands match -g doudizhu built-in greedy",
            "cutwork hands match -g bigtwo built-in built-in --effort 1,0 --deals 200",
            "cutwork hands match --rules house.toml new.player old.player --deals 10000",
        })
        .runs([self](Console& console) { return run_match(*self, console); });
}

}  // namespace cutwork::cli
