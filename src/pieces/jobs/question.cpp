#include "pieces/jobs/question.hpp"

#include <algorithm>

#include "cutwork/error.hpp"
#include "graph/symmetry.hpp"

namespace cutwork::pieces::jobs {
namespace {

enum class SheetKind : std::uint8_t { graph, grid, lattice };

CountQuestion with_form(Domain domain, const CountOptions& options) {
    if (options.modulus == Count(0)) throw InputError("0 is not a modulus; give a whole number from 1 up");
    AnswerForm form{domain.sizes(), options.total_only, options.modulus, options.symmetry};
    if (form.symmetry != Symmetry::fixed) {
        if (!domain.is_unbounded())
            throw InputError(
                "a count with a symmetry is of an unbounded lattice; on a grid or board, take a census");
        form.group_order = point_group(domain.graph().layout()->lattice, form.symmetry).size();
    }
    return {std::move(domain), form};
}

template <class Enum>
Enum read_enum(ByteReader& in, Enum last) {
    return static_cast<Enum>(in.number_below(static_cast<std::uint64_t>(last) + 1));
}

void write_edges(ByteWriter& out, const Graph& graph) {
    out.number(graph.vertex_count());
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        const auto all = graph.neighbours(vertex);
        out.vertices({std::upper_bound(all.begin(), all.end(), vertex), all.end()});
    }
}

Graph read_edges(ByteReader& in) {
    const std::size_t vertex_count = in.number_below(Graph::max_vertices + 1);
    std::vector<Edge> edges;
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
        for (const Vertex later : in.vertices(vertex_count)) edges.emplace_back(vertex, later);
    }
    return Graph::from_edges(vertex_count, edges);
}

void write_layout(ByteWriter& out, const Layout& layout) {
    out.number(static_cast<std::uint64_t>(layout.lattice));
    out.number(static_cast<std::uint64_t>(layout.wrap));
    for (const std::uint32_t side : {layout.layers, layout.rows, layout.columns}) out.number(side);
    out.vertices(layout.places);
}

Graph read_layout(ByteReader& in) {
    Layout layout{.lattice = read_enum(in, Lattice::cube), .wrap = read_enum(in, Wrap::torus)};
    for (std::uint32_t* side : {&layout.layers, &layout.rows, &layout.columns}) {
        *side = static_cast<std::uint32_t>(in.number_below(Graph::max_vertices + 1));
    }
    layout.places = in.vertices(Graph::max_vertices);
    return Graph::from_layout(std::move(layout));
}

void write_domain(ByteWriter& out, const Domain& domain) {
    const Layout* layout = domain.graph().layout();
    if (domain.is_unbounded()) {
        out.number(static_cast<std::uint64_t>(SheetKind::lattice));
        out.number(static_cast<std::uint64_t>(layout->lattice));
        return;
    }
    out.number(static_cast<std::uint64_t>(layout != nullptr ? SheetKind::grid : SheetKind::graph));
    if (layout != nullptr) {
        write_layout(out, *layout);
    } else {
        write_edges(out, domain.graph());
    }
    out.vertices(domain.include());
    out.vertices(domain.exclude());
}

Domain read_domain(ByteReader& in, const Sizes& sizes) {
    const SheetKind kind = read_enum(in, SheetKind::lattice);
    if (kind == SheetKind::lattice) return {read_enum(in, Lattice::cube), sizes};
    const Graph graph = kind == SheetKind::grid ? read_layout(in) : read_edges(in);
    std::vector<Vertex> include = in.vertices(graph.vertex_count());
    return {graph, sizes, std::move(include), in.vertices(graph.vertex_count())};
}

}  // namespace

void AnswerForm::write(ByteWriter& out) const {
    out.number(sizes.least());
    out.number(sizes.is_single() ? 0 : *sizes.most());
    out.number(2 * static_cast<std::uint64_t>(symmetry) + (total_only ? 1 : 0));
    out.count(modulus.value_or(0));
    if (symmetry != Symmetry::fixed) out.number(group_order);
}

AnswerForm AnswerForm::read(ByteReader& in) {
    const std::uint64_t least = in.number();
    const std::uint64_t most = in.number();
    in.require(least != 0 && (most == 0 || most >= least), "its sizes make no range");
    const std::uint64_t kind = in.number_below(6);
    AnswerForm form{.sizes = most == 0 ? Sizes(least) : Sizes::between(least, most),
                    .total_only = kind % 2 == 1,
                    .symmetry = static_cast<Symmetry>(kind / 2)};
    if (Count modulus = in.count(); modulus != 0) form.modulus = std::move(modulus);
    if (form.symmetry != Symmetry::fixed) form.group_order = in.number();
    in.require(form.group_order != 0, "its group is empty");
    return form;
}

CountQuestion CountQuestion::about(const Graph& graph, const CountOptions& options) {
    return with_form(Domain(graph, options), options);
}

CountQuestion CountQuestion::about(Lattice lattice, const CountOptions& options) {
    if (!options.include.empty() || !options.exclude.empty()) {
        throw InputError("the cells of an unbounded lattice have no names, so none can be forced in or out");
    }
    if (options.budget) throw InputError("a count under a budget needs a sheet, whose cells have costs");
    return with_form(Domain(lattice, options.sizes), options);
}

Request CountQuestion::request(Method method) const {
    // A modulus too great for the engines is taken at the end, from the exact count. A sum that will be
    // divided is needed modulo a multiple.
    const std::uint64_t modulus =
        form.modulus ? (*form.modulus * form.group_order).to_uint64().value_or(0) : 0;
    return {.method = method, .total_only = form.total_only, .modulus = modulus};
}

std::uint64_t CountQuestion::fingerprint() const {
    std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
    ByteWriter out([&](std::string_view bytes) {
        for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    });
    write(out);
    out.flush();
    return hash;
}

void CountQuestion::write(ByteWriter& out) const {
    form.write(out);
    write_domain(out, domain);
}

CountQuestion CountQuestion::read(ByteReader& in) {
    const AnswerForm form = AnswerForm::read(in);
    return {read_domain(in, form.sizes), form};
}

}  // namespace cutwork::pieces::jobs
