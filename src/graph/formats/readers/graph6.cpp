// graph6, sparse6 and digraph6, as in Brendan McKay's formats.txt: a graph a line, six bits to a printable
// byte. A line's first byte tells the three apart, so one file may mix them.

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/words.hpp"
#include "graph/six_bits.hpp"

namespace cutwork::graph::formats {
namespace {

bool is_six_bit_byte(char c) {
    return c >= '?' && c <= '~';
}

std::uint64_t padded_matrix_bits(std::uint64_t order, bool directed) {
    return ((directed ? order * order : order * (order - 1) / 2) + 5) / 6 * 6;
}

void read_bit_matrix(const Input& input, GraphBuilder& builder, SixBits bits, Vertex order, bool directed) {
    if (const std::uint64_t needed = padded_matrix_bits(order, directed); bits.left() != needed)
        input.fail(fmt::format("a graph of {} vertices takes {} bytes after its size, and this line has {}{}",
                               order, needed / 6, bits.left() / 6,
                               bits.left() < needed ? "; is it cut off?" : ""));
    builder.set_directed_if(directed);
    bits.take_matrix(order, directed, [&](Vertex from, Vertex to) { builder.add_edge(from, to); });
}

void read_sparse6_edges(const Input& input, GraphBuilder& builder, SixBits bits, Vertex order) {
    const auto width = static_cast<std::uint64_t>(std::bit_width(std::max<Vertex>(order, 1) - 1));
    std::uint64_t current = 0;
    while (bits.left() > width) {
        // Writers differ on the width for a lone vertex, which can have only loops.
        const bool may_be_padding = bits.left() < 6 || order <= 1;
        current += bits.take(1);
        const std::uint64_t other = bits.take(width);
        if (current >= order || other >= order) {
            if (may_be_padding) return;
            input.fail(fmt::format("vertex {} is out of range: the line declares {} vertices",
                                   std::max(current, other), order));
        }
        if (other > current) {
            current = other;
        } else {
            builder.add_edge(static_cast<Vertex>(other), static_cast<Vertex>(current));
        }
    }
    // Padding is under six bits, all of them ones but perhaps the first.
    const std::uint64_t left = bits.left();
    if (left >= 6 || (left > 1 && std::countr_one(bits.take(left)) + 1 < static_cast<int>(left)))
        input.fail("the line ends in the middle of an edge; is it cut off?");
}

}  // namespace

bool is_graph6_line(std::string_view line) {
    const bool sparse = line.starts_with(':');
    const bool directed = line.starts_with('&');
    line.remove_prefix(sparse || directed ? 1 : 0);
    if (!std::all_of(line.begin(), line.end(), is_six_bit_byte)) return false;
    SixBits bits(line);
    const std::optional<std::uint64_t> order = bits.take_order();
    return order && (sparse || bits.left() == padded_matrix_bits(*order, directed));
}

void read_graph6(Input& input, GraphBuilder& builder) {
    std::string_view line;
    if (!input.next_content(line)) input.fail_expecting("a line of graph6 or sparse6", "");
    for (const std::string_view header : {">>graph6<<", ">>sparse6<<", ">>digraph6<<"}) {
        if (line.starts_with(header)) {
            line.remove_prefix(header.size());
            if (trimmed(line).empty() && !input.next_content(line))
                input.fail_expecting("a graph after the header", "");
        }
    }
    line = trimmed(line);
    const char kind = line[0];
    if (kind == ';')
        input.fail("incremental sparse6 is not read; nauty's copyg -s writes the graphs out in full");
    const std::string_view body = line.substr(kind == ':' || kind == '&' ? 1 : 0);
    SixBits bits(body);
    const auto order =
        std::all_of(body.begin(), body.end(), is_six_bit_byte) ? bits.take_order() : std::nullopt;
    if (!order)
        input.fail_expecting("graph6 or sparse6, which is a size and edges in the characters ? to ~", line);
    builder.number_vertices(*order, 0);
    builder.set_graph6(line);
    if (kind == ':') {
        read_sparse6_edges(input, builder, bits, static_cast<Vertex>(*order));
    } else {
        read_bit_matrix(input, builder, bits, static_cast<Vertex>(*order), kind == '&');
    }
}

}  // namespace cutwork::graph::formats
