// The calls that take hands as text. Each reads all its options before it starts to work.

#include <fmt/format.h>

#include "call/boundary.hpp"
#include "cutwork/detail/hands_dealing.hpp"
#include "cutwork/detail/json.hpp"
#include "cutwork/detail/monitor.hpp"
#include "cutwork/error.hpp"
#include "hands/game.hpp"

namespace cutwork::c {
namespace {

/// One call about some cards.
class Question {
public:
    Question(const cutwork_game* game, const char* cards, const char* options)
        : self_(*required(game, "game")),
          game_(game->game),
          notation_(game->notation),
          writer_(game->writer),
          cards_(required(cards, "the text of the cards")),
          options_(options) {}

    void parse(std::string& json) { writer_.append(json, detail::in_deck_order(game_, hand())); }

    void deal(std::string& json) {
        const auto seats = options_.take("seats");
        const auto cards = options_.take("cards");
        const auto seed = options_.take_seed();
        options_.refuse_others();
        const detail::DealtHands dealt =
            detail::deal_hands(game_, seats ? seats->integer(1) : 1,
                               cards ? cards->integer(1, hands::max_hand_size) : game_.hand_size(), seed);
        detail::append_json_array(json += R"({"hands":)", dealt.hands, [&](const hands::Hand& hand) {
            writer_.append(json, detail::in_deck_order(game_, hand));
        });
        json += fmt::format(R"(,"seed":"{}"}})", dealt.seed);
    }

    int fewest() {
        const auto asked = take_costs<hands::SplitOptions>(options_);
        options_.refuse_others();
        return game_.fewest(hand(), asked);
    }

    void split(std::string& json) {
        const auto asked = take_costs<hands::SplitOptions>(options_);
        const bool all = options_.take_flag("all");
        const auto limit = options_.take("limit");
        options_.refuse_others();
        if (limit && !all) throw InputError("limit goes with all");
        if (!all) return writer_.append(json, game_.split(hand(), asked));

        const std::uint64_t most = limit ? limit->whole(1) : UINT64_MAX;
        const detail::Monitor monitor(asked.control);
        std::uint64_t written = 0;
        const auto write = [&](const hands::Split& next) {
            if (written == most) return false;
            // A string that doubles holds three times its size for a moment.
            monitor.require_memory(3.0 * static_cast<double>(json.size()), "the best splits");
            writer_.append_best_split(json, next, ++written == 1);
            return true;
        };
        detail::HandsJson::end_best_splits(json, game_.for_each_best_split(hand(), write, asked));
    }

    void arrange(std::string& json) {
        hands::ArrangeOptions asked{.notation = notation_, .control = options_.take_control()};
        if (const auto worth = options_.take("bomb_worth"))
            asked.bomb_worth = worth->integer(0, hands::max_cost);
        for (const Option& lock : options_.take_list("lock")) asked.locks.push_back(play_in(lock));
        const auto count = options_.take("options");
        options_.refuse_others();
        if (!count) return writer_.append(json, game_.arrange(hand(), asked));
        writer_.append(json, game_.arrangements(hand(), count->integer(1, hands::max_arrangements), asked));
    }

    void moves(std::string& json) {
        auto asked = take_costs<hands::MoveOptions>(options_);
        take_beat(asked);
        options_.refuse_others();
        writer_.append(json, game_.moves(hand(), asked), asked.keep_bombs || !asked.costs.empty());
    }

    void check(std::string& json) {
        hands::CheckOptions asked;
        take_beat(asked);
        options_.refuse_others();
        detail::HandsJson::append(json, game_.check(hand(), asked));
    }

    void solve(std::string& json) {
        hands::SolveOptions asked{.after = take_moves(options_, "after", self_),
                                  .all = options_.take_flag("all"),
                                  .line = options_.take_flag("line"),
                                  .control = options_.take_control()};
        take_beat(asked);
        if (const auto sides = options_.take("sides")) asked.sides = sides->text();
        if (const auto turn = options_.take("turn")) asked.turn = turn->integer(1, hands::max_seats);
        if (const auto by = options_.take("by")) asked.by = by->integer(1, hands::max_seats);
        for (const Option& seat : options_.take_list("passed"))
            asked.passed.push_back(seat.integer(1, hands::max_seats));
        options_.refuse_others();
        writer_.append(json, game_.solve(game_.parse_hands(cards_, notation_), asked), !asked.after.empty());
    }

