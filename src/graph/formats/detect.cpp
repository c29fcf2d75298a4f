// Which format a file is in.

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "graph/formats/catalogue.hpp"
#include "graph/formats/readers/readers.hpp"
#include "graph/formats/tables/matrix_shape.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::pieces::formats {
namespace {

/// The first lines of a file.
struct Head {
    std::string text;
    bool is_whole = false;
};

Head read_head(Input& input) {
    const Input::Lookahead lookahead(input);
    Head head;
    for (std::string_view line; lookahead.wants_more() && input.next_line(line);)
        head.text.append(line).push_back('\n');
    head.is_whole = input.is_spent();
    return head;
}

/// Removes lines from `text` up to the first that is not blank or a comment, and returns that.
std::string_view take_content_line(std::string_view& text) {
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        const std::string_view line = trimmed(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
        if (!line.empty() && line[0] != '#' && line[0] != '%') return line;
    }
    return {};
}

std::size_t count_words(std::string_view line) {
    std::size_t words = 0;
    while (!take_word(line).empty()) ++words;
    return words;
}

/// The formats that must be known before a line is read, since theirs may be endless.
std::string_view format_by_first_bytes(Input& input) {
    const std::string start = lower_case(without_leading_space(input.opening()).substr(0, 64));
    const std::string_view second =
        without_leading_space(std::string_view(start).substr(start.empty() ? 0 : 1));
    if (start.starts_with("%%matrixmarket") || start.starts_with("%matrixmarket")) return "mtx";
    if (start.starts_with("<?xml") || start.starts_with("<!") || start.starts_with("<graphml") ||
        start.starts_with("<gexf"))
        return input.opening().find("<gexf") < input.opening().find("<graphml") ? "gexf" : "graphml";
    if (start.starts_with(">>graph6<<") || start.starts_with(">>digraph6<<")) return "graph6";
    if (start.starts_with(">>sparse6<<")) return "sparse6";
    // A line of graph6 can start with a bracket too, but it holds no quote, comma or digit.
    const bool is_object = start.starts_with('{') && second.starts_with('"');
    const bool is_list = start.starts_with('[') && (second.starts_with('[') || second.starts_with('{')) &&
                         start.find_first_of("\",0123456789") != std::string::npos;
    return is_object || is_list ? "json" : "";
}

bool starts_as_gml(std::string_view text) {
    std::string_view rest = text;
    std::string_view line = take_content_line(rest);
    for (std::string_view word = line; is_among(lower_case(take_word(word)), "creator version comment");
         word = line) {
        line = take_content_line(rest);
    }
    if (!lower_case(line.substr(0, 5)).starts_with("graph")) return false;
    const std::string_view after = without_leading_space(line.substr(5));
    return (after.empty() ? take_content_line(rest) : after).starts_with('[');
}

bool starts_as_dimacs(std::string_view text) {
    for (;;) {
        std::string_view line = take_content_line(text);
        const std::string kind = lower_case(take_word(line));
        if (kind == "c") continue;
        const bool is_problem = kind == "p" && !whole_number(take_word(line));
        // With no problem line, "e 1 2" must still not be read as an edge from e to 1.
        const bool is_edge = kind == "e" && (text.empty() || text.starts_with("e "));
        return (is_problem || is_edge) && whole_number(take_word(line)) && whole_number(take_word(line));
    }
}

std::string_view format_by_keywords(std::string_view text) {
    std::string_view rest = text;
    const std::string_view line = take_content_line(rest);
    std::string_view words = line;
    const std::string first = lower_case(take_word(words));
    if (is_among(first, "*vertices *network")) return "pajek";
    if (first == "33d32945" ||
        (first == "section" && is_among(lower_case(trimmed(words)), "graph comment comments")))
        return "stp";
    if (starts_as_gml(text)) return "gml";
    return starts_as_dimacs(text) ? "dimacs" : "";
}

/// Whether the format's reader finds no fault in the head, but that it ends too soon.
bool accepts(const Format& format, const Head& head) {
    Input trial(detail::open_bytes(head.text), "");
    const ReadOptions options;
    GraphBuilder builder(trial, options);
    try {
        format.read(trial, builder);
        return true;
    } catch (const InputError&) {
        return !head.is_whole && trial.is_spent();
    }
}

/// The formats that are only numbers or letters, which no keyword gives away.
std::string_view format_by_trial(const Head& head) {
    std::string_view rest = head.text;
    const std::string_view first = take_content_line(rest);
    const std::size_t width = count_words(first);
    bool is_ragged = false;
    bool is_all_graph6 = is_graph6_line(first);
    for (std::string_view line = take_content_line(rest); !line.empty(); line = take_content_line(rest)) {
        is_ragged = is_ragged || count_words(line) != width;
        is_all_graph6 =
            is_all_graph6 && count_words(line) == 1 && line.find_first_of(",;") == std::string_view::npos;
    }
    if (is_all_graph6) return first.starts_with(':') ? "sparse6" : "graph6";
    const bool has_gal_header = width == 1 || (width == 4 && first.starts_with("0 "));
    if (has_gal_header && is_ragged && accepts(format_named("gal"), head)) return "gal";
    // GWT's short header is a bare number, as that of an edge list may be, so only the long one gives it
    // away.
    if (has_gal_header && width == 4 && !is_number(first.substr(first.find_last_of(" \t") + 1)) &&
        is_ragged && accepts(format_named("gwt"), head))
        return "gwt";
    // The start of an edge list could pass for METIS, but that its lines are all alike. Nor is a lone "1 0"
    // METIS.
    const bool may_be_metis =
        width >= 2 && width <= 4 &&
        (is_ragged || (head.is_whole && std::count(head.text.begin(), head.text.end(), '\n') > 3));
    return may_be_metis && accepts(format_named("metis"), head) ? "metis" : "";
}

/// Such as ".csv", in lower case and after any ".gz".
std::string extension_of(std::filesystem::path path) {
    if (lower_case(path.extension().string()) == ".gz") path.replace_extension();
    return lower_case(path.extension().string());
}

/// SIF has no header and no line of two words, but tables that have are often saved under its extension.
bool starts_as_plain_table(std::string_view text) {
    std::string_view first = take_content_line(text);
    if (count_words(first) == 2 && count_words(take_content_line(text)) <= 2) return true;
    const std::string source = lower_case(take_word(first));
    return is_among(source, "source from") || lower_case(take_word(first)).starts_with("interaction");
}

}  // namespace

