// Which format a file is in.

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "graph/formats/catalogue.hpp"
#include "graph/formats/readers/readers.hpp"
#include "graph/formats/tables/matrix_shape.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

/// The first lines of a file. It leaves the input where it was.
struct Head {
    std::string text;
    bool is_whole = false;
    std::vector<HeadLine> lines;
    std::vector<HeadLine> content;  ///< The lines that are no comments.

    explicit Head(Input& input) {
        const Input::Lookahead lookahead(input);
        for (std::string_view line; lookahead.wants_more() && input.next_line(line);)
            text.append(line).push_back('\n');
        is_whole = input.is_spent();
        for (std::string_view rest = without_leading_space(text); !rest.empty();
             rest = without_leading_space(rest)) {
            std::string_view words = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(words.size());
            HeadLine line{trimmed(words), take_word(words), take_word(words)};
            for (line.words = line.second.empty() ? 1 : 2; !take_word(words).empty();) ++line.words;
            lines.push_back(line);
            if (line.text[0] != '#' && line.text[0] != '%') content.push_back(line);
        }
    }
    Head(const Head&) = delete;
};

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

std::string_view format_by_keywords(HeadLines lines) {
    // The first line that starts with none of these words, and the line below it.
    const auto past = [&](std::string_view words) {
        auto line = std::ranges::find_if(
            lines, [&](const HeadLine& one) { return !is_among(lower_case(one.first), words); });
        return std::pair(line == lines.end() ? HeadLine() : *line,
                         lines.end() - line < 2 ? HeadLine() : line[1]);
    };
    const HeadLine top = past("").first;
    const std::string word = lower_case(top.first);
    if (is_among(word, "*vertices *network")) return "pajek";
    if (word == "33d32945" ||
        (word == "section" && top.words == 2 && is_among(lower_case(top.second), "graph comment comments")))
        return "stp";
    if (const auto [line, next] = past("creator version comment");
        lower_case(line.text.substr(0, 5)) == "graph" &&
        (line.text.size() == 5 ? next.text : without_leading_space(line.text.substr(5))).starts_with('['))
        return "gml";
    const auto [line, next] = past("c");
    std::string_view rest = line.text;
    const std::string kind = lower_case(take_word(rest));
    const bool is_problem = kind == "p" && !whole_number(take_word(rest));
    // With no problem line, "e 1 2" must still not be read as an edge from e to 1.
    const bool is_edge = kind == "e" && (next.text.empty() || next.first == "e");
    return (is_problem || is_edge) && whole_number(take_word(rest)) && whole_number(take_word(rest))
               ? "dimacs"
               : "";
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
    if (head.content.empty()) return "";
    const std::string_view first = head.content[0].text;
    const std::size_t width = head.content[0].words;
    const bool is_ragged =
        std::ranges::any_of(head.content, [&](const HeadLine& line) { return line.words != width; });
    const bool is_all_graph6 =
        is_graph6_line(first) && !is_ragged &&
        std::none_of(head.content.begin() + 1, head.content.end(), [](const HeadLine& line) {
            return line.text.find_first_of(",;") != std::string_view::npos;
        });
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
bool starts_as_plain_table(HeadLines lines) {
    return !lines.empty() && ((lines[0].words == 2 && (lines.size() == 1 || lines[1].words <= 2)) ||
                              is_among(lower_case(lines[0].first), "source from") ||
                              lower_case(lines[0].second).starts_with("interaction"));
}

}  // namespace

const Format& detect_format(Input& input, const std::filesystem::path& path, const ReadOptions& options) {
    const std::string extension = extension_of(path);
    const Format* by_name = find_format(extension);
    const Format& edge_list = format_named("edgelist");
    if (read_preamble(input).is_two_mode) return format_named("konect");
    if (!options.columns.empty()) {  // Naming the columns of the ends says that the file is an edge list.
        refuse_foreign_format(input, "", Head(input).lines);
        return edge_list;
    }
    if (const Format* format = find_format(format_by_first_bytes(input))) return *format;
    if (by_name != nullptr && is_among(by_name->name, "json graphml gexf")) return *by_name;
    const Head head(input);
    if (const Format* format = find_format(format_by_keywords(head.content))) return *format;
    if (extension == ".sif" && starts_as_plain_table(head.content)) by_name = &edge_list;
    // INLA's graphs have the extension of METIS and the words of GAL.
    if (extension == ".graph" && format_by_trial(head) == "gal") return format_named("gal");
    if (by_name != nullptr && by_name != &edge_list) return *by_name;
    if (const Format* format = by_name == nullptr ? find_format(format_by_trial(head)) : nullptr)
        return *format;
    refuse_foreign_format(input, extension, head.lines);
    return labelled_matrix_head(sample_table(input, options.separator)).header ? format_named("matrix")
                                                                               : edge_list;
}

}  // namespace cutwork::graph::formats
