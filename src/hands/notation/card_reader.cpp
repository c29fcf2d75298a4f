#include "hands/notation/card_reader.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "hands/cards/spellings.hpp"
#include "hands/notation/ambiguities.hpp"
#include "hands/notation/word_scanner.hpp"

namespace cutwork::hands {
namespace {

/// Two decks with every special card.
constexpr std::size_t largest_deck = 2 * (all_suits.size() * ordinary_slots + rank_count - ordinary_slots);

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Collects the cards of one word after another, in one notation.
class WordReader {
public:
    WordReader(Notation notation, const Deck& deck) : notation_(notation), deck_(deck) {}

    [[nodiscard]] std::span<const Card> cards() const { return std::span(cards_).first(count_); }
    /// How many tens were written as "0".
    [[nodiscard]] int zeros() const { return zeros_; }
    /// Then no deck has so many cards, and there is no need to read on.
    [[nodiscard]] bool is_full() const { return count_ > largest_deck; }

    /// Takes the word's cards, or returns false if it is not all cards of the game.
    [[nodiscard]] bool read(std::string_view word) {
        if (word.size() == 2 && is_digit(word[0]) && is_digit(word[1])) {
            const auto rank =
                word[0] == '0' ? std::nullopt : rank_of_douzero(10 * (word[0] - '0') + word[1] - '0');
            if (rank && notation_ == Notation::douzero) return take({*rank});
            // These are far more likely numbers, such as DouZero's jokers, than a ten beside another card.
            if ((word[0] == '0') != (word[1] == '0') && word != "10") return false;
        }
        const std::size_t before = count_;
        while (!word.empty() && !is_full()) {
            const std::size_t length = read_card(word);
            if (length == 0) {
                count_ = before;
                return false;
            }
            word.remove_prefix(length);
        }
        return true;
    }

    /// Takes a special card whose name is two words, such as "Mah Jong".
    [[nodiscard]] bool read_name(const CardWord& first, const CardWord& second) {
        const std::string_view name(first.folded.data(), first.folded.size() + second.folded.size());
        const auto special = special_at(name);
        return special && special->length == name.size() && take({special->value});
    }

private:
    bool take(Card card) {
        if (!deck_.has(card.rank)) return false;
        cards_[count_++] = card;
        return true;
    }

    [[nodiscard]] std::optional<Spelled<Rank>> special_at(std::string_view text) const {
        const auto special = special_card_at(text, notation_);
        return special && deck_.has(special->value) ? special : std::nullopt;
    }

    [[nodiscard]] std::optional<Spelled<Rank>> rank_at(std::string_view text) {
        if (!text.starts_with('0') || (notation_ != Notation::standard && notation_ != Notation::rlcard))
            return ordinary_rank_at(text, notation_);
        ++zeros_;
        return {{Rank::ten, 1}};
    }

    /// Takes the card at the start of `text`, and returns its length, or else 0.
    std::size_t read_card(std::string_view text) {
        if (const auto special = special_at(text)) return take({special->value}) ? special->length : 0;
        if (const auto suit = suit_at(text, notation_)) {
            const auto rank = rank_at(text.substr(suit->length));
            return rank && take({rank->value, suit->value}) ? suit->length + rank->length : 0;
        }
        const auto rank = rank_at(text);
        if (!rank) return read_both_jokers(text);
        if (notation_ == Notation::danzero || notation_ == Notation::bsw) return 0;
        text.remove_prefix(rank->length);
        const auto suit = special_at(text) ? std::nullopt : suit_at(text, notation_);
        take({rank->value, suit ? suit->value : Suit::none});
        return rank->length + (suit ? suit->length : 0);
    }

    std::size_t read_both_jokers(std::string_view text) {
        if (notation_ != Notation::standard) return 0;
        for (const std::string_view name : {"大小王", "小大王", "大小鬼", "双王", "雙王", "王炸", "火箭"}) {
            // With two decks, the last two name all four jokers.
            if (!text.starts_with(name) || (deck_.copies() > 1 && (name == "王炸" || name == "火箭")))
                continue;
            return take({Rank::small_joker}) && take({Rank::big_joker}) ? name.size() : 0;
        }
        return 0;
    }

