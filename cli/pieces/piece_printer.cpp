#include "pieces/piece_printer.hpp"

#include <algorithm>
#include <cstring>

#include "cutwork/detail/pieces_json.hpp"
#include "cutwork/detail/text.hpp"
#include "cutwork/error.hpp"
#include "cutwork/pieces/pictures.hpp"

namespace cutwork::cli {
namespace {

constexpr std::size_t block = 8;
constexpr std::size_t cached_spellings = 4096;
constexpr std::size_t most_pieces_a_picture = 10'000;

}  // namespace

void PictureArguments::add_to(Command& command) {
    command.flag("--draw", draw, "Show each piece on its sheet")
        .output("--svg", svg, "Write the pieces as one picture");
}

void PictureArguments::check(Format format) const {
    if (draw && format != Format::text)
        throw InputError("--draw is for text; with another --format, use --svg FILE");
}

void PictureArguments::require_room(std::size_t pictured) {
    if (pictured == most_pieces_a_picture) {
        throw InputError(fmt::format("--svg holds at most {} pieces; ask for fewer, with --limit or -n",
                                     most_pieces_a_picture));
    }
}

PiecePrinter::PiecePrinter(Console& console, const Sheet& sheet, const QuestionArguments& question,
                           const PictureArguments& pictures)
    : console_(console),
      sheet_(sheet),
      format_(question.format()),
      draw_(pictures.draw),
      opening_(open_json(sheet)),
      spellings_(std::min(cached_spellings, sheet.file.graph.vertex_count())),
      limits_(question.limits()) {
    pictures.check(format_);
    if ((draw_ || pictures.svg) && !pieces::can_draw(sheet.file.graph)) {
        static_cast<void>(pieces::draw(sheet.file.graph, {}));  // It throws, with the reason.
    }
    if (pictures.svg) svg_.emplace(console.out(), *pictures.svg);
    if (format_ == Format::text && sheet.index > 0) console.out().write("\n");
}

PiecePrinter::Spelling PiecePrinter::spell(pieces::Vertex vertex) const {
    const std::string name = sheet_.file.graph.name(vertex);
    std::string text = format_ == Format::json ? json_string(name) + ',' : name_as_text(name) + ' ';
    const std::size_t length = text.size();
    text.resize((length + block - 1) / block * block);
    return {vertex, length, std::move(text)};
}

std::string_view PiecePrinter::spell(std::span<const pieces::Vertex> piece) {
    std::size_t end = 0;
    for (const pieces::Vertex vertex : piece) {
        Spelling& spelling = spellings_[vertex % cached_spellings];
        if (spelling.vertex != vertex) spelling = spell(vertex);
        const std::string_view padded = spelling.padded;
        if (names_.size() < end + padded.size()) names_.resize(2 * (end + padded.size()));
        char* const place = &names_[end];
        for (std::size_t at = 0; at < padded.size(); at += block) std::memcpy(place + at, &padded[at], block);
        end += spelling.length;
    }
    return {names_.data(), end};
}

void PiecePrinter::print(std::span<const pieces::Vertex> piece, std::string_view weight,
                         std::string_view more_json) {
    if (svg_) {
        PictureArguments::require_room(pictured_.size());
        picture_bytes_ += static_cast<double>((piece.size() + 2) * PictureArguments::bytes_a_cell);
        limits_.require_memory(picture_bytes_, "the picture");
        pictured_.emplace_back(piece.begin(), piece.end());
    }
    line_.clear();
    if (format_ == Format::json) {
        detail::append_json_piece(line_ += opening_, spell(piece), weight);
        (line_ += more_json) += "}\n";
    } else {
        if (!weight.empty()) (line_ += weight) += '\t';
        line_ += spell(piece);
        line_.back() = '\n';
    }
    if (draw_) line_ += pieces::draw(sheet_.file.graph, piece, {.colour = Console::has_colour()}) + '\n';
    console_.clear_progress();
    console_.out().write(line_);
}

void PiecePrinter::finish() {
    if (!svg_) return;
    if (pictured_.empty()) return console_.notice("no picture was written, since there is no piece to show");
    svg_->save(pieces::to_svg(sheet_.file.graph, pictured_));
}

Status tell_no_piece(Console& console, const Sheet& sheet) {
    console.notice(sheet.index ? name_in_file(sheet) + " has no such piece" : "there is no such piece");
    return Status::answer_is_no;
}

}  // namespace cutwork::cli
