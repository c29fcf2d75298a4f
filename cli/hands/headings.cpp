#include "hands/headings.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "cutwork/detail/text.hpp"

namespace cutwork::cli {
namespace {

/// Each cell in lower case, without its quotes and the number at its end. Empty cells at the end are dropped.
std::vector<std::string> column_names(std::string_view line) {
    std::vector<std::string> names(1);
    for (const char letter : detail::lower_case(line)) {
        if (letter == ',' || letter == ';' || letter == '\t') {
            names.emplace_back();
        } else if (letter != '"' && letter != '\'') {
            names.back() += letter;
        }
    }
    for (std::string& name : names) {
        name = detail::trimmed(name);
        for (int digits = 0; digits < 2 && !name.empty() && name.back() >= '0' && name.back() <= '9';
             ++digits)
            name.pop_back();
    }
    while (!names.empty() && names.back().empty()) names.pop_back();
    return names;
}

bool names_cards(const std::string& name) {
    if (name.find_first_of("0123456789:") != std::string::npos) return false;
    for (const char* word : {"hand", "card", "deal", "牌"}) {
        if (name.find(word) != std::string::npos) return true;
    }
    return name == "x" || name == "v" || name == "value";  // What R calls a column that has no name.
}

/// Whether so many columns of this name may be a hand each, as "hand1,hand2" are, and not a card each.
bool names_several_hands(const std::string& name, std::size_t columns) {
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    const bool is_a_card = has("card") ? !has("cards") : !has("hand") && !has("deal") && !has("手牌");
    return columns > 1 && columns <= hands::max_seats && !is_a_card;
}

/// Whether the line ends in cards, as "hand AAKK" does, which is a hand with a label and no heading.
bool ends_in_cards(std::string_view line, const hands::Game& game, hands::Notation notation) try {
    const std::size_t gap = line.find_last_of(" =");
    return gap != std::string_view::npos && !game.parse(line.substr(gap + 1), notation).empty();
} catch (const InputError&) {
    return false;
}

}  // namespace

LineAtTop classify_line(std::string_view line, const hands::Game& game, hands::Notation notation) {
    try {
        const bool is_list = line.find('[') < line.find('#');
        return game.parse(line, notation).empty() && !is_list ? LineAtTop::empty : LineAtTop::hand;
    } catch (const InputError&) {
        line = detail::trimmed(line.substr(0, line.find('#')));
        const std::vector<std::string> names = column_names(line);
        if (std::none_of(names.begin(), names.end(), names_cards)) return LineAtTop::hand;
        if (names.size() == 1 && ends_in_cards(line, game, notation)) return LineAtTop::hand;
        const bool alike = std::count(names.begin(), names.end(), names.front()) == std::ssize(names);
        return alike && !names_several_hands(names.front(), names.size()) ? LineAtTop::heading
                                                                          : LineAtTop::several_columns;
    }
}

}  // namespace cutwork::cli
