#include "cards.hpp"

#include <climits>

#include <fmt/format.h>

namespace cutwork::python {
namespace {

/// Far more items than any hand has, but a bound for an iterable that never ends.
constexpr std::size_t most_items = 10'000;

[[noreturn]] void refuse(nb::handle value, const char* reason) {
    const nb::object describe = nb::module_::import_("cutwork._arguments").attr("describe");
    throw InputError(nb::cast<std::string>(describe(value)) + reason);
}

int card_number(nb::handle item) {
    if (PyIndex_Check(item.ptr()) != 0 && !PyBool_Check(item.ptr())) {
        const Py_ssize_t number = PyNumber_AsSsize_t(item.ptr(), nullptr);
        if (PyErr_Occurred() == nullptr && number >= INT_MIN && number <= INT_MAX)
            return static_cast<int>(number);
        PyErr_Clear();
    }
    refuse(item, R"( is not a card; give text such as "Th", or one of DouZero's integers)");
}

/// Bytes would iterate as integers, and a mapping as its keys alone.
bool holds_cards(nb::handle cards) {
    PyObject* const object = cards.ptr();
    if (PyList_Check(object) || PyTuple_Check(object)) return true;
    if (PyBytes_Check(object) || PyByteArray_Check(object) ||
        PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_MAPPING) != 0)
        return false;
    if (Py_TYPE(object)->tp_iter == nullptr)
        return nb::cast<bool>(nb::module_::import_("cutwork._arguments").attr("is_collection")(cards));
    const bool iterable = nb::steal(PyObject_GetIter(object)).is_valid();
    if (!iterable) PyErr_Clear();
    return iterable;
}

/// An iterable of cards, as DouZero's integers or else as text.
struct CardItems {
    std::vector<int> numbers;
    std::string text;
};

CardItems items_of(nb::handle cards) {
    if (!holds_cards(cards))
        refuse(cards, " is not a hand; give text, a list of cards, or DouZero's integers");
    CardItems items;
    items.numbers.reserve(hands::max_hand_size);
    std::size_t count = 0;
    for (const nb::handle item : cards) {
        if (++count > most_items) refuse(cards, " has more cards than a hand may hold");
        if (PyUnicode_Check(item.ptr())) {
            items.text.append(utf8_of(item)).push_back('\n');
        } else {
            items.numbers.push_back(card_number(item));
        }
    }
    if (items.text.empty()) return items;
    if (count == 1) items.text += ',';  // In a list, "4D" is one card.
    // Among text, as in [9, 10, "J"], a number is read as the notation would read it.
    for (const int number : items.numbers) items.text.insert(0, std::to_string(number) + ' ');
    items.numbers.clear();
    return items;
}

}  // namespace

std::string_view utf8_of(nb::handle text) {
    std::string_view view;
    if (!nb::try_cast(text, view)) refuse(text, " is not valid Unicode");
    return view;
}

GivenHand read_hand(const hands::Game& game, hands::Notation notation, nb::handle cards) {
    if (PyUnicode_Check(cards.ptr())) return {game.parse(utf8_of(cards), notation)};
    const CardItems items = items_of(cards);
    if (!items.numbers.empty()) return {game.hand_from_douzero(items.numbers), true};
    return {game.parse(items.text, notation)};
}

std::vector<hands::Card> read_cards(const hands::Game& game, hands::Notation notation, nb::handle cards) {
    if (PyUnicode_Check(cards.ptr())) return game.parse_cards(utf8_of(cards), notation);
    const CardItems items = items_of(cards);
    std::vector<hands::Card> found = game.parse_cards(items.text, notation);
    for (const int number : items.numbers)
        found.push_back(game.hand_from_douzero({&number, 1}).cards().front());
    return found;
}

nb::object arrays_of(hands::MovesBatch moves) {
    return nb::make_tuple(array_of(std::move(moves.offsets)), array_of(std::move(moves.cards)),
                          array_of(std::move(moves.kind)), array_of(std::move(moves.rank)),
                          array_of(std::move(moves.left)));
}

/// Makes instances of a named tuple, whose own constructor is Python code and would take longer than finding
/// a move does. The arguments for `tuple.__new__` are made once and filled anew for each instance.
class NamedTupleMaker {
public:
    NamedTupleMaker(nb::handle type, Py_ssize_t fields)
        : type_(reinterpret_cast<PyTypeObject*>(type.ptr())),
          arguments_(nb::make_tuple(checked(PyTuple_New(fields)))) {}

    template <class... Fields>
    nb::object operator()(Fields&&... fields) {
        PyObject* const values = PyTuple_GET_ITEM(arguments_.ptr(), 0);
        Py_ssize_t place = 0;
        const auto put = [&](nb::object value) {
            if (PyTuple_SetItem(values, place++, value.release().ptr()) != 0) throw nb::python_error();
        };
        (put(std::forward<Fields>(fields)), ...);
        return checked(PyTuple_Type.tp_new(type_, arguments_.ptr(), nullptr));
    }

private:
    PyTypeObject* type_;
    nb::object arguments_;
};