    void odds(std::string& json) {
        hands::OddsOptions asked{.seed = options_.take_seed(), .control = options_.take_control()};
        if (const auto cards = options_.take("cards")) asked.cards = cards->integer(1, hands::max_hand_size);
        if (const auto samples = options_.take("samples")) asked.samples = samples->whole(1);
        for (const Option& kind : options_.take_list("holds")) asked.holds.push_back(kind.text());
        for (const Option& cards : options_.take_list("without")) {
            const auto read = [&](const std::string& text) { return game_.parse_cards(text, notation_); };
            for (const hands::Card card : read_option(cards, read)) asked.without.push_back(card);
        }
        options_.refuse_others();
        detail::HandsJson::append(json, game_.odds(hand(), asked));
    }

private:
    [[nodiscard]] hands::Hand hand() const { return game_.parse(cards_, notation_); }

    [[nodiscard]] hands::Hand play_in(const Option& option) const {
        return read_option(option,
                           [&](const std::string& text) { return game_.parse_play(text, notation_); });
    }

    template <class Asked>
    void take_beat(Asked& asked) {
        asked.notation = notation_;
        if (const auto beat = options_.take("beat")) asked.beat = play_in(*beat);
        if (const auto reading = options_.take("beat_as")) asked.beat_as = reading->text();
    }

    const cutwork_game& self_;
    const hands::Game& game_;
    hands::Notation notation_;
    const detail::HandsJson& writer_;
    std::string_view cards_;
    Options options_;
};

cutwork_status ask(void (Question::*write)(std::string&), const cutwork_game* game, const char* cards,
                   const char* options, char** json) {
    return answer(json, [&](std::string& text) {
        Question question(game, cards, options);
        (question.*write)(text);
    });
}

}  // namespace
}  // namespace cutwork::c

using namespace cutwork;

cutwork_status cutwork_parse(const cutwork_game* game, const char* hand, char** json) {
    return c::ask(&c::Question::parse, game, hand, nullptr, json);
}

cutwork_status cutwork_deal(const cutwork_game* game, const char* options, char** json) {
    return c::ask(&c::Question::deal, game, "", options, json);
}

cutwork_status cutwork_fewest(const cutwork_game* game, const char* hand, const char* options, int* plays) {
    return c::guarded([&] {
        // Setting up even an empty set of options would take longer than most hands do.
        const bool is_plain = options == nullptr && game != nullptr && hand != nullptr;
        *c::required(plays, "plays") = is_plain ? game->game.fewest(game->game.parse(hand, game->notation))
                                                : c::Question(game, hand, options).fewest();
    });
}

cutwork_status cutwork_split(const cutwork_game* game, const char* hand, const char* options, char** json) {
    return c::ask(&c::Question::split, game, hand, options, json);
}

cutwork_status cutwork_arrange(const cutwork_game* game, const char* hand, const char* options, char** json) {
    return c::ask(&c::Question::arrange, game, hand, options, json);
}

cutwork_status cutwork_moves(const cutwork_game* game, const char* hand, const char* options, char** json) {
    return c::ask(&c::Question::moves, game, hand, options, json);
}

cutwork_status cutwork_check(const cutwork_game* game, const char* cards, const char* options, char** json) {
    return c::ask(&c::Question::check, game, cards, options, json);
}

cutwork_status cutwork_solve(const cutwork_game* game, const char* hands, const char* options, char** json) {
    return c::ask(&c::Question::solve, game, hands, options, json);
}

cutwork_status cutwork_odds(const cutwork_game* game, const char* held, const char* options, char** json) {
    return c::ask(&c::Question::odds, game, held, options, json);
}
