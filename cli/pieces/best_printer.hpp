#pragma once

#include "cutwork/pieces/best.hpp"
#include "cutwork/pieces/network_picture.hpp"
#include "pieces/piece_printer.hpp"

namespace cutwork::cli {

/// Prints the best pieces of one sheet. Where the sheet has no cells to draw, or the vertices have positions,
/// its picture is of dots and lines.
class BestPrinter {
public:
    /// `style` has the vertices' weights and positions. `has_edge_values` says whether a piece's edges are
    /// chosen.
    BestPrinter(Console& console, const Sheet& sheet, const QuestionArguments& question,
                const PictureArguments& pictures, pieces::NetworkStyle style, bool has_edge_values);

    /// `proof_json` is further fields, each after a comma.
    void print(const pieces::BestPiece& piece, std::string_view proof_json);
    /// Writes the SVG picture, if one was asked for and there was a piece.
    void finish();

private:
    const pieces::Graph& graph_;
    pieces::NetworkStyle style_;
    bool lists_edges_;
    bool has_edge_values_;
    bool draws_network_;
    PiecePrinter printer_;
    std::optional<SideFile> svg_;
    std::vector<pieces::DrawnPiece> drawn_;
};

}  // namespace cutwork::cli
