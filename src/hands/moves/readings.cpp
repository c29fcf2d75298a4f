#include "hands/moves/readings.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "hands/cards/spellings.hpp"
#include "hands/game/card_assigner.hpp"

namespace cutwork::hands {
namespace {

/// A rule that some cards may just have missed: how to lift it from a form, and what to say then.
struct NearMiss {
    void (*lift)(Form&);
    std::string_view reason;
};

constexpr std::array near_misses{
    NearMiss{[](Form& form) { form.takes_wilds = true; }, "it takes no wild card"},
    NearMiss{[](Form& form) { form.mixes_specials = true; }, "both jokers cannot be its kickers"},
    NearMiss{[](Form& form) {
                 form.room = form.room.joined(RankCounts::everywhere(7).outside(form.body.with_at_least(1)));
             },
             "too many of its kickers have the same rank"},
    NearMiss{[](Form& form) { form.room = RankCounts::everywhere(7); },
             "a kicker cannot have a rank of its body"},
    NearMiss{[](Form& form) { form.suited = form.shape == Shape::flush; }, "its cards must be of one suit"},
};

Holding holding_to_beat(const CompiledGame& game, const Hand& cards) {
    try {
        return game.holding(cards, game.plain_solver(), Question::beat);
    } catch (const InputError& error) {
        throw InputError(fmt::format("in the play to beat, {}", error.draft()));
    }
}

/// What `--beat-as` can pick.
struct ReadingChoice {
    Reading reading;
    Rank named = Rank::two;
};

std::vector<ReadingChoice> named_choices(const CompiledGame& game, const Hand& cards,
                                         const std::vector<Reading>& readings) {
    std::vector<ReadingChoice> choices;
    choices.reserve(readings.size());
    for (const Reading& reading : readings)
        choices.push_back(
            {reading, game.is_top_set(reading.pattern) ? cards.cards().front().rank : reading.strength.rank});
    return choices;
}

/// A half-step card is named by itself if it was led, and else by the card that it was played on.
std::vector<ReadingChoice> choices_of(const CompiledGame& game, const Hand& cards,
                                      const std::vector<Reading>& readings) {
    std::vector<ReadingChoice> choices;
    for (const ReadingChoice& choice : named_choices(game, cards, readings)) {
        choices.push_back(choice);
        const Reading& reading = choice.reading;
        if (!reading.strength.half_step) continue;
        for (const int slot : game.deck().slots_rising()) {
            const Rank under = game.deck().rank_in(slot);
            Strength strength = reading.strength;
            strength.height = game.deck().height_of(under) + 1;
            if (under != game.rules().lead_only && strength.height < game.deck().height_of(strength.rank))
                choices.push_back({{reading.pattern, strength}, under});
        }
    }
    return choices;
}

std::string list_choices(const CompiledGame& game, const std::vector<ReadingChoice>& choices,
                         Notation notation) {
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const ReadingChoice& choice : choices) {
        names.push_back(fmt::format("{}:{}", game.kinds()[choice.reading.strength.form->kind],
                                    to_string(choice.named, notation)));
    }
    const bool half_step = choices.front().reading.strength.half_step;
    return in_words(names, "or") +
           (half_step ? " (itself if it was led, else the card that it was played on)" : "");
}

std::vector<ReadingChoice> picked_by(const CompiledGame& game, std::vector<ReadingChoice> choices,
                                     std::string_view text, Notation notation) {
    const std::size_t colon = text.find(':');
    const auto kind = game.rules().kind_named(detail::lower_case(detail::trimmed(text.substr(0, colon))));
    const auto rank =
        colon == std::string_view::npos ? std::nullopt : rank_spelled(text.substr(colon + 1), notation);
    std::erase_if(choices, [&](const ReadingChoice& choice) {
        return choice.reading.strength.form->kind != kind ||
               (colon != std::string_view::npos && choice.named != rank);
    });
    return choices;
}

void drop_unlikely(std::vector<ReadingChoice>& choices) {
    // Natural cards that make a straight flush are taken for one, though they could be played as less.
    const auto unsuited = [](const ReadingChoice& choice) { return !choice.reading.strength.form->suited; };
    if (choices.front().reading.pattern.cards.wilds == 0 &&
        !std::all_of(choices.begin(), choices.end(), unsuited))
        std::erase_if(choices, unsuited);
    // A play that waits to be beaten was hardly its player's last.
    const auto last_only = [](const ReadingChoice& choice) {
        return choice.reading.strength.form->last_only;
    };
    if (!std::all_of(choices.begin(), choices.end(), last_only)) std::erase_if(choices, last_only);
}

}  // namespace

std::vector<Reading> readings_of(const CompiledGame& game, const Holding& cards) {
    std::vector<Reading> readings;
    const int size = cards.stock.size();
    game.form_index().for_each_within(cards.stock, [&](const Form& form) {
        if (form.size != size) return;
        for_each_pattern(game.forms(), form, cards.stock, cards.suits, [&](const Pattern& pattern) {
            const Strength strength = strength_of(game, pattern, cards.suits);
            const auto same = [&](const Reading& known) {
                return known.pattern.form->kind == form.kind && known.strength.height == strength.height;
            };
            if (game.allows(pattern) && std::none_of(readings.begin(), readings.end(), same))
                readings.push_back({pattern, strength});
        });
    });
    // Forms lie in the order of the rules file.
    std::sort(readings.begin(), readings.end(), [](const Reading& a, const Reading& b) {
        return std::pair(a.pattern.form, a.strength.height) < std::pair(b.pattern.form, b.strength.height);
    });
    return readings;
}

