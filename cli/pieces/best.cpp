#include "cutwork/pieces/best.hpp"

#include <algorithm>
#include <memory>

#include "cutwork/detail/pieces_json.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "pieces/best_printer.hpp"
#include "pieces/commands.hpp"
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
    std::optional<std::string> edge_weights;
    std::optional<std::string> edge_costs;
    bool minimize = false;
    bool disjoint = false;
    std::size_t top = 1;

    Status run(Console& console) {
        weights.check(false);
        if (edge_weights && edge_costs) throw InputError("give only one of --edge-weights and --edge-costs");
        if (edge_weights || edge_costs)
            question.sheets().keep_edge_values(edge_weights ? *edge_weights : *edge_costs);
        weights.check_coordinates(pictures.svg.has_value());
        Status status = Status::done;
        question.for_each_sheet(console, [&](const Sheet& sheet) {
            if (!print_best(console, sheet)) status = tell_no_piece(console, sheet);
        });
        return status;
    }

    /// A vertex needs no weight of the user's if edges have values, or if the file states its own problem.
    [[nodiscard]] std::vector<pieces::Decimal> weights_of(const Sheet& sheet) const {
        const pieces::GraphFile& file = sheet.file;
        const bool is_stated =
            file.format == "stp" && (file.attributes || !file.edge_values.empty() || !file.required.empty());
        if (weights.is_given() || !(is_stated || edge_weights || edge_costs)) return weights.read(sheet);
        const pieces::Decimal fallback = weights.default_value().value_or(0);
        if (!is_stated) return std::vector(file.graph.vertex_count(), fallback);
        if (!file.unsolved_part.empty())
            throw InputError(
                fmt::format("this file's problem has {}, and so is not one that best solves; to ask "
                            "another of its graph, give --weights or --weight-attribute",
                            file.unsolved_part));
        return file.attributes ? file.weights("weight", fallback)
                               : std::vector(file.graph.vertex_count(), fallback);
    }

    [[nodiscard]] pieces::BestOptions options_for(const Sheet& sheet, Console& console) const {
        const pieces::GraphFile& file = sheet.file;
        auto options = question.options<pieces::BestOptions>(sheet, console);
        options.minimize = minimize;
        options.disjoint = disjoint;
        options.include.insert(options.include.end(), file.required.begin(), file.required.end());
        if (edge_weights) {
            options.edge_weights = file.edge_values;
        } else if (edge_costs || !file.edge_values.empty()) {
            options.edge_costs = file.edge_values;
        } else if (!file.edge_attributes.empty() && file.format != "stp") {
            console.notice(
                fmt::format("the edges' numbers in {0} are not used; to count them, give --edge-costs {0} or "
                            "--edge-weights {0}",
                            detail::quote(file.edge_attributes.front())));
        }
        return options;
    }

    /// False if there is no piece.
    bool print_best(Console& console, const Sheet& sheet) const {
        const std::vector<pieces::Decimal> values = weights_of(sheet);
        pieces::BestOptions options = options_for(sheet, console);
        BestPrinter printer(
            console, sheet, question, pictures,
            pictures.svg ? pieces::NetworkStyle{weights.positions(sheet), values} : pieces::NetworkStyle(),
            options.edge_weights || options.edge_costs);
        std::optional<pieces::BestSoFar> so_far;
        options.on_best_so_far = [&](const pieces::BestSoFar& known) {
            so_far = known;
            console.describe_progress(describe(known));
        };
        std::vector<pieces::BestPiece> found;
        try {
            found = pieces::top(sheet.file.graph, values, top, options);
        } catch (const Error&) {
            if (so_far) print_so_far(console, printer, *so_far);
            throw;
        }
        for (const pieces::BestPiece& piece : found) printer.print(piece, detail::json_optimal);
        if (!found.empty()) printer.finish();
        return !found.empty();
    }

    void print_so_far(Console& console, BestPrinter& printer, const pieces::BestSoFar& so_far) const {
        const TimeToSave time_to_print;
        for (const pieces::BestPiece& piece : so_far.pieces)
            printer.print(piece, detail::json_proof(so_far, piece, minimize));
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
    self->weights.add_p_values(command);
    self->weights.allow_default_alone();
    command
        .option("--edge-costs", "NAME", self->edge_costs,
                "The edges' column or attribute to subtract, for a Steiner tree")
        .option("--edge-weights", "NAME", self->edge_weights,
                "Or the one to add; a piece then has every edge that gains");
    self->pictures.add_to(command);
    self->weights.add_coordinates(command);
    command.flag("--minimize", self->minimize, "Find one of least weight instead")
        .option(
            "--top", "N", [self = self.get()](const std::string& text) { self->top = parse_whole(text, 1); },
            "Find the N best distinct pieces, best first")
        .flag("--disjoint", self->disjoint, "Each of them shares no vertex with an earlier one")
        .examples({
            "cutwork pieces best --board examples/island.txt --weights examples/treasure.csv -k 10 --draw",
            "cutwork pieces best --graph counties.json --weight-attribute population -k 8",
            "cutwork pieces best --graph map.json --weights votes.csv --cost-attribute pop --budget ..9000",
            "cutwork pieces best --graph network.csv --p-values genes.csv --fdr 0.001 --svg module.svg",
            "cutwork pieces best --graph roads.csv --edge-costs length --with Leeds,York,Hull",
            "cutwork pieces best --graph instance.stp",
        })
        .runs([self](Console& console) { return self->run(console); });
}

}  // namespace cutwork::cli
