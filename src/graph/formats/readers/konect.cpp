// KONECT's files open with "% sym", "% asym" or "% bip" and the kind of weights, and perhaps a line "% edges
// left right". Its two-mode networks number both sides from 1, so their vertices are named L1, L2, ... and
// R1, R2, ... Its others are plain edge lists, as are SNAP's, which declare "# Nodes: 5 Edges: 7".

#include <fmt/format.h>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {

Preamble read_preamble(Input& input) {
    std::string_view rest = without_leading_space(input.opening());
    const auto take = [&](std::string_view word) {
        rest = without_leading_space(rest);
        const bool is_next = rest.starts_with(word);
        if (is_next) rest.remove_prefix(word.size());
        return is_next;
    };
    const auto count = [&] { return whole_number(take_word(rest)).value_or(0); };
    const std::string_view kind = take("%") ? take_word(rest) : "";
    if (is_among(kind, "sym asym bip")) {
        if (take("dynamic"))
            input.fail_at(
                0, "this is a dynamic network, whose rows remove edges too; save the edges of one moment");
        rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
        if (!take("%")) rest = {};
        rest = rest.substr(0, rest.find('\n'));
        return {kind == "sym", kind == "bip", count(), count(), count()};
    }
    Preamble preamble{.is_undirected = take("# Undirected graph")};
    rest.remove_prefix(std::min(rest.find("# Nodes: "), rest.size()));
    if (take("# Nodes:")) preamble.vertices = count();
    if (take("Edges:")) preamble.edges = count();
    return preamble;
}

void read_konect(Input& input, GraphBuilder& builder) {
    const Preamble preamble = read_preamble(input);
    if (!preamble.is_two_mode) input.fail_at(1, "expected \"% bip\", which begins a two-mode network");
    const auto mention = [&](char side, std::uint64_t number) {
        return builder.mention(fmt::format("{}{}", side, number));
    };
    for (std::string_view line; input.next_content(line);) {
        const Vertex left = mention('L', input.number(take_word(line), "the number of a vertex"));
        builder.add_edge(left, mention('R', input.number(take_word(line), "the number of a vertex")));
        builder.describe_last_edge(take_word(line));
    }
    if (builder.listed_edges() < preamble.edges)
        input.fail_cut_off(builder.listed_edges(), preamble.edges, "edges");
    builder.expect_vertices(
        std::max({preamble.vertices, preamble.right_vertices, preamble.vertices + preamble.right_vertices}));
    for (std::uint64_t number = 1; number <= preamble.vertices; ++number) mention('L', number);
    for (std::uint64_t number = 1; number <= preamble.right_vertices; ++number) mention('R', number);
}

}  // namespace cutwork::graph::formats
