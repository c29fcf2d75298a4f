// Games and contests.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include "cards.hpp"

namespace cutwork::python {
namespace {

using hands::Game;

using CostList = std::vector<std::pair<std::string, int>>;
/// The `sides`, `turn`, `by` and `passed` of `SolveOptions`.
using Seating = std::tuple<std::string, int, std::optional<int>, std::vector<int>>;
using CountRows = nb::ndarray<const std::uint8_t, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
using PlayCounts = nb::ndarray<std::uint8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Indices = nb::ndarray<const std::int32_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

hands::SplitOptions split_options(const CostList& costs, bool keep_bombs, Control control = interruptible()) {
    return {{costs.begin(), costs.end()}, keep_bombs, std::move(control)};
}

hands::GameOptions game_options(const std::string& level, const std::string& notation) {
    if (level.empty()) return {};
    return {.level = hands::parse_rank(level, hands::parse_notation(notation))};
}

/// A game's questions about hands.
class AskedGame : public NotatedGame {
public:
    using NotatedGame::NotatedGame;

    nb::object level() { return game_.level() ? as_text_.card({*game_.level()}) : nb::none(); }
    nb::object ranks() {
        return tuple_of(game_.ranks(), [&](hands::Rank rank) { return as_text_.card({rank}); });
    }
    nb::object cards() {
        return tuple_of(game_.cards(), [&](hands::Card card) { return as_text_.card(card); });
    }

    /// A hand of the dealt size takes less time than giving up the GIL may.
    int fewest(nb::handle cards) const {
        const hands::Hand hand = read(cards).hand;
        if (hand.size() <= game_.hand_size()) return game_.fewest(hand);
        return without_gil([&] { return game_.fewest(hand, split_options({}, false)); });
    }

    int fewest_at_costs(nb::handle cards, const CostList& costs, bool keep_bombs) const {
        return without_gil(
            [&, hand = read(cards).hand] { return game_.fewest(hand, split_options(costs, keep_bombs)); });
    }

    void fewest_batch(const CountRows& counts, const PlayCounts& plays, const CostList& costs,
                      bool keep_bombs, nb::handle control) const {
        without_gil([&, options = split_options(costs, keep_bombs, control_from(control))] {
            game_.fewest_batch({counts.data(), counts.size()}, {plays.data(), plays.size()}, options);
        });
    }

    nb::object split(nb::handle cards, const CostList& costs, bool keep_bombs) {
        const GivenHand given = read(cards);
        return write(given,
                     without_gil([&] { return game_.split(given.hand, split_options(costs, keep_bombs)); }));
    }

    nb::object best_splits(nb::handle cards, std::size_t limit, const CostList& costs, bool keep_bombs,
                           nb::handle control) {
        const GivenHand given = read(cards);
        const auto options = split_options(costs, keep_bombs, control_from(control));
        const auto best = without_gil([&] { return game_.best_splits(given.hand, limit, options); });
        const auto write_split = [&](const hands::Split& split) {
            check_signals();
            return write(given, split);
        };
        return nb::make_tuple(tuple_of(best.splits, write_split), best.complete);
    }

    nb::object arrangements(nb::handle cards, std::size_t count, const nb::list& locks, int bomb_worth,
                            nb::handle control) {
        const GivenHand given = read(cards);
        hands::ArrangeOptions options{.bomb_worth = bomb_worth,
                                      .notation = notation_of(given),
                                      .control = control.is_none() ? interruptible() : control_from(control)};
        for (const nb::handle lock : locks) options.locks.push_back(read(lock).hand);
        const auto write_one = [&](const hands::Arrangement& best) {
            return nb::make_tuple(writer_for(given).plays(best.plays), best.score, best.bombs);
        };
        return tuple_of(without_gil([&] { return game_.arrangements(given.hand, count, options); }),
                        write_one);
    }

    nb::object moves(nb::handle cards, nb::handle beat, const std::string& beat_as, const CostList& costs,
                     bool keep_bombs) {
        const GivenHand given = read(cards);
        const hands::MoveOptions options{.beat = read_play(beat),
                                         .beat_as = beat_as,
                                         .notation = notation_of(given),
                                         .costs = {costs.begin(), costs.end()},
                                         .keep_bombs = keep_bombs,
                                         .control = interruptible()};
        return writer_for(given).moves(without_gil([&] { return game_.moves(given.hand, options); }));
    }

    nb::object moves_batch(const CountRows& counts, const CountRows& beat, const Indices& kinds,
                           const Indices& ranks, const CostList& costs, bool keep_bombs,
                           nb::handle control) const {
        const hands::MovesBatchOptions options{{beat.data(), beat.size()},
                                               {kinds.data(), kinds.size()},
                                               {ranks.data(), ranks.size()},
                                               {costs.begin(), costs.end()},
                                               keep_bombs,
                                               control_from(control)};
        return arrays_of(without_gil([&] {
            return game_.moves_batch({counts.data(), counts.size()}, counts.shape(0), options);
        }));
    }

    nb::object check(nb::handle cards, nb::handle beat, const std::string& beat_as) {
        const GivenHand given = read(cards);
        const hands::Check check = game_.check(given.hand, {read_play(beat), beat_as, notation_of(given)});
        return nb::make_tuple(check.kinds, writer_for(given).plays(check.readings), check.reason, check.beats,
                              check.last_only);
    }

