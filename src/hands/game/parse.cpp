// The calls that read text: a hand, a play, a list of cards, or the hands of a table. Each refuses what is
// in doubt for that use, beyond what the reader of cards refuses everywhere.

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "hands/game/compiled_game.hpp"
#include "hands/notation/card_reader.hpp"
#include "hands/notation/word_scanner.hpp"

namespace cutwork::hands {
namespace {

Hand hand_in(std::string_view text, Notation notation, const CompiledGame& game) {
    Hand hand;
    if (!scan_cards(text, notation, game.deck(), HandAccess::packing(hand)))
        hand = hand_of(read_cards(text, notation, game.deck(), game.known_words()));
    return hand;
}

/// DouZero writes the big joker as D, so "4D" may be two cards. That is no doubt in a game that looks at
/// suits, or in a list, whose items are cards. `text` was read as one card, and `spellings` are the joker's.
void refuse_diamond_or_joker(std::string_view text, std::string_view spellings, Notation notation,
                             const CompiledGame& game) {
    const Deck& deck = game.deck();
    const bool sees_suits = deck.ranks_suits() || deck.suit_makes_wild() || !game.forms().suited().empty();
    if (notation != Notation::standard || sees_suits || !deck.has(Rank::big_joker)) return;
    if (text.substr(0, text.find('#')).find_first_of("[,") != std::string_view::npos) return;
    WordScanner words(text);
    const auto word = words.next();
    if (!word || word->written.find_first_of(spellings) == std::string_view::npos) return;
    const Card card = read_card_list(text, notation, deck, game.known_words()).front();
    if (card.suit != Suit::diamonds) return;
    throw InputError(fmt::format(
        "{0} may be a diamond, or a card and DouZero's big joker; write {1} or {1}R, or give {2} douzero",
        detail::quote(word->written), to_string(card.rank),
        detail::option_name("the notation", "--notation")));
}

/// Where "/" parts the hands, a mark that parts groups of cards was more likely meant as another "/".
void refuse_groups(std::string_view text, const Hand& hand) {
    WordScanner words(text);
    int breaks = 0;
    bool has_bar = false;
    if (!words.next()) return;
    while (const auto word = words.next()) {
        breaks += static_cast<int>(word->after_break);
        has_bar |= word->after_bar;
    }
    if (!has_bar && (breaks == 0 || breaks + 1 == hand.size())) return;
    throw InputError(
        fmt::format(R"({} has {} that may part two hands; put spaces between cards, and "/" between hands)",
                    detail::quote(detail::trimmed(text)), has_bar ? R"(a "|")" : R"(a ";" or a line break)"));
}

/// The text between each two slashes, without comments.
std::vector<std::string> slashed_parts(std::string_view text) {
    constexpr std::string_view full_width_slash = "／";
    std::vector<std::string> parts(1);
    for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
        length = text.starts_with(full_width_slash) ? full_width_slash.size() : 1;
        if (text.starts_with('#') || text.starts_with("＃")) {
            length = std::min(text.find('\n'), text.size());
        } else if (text.starts_with('/') || length > 1) {
            parts.emplace_back();
        } else {
            parts.back() += text.front();
        }
    }
    return parts;
}

}  // namespace

Hand Game::parse(std::string_view text, Notation notation) const {
    Hand hand = hand_in(text, notation, *compiled_);
    if (hand.size() == 1) refuse_diamond_or_joker(text, "D", notation, *compiled_);
    return hand;
}

Hand Game::parse_play(std::string_view text, Notation notation) const {
    if (says_pass(text)) return {};
    // A card and the big joker are no play unless the joker is wild.
    return compiled_->deck().is_wild({Rank::big_joker}) ? parse(text, notation)
                                                        : hand_in(text, notation, *compiled_);
}

std::vector<Card> Game::parse_cards(std::string_view text, Notation notation) const {
    if (says_pass(text)) return {};
    std::vector<Card> cards = read_card_list(text, notation, compiled_->deck(), compiled_->known_words());
    if (cards.size() == 1) refuse_diamond_or_joker(text, "D", notation, *compiled_);
    return cards;
}

std::vector<Hand> Game::parse_hands(std::string_view text, Notation notation) const {
    const std::vector<std::string> parts = slashed_parts(text);
    std::vector<Hand> hands;
    std::size_t seat = 0;
    try {
        for (; seat < parts.size(); ++seat)
            refuse_groups(parts[seat], hands.emplace_back(hand_in(parts[seat], notation, *compiled_)));
        const bool has_bare_cards = !std::ranges::all_of(hands, &Hand::has_suits);
        for (seat = 0; has_bare_cards && seat < parts.size(); ++seat) {
            if (hands[seat].size() == 1) refuse_diamond_or_joker(parts[seat], "Dd", notation, *compiled_);
        }
    } catch (const InputError& error) {
        throw InputError(fmt::format("in hand {}, {}", seat + 1, error.draft()));
    }
    if (hands.size() == 1 && hands.front().empty()) hands.clear();
    return hands;
}

ToldMove Game::parse_move(std::string_view text, Notation notation) const {
    // "as" is also the ace of spades, so it counts only before a kind.
    constexpr std::string_view word = " as ";
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::string_view reading = detail::trimmed(text.substr(at + word.size()));
        const std::size_t colon = reading.find(':');
        const std::string_view kind = detail::trimmed(reading.substr(0, colon));
        const bool is_one_word = kind.find(' ') == std::string_view::npos;
        if (is_one_word &&
            (colon != std::string_view::npos || compiled_->rules().kind_named(detail::lower_case(kind))))
            return {parse_play(text.substr(0, at), notation), std::string(reading)};
    }
    return {parse_play(text, notation)};
}

std::vector<ToldMove> Game::parse_history(std::string_view text, Notation notation) const {
    const std::vector<std::string> parts = slashed_parts(text);
    std::vector<ToldMove> history;
    if (parts.size() == 1 && detail::trimmed(parts.front()).empty()) return history;
    try {
        for (const std::string& part : parts) {
            if (detail::trimmed(part).empty())
                throw InputError(R"(there is nothing; write "pass" for a pass)");
            history.push_back(parse_move(part, notation));
        }
    } catch (const InputError& error) {
        throw InputError(fmt::format("in play {} of the history, {}", history.size() + 1, error.draft()));
    }
    return history;
}

}  // namespace cutwork::hands