    Notation notation_;
    const Deck& deck_;
    std::array<Card, largest_deck + 2> cards_;
    std::size_t count_ = 0;
    int zeros_ = 0;
};

bool has_name_for(Rank special, Notation notation) {
    const auto read_back = special_card_at(detail::lower_case(to_string(special, notation)), notation);
    return read_back && read_back->value == special;
}

bool can_write(const Deck& deck, Notation notation) {
    return std::all_of(deck.ranks().begin(), deck.ranks().end(),
                       [&](Rank rank) { return !is_special(rank) || has_name_for(rank, notation); });
}

/// The end of a message, naming the other notations in which every word is cards. Empty if there is none.
std::string other_notations(std::string_view text, Notation tried, const Deck& deck) {
    std::vector<std::string> names;
    for (const Notation notation : all_notations) {
        WordScanner words(text);
        WordReader reader(notation, deck);
        bool fits = notation != tried && can_write(deck, notation);
        for (auto word = words.next(); fits && word && !reader.is_full(); word = words.next())
            fits = reader.read(word->folded);
        if (fits) names.emplace_back(name_of(notation));
    }
    if (names.empty()) return "";
    return fmt::format("; these cards would fit {} {}", detail::option_name("the notation", "--notation"),
                       in_words(names, "or"));
}

std::string what_would_be_right(Notation notation, const Deck& deck) {
    constexpr std::array<std::string_view, all_notations.size()> forms{
        "ranks are 2-9, T, J, Q, K, A, suits are s, h, d, c",
        "rlcard cards are the bare ranks 2-9, T, J, Q, K, A",
        "douzero cards are 3 to 14 and 17, or 2-10, J, Q, K, A",
        "danzero cards are a suit of S, H, C, D and then a rank of 2-9, T, J, Q, K, A",
        "bsw cards are a suit of S, B, G, R and then a rank of 2-10, B, D, K, A",
    };
    std::string text(forms.at(static_cast<std::size_t>(notation)));
    std::vector<std::string> jokers;
    std::vector<std::string> others;
    for (const Rank rank : deck.ranks()) {
        if (!has_name_for(rank, notation)) continue;
        (rank <= Rank::big_joker ? jokers : others).push_back(to_string(rank, notation));
    }
    if (jokers.size() == 1) text += fmt::format(", and the joker is {}", jokers[0]);
    if (jokers.size() == 2)
        text += fmt::format(", and the small and big joker are {}", in_words(jokers, "and"));
    if (!others.empty()) text += fmt::format(", and the special cards are {}", in_words(others, "and"));
    return text;
}

/// Reads a whole text, and refuses one that would read as cards but may well mean others.
class HandReader {
public:
    HandReader(std::string_view text, Notation notation, const Deck& deck, const KnownWords& known)
        : text_(text),
          notation_(notation),
          deck_(deck),
          known_(known),
          words_(text),
          reader_(notation, deck) {}

    /// The cards last as long as the reader does.
    std::span<const Card> read() {
        if (holds_several_lists(text_)) refuse(text_, "is several lists; give one hand at a time");
        for (auto word = words_.next(); word && !reader_.is_full(); word = words_.next()) read_word(*word);
        if (!reader_.is_full()) check_whole();
        return reader_.cards();
    }

private:
    [[noreturn]] static void refuse(std::string_view text, std::string_view reason) {
        throw InputError(fmt::format("{} {}", detail::quote(text), reason));
    }
    [[nodiscard]] std::string hint() const { return other_notations(text_, notation_, deck_); }

    void read_word(const CardWord& word) {
        if (!word.after_dash) end_chain();
        if (chain_words_++ == 0) chain_start_ = reader_.cards().size();
        word_start_ = reader_.cards().size();
        dashed_words_ += static_cast<int>(word.after_dash && word_count_ > 0);
        slashed_words_ += static_cast<int>(word.after_slash && word_count_ > 0);
        barred_words_ += static_cast<int>(word.after_bar && word_count_ > 0);
        ++word_count_;
        if (word.folded == "bj" || word.folded == "rj") joker_or_jack_ = word.written;

        if (reader_.read(word.folded)) {
            // Whether a 0 is a ten depends on the other words.
            if (reader_.cards().size() == word_start_ + 1 && reader_.zeros() == 0)
                known_.learn(word.written, notation_, reader_.cards().back());
        } else {
            const auto second = words_.next();
            if (!second || !reader_.read_name(word, *second)) {
                refuse(word.written, fmt::format("is not a card in {}; {}{}", deck_.game_name(),
                                                 what_would_be_right(notation_, deck_), hint()));
            }
            dashed_words_ += static_cast<int>(second->after_dash);
        }
        if (reader_.cards().size() > word_start_ + 1 &&
            mixes_bare_and_suited(reader_.cards().subspan(word_start_))) {
            refuse(word.written,
                   "runs together cards with suits and without, so it can be read in two ways; put spaces "
                   "between the cards" +
                       hint());
        }
    }

