#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "cutwork/detail/hands_dealing.hpp"
#include "cutwork/error.hpp"
#include "hands/cards/spellings.hpp"
#include "hands/table/table_state.hpp"
#include "hands/table/telling.hpp"

namespace cutwork::hands {
namespace {

int seat_index(int seat, int seats) {
    if (seat < 1 || seat > seats)
        throw InputError(fmt::format("a seat is from 1 to {}, not {}", seats, seat));
    return seat - 1;
}

World world_of(const Referee& referee, std::span<const Hand> hands, const Hand& shown) {
    const std::string& name = referee.game().rules().name;
    if (std::ssize(hands) != referee.seats())
        throw InputError(
            fmt::format("a deal of {} has {} hands, not {}", name, referee.seats(), hands.size()));
    World world{referee.opening(shown_pile(referee, shown))};
    Pile dealt;
    for (int seat = 0; seat < referee.seats(); ++seat) {
        if (hands[seat].size() != referee.rule().deal[seat]) {
            throw InputError(fmt::format("in {} seat {} is dealt {} cards, not {}", name, seat + 1,
                                         referee.rule().deal[seat], hands[seat].size()));
        }
        world.hands[seat] = referee.faces().pile_of(hands[seat]);
        if (!(referee.faces().deck() - dealt).contains(world.hands[seat]))
            throw InputError(
                fmt::format("hand {} and those before it share more cards than the deck has", seat + 1));
        dealt += world.hands[seat];
    }
    if (!world.hands[0].contains(world.state.shown))
        throw InputError("the shown cards must be among those of seat 1");
    if (!referee.opens_rightly(world.hands[0], dealt)) {
        throw InputError(fmt::format(
            "in {} seat 1 holds the lowest card, {}; give its hand first", name,
            spell(referee.faces().cards_of(referee.faces().lowest_of(dealt)), Notation::standard)));
    }
    return world;
}

}  // namespace

Table Game::table(std::optional<std::uint64_t> seed) const {
    auto referee = std::make_shared<const Referee>(*compiled_);
    SplitMix random(seed ? *seed : SplitMix::fresh_seed(), 0);
    auto state = std::make_unique<Table::State>(Table::State{*this, referee, referee->deal(random)});
    for (int seat = 0; seat < referee->seats(); ++seat)
        state->hands.push_back(hand(referee->faces().cards_of(state->world.hands[seat])));
    state->shown = hand(referee->faces().cards_of(state->world.state.shown));
    return Table(std::move(state));
}

Table Game::table(std::span<const Hand> hands, const Hand& shown) const {
    auto referee = std::make_shared<const Referee>(*compiled_);
    const World world = world_of(*referee, hands, shown);
    return Table(std::make_unique<Table::State>(
        Table::State{*this, referee, world, {}, {hands.begin(), hands.end()}, shown}));
}

Table::Table(std::unique_ptr<State> state) : state_(std::move(state)) {}
Table::Table(const Table& other) : state_(std::make_unique<State>(*other.state_)) {}
Table::Table(Table&& other) noexcept = default;
Table::~Table() = default;

Table& Table::operator=(Table other) noexcept {
    state_.swap(other.state_);
    return *this;
}

int Table::seats() const {
    return state_->referee->seats();
}
int Table::turn() const {
    return state_->world.state.turn + 1;
}
bool Table::over() const {
    return state_->world.state.over;
}
Hand Table::hand(int seat) const {
    return state_->hands[seat_index(seat, seats())];
}
Hand Table::shown() const {
    return state_->shown;
}
const std::vector<Turn>& Table::history() const {
    return state_->history;
}

std::vector<int> Table::scores() const {
    const Scores scores = over() ? state_->referee->scores(state_->world.state) : Scores{};
    return {scores.begin(), scores.begin() + seats()};
}

std::vector<int> Table::side(int seat) const {
    std::vector<int> side;
    for (int other = 0; other < seats(); ++other) {
        if (state_->referee->are_partners(seat_index(seat, seats()), other)) side.push_back(other + 1);
    }
    return side;
}

std::vector<Card> Table::unseen(int seat) const {
    const World& world = state_->world;
    return state_->referee->faces().cards_of(world.state.unplayed - world.hands[seat_index(seat, seats())]);
}

std::optional<Turn> Table::to_beat() const {
    if (over() || !state_->world.state.table) return std::nullopt;
    return *std::find_if(history().rbegin(), history().rend(),
                         [](const Turn& turn) { return !turn.play.cards.empty(); });
}

std::vector<Move> Table::moves() const {
    if (over()) return {};
    const Control control;
    StopPoller poller(control);
    LegalActions legal(*state_->referee, poller);
    const CardAssigner cards(state_->referee->game(), hand(turn()));
    std::vector<Move> moves;
    for (const Action& action : legal.ranked(state_->world.state, state_->world.hand())) {
        const int left = legal.plays_left()[moves.size()];
        moves.push_back({play_of(cards, action), left, action.is_pass() ? 0 : 1, left});
    }
    return moves;
}

void Table::play(const ToldMove& move, Notation notation) {
    const Referee& referee = *state_->referee;
    World& world = state_->world;
    HeldMove made;
    try {
        made = held_move(state_->game, referee, world, hand(turn()), move, notation);
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("seat {} cannot {}: {}", turn(),
                        move.cards.empty() ? "pass" : "play \"" + spell(move.cards.cards(), notation) + '"',
                        error.draft()));
    }
    state_->history.push_back({turn(), play_of(CardAssigner(referee.game(), made.taken), made.action)});
    state_->past.push_back({world.state, made.action});
    state_->hands[turn() - 1] = made.kept;
    referee.apply(world, made.action);
}

void Table::play(const Play& play) {
    this->play({state_->game.hand(play.cards), play.kind + ":" + to_string(play.rank)});
}

void Table::undo() {
    if (history().empty()) throw InputError("there is no move to take back");
    const auto& [before, action] = state_->past.back();
    std::vector<Card> held = history().back().play.cards;
    for (const Card card : state_->hands[before.turn].cards()) held.push_back(card);
    state_->hands[before.turn] = state_->game.hand(held);
    state_->world.hands[before.turn] += action.cards;
    state_->world.state = before;
    state_->past.pop_back();
    state_->history.pop_back();
}

}  // namespace cutwork::hands

cutwork::hands::Table cutwork::detail::random_table(const hands::Game& game,
                                                    std::optional<std::uint64_t> seed,
                                                    hands::Notation notation) {
    hands::Table table = game.table(seed);
    const bool writes_suits = !to_string(hands::Suit::spades, notation).empty();
    if (notation == hands::Notation::standard || writes_suits == table.hand(1).has_suits()) return table;
    throw InputError(fmt::format("a random deal of {} has {}; use the default notation", game.name(),
                                 writes_suits ? "no suits, and this notation needs them"
                                              : "suits that matter, and this notation has none"));
}
