// Board drawings: a line a row, with "#" for a cell and "." for a hole, or else with 1 and 0. A short row
// ends in holes. Spaces, and the separators and quotes of a spreadsheet, only lay the marks out; where one
// might have been meant as a hole, the drawing is refused.

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/detail/utf8.hpp"
#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

/// A number that a drawing should have the same everywhere, and the first line where it is not.
struct Regularity {
    std::optional<std::size_t> usual;
    std::uint64_t broken_at = 0;

    void note(std::size_t value, std::uint64_t line) {
        if (!usual) usual = value;
        if (value != usual && broken_at == 0) broken_at = line;
    }
};

class BoardReader {
public:
    explicit BoardReader(Input& input) : input_(input) {}

    Graph read(GridOptions options) {
        for (std::string_view line; input_.next_line(line);) read_row(line);
        if (std::find(marks_.begin(), marks_.end(), true) == marks_.end())
            input_.fail_at(0, R"(the board has no cells; "#" is a cell and "." a hole)");
        const bool has_holes = std::find(marks_.begin(), marks_.end(), false) != marks_.end();
        const bool is_ragged = length_.broken_at != 0;
        if (gap_.broken_at != 0 && (is_ragged || !has_holes)) fail_gap(gap_.broken_at);
        // Only where every hole is marked, or hexagons are drawn half a cell along, may rows start unevenly.
        const bool is_staggered = options.lattice == Lattice::hex && gap_.usual > 0U;
        if (indent_.broken_at != 0 && (is_ragged || !(has_holes || is_staggered)))
            fail_gap(indent_.broken_at);

        std::vector<bool> present;
        auto row = marks_.begin();
        for (const std::uint32_t length : lengths_) {
            present.insert(present.end(), row, row + length);
            present.insert(present.end(), columns_ - length, false);
            row += length;
        }
        return Graph::board(lengths_.size(), columns_, present, options);
    }

private:
    void read_row(std::string_view line) {
        row_length_ = spaces_ = tabs_ = separators_ = 0;
        while (!line.empty()) {
            const auto [code, length] = detail::first_character(line);
            const bool is_bit = code == '0' || code == '1';
            if (is_bit || code == '#' || code == U'＃' || code == '.' || code == U'．') {
                alphabet_.note(is_bit ? 1 : 0, input_.line());
                if (alphabet_.broken_at != 0)
                    input_.fail(R"(a board is drawn with "#" and ".", or with 1 and 0, but not with both)");
                add_mark(code == '#' || code == U'＃' || code == '1');
            } else if (code == U'…') {  // Word processors make this of three dots.
                for (int dot = 0; dot < 3; ++dot) add_mark(false);
            } else if (code == ',' || code == ';') {
                ++separators_;
            } else if (space_length(line, 0) > 0) {
                tabs_ += code == '\t' ? 1 : 0;
                ++spaces_;
            } else if (code != '"') {
                input_.fail(fmt::format(R"({} is not part of a board; "#" is a cell and "." a hole)",
                                        quote(line.substr(0, std::max<std::size_t>(length, 1)))));
            }
            line.remove_prefix(length);
        }
        if (row_length_ == 0) return;
        length_.note(row_length_, input_.line());
        lengths_.push_back(static_cast<std::uint32_t>(row_length_));
    }

    void add_mark(bool is_cell) {
        if (row_length_ == 0) {
            indent_.note(spaces_, input_.line());
            margin_.note(separators_, input_.line());
        } else {
            gap_.note(spaces_, input_.line());
        }
        if (margin_.broken_at != 0 || (row_length_ > 0 && std::max(separators_, tabs_) > 1))
            fail_gap(input_.line());
        spaces_ = tabs_ = separators_ = 0;
        columns_ = std::max(columns_, ++row_length_);
        if (columns_ * (lengths_.size() + 1) > Graph::max_vertices)
            input_.fail(fmt::format("the board is past the limit of {} cells", Graph::max_vertices));
        marks_.push_back(is_cell);
    }

    [[noreturn]] void fail_gap(std::uint64_t line) const {
        input_.fail_at(
            line, R"(it is unclear whether the gaps in this drawing are holes; mark every hole with ".")");
    }

    Input& input_;
    std::vector<bool> marks_;  // Row after row.
    std::vector<std::uint32_t> lengths_;
    std::size_t columns_ = 0;
    std::size_t row_length_ = 0;
    std::size_t spaces_ = 0;  // Since the last mark, as are the tabs among them and the separators.
    std::size_t tabs_ = 0;
    std::size_t separators_ = 0;
    Regularity alphabet_;
    Regularity length_;
    Regularity indent_;
    Regularity margin_;
    Regularity gap_;
};

}  // namespace

Graph read_board_drawing(Input& input, GridOptions options) {
    return BoardReader(input).read(options);
}

}  // namespace cutwork::graph::formats

namespace cutwork::pieces {

Graph read_board(const std::filesystem::path& path, GridOptions options, const std::string& encoding) {
    graph::formats::Input input(path, encoding);
    return graph::formats::read_board_drawing(input, options);
}

}  // namespace cutwork::pieces
