// Matrix Market, as in NIST's "The Matrix Market Exchange Formats: Initial Design". The matrix is square, and
// each entry that is not zero is an edge.

#include <fmt/format.h>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

struct MatrixBanner {
    bool is_array = false;
    int numbers_an_entry = 1;
    bool is_general = false;  // else only the lower triangle is stored
    bool is_skew = false;     // and then not even its diagonal
};

MatrixBanner read_matrix_banner(Input& input) {
    std::string_view line;
    const bool found = input.next_content(line, "#");
    const std::string lower = lower_case(found ? line : "");
    std::string_view rest = lower;
    const bool is_matrix = take_word(rest).ends_with("%matrixmarket") && take_word(rest) == "matrix";
    const std::string_view layout = take_word(rest);
    const std::string_view field = take_word(rest);
    const std::string_view symmetry = take_word(rest);
    const bool is_pattern = field == "pattern" && layout == "coordinate";
    if (!is_matrix || !is_among(layout, "coordinate array") ||
        !(is_pattern || is_among(field, "real double integer unsigned-integer complex")) ||
        !is_among(symmetry, "general symmetric skew-symmetric hermitian")) {
        input.fail_expecting("a banner such as \"%%MatrixMarket matrix coordinate pattern symmetric\"",
                             found ? line : "");
    }
    const int numbers = field == "complex" ? 2 : 1;
    return {layout == "array", is_pattern ? 0 : numbers, symmetry == "general", symmetry == "skew-symmetric"};
}

/// Reads the value that `rest` starts with.
bool matrix_entry_is_edge(const Input& input, const MatrixBanner& banner, std::string_view rest) {
    bool is_edge = banner.numbers_an_entry == 0;
    for (int i = 0; i < banner.numbers_an_entry; ++i) {
        const std::string_view word = take_word(rest);
        const bool is_infinite =
            !is_number(word) && is_among(lower_case(word), "inf +inf -inf infinity +infinity -infinity");
        is_edge = is_infinite || !is_zero(input.value(word, "the value of the entry")) || is_edge;
    }
    return is_edge;
}

void read_matrix_entry(const Input& input, GraphBuilder& builder, const MatrixBanner& banner, Edge ends,
                       std::string_view rest) {
    if (!matrix_entry_is_edge(input, banner, rest)) return;
    builder.add_edge(ends.first, ends.second);
    // Neither a complex entry nor one whose mirror image has the other sign is the weight of an edge.
    if (banner.numbers_an_entry == 1 && !banner.is_skew) builder.describe_last_edge(take_word(rest));
}

void read_matrix_coordinates(Input& input, GraphBuilder& builder, const MatrixBanner& banner,
                             std::uint64_t entries) {
    builder.expect_edges(entries);
    std::string_view line;
    for (std::uint64_t done = 0; done < entries; ++done) {
        if (!input.next_content(line)) input.fail_cut_off(done, entries, "entries");
        const Vertex row = builder.numbered(take_word(line));
        const Vertex column = builder.numbered(take_word(line));
        read_matrix_entry(input, builder, banner, {row, column}, line);
    }
    if (const std::uint64_t zeros = entries - builder.listed_edges(); zeros > 0)
        input.notice(0, fmt::format("dropped {} of value 0", counted(zeros, "entry", "entries")));
}

void read_matrix_array(Input& input, GraphBuilder& builder, const MatrixBanner& banner, Vertex size) {
    std::string_view line;
    for (Vertex column = 0; column < size; ++column) {
        const Vertex first_below = banner.is_skew ? column + 1 : column;
        for (Vertex row = banner.is_general ? 0 : first_below; row < size; ++row) {
            if (!input.next_content(line)) input.fail_cut_off(column, size, "columns");
            read_matrix_entry(input, builder, banner, {row, column}, line);
        }
    }
}

}  // namespace

void read_matrix_market(Input& input, GraphBuilder& builder) {
    const MatrixBanner banner = read_matrix_banner(input);
    std::string_view line;
    if (!input.next_content(line)) input.fail_expecting("the size of the matrix", "");
    const std::uint64_t rows = input.number(take_word(line), "the number of rows");
    const std::uint64_t columns = input.number(take_word(line), "the number of columns");
    if (rows != columns)
        input.fail(fmt::format("the matrix is {} by {}, and that of a graph is square", rows, columns));
    builder.number_vertices(rows, 1);
    if (banner.is_general) builder.set_listed_both_ways();
    if (banner.is_array) {
        read_matrix_array(input, builder, banner, static_cast<Vertex>(rows));
    } else {
        read_matrix_coordinates(input, builder, banner,
                                input.number(take_word(line), "the number of entries"));
    }
    if (input.next_content(line))
        input.fail(fmt::format("{} follows the last entry that the header declares", quote(line)));
}

}  // namespace cutwork::graph::formats
