#include "hands/contests/contest_input.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::hands {
namespace {

std::size_t gap_length(std::string_view text) {
    return text.starts_with(',') || text.starts_with(';') ? 1 : detail::space_length(text);
}

}  // namespace

std::optional<std::string_view> next_filled_line(detail::TextReader& reader) {
    while (const auto line = reader.next_line()) {
        const std::string_view filled = detail::trimmed(line->substr(0, line->find('#')));
        if (!filled.empty()) return filled;
    }
    return std::nullopt;
}

ContestInput::ContestInput(Contest contest, detail::TextReader& reader)
    : contest_(contest),
      game_(Game::built_in(contest == Contest::nwerc ? "nwerc" : "noip")),
      reader_(reader) {
    cases_ = next_number("the number of cases", 0, UINT32_MAX);
    if (contest == Contest::noip)
        cards_a_case_ = static_cast<int>(next_number("the number of cards in a hand", 1, max_hand_size));
}

void ContestInput::fail(std::uint64_t line, std::string_view reason) const {
    throw InputError(fmt::format("{}:{}: {}", reader_.name(), std::max<std::uint64_t>(line, 1), reason));
}

std::optional<std::string_view> ContestInput::next_word() {
    for (;;) {
        while (const std::size_t gap = gap_length(unread_)) unread_.remove_prefix(gap);
        if (!unread_.empty()) break;
        const auto line = next_filled_line(reader_);
        if (!line) return std::nullopt;
        unread_ = *line;
    }
    std::size_t length = 1;
    while (length < unread_.size() && gap_length(unread_.substr(length)) == 0) ++length;
    return std::exchange(unread_, unread_.substr(length)).substr(0, length);
}

std::uint64_t ContestInput::next_number(std::string_view what, std::uint64_t least, std::uint64_t most) {
    const auto word = next_word();
    if (!word && case_number_ == 0) fail(fmt::format("the input ends before {}", what));
    if (!word)
        fail(fmt::format("case {} of {} is short of cards: the input ends before {}", case_number_, cases_,
                         what));
    const auto number = detail::whole_number(*word);
    if (!number || *number < least || *number > most) {
        fail(fmt::format("{} cannot be {}, which is a whole number from {} to {}", detail::quote(*word), what,
                         least, most));
    }
    return *number;
}

std::optional<Hand> ContestInput::next_case() {
    if (case_number_ == cases_) {
        if (const auto word = next_word()) {
            fail(fmt::format("{} comes after the last case; the number of cases is {}", detail::quote(*word),
                             cases_));
        }
        return std::nullopt;
    }
    ++case_number_;
    return contest_ == Contest::nwerc ? nwerc_case() : noip_case();
}

Hand ContestInput::parse_case(std::string_view text) const {
    try {
        return game_.parse(text);
    } catch (const InputError& error) {
        fail(fmt::format("case {}: {}", case_number_, error.draft()));
    }
}

/// A case may be spread over several lines, but it ends with one. So a short case is blamed on its own
/// line, rather than made up with cards of the next.
Hand ContestInput::nwerc_case() {
    std::string text;
    Hand hand;
    std::uint64_t first_line = 0;
    const auto fail_by_size = [&] {
        fail(first_line,
             fmt::format("case {} has {} cards, not {}", case_number_, hand.size(), cards_a_case_));
    };
    while (hand.size() < cards_a_case_) {
        const auto line = unread_.empty() ? next_filled_line(reader_) : std::exchange(unread_, {});
        if (!line && hand.empty())
            fail(fmt::format("the input ends after {} of its {} cases", case_number_ - 1, cases_));
        if (!line) fail_by_size();
        if (hand.empty()) first_line = reader_.line_number();
        const Hand more = parse_case(*line);
        if (more.empty()) continue;
        if (!hand.empty() && hand.size() + more.size() > cards_a_case_) fail_by_size();
        (text += ' ') += *line;
        hand = hand.empty() ? more : parse_case(text);
    }
    if (hand.size() > cards_a_case_) fail_by_size();
    if (!hand.has_suits())
        fail(fmt::format("case {}: every card needs its suit, as in \"9h\"", case_number_));
    return hand;
}

Hand ContestInput::noip_case() {
    std::vector<Card> cards;
    while (std::ssize(cards) < cards_a_case_) {
        const std::uint64_t rank = next_number("a card's rank", 0, 13);
        const std::uint64_t suit =
            rank == 0 ? next_number("a joker's size", 1, 2) : next_number("a card's suit", 1, 4);
        if (rank == 0) {
            cards.push_back({suit == 1 ? Rank::small_joker : Rank::big_joker});
        } else {
            cards.push_back(
                {rank == 1 ? Rank::ace : static_cast<Rank>(rank - 2), static_cast<Suit>(suit - 1)});
        }
        const Card card = cards.back();
        if (std::count(cards.begin(), cards.end(), card) > 1) {
            fail(fmt::format("case {}: the card \"{} {}\" is repeated; the deck has only one of each",
                             case_number_, rank, suit));
        }
    }
    return game_.hand(cards);
}

}  // namespace cutwork::hands
