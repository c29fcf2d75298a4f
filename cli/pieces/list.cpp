#include "cutwork/pieces/list.hpp"

#include <memory>

#include "cutwork/error.hpp"
#include "pieces/commands.hpp"
#include "pieces/piece_printer.hpp"
#include "pieces/polyform_printer.hpp"

namespace cutwork::cli {
namespace {

struct ListCommand {
    QuestionArguments question;
    ShapeArguments shape;
    PictureArguments pictures;
    std::uint64_t limit = UINT64_MAX;
    std::optional<pieces::Symmetry> symmetry;

    Status run(Console& console) {
        shape.prepare(question.sheets());
        if (const auto lattice = question.unbounded_lattice()) {
            question.refuse_named_cells();
            print_polyforms(console,
                            {*lattice, symmetry.value_or(pieces::Symmetry::fixed), options_for({}, console)},
                            limit, question.format(), pictures);
            return Status::done;
        }
        if (symmetry)
            throw InputError(
                "--symmetry lists the shapes of --lattice alone; for those of a grid or board, use census");
        question.for_each_sheet(console, [&](const Sheet& sheet) {
            PiecePrinter printer(console, sheet, question, pictures);
            pieces::PieceStream stream(sheet.file.graph, options_for(sheet, console));
            for (std::uint64_t left = limit; left > 0; --left) {
                const auto piece = stream.next();
                if (piece.empty()) break;
                printer.print(piece);
            }
            printer.finish();
        });
        return Status::done;
    }

    pieces::ListOptions options_for(const Sheet& sheet, Console& console) const {
        auto options = question.options<pieces::ListOptions>(sheet, console);
        options.shape = shape.of(sheet);
        // The pieces are their own sign of progress, so they must not wait in the buffer when they are rare.
        options.control.on_progress = [&console](const Progress&) { console.out().flush(); };
        return options;
    }
};

}  // namespace

void add_list_command(Command& parent) {
    const auto self = std::make_shared<ListCommand>();
    Command command = parent.subcommand("list", "Print every piece once, a line each");
    self->question.add_to(command);
    self->shape.add_to(command);
    self->pictures.add_to(command);
    add_symmetry_option(command, self->symmetry,
                        "With --lattice alone: fixed (default), one-sided or free shapes");
    command
        .option(
            "--limit", "N", [self](const std::string& text) { self->limit = parse_whole(text, 0); },
            "Stop after N pieces")
        .examples({
            "cutwork pieces list --grid 3x4 -k 5 --draw",
            "cutwork pieces list --grid 3x4 --lattice hex -k 4 --svg pieces.svg",
            "cutwork pieces list --lattice square -k 5 --symmetry free --draw",
            "cutwork pieces list --graph network.csv -k 4 --with Ada --format json",
            "cutwork pieces list --graph network.csv --directed --shape feed-forward",
        })
        .runs([self](Console& console) { return self->run(console); });
}

}  // namespace cutwork::cli
