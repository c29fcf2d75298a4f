#include "partitions/commands.hpp"

#include <algorithm>
#include <memory>

#include "cutwork/detail/pieces_json.hpp"
#include "cutwork/error.hpp"
#include "partitions/partition_arguments.hpp"
#include "partitions/partition_printer.hpp"
#include "signals.hpp"

namespace cutwork::cli {
namespace {

using partitions::Constraints;
using partitions::Partition;

struct CountPartitions {
    PartitionArguments question;
    Format format = Format::text;
    bool by_cuts = false;
    bool spanning_trees = false;
    CheckpointArguments checkpoint;

    Status run(Console& console) {
        const std::optional<pieces::Checkpoint> file = checkpoint.get();
        question.for_each_sheet(console, [&](const Sheet& sheet, const Constraints& constraints) {
            if (sheet.index && file)
                throw InputError("--checkpoint is for one graph, and this file holds several");
            std::optional<TimeToSave> grace;
            if (file) grace.emplace();
            const partitions::CountOptions options{spanning_trees, file, question.explain,
                                                   console.watch(question.limits)};
            if (by_cuts)
                return print_rows(console, sheet,
                                  partitions::count_by_cuts(sheet.file.graph, constraints, options));
            const Count count = partitions::count(sheet.file.graph, constraints, options);
            console.clear_progress();
            console.out().write(format == Format::json
                                    ? open_json(sheet) + detail::json_members(count) + "}\n"
                                    : count.to_string() + '\n');
        });
        return Status::done;
    }

    void print_rows(Console& console, const Sheet& sheet,
                    const std::vector<partitions::CutCount>& rows) const {
        console.clear_progress();
        if (format == Format::text && sheet.index > 0) console.out().write("\n");
        for (const partitions::CutCount& row : rows) {
            if (format == Format::json) {
                console.out().print("{}{}}}\n", open_json(sheet), detail::json_members(row));
            } else {
                console.out().print("{}\t{}{}\n", row.cuts, row.count.to_string(),
                                    row.trees ? '\t' + row.trees->to_string() : "");
            }
        }
    }

    void add_to(Command& command) {
        add_format_option(command, format);
        command.flag("--by-cuts", by_cuts, "Print a count for each number of cut edges")
            .flag("--spanning-trees", spanning_trees,
                  "With --by-cuts, also sum the products of the parts' spanning trees");
        checkpoint.add_to(command);
        command.examples({"cutwork partitions count --grid 6x6 -d 6 --equal",
                          "cutwork partitions count --grid 5x5 -d 5 --equal --by-cuts --spanning-trees",
                          "cutwork partitions count --graph iowa.json --weight-attribute pop -d 4 "
                          "--tolerance 1% --most-cuts 36"});
    }
};

/// What the commands that print partitions share.
struct PrintingCommand {
    PartitionArguments question;
    PartitionOutput output;

    void add_output_to(Command& command) {
        output.add_to(command);
        question.weights.add_coordinates(command);
    }

    /// Calls `find(graph, constraints, printer)` for each sheet.
    template <class Find>
    Status print_each(Console& console, Find find) {
        question.weights.check_coordinates(output.pictures.svg.has_value());
        Status status = Status::done;
        question.for_each_sheet(console, [&](const Sheet& sheet, const Constraints& constraints) {
            PartitionPrinter printer(console, sheet, output, question.weights.positions(sheet));
            find(sheet.file.graph, constraints, printer);
            status = std::max(status, printer.finish());
        });
        return status;
    }
};

struct ListPartitions : PrintingCommand {
    std::uint64_t limit = UINT64_MAX;

    Status run(Console& console) {
        return print_each(console, [&](const pieces::Graph& graph, const Constraints& constraints,
                                       PartitionPrinter& printer) {
            partitions::PartitionStream stream(graph, constraints, {question.explain, flushing(console)});
            printer.print(stream, limit);
        });
    }

    /// Partitions may come far apart, and none should wait for the next.
    Control flushing(Console& console) const {
        Control control = console.watch(question.limits);
        control.on_progress = [&](const Progress&) { console.out().flush(); };
        return control;
    }

    void add_to(Command& command) {
        add_output_to(command);
        command
            .option(
                "--limit", "N", [this](const std::string& text) { limit = parse_whole(text, 1); },
                "Stop after N")
            .examples({"cutwork partitions list --grid 3x3 -d 3 --equal --draw",
                       "cutwork partitions list --graph map.json --weight-attribute pop -d 3 --tolerance 1% "
                       "--format csv"});
    }
};

struct SamplePartitions : PrintingCommand {
    partitions::SampleOptions options;

