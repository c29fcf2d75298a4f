#include "hands/batch.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/thread_pool.hpp"
#include "cutwork/detail/wording.hpp"
#include "hands/headings.hpp"

namespace cutwork::cli {
namespace {

/// Answers `HAND / PLAY`, and returns false if the text has no such slash.
bool answer_if_slashed(std::string_view line, const hands::Game& game, hands::Notation notation,
                       const Answerer& answerer, std::string& text) {
    line = line.substr(0, line.find('#'));
    const std::size_t slash = line.find('/');
    if (slash == std::string_view::npos) return false;
    if (!answerer.answer_against) {
        throw InputError(fmt::format("{} has a \"/\", but a line is one hand; only `moves` takes HAND / PLAY",
                                     detail::quote(line)));
    }
    const hands::Hand hand = game.parse(line.substr(0, slash), notation);
    if (hand.empty()) throw InputError("there is no hand before the \"/\"");
    answerer.answer_against(hand, line.substr(slash + 1), text);
    return true;
}

struct BadLine {
    std::uint64_t line = 0;  ///< Within its slice, from 1.
    std::size_t place = 0;   ///< Where in the slice's text its answer would have been.
    std::string message;
};

/// Some lines of the input and their answers. Aligned so that threads share no cache line.
struct alignas(64) Slice {
    std::string_view input;
    std::vector<hands::Hand> hands;
    std::string text;
    std::vector<BadLine> bad_lines;
    std::uint64_t lines = 0;
    bool all_yes = true;
};

std::string_view take_line(std::string_view& lines) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(line.size() + 1);
    return line;
}

class Batch {
public:
    Batch(const HandArguments& arguments, const hands::Game& game, const Answerer& answerer, Console& console)
        : arguments_(arguments),
          game_(game),
          answerer_(answerer),
          console_(console),
          reader_(detail::open_file(*arguments.input), detail::display_name(*arguments.input),
                  arguments.encoding),
          monitor_(arguments.stoppable()),
          pool_(monitor_),
          slices_(answerer.endless || pool_.size() == 1 ? 1 : 8 * pool_.size()) {}

    Status run() {
        for (std::string_view block = reader_.next_block(); !block.empty(); block = reader_.next_block()) {
            if (in_preamble_) skip_preamble(block);
            while (!block.empty()) {
                const std::size_t count = cut_slices(block);
                pool_.for_each(count, [this](std::size_t index, unsigned) { answer(slices_[index]); });
                for (std::size_t index = 0; index < count; ++index) write(slices_[index]);
                if (answerer_.bytes_a_task == 0) console_.out().flush();  // The next may take minutes.
            }
            console_.out().flush();  // A program at the other end of a pipe may be waiting for these answers.
        }
        if (bad_lines_ == 0) return all_yes_ ? Status::done : Status::answer_is_no;
        console_.notice(
            fmt::format("{}: {} bad line{}", reader_.name(), bad_lines_, bad_lines_ == 1 ? "" : "s"));
        return Status::bad_input;
    }

private:
    /// Skips what may stand above the first hand: empty rows, comments, a spreadsheet's "sep=;", and
    /// headings.
    void skip_preamble(std::string_view& block) {
        for (; !block.empty(); block.remove_prefix(block.find('\n') + 1), ++lines_) {
            const std::string_view line = block.substr(0, block.find('\n'));
            if (line.starts_with("sep=") && line.size() <= std::string_view("sep=;").size()) continue;
            const LineAtTop found = classify_line(line, game_, arguments_.notation);
            const std::string place = fmt::format("{}:{}", reader_.name(), lines_ + 1);
            if (found == LineAtTop::several_columns) {
                throw InputError(
                    fmt::format("{}: {} heads several columns, but a line must be one hand; keep only the "
                                "column of cards",
                                place, detail::quote(line)));
            }
            if (found == LineAtTop::heading)
                console_.notice(fmt::format("{}: skipped the heading {}", place, detail::quote(line)));
            in_preamble_ = found != LineAtTop::hand;
            if (!in_preamble_) return;
        }
    }

    std::size_t cut_slices(std::string_view& block) {
        // An endless answer is written as it comes, so nothing may be waiting to go out before it.
        const std::size_t bytes = answerer_.endless ? 0 : answerer_.bytes_a_task;
        std::size_t count = 0;
        for (; count < slices_.size() && !block.empty(); ++count) {
            slices_[count].input = block.substr(0, block.find('\n', std::min(bytes, block.size() - 1)) + 1);
            block.remove_prefix(slices_[count].input.size());
        }
        return count;
    }

