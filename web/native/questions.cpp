// The one entry of the WebAssembly module for pieces and partitions. A question comes as a name and a JSON
// object. Its answer is an array of what the command would print, a line an item. Only the package calls it.

#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "call/boundary.hpp"
#include "call/options.hpp"
#include "cutwork/detail/json.hpp"
#include "cutwork/detail/monitor.hpp"
#include "cutwork/detail/pieces_json.hpp"
#include "cutwork/error.hpp"
#include "cutwork/pieces.hpp"

extern "C" void cutwork_notice(const char* text);
extern "C" void cutwork_best_so_far(const char* json);

namespace cutwork::c {
namespace {

using pieces::Decimal;
using pieces::Graph;
using pieces::Vertex;

class SheetQuestion {
public:
    SheetQuestion(const char* options, std::string& json)
        : options_(options), control_(options_.take_control()), monitor_(control_), json_(json) {
        control_.on_notice = [](std::string_view text) { cutwork_notice(std::string(text).c_str()); };
        take_sheet();
    }

    void count() {
        auto asked = take_count();
        asked.total_only = options_.take_flag("total");
        asked.symmetry = take_symmetry().value_or(pieces::Symmetry::fixed);
        options_.refuse_others();
        const pieces::Counts counts =
            unbounded_ ? pieces::count(*unbounded_, asked) : pieces::count(graph_, asked);
        detail::for_each_json_row(counts, adder());
    }

    void count_by_vertex() {
        const pieces::CountOptions asked = take_count();
        detail::for_each_json_row(graph_, pieces::count_by_vertex(graph(), asked), asked.modulus, adder());
    }

    void list() {
        auto asked = take_pieces<pieces::ListOptions>();
        asked.shape = take_shape();
        std::uint64_t left = take_limit();
        pieces::list(graph(), asked, [&](std::span<const Vertex> piece) {
            add(members_of(piece));
            return --left > 0;
        });
    }

    void sample() {
        auto asked = take_pieces<pieces::SampleOptions>();
        take_draws(asked);
        asked.shape = take_shape();
        for (const pieces::Piece& piece : pieces::sample(graph(), asked)) add(members_of(piece));
    }

    void top() {
        auto asked = take_pieces<pieces::BestOptions>();
        asked.minimize = options_.take_flag("minimize");
        const std::vector<Decimal> weights = take_decimals("weights");
        const std::size_t count = take_size("n").value_or(1);
        asked.on_best_so_far = [&](const pieces::BestSoFar& known) {
            so_far_.clear();
            for (const pieces::BestPiece& piece : known.pieces)
                so_far_.push_back(members_of(piece.vertices, piece.weight.to_string()) +
                                  detail::json_proof(known, piece, asked.minimize));
        };
        for (const pieces::BestPiece& piece : pieces::top(graph(), weights, count, asked))
            add(members_of(piece.vertices, piece.weight.to_string()) += detail::json_optimal);
    }

    void census() {
        pieces::CensusOptions asked{.sizes = take_sizes(),
                                    .null_graphs = take_size("null").value_or(0),
                                    .samples = take_size("samples").value_or(0),
                                    .seed = options_.take_seed(),
                                    .control = control_,
                                    .symmetry = take_symmetry()};
        const bool directed = take_directed();
        const pieces::Census census = directed ? pieces::directed_census(graph().vertex_count(), arcs_, asked)
                                               : pieces::census(graph(), asked);
        for (const pieces::ShapeCount& row : census.shapes) add(detail::json_members(row));
    }

    void orbits() {
        const pieces::OrbitOptions asked{take_size("size").value_or(5), options_.take_flag("edges"),
                                         control_};
        detail::for_each_json_row(graph_, pieces::orbits(graph(), asked), adder());
    }

    void count_partitions() {
        const partitions::Constraints constraints = take_constraints();
        add(detail::json_members(partitions::count(graph(), constraints, {.control = control_})));
    }

    void count_partitions_by_cuts() {
        const partitions::Constraints constraints = take_constraints();
        const partitions::CountOptions asked{.spanning_trees = options_.take_flag("spanning_trees"),
                                             .control = control_};
        for (const auto& row : partitions::count_by_cuts(graph(), constraints, asked))
            add(detail::json_members(row));
    }

    void list_partitions() {
        const partitions::Constraints constraints = take_constraints();
        std::uint64_t left = take_limit();
        partitions::PartitionStream stream(graph(), constraints, {.control = control_});
        for (std::optional<partitions::Partition> next; left > 0 && (next = stream.next()); --left)
            add(detail::json_members(*next));
    }

