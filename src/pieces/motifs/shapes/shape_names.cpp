// The names of shapes, in both directions. Those of the directed motifs are after Milo and others (2002).

#include <algorithm>
#include <bit>
#include <map>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "pieces/motifs/shapes/graphlets.hpp"

namespace cutwork::pieces::motifs {
namespace {

struct NamedShape {
    std::string name;
    SmallGraph shape;  // In canonical order.
};

/// The graph that has an arc from u to v wherever `has_arc(u, v, size)`.
SmallGraph family_member(unsigned size, bool (*has_arc)(unsigned, unsigned, unsigned)) {
    SmallGraph graph{.size = size};
    for (unsigned u = 0; u < size; ++u) {
        for (unsigned v = 0; v < size; ++v) {
            if (u != v && has_arc(u, v, size)) graph.add_arc(u, v);
        }
    }
    return graph;
}

/// The families that have a member of every size.
void add_families(std::vector<NamedShape>& names, bool directed) {
    struct Family {
        std::string_view directed_name;
        std::string_view undirected_name;
        unsigned least_size;
        bool (*has_arc)(unsigned u, unsigned v, unsigned size);
    };
    constexpr std::array<Family, 5> families = {{
        {"chain", "path", 2, [](unsigned u, unsigned v, unsigned) { return v == u + 1; }},
        {"feedback", "cycle", 3, [](unsigned u, unsigned v, unsigned size) { return v == (u + 1) % size; }},
        {"fan-out", "star", 2, [](unsigned u, unsigned, unsigned) { return u == 0; }},
        {"fan-in", "star", 2, [](unsigned, unsigned v, unsigned) { return v == 0; }},
        {"clique", "clique", 2, [](unsigned, unsigned, unsigned) { return true; }},
    }};
    for (const Family& family : families) {
        for (unsigned size = family.least_size; size <= (directed ? largest_directed_shape : largest_shape);
             ++size) {
            const SmallGraph member = family_member(size, family.has_arc);
            names.push_back({std::string(directed ? family.directed_name : family.undirected_name),
                             directed ? canonical_directed(member) : canonical(member.undirected())});
        }
    }
}

/// A shape may have several names, of which a census prints the first.
std::vector<NamedShape> make_names(bool directed) {
    std::vector<NamedShape> names = {{"vertex", {.size = 1}}};
    if (directed) {
        constexpr std::array<std::pair<std::string_view, std::string_view>, 18> motifs = {
            {{"arc", "&AO"},
             {"mutual", "&AW"},
             {"021U", "&BOO"},
             {"021C", "&BP?"},
             {"111D", "&BS_"},
             {"021D", "&BW?"},
             {"030T", "&BX?"},
             {"120D", "&BXO"},
             {"111U", "&B[?"},
             {"201", "&B[_"},
             {"030C", "&BP_"},
             {"120C", "&B[O"},
             {"120U", R"(&B\?)"},
             {"210", R"(&B\_)"},
             {"300", R"(&B\o)"},
             {"feed-forward", "&BX?"},
             {"bi-fan", "&CKo?"},
             {"bi-parallel", "&CWP?"}}};
        for (const auto& [name, code] : motifs)
            names.push_back({std::string(name), canonical_directed(from_graph6(code))});
    } else {
        for (std::size_t number = 0; const Graphlet& graphlet : graphlets()) {
            names.push_back({std::string(graphlet.name), from_graph6(graphlet.graph6)});
            names.push_back({fmt::format("G{}", number++), names.back().shape});
        }
    }
    add_families(names, directed);
    return names;
}

const std::vector<NamedShape>& names_of(bool directed) {
    if (directed) {
        static const std::vector<NamedShape> names = make_names(true);
        return names;
    }
    static const std::vector<NamedShape> names = make_names(false);
    return names;
}

/// The shapes that a name or a string may mean, by their sizes.
std::map<unsigned, SmallGraph> meanings_of(std::string_view text, bool directed) {
    std::map<unsigned, SmallGraph> shapes;
    for (const auto& [name, shape] : names_of(directed)) {
        if (!name.empty() && detail::lower_case(name) == detail::lower_case(text)) shapes[shape.size] = shape;
    }
    if (!shapes.empty() || text.starts_with('&') != directed) return shapes;
    try {
        const SmallGraph graph = from_graph6(text);
        shapes[graph.size] = directed ? canonical_directed(graph) : canonical(graph);
    } catch (const InputError&) {
        return {};  // The caller has better advice, since the text may be meant as a name.
    }
    return shapes;
}

[[noreturn]] void refuse_unknown_shape(std::string_view text, bool directed) {
    const std::string option = detail::option_name("directed=True", "--directed");
    if (!meanings_of(text, !directed).empty()) {
        if (!directed)
            throw InputError(fmt::format("the shape {} is directed; add {}", detail::quote(text), option));
        throw InputError(
            fmt::format("the shape {} is undirected; name a directed one, such as chain, feedback, fan-in or "
                        "fan-out, or leave out {} to take its edges in any direction",
                        detail::quote(text), option));
    }
    throw InputError(
        fmt::format("{} is not a shape; give a name such as {}, or a {} string of up to {} vertices",
                    detail::quote(text), directed ? "feed-forward, bi-fan or 030C" : "cycle, diamond or G7",
                    directed ? "digraph6" : "graph6", directed ? largest_directed_shape : largest_shape));
}

}  // namespace

std::string shape_name(const SmallGraph& shape, bool directed) {
    const std::vector<NamedShape>& names = names_of(directed);
    const auto found = std::ranges::find(names, shape, &NamedShape::shape);
    return found == names.end() ? "" : found->name;
}

SmallGraph parse_shape(std::string_view text, const Sizes& sizes, bool directed) {
    text = detail::trimmed(text);
    std::map<unsigned, SmallGraph> shapes = meanings_of(text, directed);
    if (shapes.empty() || (directed && shapes.begin()->first > largest_directed_shape))
        refuse_unknown_shape(text, directed);
    const unsigned least = shapes.begin()->first;
    const unsigned most = shapes.rbegin()->first;
    if (least == most && (least < sizes.least() || sizes.most().value_or(most) < most))
        throw InputError(fmt::format("the shape {} has {} vertices, which is not a size that was asked for",
                                     detail::quote(text), least));
    const std::size_t size = std::max<std::size_t>(least, sizes.least());
    if (least != most && (sizes.most() != size || size > most)) {
        throw InputError(fmt::format("the shape {} needs one size from {} to {}, such as {}",
                                     detail::quote(text), least, most, detail::option_name("4", "-k 4")));
    }
    const SmallGraph& shape = shapes.at(static_cast<unsigned>(size));
    if (!shape.undirected().connects(shape.all_vertices()))
        throw InputError(
            fmt::format("the shape {} is not connected, so no piece has it", detail::quote(text)));
    return shape;
}

}  // namespace cutwork::pieces::motifs