    void answer(Slice& slice) const {
        slice.text.clear();
        slice.bad_lines.clear();
        slice.lines = 0;
        const bool has_slash = slice.input.find('/') != std::string_view::npos;
        if (answerer_.answer_each && !has_slash && answer_at_once(slice)) return;
        for (std::string_view rest = slice.input; !rest.empty();) {
            const std::string_view line = take_line(rest);
            ++slice.lines;
            try {
                if (answerer_.answer_position) {
                    answer_position(line, slice.text);
                    continue;
                }
                if (answerer_.answer_line) {
                    answer_line(line.substr(0, line.find('#')), slice.text);
                    continue;
                }
                if (has_slash && answer_if_slashed(line, game_, arguments_.notation, answerer_, slice.text)) {
                    if (answerer_.paragraphs) slice.text += '\n';
                    continue;
                }
                const hands::Hand hand = game_.parse(line, arguments_.notation);
                if (hand.empty()) {
                    // An empty list stands for a hand, and to skip it would shift the later answers.
                    if (line.find('[') < line.find('#')) throw InputError("this hand has no cards");
                    continue;
                }
                slice.all_yes &= answerer_.answer(hand, slice.text);
                if (answerer_.paragraphs) slice.text += '\n';
            } catch (const InputError& error) {
                slice.bad_lines.push_back({slice.lines, slice.text.size(), error.draft()});
                if (!arguments_.keep_going) return;
            }
        }
    }

    /// False, with nothing written, unless every line is a hand that can be answered.
    bool answer_at_once(Slice& slice) const try {
        slice.hands.clear();
        for (std::string_view rest = slice.input; !rest.empty();) {
            // Made in place, since to copy a hand that was just written stalls the processor.
            const auto* hand = new (&slice.hands.emplace_back())
                hands::Hand(game_.parse(take_line(rest), arguments_.notation));
            if (hand->empty()) return false;
        }
        answerer_.answer_each(slice.hands, slice.text);
        slice.lines = slice.hands.size();
        return true;
    } catch (const InputError&) {
        return false;
    }

    void answer_position(std::string_view line, std::string& text) const {
        const std::vector<hands::Hand> hands = game_.parse_hands(line, arguments_.notation);
        if (hands.empty()) return;
        answerer_.answer_position(hands, text);
        if (answerer_.paragraphs) text += '\n';
    }

    void answer_line(std::string_view line, std::string& text) const {
        if (detail::trimmed(line).empty()) return;
        answerer_.answer_line(line, text);
        if (answerer_.paragraphs) text += '\n';
    }

    void write(const Slice& slice) {
        const std::string_view text = slice.text;
        std::size_t written = 0;
        for (const BadLine& bad : slice.bad_lines) {
            console_.out().write(text.substr(written, bad.place - written));
            written = bad.place;
            report(lines_ + bad.line, bad.message);
        }
        console_.out().write(text.substr(written));
        lines_ += slice.lines;
        all_yes_ &= slice.all_yes;
    }

    void report(std::uint64_t line, const std::string& draft) {
        if (!arguments_.keep_going) throw InputError(fmt::format("{}:{}: {}", reader_.name(), line, draft));
        const std::string message = detail::worded(draft, true);
        ++bad_lines_;
        if (arguments_.format == Format::json) {
            console_.out().print("{{\"line\":{},\"error\":{}}}\n", line, json_string(message));
        } else {
            console_.out().print("error: line {}: {}\n{}", line, message, answerer_.paragraphs ? "\n" : "");
        }
    }

    const HandArguments& arguments_;
    const hands::Game& game_;
    const Answerer& answerer_;
    Console& console_;
    detail::TextReader reader_;
    detail::Monitor monitor_;
    detail::ThreadPool pool_;
    std::vector<Slice> slices_;
    std::uint64_t lines_ = 0;
    std::uint64_t bad_lines_ = 0;
    bool all_yes_ = true;
    bool in_preamble_ = true;
};

}  // namespace

Status answer_hands(const HandArguments& arguments, const hands::Game& game, const Answerer& answerer,
                    Console& console) {
    if (arguments.input) {
        if (!arguments.cards.empty()) throw InputError("give cards or --input, not both");
        return Batch(arguments, game, answerer, console).run();
    }
    std::string cards;
    for (const std::string& card : arguments.cards) (cards += cards.empty() ? "" : " ") += card;
    std::string text;
    if (answerer.answer_position || (answerer.answer_line && !cards.empty())) {
        answerer.answer_line ? answerer.answer_line(cards, text)
                             : answerer.answer_position(game.parse_hands(cards, arguments.notation), text);
        console.out().write(text);
        return Status::done;
    }
    // As an argument, "3/4/5" is one hand.
    const bool is_position = answerer.answer_against && (std::count(cards.begin(), cards.end(), '/') == 1 ||
                                                         cards.find(" / ") != std::string::npos);
    if (is_position && answer_if_slashed(cards, game, arguments.notation, answerer, text)) {
        console.out().write(text);
        return Status::done;
    }
    const hands::Hand hand = game.parse(cards, arguments.notation);
    if (hand.empty())
        throw InputError("no cards were given; write them after the options, or use --input FILE");
    const bool yes = answerer.answer(hand, text);
    console.out().write(text);
    return yes ? Status::done : Status::answer_is_no;
}

}  // namespace cutwork::cli
