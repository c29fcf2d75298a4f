#include "graph/formats/near_names.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

#include <fmt/format.h>
#ifdef _WIN32
#include "core/platform/windows/unicode.hpp"
#else
#include <utf8proc.h>
#endif

#include "graph/formats/text/words.hpp"
#include "graph/names.hpp"

namespace cutwork::graph::formats {
namespace {

bool is_ascii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return static_cast<signed char>(c) > 0; });
}

/// Whether a name such as "12, 13", "[12 13]" or "AL;GA" is only other names. A phrase of two words is no
/// list.
bool is_list_of_names(std::string_view name, const NameTable& names) {
    constexpr std::string_view marks = ",;| []{}'";
    const bool may_be_phrase = name.find_first_of(",;|[0123456789") == std::string_view::npos;
    std::size_t items = 0;
    for (std::size_t at = name.find_first_not_of(marks); at != std::string_view::npos; ++items) {
        const std::size_t end = name.find_first_of(marks, at);
        const std::string_view item = name.substr(at, end - at);
        if (item == name || !names.find(item)) return false;
        at = name.find_first_not_of(marks, end);
    }
    return items >= (may_be_phrase ? 3U : 1U);
}

/// Whether a spreadsheet or a data frame may have made this name of a plain whole number, or the reverse.
/// Short codes and strings of bits, such as "01", have their leading zeros on purpose.
bool may_be_respelled_number(std::string_view name) {
    if (!whole_number(name)) return is_digit(name[0]) && is_number(name);
    return name[0] == '0' && name.size() > 3 && name.find_first_not_of("01") != std::string_view::npos;
}

}  // namespace

std::string folded_name(std::string_view name) {
    if (const std::size_t last = name.find_last_not_of('0');
        last != std::string_view::npos && name[last] == '.' && is_number(name.substr(0, last)))
        name = name.substr(0, last);
    if (whole_number(name))
        return std::string(name.substr(std::min(name.find_first_not_of('0'), name.size() - 1)));
    // R writes the number 100000 as 1e+05 in a column of doubles, and spreadsheets write 1.00E+05.
    if (name.find('+') != std::string_view::npos && is_number(name))
        return fmt::format("{}", std::strtod(std::string(name).c_str(), nullptr));
    if (is_ascii(name)) return lower_case(name);
#ifdef _WIN32
    return detail::folded_by_windows(name);
#else
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &bytes,
                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD));
    const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
    return length < 0 ? std::string(name) : std::string(bytes, bytes + length);
#endif
}

void refuse_near_names(const Input& input, const NameTable& names, std::span<const Edge> edges) {
    const auto fail_twins = [&](std::string_view one, std::string_view other, std::string_view cause) {
        input.fail_at(0, fmt::format("{} and {} may be one vertex, {}; write each name in one way",
                                     quote(one), quote(other), cause));
    };
    NameTable folds;  // Of the names that are not ASCII.
    std::vector<std::string_view> name_of_fold;
    std::vector<Vertex> lists;
    for (Vertex vertex = 0; vertex < names.size(); ++vertex) {
        const std::string_view name = names[vertex];
        if (name.empty()) continue;
        if (may_be_respelled_number(name)) {
            const std::string fold = folded_name(name);
            if (fold != name && names.find(fold))
                fail_twins(fold, name, "a number that was saved in two forms");
        }
        if (whole_number(name)) continue;
        const std::string_view bare = trimmed(name.substr(
            0, name.ends_with(';') ? name.size() - 1 : name.substr(0, name.size() - 1).find('#')));
        if (bare != name && (names.find(bare) || (whole_number(bare) && whole_number(names[0]))))
            fail_twins(bare, name, "with a ; or a # comment behind it");
        if (is_list_of_names(name, names)) lists.push_back(vertex);
        if (is_ascii(name)) continue;
        const std::uint32_t fold = folds.add(folded_name(name));
        if (fold == name_of_fold.size()) name_of_fold.push_back(name);
        // Names that differ only in case are as long, and are two vertices.
        if (name_of_fold[fold].size() != name.size())
            fail_twins(name_of_fold[fold], name, "in two Unicode forms");
    }
    const auto starts_at_list = [&](const Edge& edge) {
        return std::binary_search(lists.begin(), lists.end(), edge.first);
    };
    if (5 * lists.size() > names.size() && std::none_of(edges.begin(), edges.end(), starts_at_list))
        input.fail_at(0, fmt::format("{} is a list of neighbours in one field; give each a row of its own",
                                     quote(names[lists[0]])));
}

}  // namespace cutwork::graph::formats
