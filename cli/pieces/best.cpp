#include "cutwork/pieces/best.hpp"

#include <memory>

#include "cutwork/detail/pieces_json.hpp"
#include "cutwork/error.hpp"
#include "pieces/commands.hpp"
#include "pieces/piece_printer.hpp"
#include "pieces/weight_arguments.hpp"
#include "signals.hpp"

namespace cutwork::cli {
namespace {

std::string describe(const pieces::BestSoFar& so_far) {
    if (so_far.pieces.empty()) return "no piece yet, bound " + so_far.bound.to_string();
    return fmt::format("weight {}, bound {}, gap {:.2f}%", so_far.pieces.back().weight.to_string(),
                       so_far.bound.to_string(), 100 * so_far.gap);
}

struct BestCommand {
    QuestionArguments question;
    WeightArguments weights;
    PictureArguments pictures;
    bool minimize = false;
    std::size_t top = 1;

    Status run(Console& console) const {
        weights.check();
        Status status = Status::done;
        question.for_each_sheet(console, [&](const Sheet& sheet) {
            if (!print_best(console, sheet)) status = tell_no_piece(console, sheet);
        });
        return status;
    }

    /// False if there is no piece.
    bool print_best(Console& console, const Sheet& sheet) const {
        PiecePrinter printer(console, sheet, question, pictures);
        auto options = question.options<pieces::BestOptions>(sheet, console);
        options.minimize = minimize;
        options.include.insert(options.include.end(), sheet.file.required.begin(), sheet.file.required.end());
        std::optional<pieces::BestSoFar> so_far;
        options.on_best_so_far = [&](const pieces::BestSoFar& known) {
            so_far = known;
            console.describe_progress(describe(known));
        };
        std::vector<pieces::BestPiece> found;
        try {
            found = pieces::top(sheet.file.graph, weights.read(sheet), top, options);
        } catch (const Error&) {
            if (so_far) print_so_far(console, printer, *so_far);
            throw;
        }
        for (const auto& [weight, vertices] : found)
            printer.print(vertices, weight.to_string(), detail::json_optimal);
        if (!found.empty()) printer.finish();
        return !found.empty();
    }

    void print_so_far(Console& console, PiecePrinter& printer, const pieces::BestSoFar& so_far) const {
        const TimeToSave time_to_print;
        for (const pieces::BestPiece& piece : so_far.pieces)
            printer.print(piece.vertices, piece.weight.to_string(),
                          detail::json_proof(so_far, piece, minimize));
        printer.finish();
        console.out().flush();
        console.notice("not proved optimal: " + describe(so_far));
    }
};

}  // namespace

void add_best_command(Command& parent) {
    const auto self = std::make_shared<BestCommand>();
    Command command = parent.subcommand("best", "Find a piece of greatest weight");
    self->question.add_to(command);
    self->weights.add_beside(self->question.costs(), command);
    self->pictures.add_to(command);
    command.flag("--minimize", self->minimize, "Find one of least weight instead")
        .option(
            "--top", "N", [self = self.get()](const std::string& text) { self->top = parse_whole(text, 1); },
            "Find the N best distinct pieces, best first")
        .examples({
            "cutwork pieces best --board examples/island.txt --weights examples/treasure.csv -k 10 --draw",
            "cutwork pieces best --graph counties.json --weight-attribute population -k 8",
            "cutwork pieces best --graph counties.json --weight-attribute votes --cost-attribute population "
            "--budget ..700000",
        })
        .runs([self](Console& console) { return self->run(console); });
}

}  // namespace cutwork::cli
