#include <memory>

#include "cutwork/detail/hands_json.hpp"
#include "hands/batch.hpp"
#include "hands/commands.hpp"
#include "hands/play_writer.hpp"

namespace cutwork::cli {
namespace {

struct ArrangeArguments {
    HandArguments hand;
    int bomb_worth = 1;
    std::vector<std::string> locks;
    std::vector<std::vector<std::size_t>> after_locks;
    std::optional<std::size_t> options;
};

void append_arrangement(std::string& text, const hands::Arrangement& arrangement, const PlayWriter& writer) {
    const int plays = arrangement.count();
    const int bombs = arrangement.bombs;
    text += fmt::format("{} play{}, {} bomb{}, score {}\n", plays, plays == 1 ? "" : "s", bombs,
                        bombs == 1 ? "" : "s", arrangement.score);
    writer.append_plays(text, arrangement.plays);
}

Status run_arrange(const ArrangeArguments& arguments, Console& console) {
    const hands::Game game = arguments.hand.game();
    hands::ArrangeOptions options{.bomb_worth = arguments.bomb_worth,
                                  .notation = arguments.hand.notation,
                                  .control = arguments.hand.stoppable()};
    for (const std::string& lock : arguments.locks)
        options.locks.push_back(arguments.hand.parse_option(game, "--lock", lock));
    const PlayWriter writer(game, arguments.hand.notation, Console::has_colour());
    const detail::HandsJson json_writer(arguments.hand.notation);
    const bool json = arguments.hand.format == Format::json;
    const auto answer = [&](const hands::Hand& hand, std::string& text) {
        const std::vector<hands::Arrangement> best =
            game.arrangements(hand, arguments.options.value_or(1), options);
        if (json) {
            arguments.options ? json_writer.append(text, best) : json_writer.append(text, best.front());
            text += '\n';
            return true;
        }
        for (std::size_t index = 0; index < best.size(); ++index) {
            if (arguments.options) text += fmt::format("option {}: ", index + 1);
            append_arrangement(text, best[index], writer);
        }
        return true;
    };
    Answerer answerer{.answer = answer, .paragraphs = !json};
    answerer.bytes_a_task /= arguments.options.value_or(1);
    return answer_hands(arguments.hand, game, answerer, console);
}

}  // namespace

void add_arrange_command(Command& parent) {
    const auto arguments = std::make_shared<ArrangeArguments>();
    Command command = parent.subcommand(
        "arrange", "A hand laid out as a good player would: bombs kept, weak kickers spent");
    arguments->hand.add_to(command);
    command
        .option(
            "--bomb-worth", "W",
            [arguments](const std::string& text) {
                arguments->bomb_worth = static_cast<int>(parse_whole(text, 0, hands::max_cost));
            },
            "A bomb scores -W and any other play 1; the least score is best. 1 unless given")
        .option("--lock", "CARDS", arguments->locks,
                "Keep these cards of the hand as one play; may be given many times")
        .note_followers("--lock", arguments->after_locks)
        .option(
            "--options", "N",
            [arguments](const std::string& text) {
                arguments->options = parse_whole(text, 1, hands::max_arrangements);
            },
            "Print the N best that differ by more than kickers and suits")
        .examples({
            "cutwork hands arrange -g doudizhu 33334456789BR",
            "cutwork hands arrange -g doudizhu 33334456789BR --lock 34567 --options 3",
            "cutwork hands arrange -g guandan --level 9 --format json --input hands.txt",
        })
        .runs([arguments](Console& console) {
            arguments->hand.gather_followers("--lock", arguments->after_locks, arguments->locks);
            return run_arrange(*arguments, console);
        });
}

}  // namespace cutwork::cli