    nb::object solve(nb::handle position, nb::handle beat, const std::string& beat_as, const Seating& seating,
                     nb::handle after, bool all, bool line, nb::handle control) {
        GivenHand given;
        const std::vector<hands::Hand> held = read_hands(position, given);
        hands::SolveOptions options{.beat = read_play(beat),
                                    .beat_as = beat_as,
                                    .after = read_history(after, notation_of(given)),
                                    .all = all,
                                    .line = line,
                                    .notation = notation_of(given),
                                    .control = control_from(control)};
        std::tie(options.sides, options.turn, options.by, options.passed) = seating;
        const hands::Solution solution = without_gil([&] { return game_.solve(held, options); });
        return nb::make_tuple(solution.wins, writer_for(given).plays(solution.moves),
                              writer_for(given).turns(solution.line), solution.approximate_line,
                              solution.turn);
    }

    /// Counts go as decimal text, since they can pass 64 bits.
    nb::object odds(nb::handle held, std::optional<int> cards, nb::handle without,
                    std::vector<std::string> holds, std::optional<std::uint64_t> samples,
                    std::optional<std::uint64_t> seed, nb::handle control) const {
        const hands::OddsOptions options{cards,
                                         python::read_cards(game_, notation_, without),
                                         std::move(holds),
                                         samples,
                                         seed,
                                         control_from(control)};
        const hands::Odds odds =
            without_gil([&, hand = read(held).hand] { return game_.odds(hand, options); });
        const auto write_chance = [](const hands::Chance& chance) {
            return nb::make_tuple(hands::to_string(chance.deals), chance.probability, chance.low,
                                  chance.high);
        };
        nb::dict plays;
        for (const auto& [count, chance] : odds.plays) plays[nb::int_(count)] = write_chance(chance);
        return nb::make_tuple(odds.exact, hands::to_string(odds.deals), plays,
                              odds.holding ? nb::object(write_chance(*odds.holding)) : nb::none(), odds.seed);
    }

private:
    nb::object write(const GivenHand& given, const hands::Split& split) {
        return nb::make_tuple(writer_for(given).plays(split.plays), split.cost);
    }
};

/// From each card that has a suit, as a notation writes it, to that card in the default notation.
nb::dict suited_cards(std::string_view notation_name) {
    const hands::Notation notation = hands::parse_notation(notation_name);
    nb::dict cards;
    for (int rank = 0; rank <= static_cast<int>(hands::Rank::ace); ++rank) {
        for (int suit = 0; suit < static_cast<int>(hands::Suit::none); ++suit) {
            const hands::Card card{static_cast<hands::Rank>(rank), static_cast<hands::Suit>(suit)};
            const std::string text = to_string(card, notation);
            if (text != to_string(card.rank, notation)) cards[text.c_str()] = to_string(card);
        }
    }
    return cards;
}

void bind_game(nb::module_& scope) {
    using Text = const std::string&;
    const auto any = nb::arg().none();
    const nb::class_<NotatedGame> base(scope, "_NotatedGame");
    nb::class_<AskedGame, NotatedGame>(scope, "Game")
        .def_static("built_in",
                    [](Text name, Text level, Text notation) {
                        return AskedGame(Game::built_in(name, game_options(level, notation)), notation);
                    })
        .def_static("from_rules",
                    [](Text rules, Text level, Text notation) {
                        return AskedGame(Game::from_rules(rules, game_options(level, notation)), notation);
                    })
        .def_static("load",
                    [](const nb::bytes& path, Text level, Text notation) {
                        return AskedGame(Game::load(path_from(path), game_options(level, notation)),
                                         notation);
                    })
        .def("name", [](const AskedGame& self) { return self.game().name(); })
        .def("rules", [](const AskedGame& self) { return self.game().rules(); })
        .def("kinds", [](const AskedGame& self) { return self.game().kinds(); })
        .def("hand_size", [](const AskedGame& self) { return self.game().hand_size(); })
        .def("copies", [](const AskedGame& self) { return self.game().copies(); })
        .def("level", &AskedGame::level)
        .def("ranks", &AskedGame::ranks)
        .def("cards", &AskedGame::cards)
        .def("fewest", &AskedGame::fewest, any)
        .def("fewest_at_costs", &AskedGame::fewest_at_costs, any, any, any)
        .def("fewest_batch", &AskedGame::fewest_batch, any, nb::arg().noconvert(), any, any, any)
        .def("split", &AskedGame::split, any, any, any)
        .def("best_splits", &AskedGame::best_splits, any, any, any, any, any)
        .def("moves", &AskedGame::moves, any, any, any, any, any)
        .def("solve", &AskedGame::solve, any, any, any, any, any, any, any, any)
        .def("arrangements", &AskedGame::arrangements, any, any, any, any, any)
        .def("moves_batch", &AskedGame::moves_batch)
        .def("odds", &AskedGame::odds, any, any, any, any, any, any, any)
        .def("check", &AskedGame::check, any, any, any);
}

}  // namespace

void bind_hands(nb::module_& scope) {
    bind_game(scope);
    scope.attr("MAX_ARRANGEMENTS") = hands::max_arrangements;
    scope.attr("MAX_HAND_SIZE") = hands::max_hand_size;
    scope.attr("MAX_COST") = hands::max_cost;
    scope.def("suited_cards", suited_cards);
    scope.def("built_in_games", [] {
        return tuple_of(hands::built_in_games(), [](const hands::BuiltInGame& game) {
            return nb::make_tuple(game.name, game.about, game.rules);
        });
    });
    scope.def("judge", [](std::string_view contest, std::string_view input) {
        return without_gil([&] { return judge(hands::parse_contest(contest), input, interruptible()); });
    });
    scope.def("verify", [](std::string_view contest, std::string_view input, std::string_view answer) {
        const auto verdict = without_gil(
            [&] { return verify(hands::parse_contest(contest), input, answer, interruptible()); });
        return nb::make_tuple(verdict.accepted, verdict.reason);
    });
}

}  // namespace cutwork::python
