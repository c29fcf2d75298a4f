#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cutwork/detail/monitor.hpp"
#include "pieces/question_arguments.hpp"

namespace cutwork::cli {

/// --draw and --svg
struct PictureArguments {
    /// The memory that a cell takes while it is drawn: its polygon, in text that grows by doubling.
    static constexpr std::size_t bytes_a_cell = 128;

    bool draw = false;
    OptionalPath svg;

    void add_to(Command& command);
    /// Throws `InputError` if they do not suit the format.
    void check(Format format) const;
    /// Throws `InputError` if a picture of so many pieces has no room for another.
    static void require_room(std::size_t pictured);
};

/// Prints the pieces of one sheet, a line each, and makes their pictures.
class PiecePrinter {
public:
    /// Throws, before any work is spent, if the pictures cannot be made or written.
    PiecePrinter(Console& console, const Sheet& sheet, const QuestionArguments& question,
                 const PictureArguments& pictures);

    /// `weight`, if there is one, opens the line. `more_json` is further fields, each after a comma.
    void print(std::span<const pieces::Vertex> piece, std::string_view weight = {},
               std::string_view more_json = {});
    /// Writes the SVG picture, if one was asked for and there was a piece.
    void finish();

private:
    struct Spelling {
        std::optional<pieces::Vertex> vertex;
        std::size_t length = 0;
        std::string padded;  // To whole blocks, since copies of a fixed size are much the quicker.
    };

    [[nodiscard]] Spelling spell(pieces::Vertex vertex) const;
    /// The names, each with a separator after it, until the next call.
    [[nodiscard]] std::string_view spell(std::span<const pieces::Vertex> piece);

    Console& console_;
    const Sheet& sheet_;
    Format format_;
    bool draw_;
    std::string opening_;
    std::string line_;
    std::string names_;
    std::vector<Spelling> spellings_;  // A cache of fixed size, since a sheet may have millions of names.
    std::optional<SideFile> svg_;
    std::vector<pieces::Piece> pictured_;
    double picture_bytes_ = 0;
    detail::Monitor limits_;
};

/// Says that there is no piece to show, and returns the status for that.
Status tell_no_piece(Console& console, const Sheet& sheet);

}  // namespace cutwork::cli
