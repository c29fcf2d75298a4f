#include "partitions/partition_printer.hpp"

#include <fmt/ranges.h>

#include "cutwork/detail/pieces_json.hpp"
#include "cutwork/error.hpp"
#include "table.hpp"

namespace cutwork::cli {
namespace {

/// The same plan for the vertices in this order, with its parts again numbered as they first appear.
partitions::Partition in_order(const partitions::Partition& found, std::span<const pieces::Vertex> order) {
    partitions::Partition plan = found;
    std::vector<std::uint32_t> number_of(found.weights.size() + 1);
    std::uint32_t parts = 0;
    for (std::size_t place = 0; place < order.size(); ++place) {
        const std::uint32_t part = found.assignment[order[place]];
        if (number_of[part] == 0) {
            plan.weights[parts] = found.weights[part - 1];
            number_of[part] = ++parts;
        }
        plan.assignment[place] = number_of[part];
    }
    return plan;
}

/// The member of a plan's JSON that says which vertex each entry is for. Their names are whole numbers.
std::string names_as_json(const pieces::Graph& graph) {
    std::vector<std::string> names;
    names.reserve(graph.vertex_count());
    for (pieces::Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex)
        names.push_back(graph.name(vertex));
    return fmt::format(R"(,"vertices":["{}"])", fmt::join(names, R"(",")"));
}

}  // namespace

void PartitionOutput::add_to(Command& command) {
    add_format_option(command, format, true);
    pictures.add_to(command);
}

PartitionPrinter::PartitionPrinter(Console& console, const Sheet& sheet, const PartitionOutput& output,
                                   std::vector<pieces::Position> positions)
    : console_(console),
      sheet_(sheet),
      output_(output),
      order_(pieces::vertices_by_position(sheet.file.graph, sheet.file.lists_vertices)),
      positions_(std::move(positions)) {
    output.pictures.check(output.format);
    if (sheet.index && (output.format == Format::csv || output.pictures.svg))
        throw InputError("--format csv and --svg are for one graph, and this file holds several");
    const bool needs_cells = output.pictures.svg && positions_.empty();
    if (needs_cells && sheet.file.graph.layout() == nullptr)
        throw InputError(
            "--svg needs --coordinates X,Y, unless the sheet is a grid or a board with no added edge");
    if ((output.pictures.draw || needs_cells) && !pieces::can_draw(sheet.file.graph))
        static_cast<void>(pieces::draw(sheet.file.graph, {}));  // It throws, with the reason.
    if (!order_ && output.format == Format::text) {
        throw InputError(
            "a row of parts goes by position, and the numbers of these vertices have gaps or are listed "
            "out of order; --format csv and --format json name each vertex");
    }
    if (output.pictures.svg) svg_.emplace(console.out(), *output.pictures.svg);
    if (output.format == Format::text && sheet.index > 0) console.out().write("\n");
}

// Beside its cells, a partition takes a vector and a field of the table's line. A map draws each edge twice.
std::size_t PartitionPrinter::bytes_a_partition() const {
    const pieces::Graph& graph = sheet_.file.graph;
    const std::size_t shapes =
        graph.vertex_count() + (positions_.empty() ? 0 : graph.vertex_count() + graph.edge_count());
    return 128 + shapes * (svg_ ? PictureArguments::bytes_a_cell : sizeof(std::uint32_t));
}

void PartitionPrinter::print(const partitions::Partition& found, std::string_view more_json) {
    const partitions::Partition partition = order_ ? in_order(found, *order_) : found;
    constexpr std::size_t most_cells = 500'000'000;
    printed_any_ = true;
    if (svg_) PictureArguments::require_room(kept_.size());
    if (svg_ || output_.format == Format::csv) kept_.push_back(partition.assignment);
    if (kept_.size() > most_cells / (partition.assignment.size() + 16))
        throw InputError(
            "--format csv holds all the partitions in memory, and there are too many; give --limit");
    console_.clear_progress();
    if (output_.format == Format::json) {
        console_.out().print("{}{}{}{}}}\n", open_json(sheet_), detail::json_members(partition),
                             order_ ? "" : names_as_json(sheet_.file.graph), more_json);
    } else if (output_.format == Format::text) {
        console_.out().print("{}\n", fmt::join(partition.assignment, " "));
        if (output_.pictures.draw)
            console_.out().write(
                partitions::draw(sheet_.file.graph, partition.assignment, {.colour = Console::has_colour()}) +
                '\n');
    }
}

void PartitionPrinter::print(partitions::PartitionStream& stream, std::uint64_t limit,
                             std::string_view more_json) {
    for (std::optional<partitions::Partition> partition; limit > 0 && (partition = stream.next()); --limit) {
        if (svg_ || output_.format == Format::csv) stream.set_aside(bytes_a_partition());
        print(*partition, more_json);
    }
}

void PartitionPrinter::print_table() {
    std::string line = "vertex";
    for (std::size_t plan = 1; plan <= kept_.size(); ++plan) line += fmt::format(",plan{}", plan);
    console_.out().write(line + '\n');
    for (pieces::Vertex vertex = 0; vertex < sheet_.file.graph.vertex_count(); ++vertex) {
        line = table_field(sheet_.file.graph.name(order_ ? (*order_)[vertex] : vertex), ',');
        for (const std::vector<std::uint32_t>& assignment : kept_)
            line += fmt::format(",{}", assignment[vertex]);
        console_.out().write(line + '\n');
    }
}

std::string PartitionPrinter::picture() {
    for (std::vector<std::uint32_t>& assignment : kept_) {
        const std::vector<std::uint32_t> by_place = assignment;
        for (std::size_t place = 0; order_ && place < by_place.size(); ++place)
            assignment[(*order_)[place]] = by_place[place];
    }
    return partitions::to_svg(sheet_.file.graph, kept_, {.positions = positions_});
}

Status PartitionPrinter::finish() {
    if (!printed_any_) {
        console_.notice(sheet_.index ? name_in_file(sheet_) + " has no such partition"
                                     : "there is no such partition");
        return Status::answer_is_no;
    }
    if (output_.format == Format::csv) print_table();
    if (svg_) svg_->save(picture());
    console_.out().flush();
    return Status::done;
}

}  // namespace cutwork::cli
