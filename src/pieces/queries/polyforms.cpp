// Pieces of a lattice up to symmetry: all those of an unbounded one, and the census of a grid or board.

#include "pieces/queries/polyforms.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "graph/symmetry.hpp"
#include "pieces/planning/chooser.hpp"
#include "pieces/search/search.hpp"

namespace cutwork::pieces {
namespace {

void find_cells(const Layout& layout, std::span<const Vertex> piece, std::vector<Cell>& cells) {
    cells.clear();
    for (const Vertex vertex : piece) cells.push_back(layout.cell(vertex));
}

/// The corner of a full grid that has room for every shape, beginning in an even or an odd row and column.
Graph window_of(Layout layout, std::size_t size) {
    for (std::uint32_t* side : {&layout.layers, &layout.rows, &layout.columns})
        *side =
            static_cast<std::uint32_t>(std::min<std::size_t>(*side, std::min<std::size_t>(size, *side) + 1));
    return Graph::from_layout(std::move(layout));
}

/// The pieces of a full grid that a piece of its window stands for: its translations by any number of layers
/// and by even numbers of rows and columns, which suit every lattice. 0 unless it is the first of those.
std::uint64_t translations_of(std::span<const Cell> cells, const Layout& grid) {
    const auto least = [&](auto side) { return std::ranges::min(cells, {}, side).*side; };
    if (least(&Cell::layer) > 0 || least(&Cell::row) > 1 || least(&Cell::column) > 1) return 0;
    const Cell last = far_corner(cells);
    return std::uint64_t{grid.layers - last.layer} * ((grid.rows - last.row + 1) / 2) *
           ((grid.columns - last.column + 1) / 2);
}

const Layout& layout_for_census(const Graph& graph, const CensusOptions& options) {
    const std::string symmetry = detail::option_name("symmetry", "--symmetry");
    const Layout* layout = graph.layout();
    if (layout == nullptr)
        throw InputError(
            fmt::format("{} is for a grid or board; a graph gives its vertices no places", symmetry));
    if (layout->wrap != Wrap::none)
        throw InputError(
            fmt::format("{} is for a flat sheet; a piece that goes round has no shape", symmetry));
    if (options.null_graphs != 0 || options.samples != 0 || options.seed)
        throw InputError(
            fmt::format("a census with {} is exact, and has no random graphs or samples", symmetry));
    return *layout;
}

}  // namespace

/// Every fixed shape is listed, and the canonical ones are let through.
class PolyformStream::State {
public:
    State(Lattice lattice, Symmetry symmetry, const ListOptions& options)
        : monitor_(options.control),
          domain_(lattice, options.sizes),
          lattice_(lattice),
          group_(point_group(lattice, symmetry)) {
        if (!options.include.empty() || !options.exclude.empty() || options.budget)
            throw InputError(
                "the cells of an unbounded lattice have no names, so none can be forced or given a cost");
        if (options.shape)
            throw InputError(
                fmt::format("{} needs a grid, a board or a graph", detail::option_name("shape", "--shape")));
        if (options.method == Method::sweep)
            throw InputError("the shapes of a lattice are listed only by search");
        if (options.explain) monitor_.notice("chose search, which lists from the start with no count");
    }

    std::optional<Polyform> next() {
        monitor_.adopt();
        for (monitor_.poll(); find_fixed_shape();) {
            Polyform shape = canonical_form(lattice_, std::span(group_).first(1), cells_);
            if (group_.size() == 1 || shape == canonical_form(lattice_, group_, cells_)) return shape;
            monitor_.poll();
        }
        return std::nullopt;
    }

private:
    bool find_fixed_shape() {
        for (; region_ < domain_.region_count(); ++region_, lister_.reset()) {
            if (!lister_) {
                subproblem_ = domain_.subproblem({region_});
                lister_.emplace(subproblem_.problem);
            }
            const std::span<const Vertex> found = lister_->next(monitor_);
            if (found.empty()) continue;
            find_cells(*domain_.graph().layout(), subproblem_.restore({found.begin(), found.end()}), cells_);
            return true;
        }
        return false;
    }

    Monitor monitor_;
    Domain domain_;
    Lattice lattice_;
    std::vector<PointSymmetry> group_;
    std::uint32_t region_ = 0;
    Subproblem subproblem_;
    std::optional<search::Lister> lister_;
    std::vector<Cell> cells_;
};

PolyformStream::PolyformStream(Lattice lattice, Symmetry symmetry, const ListOptions& options)
    : state_(std::make_unique<State>(lattice, symmetry, options)) {}
PolyformStream::~PolyformStream() = default;
PolyformStream::PolyformStream(PolyformStream&& other) noexcept = default;
PolyformStream& PolyformStream::operator=(PolyformStream&& other) noexcept = default;

std::optional<Polyform> PolyformStream::next() {
    return state_->next();
}

Census census_by_polyform(const Graph& graph, const CensusOptions& options) {
    const Layout& layout = layout_for_census(graph, options);
    const Graph listed =
        layout.is_full() ? window_of(layout, options.sizes.most().value_or(SIZE_MAX)) : graph;
    const std::vector<PointSymmetry> group = point_group(layout.lattice, *options.symmetry);
    Monitor monitor(options.control);
    if (options.explain)
        monitor.notice(
            fmt::format("lists the pieces of {} cells, and sorts them by shape", listed.vertex_count()));
    const Domain domain(listed, options.sizes, {}, {});
    if (domain.region_count() == 0) return {};
    const Subproblem all = domain.subproblem(domain.all_regions());
    const Cost cost = search::estimate(*search::prepare(all.problem, Goal::rank, monitor), all.problem,
                                       first_look_seconds, monitor);
    constexpr double times_a_count = 1000;  // A count skips the last levels, and looks at no shape.
    warn_of_time(cost.seconds * times_a_count, monitor);

    std::map<std::pair<std::size_t, std::string>, ShapeCount> rows;
    std::vector<Cell> cells;
    search::Lister lister(all.problem);
    for (auto found = lister.next(monitor); !found.empty(); found = lister.next(monitor)) {
        find_cells(*listed.layout(), all.restore({found.begin(), found.end()}), cells);
        const std::uint64_t times = layout.is_full() ? translations_of(cells, layout) : 1;
        if (times == 0) continue;
        monitor.poll();
        Polyform shape = canonical_form(layout.lattice, group, cells);
        const auto [row, is_new] = rows.try_emplace({cells.size(), to_string(shape)});
        row->second.count += times;
        if (!is_new) continue;
        constexpr double bytes_a_row = 600;
        monitor.require_memory(
            static_cast<double>(rows.size()) * (bytes_a_row + 16 * static_cast<double>(cells.size())),
            "the census so far");
        row->second = {.size = cells.size(),
                       .shape = row->first.second,
                       .name = std::string(letter_of(shape)),
                       .count = times,
                       .polyform = std::move(shape)};
    }
    Census census;
    for (auto& [key, row] : rows) census.shapes.push_back(std::move(row));
    std::ranges::stable_sort(census.shapes, {},
                             [](const ShapeCount& row) { return std::tie(row.size, row.name); });
    return census;
}

std::string polyforms_to_svg(const Census& census) {
    std::vector<Polyform> shapes;
    std::vector<std::string> counts;
    for (const ShapeCount& row : census.shapes) {
        shapes.push_back(row.polyform.value_or(Polyform()));
        counts.push_back(row.count.to_string());
    }
    return to_svg(shapes, counts);
}

}  // namespace cutwork::pieces
