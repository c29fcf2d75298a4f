#include "cutwork/pieces/sample.hpp"

#include <memory>

#include "pieces/commands.hpp"
#include "pieces/piece_printer.hpp"

namespace cutwork::cli {
namespace {

struct SampleCommand {
    QuestionArguments question;
    ShapeArguments shape;
    PictureArguments pictures;
    std::size_t samples = 1;
    std::optional<std::uint64_t> seed;

    Status run(Console& console) {
        shape.prepare(question.sheets());
        Status status = Status::done;
        question.for_each_sheet(console, [&](const Sheet& sheet) {
            PiecePrinter printer(console, sheet, question, pictures);
            auto options = question.options<pieces::SampleOptions>(sheet, console);
            options.samples = samples;
            options.seed = seed;
            options.shape = shape.of(sheet);
            const std::vector<pieces::Piece> drawn = pieces::sample(sheet.file.graph, options);
            if (drawn.size() < samples) {
                status = tell_no_piece(console, sheet);
                return;
            }
            for (const pieces::Piece& piece : drawn) printer.print(piece);
            printer.finish();
        });
        return status;
    }
};

}  // namespace

void add_sample_command(Command& parent) {
    const auto self = std::make_shared<SampleCommand>();
    Command command = parent.subcommand("sample", "Draw pieces at random, exactly uniformly");
    self->question.add_to(command);
    self->shape.add_to(command);
    self->pictures.add_to(command);
    command
        .option(
            "-n,--samples", "N", [self](const std::string& text) { self->samples = parse_whole(text, 0); },
            "How many to draw (default: 1)")
        .option(
            "--seed", "S", [self](const std::string& text) { self->seed = parse_whole(text, 0); },
            "Draw the same pieces each time")
        .examples({
            "cutwork pieces sample --grid 10x10 -k 50 --draw",
            "cutwork pieces sample --graph counties.json -k 25 -n 1000 --seed 7",
            "cutwork pieces sample --graph network.csv --shape cycle -k 5 -n 10",
            "cutwork pieces sample --graph counties.json --cost-attribute population --budget 750000..770000",
        })
        .runs([self](Console& console) { return self->run(console); });
}

}  // namespace cutwork::cli