const Format& detect_format(Input& input, const std::filesystem::path& path, const ReadOptions& options) {
    const std::string extension = extension_of(path);
    const Format* by_name = find_format(extension);
    const Format& edge_list = format_named("edgelist");
    if (read_preamble(input).is_two_mode) return format_named("konect");
    if (!options.columns.empty()) {  // Naming the columns of the ends says that the file is an edge list.
        refuse_foreign_format(input, "", read_head(input).text);
        return edge_list;
    }
    if (const Format* format = find_format(format_by_first_bytes(input))) return *format;
    if (by_name != nullptr && is_among(by_name->name, "json graphml gexf")) return *by_name;
    const Head head = read_head(input);
    if (const Format* format = find_format(format_by_keywords(head.text))) return *format;
    if (extension == ".sif" && starts_as_plain_table(head.text)) by_name = &edge_list;
    // INLA's graphs have the extension of METIS and the words of GAL.
    if (extension == ".graph" && format_by_trial(head) == "gal") return format_named("gal");
    if (by_name != nullptr && by_name != &edge_list) return *by_name;
    if (const Format* format = by_name == nullptr ? find_format(format_by_trial(head)) : nullptr)
        return *format;
    refuse_foreign_format(input, extension, head.text);
    return labelled_matrix_head(sample_table(input, options.separator)).header ? format_named("matrix")
                                                                               : edge_list;
}

}  // namespace cutwork::pieces::formats