    void sample_partitions() {
        const partitions::Constraints constraints = take_constraints();
        partitions::SampleOptions asked{.spanning_trees = options_.take_flag("spanning_trees"),
                                        .control = control_};
        take_draws(asked);
        for (const auto& partition : partitions::sample(graph(), constraints, asked))
            add(detail::json_members(partition));
    }

    void best_partition() {
        const partitions::Constraints constraints = take_constraints();
        const auto note = [&](const partitions::BestSoFar& known) {
            if (known.partition)
                so_far_ = {detail::json_members(*known.partition) + detail::json_proof(known)};
        };
        if (const auto found =
                partitions::best(graph(), constraints, {.control = control_, .on_best_so_far = note}))
            add(detail::json_members(*found) += detail::json_optimal);
    }

    /// For the error of a search that has been stopped.
    void hand_over_best_so_far() const {
        if (!so_far_.empty()) cutwork_best_so_far(fmt::format("[{{{}}}]", fmt::join(so_far_, "},{")).c_str());
    }

private:
    /// A sheet with `vertices` is a graph, one with `rows` a grid or board, and any other a whole lattice.
    void take_sheet() {
        const std::string text = options_.take("sheet").value().text();
        Options sheet(text.c_str());
        const auto numbers = [&](std::string_view name) {
            std::vector<std::uint32_t> values;
            for (const Option& value : sheet.take_list(name)) values.push_back(value.integer());
            return values;
        };
        if (sheet.take("vertices")) {
            std::vector<std::string> names;
            for (const Option& name : sheet.take_list("vertices")) names.push_back(name.text());
            const std::vector<Vertex> ends = numbers("ends");
            for (std::size_t end = 1; end < ends.size(); end += 2)
                arcs_.emplace_back(ends[end - 1], ends[end]);
            graph_ = Graph::from_edges(names.size(), arcs_, names);
            return;
        }
        pieces::Layout layout{.places = numbers("places")};
        if (const auto lattice = sheet.take("lattice"))
            layout.lattice = pieces::parse_lattice(lattice->text());
        if (const auto wrap = sheet.take("wrap")) layout.wrap = pieces::parse_wrap(wrap->text());
        const auto rows = sheet.take("rows");
        const auto columns = sheet.take("columns");
        sheet.refuse_others();
        if (rows && columns) {
            layout.rows = rows->integer(1);
            layout.columns = columns->integer(1);
            graph_ = Graph::from_layout(std::move(layout));
        } else {
            unbounded_ = layout.lattice;
        }
    }

    /// Each question asks for it last, when it has taken all its options.
    [[nodiscard]] const Graph& graph() const {
        options_.refuse_others();
        if (unbounded_) throw InputError("an unbounded lattice can only be counted; use grid() or board()");
        return graph_;
    }

    template <class Asked>
    Asked take_pieces() {
        Asked asked{.sizes = take_sizes(),
                    .include = take_vertices("include"),
                    .exclude = take_vertices("exclude"),
                    .control = control_};
        if (const auto method = options_.take("method")) asked.method = pieces::parse_method(method->text());
        pieces::Budget budget{take_decimals("costs")};
        std::tie(budget.least, budget.most) = take_range("budget");
        if (budget.least || budget.most || !budget.costs.empty()) asked.budget = std::move(budget);
        return asked;
    }

    pieces::CountOptions take_count() {
        auto asked = take_pieces<pieces::CountOptions>();
        if (const auto modulus = options_.take("modulus")) asked.modulus = Count::parse(modulus->numeral());
        return asked;
    }

    partitions::Constraints take_constraints() {
        partitions::Constraints constraints{.parts = take_size("parts"),
                                            .weights = take_decimals("weights"),
                                            .most_cuts = take_size("most_cuts")};
        std::tie(constraints.least, constraints.most) = take_range("bounds");
        if (const auto tolerance = options_.take("tolerance"))
            constraints.tolerance = Decimal::parse(tolerance->numeral());
        return constraints;
    }

    template <class Asked>
    void take_draws(Asked& asked) {
        asked.samples = take_size("n").value_or(1);
        asked.seed = options_.take_seed();
    }

    bool take_directed() {
        const bool directed = options_.take_flag("directed");
        if (directed && graph_.layout() != nullptr)
            throw InputError("directed needs graph(); a grid or board has no directions");
        return directed;
    }