nb::object CardWriter::card(hands::Card card) {
    nb::object& object =
        cards_.at(static_cast<std::size_t>(card.rank)).at(static_cast<std::size_t>(card.suit));
    if (!object.is_valid()) {
        const nb::object text = nb::cast(to_string(card, notation_.value_or(hands::Notation::douzero)));
        object = notation_ ? text : nb::int_(text);
    }
    return object;
}

nb::list CardWriter::cards(const std::vector<hands::Card>& cards) {
    nb::list written;
    for (const hands::Card held : cards) written.append(card(held));
    return written;
}

nb::object CardWriter::kind(const std::string& name) {
    for (const auto& [known, object] : kinds_) {
        if (known == name) return object;
    }
    return kinds_.emplace_back(name, nb::cast(name)).second;
}

template <class... More>
nb::object CardWriter::play_as(NamedTupleMaker& make, const hands::Play& play, More... more) {
    const auto write_card = [&](hands::Card held) { return card(held); };
    const auto write_wild = [&](const hands::Wild& wild) {
        return nb::make_tuple(card(wild.card), card(wild.as));
    };
    return make(kind(play.kind), tuple_of(play.cards, write_card),
                play.cards.empty() ? nb::none() : card({play.rank}), tuple_of(play.wilds, write_wild),
                nb::cast(more)...);
}

nb::object CardWriter::plays(const std::vector<hands::Play>& plays) {
    NamedTupleMaker make_play(play_type_, 4);
    return tuple_of(plays, [&](const hands::Play& play) { return play_as(make_play, play); });
}

nb::list CardWriter::moves(const std::vector<hands::Move>& moves) {
    NamedTupleMaker make_move(move_type_, 7);
    nb::list written;
    for (const hands::Move& move : moves)
        written.append(play_as(make_move, move.play, move.left, move.cost, move.cost_left));
    return written;
}

nb::list CardWriter::advice(const std::vector<hands::Advice>& advice) {
    NamedTupleMaker make_advice(advice_type_, 7);
    nb::list written;
    for (const hands::Advice& move : advice)
        written.append(play_as(make_advice, move.play, move.win, move.score, move.certain));
    return written;
}

nb::list CardWriter::turns(std::span<const hands::Turn> turns) {
    NamedTupleMaker make_turn(turn_type_, 2);
    NamedTupleMaker make_play(play_type_, 4);
    nb::list written;
    for (const hands::Turn& turn : turns)
        written.append(make_turn(nb::int_(turn.seat), play_as(make_play, turn.play)));
    return written;
}

nb::handle CardWriter::play_in(nb::handle object) const {
    const auto is_a = [&](nb::handle type) {
        return PyObject_TypeCheck(object.ptr(), reinterpret_cast<PyTypeObject*>(type.ptr())) != 0;
    };
    if (is_a(turn_type_)) object = PyTuple_GET_ITEM(object.ptr(), 1);
    return is_a(play_type_) || is_a(move_type_) || is_a(advice_type_) ? object : nb::handle();
}

std::vector<hands::Hand> NotatedGame::read_hands(nb::handle position, GivenHand& last) const {
    if (PyUnicode_Check(position.ptr())) return game_.parse_hands(utf8_of(position), notation_);
    std::vector<hands::Hand> held;
    for (const nb::handle cards : position) held.push_back((last = read(cards)).hand);
    return held;
}

std::optional<hands::Hand> NotatedGame::read_play(nb::handle cards) const {
    if (cards.is_none()) return std::nullopt;
    std::string_view text;
    return nb::try_cast(cards, text) ? game_.parse_play(text, notation_) : read(cards).hand;
}

hands::ToldMove NotatedGame::read_move(nb::handle move, hands::Notation notation) const {
    if (PyUnicode_Check(move.ptr())) return game_.parse_move(utf8_of(move), notation_);
    const nb::handle play = as_text_.play_in(move);
    if (!play.is_valid()) return {read(move).hand};
    // Each of those tuples begins with the kind, the cards and the rank.
    const auto text_at = [&](Py_ssize_t place) {
        return nb::str(nb::handle(PyTuple_GET_ITEM(play.ptr(), place)));
    };
    const GivenHand given = read(PyTuple_GET_ITEM(play.ptr(), 1));
    if (given.hand.empty()) return {};
    const hands::Rank rank = hands::parse_rank(utf8_of(text_at(2)), notation_of(given));
    return {given.hand, std::string(utf8_of(text_at(0))) + ':' + to_string(rank, notation)};
}

std::vector<hands::ToldMove> NotatedGame::read_history(nb::handle history, hands::Notation notation) const {
    if (PyUnicode_Check(history.ptr())) return game_.parse_history(utf8_of(history), notation_);
    if (!holds_cards(history) || PyAnySet_Check(history.ptr()) || as_text_.play_in(history).is_valid())
        refuse(history, R"( is not a history; give a list of moves, or text such as "33 / 55 / pass")");
    std::vector<hands::ToldMove> moves;
    moves.reserve(64);
    for (const nb::handle move : history) {
        if (moves.size() == most_items) refuse(history, " has more moves than a deal can");
        try {
            moves.push_back(read_move(move, notation));
        } catch (const InputError& error) {
            throw InputError(fmt::format("in play {} of the history, {}", moves.size() + 1, error.what()));
        }
    }
    return moves;
}

}  // namespace cutwork::python