    Status run(Console& console) {
        return print_each(console, [&](const pieces::Graph& graph, const Constraints& constraints,
                                       PartitionPrinter& printer) {
            partitions::SampleOptions watched = options;
            watched.explain = question.explain;
            watched.control = console.watch(question.limits);
            if (output.pictures.svg) {
                detail::Monitor(question.limits)
                    .require_memory(static_cast<double>(options.samples) *
                                        static_cast<double>(printer.bytes_a_partition()),
                                    "the picture");
            }
            for (const Partition& partition : partitions::sample(graph, constraints, watched))
                printer.print(partition);
        });
    }

    void add_to(Command& command) {
        add_output_to(command);
        command
            .option(
                "-n,--samples", "N",
                [this](const std::string& text) { options.samples = parse_whole(text, 1); },
                "How many to draw (default: 1)")
            .option(
                "--seed", "S", [this](const std::string& text) { options.seed = parse_whole(text, 0); },
                "Draw the same ones each time")
            .flag("--spanning-trees", options.spanning_trees,
                  "Draw in proportion to the product of the parts' spanning trees")
            .examples({"cutwork partitions sample --grid 6x6 -d 4 --equal --draw",
                       "cutwork partitions sample --graph iowa.json --weight-attribute pop -d 4 --tolerance "
                       "5% -n 1000 --format csv"});
    }
};

struct BestPartition : PrintingCommand {
    bool all = false;

    Status run(Console& console) {
        return print_each(
            console, [&](const pieces::Graph& graph, Constraints constraints, PartitionPrinter& printer) {
                const std::optional<Partition> found = search(console, graph, constraints, printer);
                if (!found) return;
                if (!all) return printer.print(*found, detail::json_optimal);
                if (!found->length) constraints.most_cuts = found->cuts;
                partitions::PartitionStream stream(
                    graph, constraints,
                    {.control = console.watch(question.limits), .most_length = found->length});
                printer.print(stream, UINT64_MAX, detail::json_optimal);
            });
    }

    /// If it is stopped, prints what it had found.
    std::optional<Partition> search(Console& console, const pieces::Graph& graph,
                                    const Constraints& constraints, PartitionPrinter& printer) const {
        partitions::BestSoFar so_far;
        const auto note = [&](const partitions::BestSoFar& known) {
            so_far = known;
            console.describe_progress(to_string(known));
        };
        try {
            return partitions::best(graph, constraints,
                                    {question.explain, console.watch(question.limits), note});
        } catch (const Error&) {
            const TimeToSave time_to_print;
            if (so_far.partition) {
                printer.print(*so_far.partition, detail::json_proof(so_far));
                printer.finish();
            }
            if (so_far.partition || so_far.bound > 0 || so_far.least_length)
                console.notice("not proved optimal: " + to_string(so_far));
            throw;
        }
    }

    void add_to(Command& command) {
        add_output_to(command);
        command.flag("--all", all, "Print every partition that ties for the best")
            .examples({"cutwork partitions best --grid 6x6 -d 6 --equal --all --draw",
                       "cutwork partitions best --graph iowa.json --weight-attribute pop -d 4 --tolerance "
                       "0.5% --format json",
                       "cutwork partitions best --graph map.json --weight-attribute pop -d 4 --tolerance "
                       "0.5% --edge-lengths shared_perim --svg plan.svg --coordinates x,y"});
    }
};

template <class Subcommand>
void add_subcommand(Command& parent, const std::string& name, const std::string& summary) {
    const auto self = std::make_shared<Subcommand>();
    Command command = parent.subcommand(name, summary);
    self->question.add_to(command);
    self->add_to(command);
    command.runs([self](Console& console) { return self->run(console); });
}

}  // namespace

void add_partitions_commands(Command& program) {
    Command group = program.subcommand("partitions", "Cut a whole sheet or map into connected parts");
    add_subcommand<CountPartitions>(group, "count", "Count the partitions, exactly");
    add_subcommand<ListPartitions>(group, "list", "Print every partition once");
    add_subcommand<SamplePartitions>(group, "sample", "Draw partitions at random, exactly uniformly");
    add_subcommand<BestPartition>(group, "best",
                                  "Find a partition with the fewest cut edges, or the least length");
    group.examples({"cutwork partitions count --grid 4x4 -d 4 --equal",
                    "cutwork partitions best --grid 6x6 -d 4 --equal --draw"});
}

}  // namespace cutwork::cli