    /// Dashes may part cards, but a lone one, as in "3-7" or "33-55", may as well span a run.
    void end_chain() {
        if (std::exchange(chain_words_, 0) != 2) return;
        const std::span<const Card> cards = reader_.cards();
        const int gap = index_of(cards[word_start_].rank) - index_of(cards[word_start_ - 1].rank);
        if (word_start_ - chain_start_ == cards.size() - word_start_ && std::abs(gap) > 1)
            refuse(text_,
                   "has a dash that may span a run, or part two cards; write out every card, with spaces");
    }

    void check_whole() {
        end_chain();
        const std::span<const Card> cards = reader_.cards();
        if (words_.dashes() != dashed_words_) refuse(text_, "has a dash that is not between two cards");
        const bool parts_every_card = slashed_words_ > 1 && slashed_words_ == words_.slashes() &&
                                      slashed_words_ + 1 == std::ssize(cards);
        if (words_.slashes() > 0 && !parts_every_card)
            refuse(text_, "has a \"/\", which parts hands or plays; give one hand here");
        if (barred_words_ > 0 && (barred_words_ == 1 || barred_words_ + 1 != std::ssize(cards)))
            refuse(
                text_,
                R"(has a "|" that may part hands or plays; put spaces between cards, and "/" between hands)");
        if (!joker_or_jack_.empty() && word_count_ > 1)
            refuse(joker_or_jack_,
                   "may be a joker, or a joker and a jack; write the jokers as B and R, apart from any J");
        const auto is_ten = [](Card card) { return card.rank == Rank::ten; };
        if (reader_.zeros() > 0 && (reader_.zeros() != std::count_if(cards.begin(), cards.end(), is_ten) ||
                                    (cards.size() == 1 && is_bare(cards[0]))))
            refuse(text_, "has a 0 that may not be a ten; write each ten as T or 10");
        if (mixes_bare_and_suited(cards))
            throw InputError(fmt::format("only some cards of {} have suits; give all or none{}",
                                         detail::quote(text_), hint()));
    }

    std::string_view text_;
    Notation notation_;
    const Deck& deck_;
    const KnownWords& known_;
    WordScanner words_;
    WordReader reader_;
    int word_count_ = 0;
    int dashed_words_ = 0;  // Those that a dash joins to the word before.
    int slashed_words_ = 0;
    int barred_words_ = 0;
    int chain_words_ = 0;          // The last words, which dashes join into one chain.
    std::size_t chain_start_ = 0;  // Where the cards of that chain start, and those of its last word.
    std::size_t word_start_ = 0;
    std::string_view joker_or_jack_;
};

}  // namespace

PackedHand read_cards(std::string_view text, Notation notation, const Deck& deck, const KnownWords& known) {
    if (const auto hand = known.read(text, notation, deck)) return *hand;
    HandReader reader(text, notation, deck, known);
    PackedHand hand;
    for (const Card card : reader.read()) deck.add(hand, card, notation);
    return hand;
}

std::vector<Card> read_card_list(std::string_view text, Notation notation, const Deck& deck,
                                 const KnownWords& known) {
    HandReader reader(text, notation, deck, known);
    const std::span<const Card> cards = reader.read();
    return {cards.begin(), cards.end()};
}

bool says_pass(std::string_view text) {
    constexpr std::array<std::string_view, 7> names{"pass", "none", "过", "過", "不要", "不出", "要不起"};
    WordScanner words(text);
    const auto word = words.next();
    return word && std::find(names.begin(), names.end(), word->folded) != names.end() && !words.next();
}

}  // namespace cutwork::hands
