#include <algorithm>
#include <atomic>
#include <memory>
#include <thread>

#include "cutwork/detail/hands_json.hpp"
#include "cutwork/detail/monitor.hpp"
#include "cutwork/detail/text.hpp"
#include "hands/batch.hpp"
#include "hands/commands.hpp"
#include "hands/play_writer.hpp"
#include "signals.hpp"

namespace cutwork::cli {
namespace {

struct SolveArguments {
    HandArguments hand;
    BeatArguments beat;
    QuotedOption after;
    hands::SolveOptions options;
};

int parse_seat(std::string_view text) {
    return static_cast<int>(parse_whole(detail::trimmed(text), 1, hands::max_seats));
}

std::vector<int> parse_seats(std::string_view list) {
    std::vector<int> seats;
    for (std::size_t start = 0; start <= list.size();) {
        const std::size_t end = std::min(list.find(',', start), list.size());
        seats.push_back(parse_seat(list.substr(start, end - start)));
        start = end + 1;
    }
    return seats;
}

void append_solution_text(std::string& text, const hands::Solution& solution, const PlayWriter& writer) {
    text += fmt::format("seat {} {}\n", solution.turn, solution.wins ? "wins with" : "loses");
    for (const hands::Play& play : solution.moves) {
        if (play.cards.empty()) {
            text += "  pass";
        } else {
            writer.append_text(text += "  ", play);
        }
        text += '\n';
    }
    if (solution.line.empty()) return;
    text += solution.approximate_line
                ? "a game from here, which may not be the quickest win or the longest defence\n"
                : "a game from here\n";
    int last_to_play = solution.by.value_or(solution.turn);
    for (const auto& [seat, play] : solution.line) {
        text += fmt::format("  seat {} ", seat);
        if (play.cards.empty()) {
            text += "passes";
        } else {
            writer.append_text(text += seat == last_to_play ? "leads  " : "plays  ", play);
            last_to_play = seat;
        }
        text += '\n';
    }
    text += fmt::format("  seat {} is out\n", last_to_play);
}

/// Each position of a batch has the whole time limit, and each thread an equal share of the memory. Returns
/// the limits of a position, and leaves in `batch` those of the whole run.
Control share_limits(HandArguments& batch, Console& console) {
    // Enough for the plays of any hands, so that no answer depends on the number of threads.
    constexpr std::uint64_t least_share = std::uint64_t{256} << 20U;
    const detail::Monitor whole(batch.control);
    batch.control.threads = static_cast<unsigned>(
        std::clamp<std::uint64_t>(whole.memory_limit() / least_share, 1, whole.threads()));
    Control each = batch.stoppable();
    each.memory_limit = whole.memory_limit() / batch.control.threads;
    batch.control.time_limit.reset();
    lift_deadline();
    if (const auto show = console.watch({}).on_progress) {
        each.on_progress = [show, owner = std::this_thread::get_id()](const Progress& progress) {
            if (std::this_thread::get_id() == owner) show(progress);
        };
    }
    return each;
}

Status run_solve(SolveArguments& arguments, Console& console) {
    const hands::Game game = arguments.hand.game();
    const hands::CheckOptions table = arguments.beat.options(arguments.hand, game);
    hands::SolveOptions& options = arguments.options;
    options.beat = table.beat;
    options.beat_as = table.beat_as;
    options.notation = table.notation;
    try {
        options.after = game.parse_history(arguments.after.text.value_or(""), options.notation);
    } catch (const InputError& error) {
        throw InputError(fmt::format("--after: {}", error.draft()));
    }
    options.control =
        arguments.hand.input ? share_limits(arguments.hand, console) : console.watch(arguments.hand.control);

    const PlayWriter writer(game, options.notation, Console::has_colour());
    const detail::HandsJson json_writer(options.notation);
    const bool json = arguments.hand.format == Format::json;
    const std::thread::id main_thread = std::this_thread::get_id();
    std::atomic<std::uint64_t> unknown = 0;
    std::string first_reason;
    const auto answer = [&](std::span<const hands::Hand> hands, std::string& text) {
        try {
            const hands::Solution solution = game.solve(hands, options);
            json ? json_writer.append(text, solution, !options.after.empty())
                 : append_solution_text(text, solution, writer);
            if (json) text += '\n';
        } catch (const LimitError& error) {
            text += json ? "{\"wins\":null,\"moves\":[]}\n" : "unknown\n";
            if (unknown++ == 0) first_reason = error.draft();
        }
        if (std::this_thread::get_id() == main_thread) console.clear_progress();
    };
    const Status status = answer_hands(
        arguments.hand, game, {.bytes_a_task = 0, .paragraphs = !json, .answer_position = answer}, console);
    if (unknown == 0) return status;
    console.out().flush();
    console.notice(arguments.hand.input ? fmt::format("{} position{} unknown: {}", unknown.load(),
                                                      unknown == 1 ? " is" : "s are", first_reason)
                                        : first_reason);
    return status == Status::done ? Status::limit_reached : status;
}

}  // namespace

void add_solve_command(Command& parent) {
    const auto arguments = std::make_shared<SolveArguments>();
    hands::SolveOptions& options = arguments->options;
    Command command = parent.subcommand("solve", "Who wins HAND / HAND with all cards face up, and how");
    arguments->hand.add_to(command);
    arguments->beat.add_to(command);
    using Text = const std::string&;
    command
        .option(
            "--by", "SEAT", [&options](Text text) { options.by = parse_seat(text); },
            "Who played --beat (default: the seat before)")
        .option(
            "--passed", "SEAT,...", [&options](Text text) { options.passed = parse_seats(text); },
            "Who is out of this trick, in a game where a pass lasts")
        .option(
            "--turn", "SEAT", [&options](Text text) { options.turn = parse_seat(text); },
            "The seat to move (default: 1)")
        .option(
            "--sides", "LETTERS", [&options](Text text) { options.sides = text; },
            "Each seat's side, such as ABAB, or alone (default: as the rules say)")
        .option("--after", "MOVES", arguments->after.text,
                "Answer for the position after these, such as \"3 / 4 / pass\"")
        .note_followers("--after", arguments->after.followers)
        .flag("--all", options.all, "Every winning move, not only one")
        .flag("--line", options.line, "A whole game from here: the quickest win against the longest defence")
        .option(
            "--memory-limit", "SIZE",
            [&control = arguments->hand.control](Text text) { control.memory_limit = parse_bytes(text); },
            "The most for the table of positions, such as 2G (default: 3/4 of what is free)")
        .examples({
            "cutwork hands solve -g doudizhu 3455KK / 345522 --all --line",
            "cutwork hands solve -g doudizhu 3455KK / 345522 --after 3 --line   # why the 3 loses",
            "cutwork hands solve -g doudizhu 559TJQK2 / 344TJQKAA / 6 --turn 2 --beat K",
            "cutwork hands solve -g doudizhu --input deals.txt --time-limit 10s   # for each deal",
        })
        .runs([arguments](Console& console) {
            arguments->after.refuse_loose_cards("--after", arguments->hand.cards);
            arguments->beat.gather(arguments->hand);
            return run_solve(*arguments, console);
        });
}

}  // namespace cutwork::cli
