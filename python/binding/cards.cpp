#include "cards.hpp"

#include <climits>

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
                nb::int_(more)...);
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

}  // namespace cutwork::python