    std::optional<pieces::Shape> take_shape() {
        const auto name = options_.take("shape");
        const bool directed = take_directed();
        if (directed && !name) throw InputError("directed needs a shape");
        if (!name) return std::nullopt;
        return pieces::Shape{name->text(), directed ? std::optional(arcs_) : std::nullopt};
    }

    std::uint64_t take_limit() {
        const auto limit = options_.take("limit");
        return limit ? limit->whole(1) : UINT64_MAX;
    }

    std::optional<std::size_t> take_size(std::string_view name) {
        const auto size = options_.take(name);
        return size ? std::optional(size->size()) : std::nullopt;
    }

    pieces::Sizes take_sizes() {
        const auto sizes = options_.take("sizes");
        return sizes ? pieces::Sizes::parse(sizes->text()) : pieces::Sizes();
    }

    std::optional<pieces::Symmetry> take_symmetry() {
        const auto symmetry = options_.take("symmetry");
        return symmetry ? std::optional(pieces::parse_symmetry(symmetry->text())) : std::nullopt;
    }

    std::vector<Vertex> take_vertices(std::string_view name) {
        std::vector<Vertex> vertices;
        for (const Option& given : options_.take_list(name)) {
            const std::optional<Vertex> vertex = graph_.find(given.numeral());
            if (!vertex) given.refuse("vertices of the sheet");
            vertices.push_back(*vertex);
        }
        return vertices;
    }

    std::vector<Decimal> take_decimals(std::string_view name) {
        std::vector<Decimal> values;
        for (const Option& value : options_.take_list(name))
            values.push_back(Decimal::parse(value.numeral()));
        return values;
    }

    std::pair<std::optional<Decimal>, std::optional<Decimal>> take_range(std::string_view name) {
        const auto range = options_.take(name);
        if (!range) return {};
        const std::vector<Option> ends = range->items();
        if (ends.size() != 2) range->refuse("[least, most], with null for an end that is open");
        const auto value_of = [](const Option& end) {
            return end.is_null() ? std::nullopt : std::optional(Decimal::parse(end.numeral()));
        };
        return {value_of(ends[0]), value_of(ends[1])};
    }

    [[nodiscard]] std::string members_of(std::span<const Vertex> piece, std::string_view weight = {}) const {
        std::string names;
        for (const Vertex vertex : piece) (names += detail::json_string(graph_.name(vertex))) += ',';
        std::string members;
        detail::append_json_piece(members, names, weight);
        return members;
    }

    detail::JsonRowUser adder() {
        return [this](std::string_view members) { add(members); };
    }

    void add(std::string_view members) {
        // JavaScript's objects will take several times the room of their text.
        monitor_.require_memory(8.0 * static_cast<double>(json_.size()), "the results");
        json_ += fmt::format("{}{{{}}}", json_.size() > 1 ? "," : "", members);
    }

    Options options_;
    Control control_;
    detail::Monitor monitor_;
    std::string& json_;
    Graph graph_;
    std::vector<pieces::Edge> arcs_;  // The edges as they were given.
    std::optional<pieces::Lattice> unbounded_;
    std::vector<std::string> so_far_;  // The rows that a search for the best has found.
};

}  // namespace
}  // namespace cutwork::c

extern "C" cutwork_status cutwork_ask(const char* name, const char* options, char** json) {
    using cutwork::c::SheetQuestion;
    return cutwork::c::answer(json, [&](std::string& text) {
        const std::map<std::string_view, void (SheetQuestion::*)()> questions = {
            {"count", &SheetQuestion::count},
            {"count by vertex", &SheetQuestion::count_by_vertex},
            {"list", &SheetQuestion::list},
            {"sample", &SheetQuestion::sample},
            {"top", &SheetQuestion::top},
            {"census", &SheetQuestion::census},
            {"orbits", &SheetQuestion::orbits},
            {"count partitions", &SheetQuestion::count_partitions},
            {"count partitions by cuts", &SheetQuestion::count_partitions_by_cuts},
            {"list partitions", &SheetQuestion::list_partitions},
            {"sample partitions", &SheetQuestion::sample_partitions},
            {"best partition", &SheetQuestion::best_partition},
        };
        SheetQuestion question(options, text += '[');
        try {
            (question.*questions.at(name))();
        } catch (const cutwork::LimitError&) {
            question.hand_over_best_so_far();
            throw;
        }
        text += ']';
    });
}
