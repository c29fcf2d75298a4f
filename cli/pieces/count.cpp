#include <memory>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "cutwork/pieces/pictures.hpp"
#include "pieces/commands.hpp"
#include "pieces/count_printer.hpp"
#include "pieces/polyform_printer.hpp"
#include "pieces/question_arguments.hpp"
#include "signals.hpp"

namespace cutwork::cli {
namespace {

pieces::Shard parse_shard(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) {
        throw InputError(fmt::format("{} is not a shard; write I/N, such as 1/8", detail::quote(text)));
    }
    const std::uint64_t count = parse_whole(text.substr(slash + 1), 1);
    return {parse_whole(text.substr(0, slash), 1, count), count};
}

struct CountCommand {
    QuestionArguments question;
    bool total = false;
    bool by_vertex = false;
    OptionalPath svg;
    std::optional<Count> modulus;
    std::optional<pieces::Symmetry> symmetry;
    CheckpointArguments checkpoints;
    std::optional<pieces::Shard> shard;
    OptionalPath output;

    Status run(Console& console) const {
        const bool checkpoint = checkpoints.get().has_value();
        if (shard && !output)
            throw InputError("--shard needs --output FILE, for `cutwork pieces merge` to read");
        if (output && !shard)
            throw InputError("--output is for --shard I/N; a whole count goes to standard output");

        if ((by_vertex || question.check_budget()) && (checkpoint || shard))
            throw InputError("--checkpoint and --shard cannot be used with --budget or --by-vertex");
        if (svg && (!by_vertex || modulus))
            throw InputError("--svg shades a grid by exact counts; it needs --by-vertex, and no --modulus");

        if (const auto lattice = question.unbounded_lattice()) {
            if (by_vertex) throw InputError("--by-vertex needs named cells; add --grid");
            question.refuse_named_cells();
            answer(*lattice, options_for({}, console), "{", console);
            return Status::done;
        }
        if (symmetry)
            throw InputError(
                "--symmetry counts the shapes of --lattice alone; for those of a grid or board, use census");
        question.for_each_sheet(console, [&](const Sheet& sheet) {
            if (sheet.index && (checkpoint || shard)) {
                throw InputError("--checkpoint and --shard are for one graph, and this file holds several");
            }
            if (by_vertex) return answer_by_vertex(sheet, console);
            const std::string opening = question.format() == Format::json ? open_json(sheet) : "";
            answer(sheet.file.graph, options_for(sheet, console), opening, console);
        });
        return Status::done;
    }

    pieces::CountOptions options_for(const Sheet& sheet, Console& console) const {
        auto options = question.options<pieces::CountOptions>(sheet, console);
        options.total_only = total;
        options.modulus = modulus;
        options.symmetry = symmetry.value_or(pieces::Symmetry::fixed);
        options.checkpoint = checkpoints.get();
        return options;
    }

    void answer_by_vertex(const Sheet& sheet, Console& console) const {
        const pieces::Graph& graph = sheet.file.graph;
        if (svg && !pieces::can_draw(graph))
            static_cast<void>(pieces::draw(graph, {}));  // It throws, with the reason.
        std::optional<SideFile> picture;
        if (svg) picture.emplace(console.out(), *svg);
        const std::vector<Count> counts = pieces::count_by_vertex(graph, options_for(sheet, console));
        print_counts_by_vertex(console, sheet, counts, modulus, question.format());
        if (picture) picture->save(pieces::heat_map_svg(graph, counts));
    }

    template <class GraphOrLattice>
    void answer(const GraphOrLattice& sheet, const pieces::CountOptions& options,
                std::string_view json_opening, Console& console) const {
        std::optional<TimeToSave> grace;
        if (options.checkpoint) grace.emplace();
        if (shard) return pieces::count_shard(sheet, *shard, *output, options);
        const pieces::Counts counts = pieces::count(sheet, options);
        grace.reset();
        print_counts(console, counts, question.format(), json_opening);
    }
};

}  // namespace

void add_count_command(Command& parent) {
    const auto self = std::make_shared<CountCommand>();
    Command command = parent.subcommand("count", "Count the pieces, exactly");
    self->question.add_to(command);
    add_symmetry_option(command, self->symmetry,
                        "With --lattice alone: fixed (default), one-sided or free shapes");
    command.flag("--total", self->total, "Print only the sum over the sizes")
        .flag("--by-vertex", self->by_vertex, "Print how many of the pieces hold each vertex")
        .output("--svg", self->svg, "With --by-vertex, shade the grid by those counts")
        .option(
            "--modulus", "M", [self](const std::string& text) { self->modulus = Count::parse(text); },
            "Print residues modulo M");
    self->checkpoints.add_to(command);
    command
        .option(
            "--shard", "I/N", [self](const std::string& text) { self->shard = parse_shard(text); },
            "Do part I of N, for `merge` to add up")
        .output("--output", self->output, "Where a shard's result goes")
        .examples({
            "cutwork pieces count --grid 3x4 -k 5",
            "cutwork pieces count --grid 10x10 --total",
            "cutwork pieces count --grid 8x8 -k 12 --by-vertex --svg heat.svg",
            "cutwork pieces count --lattice hex -k 1..10",
            "cutwork pieces count --lattice square -k 24 --symmetry free",
            "cutwork pieces count --graph network.csv -k 8 --checkpoint network.ckpt",
        })
        .runs([self](Console& console) { return self->run(console); });
}

}  // namespace cutwork::cli