std::string why_no_play(const CompiledGame& game, const Holding& cards) {
    const int size = cards.stock.size();
    std::vector<std::string> kinds;
    for (const NearMiss& miss : near_misses) {
        for (Form form : game.forms().all()) {
            if (form.size != size) continue;
            const std::string& kind = game.kinds()[form.kind];
            if (std::find(kinds.begin(), kinds.end(), kind) == kinds.end()) kinds.push_back(kind);
            if (form.shape == Shape::flush) continue;
            miss.lift(form);
            bool fits = false;
            for_each_pattern(game.forms(), form, cards.stock, cards.suits,
                             [&](const Pattern&) { fits = true; });
            if (fits) return fmt::format("this would be a {}, but {}", kind, miss.reason);
        }
    }
    if (kinds.empty()) return fmt::format("no play in {} has {} cards", game.rules().name, size);
    return fmt::format("{} cards must be a {}, and these are not", size, in_words(kinds, "or"));
}

std::vector<Reading> readings_named(const CompiledGame& game, const Hand& cards,
                                    const std::vector<Reading>& readings, std::string_view name,
                                    Notation notation) {
    const std::vector<ReadingChoice> choices = named_choices(game, cards, readings);
    std::vector<Reading> named;
    for (const ReadingChoice& choice : picked_by(game, choices, name, notation))
        named.push_back(choice.reading);
    if (named.empty()) {
        throw InputError(fmt::format("it cannot be read as {}, only as {}", detail::quote(name),
                                     list_choices(game, choices, notation)));
    }
    return named;
}

Reading presumed_reading(const CompiledGame& game, const Hand& cards, const std::vector<Reading>& readings,
                         Notation notation) {
    if (readings.size() == 1) return readings.front();
    std::vector<ReadingChoice> choices = named_choices(game, cards, readings);
    drop_unlikely(choices);
    if (choices.size() > 1) {
        throw InputError(fmt::format("it has several readings; follow its cards with \"as\" and {}",
                                     list_choices(game, choices, notation)));
    }
    return choices.front().reading;
}

Check Game::check(const Hand& cards, const CheckOptions& options) const {
    const CompiledGame& game = *compiled_;
    const std::optional<Strength> table = table_of(game, options.beat, options.beat_as, options.notation);
    const Holding holding =
        game.holding(cards, game.plain_solver(), table ? Question::beat : Question::plays);
    const std::vector<Reading> readings = readings_of(game, holding);
    Check check{.last_only = !readings.empty()};
    bool beats_table = false;
    for (const Reading& reading : readings) {
        CardAssigner(game, cards).assign(reading.pattern, {}, check.readings.emplace_back());
        const std::string& kind = check.readings.back().kind;
        if (check.kinds.empty() || check.kinds.back() != kind) check.kinds.push_back(kind);
        check.last_only &= reading.pattern.form->last_only;
        beats_table |= !table || beats(game, reading.strength, *table);
    }
    if (options.beat) check.beats = beats_table;
    if (!check.legal()) check.reason = why_no_play(game, holding);
    return check;
}

std::optional<Strength> table_of(const CompiledGame& game, const std::optional<Hand>& beat,
                                 std::string_view beat_as, Notation notation) {
    if (beat && !beat->empty()) return play_to_beat(game, *beat, beat_as, notation);
    if (beat_as.empty()) return std::nullopt;
    throw InputError(fmt::format("{} picks a reading of {}, which was not given",
                                 detail::option_name("beat_as", "--beat-as"),
                                 detail::option_name("beat", "--beat")));
}

Strength play_to_beat(const CompiledGame& game, const Hand& beat, std::string_view beat_as,
                      Notation notation) {
    const Holding cards = holding_to_beat(game, beat);
    const auto named = [&] {
        return fmt::format("the play to beat, \"{}\",", spell(beat.cards(), notation));
    };
    const std::vector<ReadingChoice> choices = choices_of(game, beat, readings_of(game, cards));
    if (choices.empty())
        throw InputError(fmt::format("{} is not legal: {}", named(), why_no_play(game, cards)));

    std::vector<ReadingChoice> picked =
        beat_as.empty() ? choices : picked_by(game, choices, beat_as, notation);
    if (picked.empty()) {
        throw InputError(fmt::format("{} cannot be read as {}, only as {}", named(), detail::quote(beat_as),
                                     list_choices(game, choices, notation)));
    }
    drop_unlikely(picked);
    if (picked.size() > 1) {
        throw InputError(fmt::format("{} has several readings; pick one with {} {}", named(),
                                     detail::option_name("beat_as", "--beat-as"),
                                     list_choices(game, picked, notation)));
    }
    return picked.front().reading.strength;
}

}  // namespace cutwork::hands
