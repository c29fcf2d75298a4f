#include "pieces/best_printer.hpp"

#include "cutwork/pieces/pictures.hpp"

namespace cutwork::cli {

BestPrinter::BestPrinter(Console& console, const Sheet& sheet, const QuestionArguments& question,
                         const PictureArguments& pictures, pieces::NetworkStyle style, bool has_edge_values)
    : graph_(sheet.file.graph),
      style_(std::move(style)),
      lists_edges_(has_edge_values && question.format() == Format::json),
      has_edge_values_(has_edge_values),
      draws_network_(!pieces::can_draw(graph_) || !style_.positions.empty()),
      printer_(console, sheet, question,
               draws_network_ ? PictureArguments{.draw = pictures.draw} : pictures) {
    if (draws_network_ && pictures.svg) svg_.emplace(console.out(), *pictures.svg);
}

void BestPrinter::print(const pieces::BestPiece& piece, std::string_view proof_json) {
    std::string json;
    if (lists_edges_) {
        json = R"(,"edges":[)";
        for (const auto& [one, other] : piece.edges)
            json += fmt::format("{}[{},{}]", json.ends_with('[') ? "" : ",", json_string(graph_.name(one)),
                                json_string(graph_.name(other)));
        json += ']';
    }
    printer_.print(piece.vertices, piece.weight.to_string(), json += proof_json);
    if (!svg_) return;
    PictureArguments::require_room(drawn_.size());
    drawn_.push_back({piece.vertices, has_edge_values_ ? std::optional(piece.edges) : std::nullopt,
                      "weight " + piece.weight.to_string()});
}

void BestPrinter::finish() {
    printer_.finish();
    if (svg_ && !drawn_.empty()) svg_->save(pieces::network_svg(graph_, drawn_, style_));
}

}  // namespace cutwork::cli
