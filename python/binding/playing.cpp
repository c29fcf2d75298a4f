// Tables and players.

#include <functional>
#include <tuple>
#include <utility>

#include <nanobind/stl/tuple.h>

#include "cards.hpp"
#include "cutwork/detail/hands_dealing.hpp"

namespace cutwork::python {
namespace {

using Choices = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using SnapshotWords = nb::ndarray<const std::uint64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using MaybePlayer = std::optional<hands::Player>;
/// An aim, effort, seed and player, then the threads and, if there are other limits, a `Control` instead.
using Asking =
    std::tuple<std::string_view, int, std::uint64_t, MaybePlayer, unsigned, std::optional<nb::handle>>;
/// "greedy", "random" or any other name for a player, then its player, aim and effort.
using Entry = std::tuple<std::string_view, MaybePlayer, std::string_view, int>;

hands::AdviseOptions advise_options(const Asking& asking, hands::Notation notation) {
    const auto& [aim, effort, seed, player, threads, control] = asking;
    hands::AdviseOptions options{hands::parse_aim(aim),
                                 effort,
                                 seed,
                                 player,
                                 notation,
                                 control ? control_from(*control) : interruptible()};
    options.control.threads = threads;
    return options;
}

nb::list advise(NotatedGame& game, nb::handle cards, nb::handle history, nb::handle shown,
                const Asking& asking) {
    const GivenHand given = game.read(cards);
    const hands::AdviseOptions options = advise_options(asking, game.notation_of(given));
    const std::vector<hands::ToldMove> moves = game.read_history(history, options.notation);
    const hands::Hand seen = game.read(shown).hand;
    return game.writer_for(given).advice(
        without_gil([&] { return game.game().advise(given.hand, moves, seen, options); }));
}

hands::Contestant contestant_of(const Entry& entry) {
    using Method = hands::Contestant::Method;
    const auto& [name, player, aim, effort] = entry;
    const Method method = name == "greedy"   ? Method::greedy
                          : name == "random" ? Method::random
                                             : Method::player;
    return {method, player, hands::parse_aim(aim), effort};
}

nb::object play_match(const NotatedGame& game, const Entry& first, const Entry& second, std::uint64_t deals,
                      std::uint64_t seed, nb::handle control) {
    const hands::MatchOptions options{deals, seed, control_from(control)};
    const hands::Match match =
        without_gil([&] { return game.game().match(contestant_of(first), contestant_of(second), options); });
    return nb::make_tuple(match.deals, match.sides, match.wins.mean,
                          nb::make_tuple(match.wins.low, match.wins.high), match.score.mean,
                          nb::make_tuple(match.score.low, match.score.high));
}

/// In the default notation, which alone can write every card of every game.
std::string standard_text(const std::vector<hands::Card>& cards) {
    std::string text;
    for (const hands::Card card : cards) (text += to_string(card)) += ' ';
    return text;
}

/// A table that reads and writes cards as its hands were given.
class NotatedTable {
public:
    /// The hands as dealt, the shown cards and the history, as text, and whether cards are DouZero's
    /// integers.
    using Record = std::tuple<std::string, std::string, std::string, bool>;

    NotatedTable(NotatedGame& game, std::optional<std::uint64_t> seed)
        : game_(&game), table_(detail::random_table(game.game(), seed, notation())) {}
    NotatedTable(NotatedGame& game, nb::handle dealt, nb::handle shown)
        : game_(&game), table_(game.game().table(game.read_hands(dealt, given_), game.read(shown).hand)) {}

    static NotatedTable replay(NotatedGame& game, const Record& record) {
        const auto& [dealt, shown, history, in_numbers] = record;
        const hands::Game& rules = game.game();
        hands::Table table = rules.table(rules.parse_hands(dealt), rules.parse(shown));
        for (const hands::ToldMove& move : rules.parse_history(history)) table.play(move);
        return {game, in_numbers, std::move(table)};
    }

    [[nodiscard]] Record record() const {
        hands::Table first = table_;
        std::string history;
        for (const auto& [seat, play] : table_.history()) {
            if (!history.empty()) history += '/';
            history += play.cards.empty()
                           ? "pass"
                           : standard_text(play.cards) + "as " + play.kind + ':' + to_string(play.rank);
            first.undo();
        }
        std::string dealt;
        for (int seat = 1; seat <= first.seats(); ++seat)
            dealt += (seat == 1 ? "" : "/") + standard_text(first.hand(seat).cards());
        return {dealt, standard_text(first.shown().cards()), history, given_.in_numbers};
    }

    [[nodiscard]] hands::Table& table() { return table_; }
    [[nodiscard]] CardWriter& writer() const { return game_->writer_for(given_); }
    [[nodiscard]] nb::list write(const hands::Hand& hand) const {
        return writer().cards(detail::in_deck_order(game_->game(), hand));
    }

    void play(nb::handle move) { table_.play(game_->read_move(move, notation()), notation()); }

    /// It asks a copy, since another thread may make a move meanwhile.
    [[nodiscard]] nb::list advise(const Asking& asking) const {
        const hands::AdviseOptions options = advise_options(asking, notation());
        return writer().advice(without_gil([&, table = table_] { return table.advise(options); }));
    }

private:
    NotatedTable(NotatedGame& game, bool in_numbers, hands::Table table)
        : game_(&game), given_{.in_numbers = in_numbers}, table_(std::move(table)) {}

    [[nodiscard]] hands::Notation notation() const { return game_->notation_of(given_); }

