#include <algorithm>
#include <charconv>
#include <memory>
#include <utility>

#include "cutwork/detail/hands_json.hpp"
#include "hands/batch.hpp"
#include "hands/commands.hpp"
#include "hands/play_writer.hpp"

namespace cutwork::cli {
namespace {

struct SplitArguments {
    HandArguments hand;
    CostArguments cost;
    bool count_only = false;
    bool all = false;
    std::optional<std::uint64_t> limit;
};

class Splitter {
public:
    Splitter(const SplitArguments& arguments, Console& console)
        : arguments_(arguments),
          console_(console),
          json_(arguments.hand.format == Format::json),
          game_(arguments.hand.game()),
          options_{arguments.cost.costs, arguments.cost.keep_bombs, arguments.hand.stoppable()},
          writer_(game_, arguments.hand.notation, Console::has_colour()),
          json_writer_(arguments.hand.notation) {}

    Status run() const {
        static_cast<void>(
            game_.fewest(hands::Hand(), options_));  // A wrong cost is no fault of the first line.
        Answerer answerer{.paragraphs = !json_ && !arguments_.count_only, .endless = arguments_.all};
        answerer.answer = [this](const hands::Hand& hand, std::string& text) {
            if (arguments_.count_only) {
                const auto plays = static_cast<std::uint8_t>(game_.fewest(hand, options_));
                write_counts({&plays, 1}, text);
            } else if (arguments_.all) {
                write_all(hand, text);
            } else {
                write_one(hand, text);
            }
            return true;
        };
        if (arguments_.count_only) {
            answerer.answer_each = [this](std::span<const hands::Hand> hands, std::string& text) {
                std::vector<std::uint8_t> counts(hands.size());
                game_.fewest_of_each(hands, counts, options_);
                write_counts(counts, text);
            };
        }
        return answer_hands(arguments_.hand, game_, answerer, console_);
    }

private:
    void write_counts(std::span<const std::uint8_t> counts, std::string& text) const {
        if (json_) {
            for (const unsigned plays : counts) ((text += R"({"count":)") += std::to_string(plays)) += "}\n";
            return;
        }
        const std::size_t start = text.size();
        text.resize(start + counts.size() * 3);
        char* end = &text[start];
        for (const unsigned plays : counts) {
            end = std::to_chars(end, end + 2, plays).ptr;
            *end++ = '\n';
        }
        text.resize(end - text.data());
    }

    void write_one(const hands::Hand& hand, std::string& text) const {
        const hands::Split split = game_.split(hand, options_);
        if (json_) {
            json_writer_.append(text, split);
            text += '\n';
        } else {
            write_totals(split, text);
            writer_.append_plays(text, split.plays);
        }
    }

    void write_all(const hands::Hand& hand, std::string& text) const {
        std::uint64_t written = 0;
        const auto write_next = [&](const hands::Split& split) {
            if (written == arguments_.limit) return false;
            ++written;
            if (json_) {
                json_writer_.append_best_split(text, split, written == 1);
            } else {
                if (written == 1) write_totals(split, text);
                writer_.append_plays(text += fmt::format("split {}\n", written), split.plays);
            }
            console_.out().write(text);
            text.clear();
            return true;
        };
        bool complete = false;
        try {
            complete = game_.for_each_best_split(hand, write_next, options_);
        } catch (const LimitError&) {
            if (json_ && written > 0) {
                detail::HandsJson::end_best_splits(text, false);
                console_.out().print("{}\n", std::exchange(text, {}));
            }
            throw;
        }
        if (json_) {
            detail::HandsJson::end_best_splits(text, complete);
            text += '\n';
        } else if (!complete) {
            text += "and more, past --limit\n";
        }
    }

    void write_totals(const hands::Split& split, std::string& text) const {
        text += fmt::format("{} play{}", split.count(), split.count() == 1 ? "" : "s");
        text += arguments_.cost.given() ? fmt::format(", cost {}\n", split.cost) : "\n";
    }

    const SplitArguments& arguments_;
    Console& console_;
    bool json_;
    hands::Game game_;
    hands::SplitOptions options_;
    PlayWriter writer_;
    detail::HandsJson json_writer_;
};

}  // namespace

void add_split_command(Command& parent) {
    const auto arguments = std::make_shared<SplitArguments>();
    Command command = parent.subcommand("split", "The fewest plays that empty a hand, and which");
    arguments->hand.add_to(command);
    arguments->cost.add_to(command);
    command.flag("--count-only", arguments->count_only, "Print the number of plays alone")
        .flag("--all", arguments->all, "Print every distinct best split")
        .option(
            "--limit", "N", [arguments](const std::string& text) { arguments->limit = parse_whole(text, 1); },
            "With --all, print at most N splits a hand")
        .examples({
            "cutwork hands split -g nwerc 2h 3c 4d 5d 6s Th Qc Qs Ad Tc Ts 9c 9d",
            "cutwork hands split -g doudizhu 33334456789BR --cost single=2",
            "cutwork hands split -g guandan --level 9 --count-only --input hands.txt",
        })
        .runs([arguments](Console& console) {
            if (arguments->all && arguments->count_only)
                throw InputError("give --all or --count-only, not both");
            if (arguments->limit && !arguments->all) throw InputError("--limit goes with --all");
            arguments->cost.gather(arguments->hand.cards);
            return Splitter(*arguments, console).run();
        });
}

}  // namespace cutwork::cli