    NotatedGame* game_;
    nb::object owner_ = nb::find(game_);  // Keeps the game alive.
    GivenHand given_;
    hands::Table table_;
};

/// Tables that work without the GIL, and so refuse a second thread meanwhile.
class GuardedTables {
public:
    explicit GuardedTables(hands::Tables tables) : tables_(std::move(tables)) {}

    template <class Work>
    auto use(const Work& work) {
        if (in_use_) throw InputError("another thread is using these tables; give each thread its own");
        in_use_ = true;
        try {
            auto result = without_gil([&] { return work(tables_); });
            in_use_ = false;
            return result;
        } catch (...) {
            in_use_ = false;
            throw;
        }
    }

private:
    hands::Tables tables_;
    bool in_use_ = false;  // Read and written only with the GIL.
};

void bind_player(nb::module_& scope) {
    const auto any = nb::arg().none();
    nb::class_<hands::Player>(scope, "Player")
        .def_static("from_bytes",
                    [](const nb::bytes& bytes, std::string_view source) {
                        return hands::Player::from_bytes(view_of(bytes), source);
                    })
        .def("game", &hands::Player::game)
        .def("deals", &hands::Player::deals)
        .def("seed", &hands::Player::seed);
    scope.attr("MAX_EFFORT") = hands::max_effort;
    scope.def("advise", advise, any, any, any, any, any);
    scope.def("match", play_match);
    scope.def(
        "strength",
        [](const NotatedGame& game, nb::handle cards, const MaybePlayer& player) {
            const hands::StrengthOptions options{player, interruptible()};
            return without_gil(
                [&, hand = game.read(cards).hand] { return game.game().strength(hand, options); });
        },
        any, any, any);
    scope.def("train", [](const NotatedGame& game, const nb::bytes& path, std::uint64_t deals,
                          std::uint64_t seed, nb::handle control) {
        const hands::TrainOptions options{deals, seed, control_from(control)};
        without_gil([&, output = path_from(path)] { game.game().train(output, options); });
    });
}

void bind_table(nb::module_& scope) {
    using Self = NotatedTable;
    const auto any = nb::arg().none();
    nb::class_<Self>(scope, "Table")
        .def(nb::init<NotatedGame&, std::optional<std::uint64_t>>(), any, any)
        .def(nb::init<NotatedGame&, nb::handle, nb::handle>(), any, any, any)
        .def_static("replay", &Self::replay)
        .def("record", &Self::record)
        .def("copy", [](const Self& self) { return self; })
        .def("seats", [](Self& self) { return self.table().seats(); })
        .def("turn", [](Self& self) { return self.table().turn(); })
        .def("over", [](Self& self) { return self.table().over(); })
        .def("scores", [](Self& self) { return self.table().scores(); })
        .def("side", [](Self& self, int seat) { return self.table().side(seat); })
        .def("hand", [](Self& self, int seat) { return self.write(self.table().hand(seat)); })
        .def("shown", [](Self& self) { return self.write(self.table().shown()); })
        .def("unseen", [](Self& self, int seat) { return self.writer().cards(self.table().unseen(seat)); })
        .def("history", [](Self& self) { return self.writer().turns(self.table().history()); })
        .def("to_beat",
             [](Self& self) {
                 const std::optional<hands::Turn> turn = self.table().to_beat();
                 return turn ? nb::object(self.writer().turns({&*turn, 1})[0]) : nb::none();
             })
        .def("moves", [](Self& self) { return self.writer().moves(self.table().moves()); })
        .def("play", &Self::play, any)
        .def("undo", [](Self& self) { self.table().undo(); })
        .def("advise", &Self::advise);
}

void bind_tables(nb::module_& scope) {
    using hands::Tables;
    using Self = GuardedTables;
    nb::class_<Self>(scope, "Tables")
        .def_static(
            "deal",
            [](const NotatedGame& game, std::size_t count, std::optional<std::uint64_t> seed,
               nb::handle control) {
                const Control limits = control_from(control);
                return Self(without_gil([&] { return game.game().tables(count, seed, limits); }));
            },
            nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
        .def("copy", [](Self& self) { return Self(self.use([](Tables& all) { return all; })); })
        .def("shape",
             [](Self& self) {
                 return self.use([](Tables& all) {
                     return std::tuple(all.size(), all.seats(), all.columns(), all.observation_size());
                 });
             })
        .def("moves", [](Self& self) { return arrays_of(self.use(std::mem_fn(&Tables::moves))); })
        .def("observe", [](Self& self) { return array_of(self.use(std::mem_fn(&Tables::observe))); })
        .def("turns", [](Self& self) { return array_of(self.use(std::mem_fn(&Tables::turns))); })
        .def("step",
             [](Self& self, const Choices& choices) {
                 // A copy, since they are checked before they are used, and another thread may write the
                 // array.
                 const std::vector own(choices.data(), choices.data() + choices.size());
                 hands::TablesStep step = self.use([&](Tables& all) { return all.step(own); });
                 return nb::make_tuple(array_of(std::move(step.scores)), array_of(std::move(step.done)));
             })
        .def("snapshot", [](Self& self) { return array_of(self.use(std::mem_fn(&Tables::snapshot))); })
        .def("restore", [](Self& self, const SnapshotWords& words) {
            self.use([&](Tables& all) {
                all.restore({words.data(), words.size()});
                return true;
            });
        });
}

}  // namespace

void bind_playing(nb::module_& scope) {
    bind_player(scope);
    bind_table(scope);
    bind_tables(scope);
}

}  // namespace cutwork::python
