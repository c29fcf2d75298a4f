#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/formats/text/input.hpp"

/// Rows of fields: what edge lists, matrices and weights share. A table is read in three steps.
/// `sample_table` settles the separator and splits the first rows, `find_head` finds the titles and the
/// header among those, and `Table` streams the rest.
namespace cutwork::graph::formats {

/// The separator that stands for any run of spaces and tabs. With any other, a table is *delimited*.
inline constexpr char blanks = ' ';
/// The separators that are found without being named, the one to prefer first.
inline constexpr std::array<char, 5> separators = {'\t', ';', ',', '|', blanks};

/// Splits a line into fields, without the space round each. In a delimited line all else is text, and quotes
/// are as in RFC 4180. Between blanks a comment or NetworkX's {...} ends the line, and a word loses a final ,
/// or ;.
class FieldSplitter {
public:
    /// False if the line ends inside quotes. The fields last until the next call, and as long as the line.
    bool split(std::string_view line, char separator);
    /// Empty fields at the end are left out.
    [[nodiscard]] const std::vector<std::string_view>& fields() const { return fields_; }
    /// The number of fields with those.
    [[nodiscard]] std::size_t width() const { return width_; }

private:
    bool take_quoted(std::string_view& rest, char separator);
    bool take_tuple(std::string_view& rest, char separator);
    void take_plain(std::string_view& rest, char separator);

    std::vector<std::string_view> fields_;
    std::size_t width_ = 0;
    std::string unquoted_;
};

/// The text behind the mark of a comment, which is #, % or "// "; empty if the line is no comment.
[[nodiscard]] std::optional<std::string_view> comment_text(std::string_view line);

/// Excel's way to name the separator, in a first line such as "sep=;".
[[nodiscard]] inline bool is_separator_line(std::string_view line) {
    return line.size() == 5 && line.starts_with("sep=");
}

/// Puts a comma for each full-width separator of a Chinese or Japanese keyboard, if the line has no other.
/// Empty if that changes nothing.
[[nodiscard]] std::optional<std::string> with_narrow_separators(std::string_view line);

struct SampleRow {
    SampleRow(const FieldSplitter& split, std::string_view row_text, std::uint64_t row_line = 0)
        : fields(split.fields().begin(), split.fields().end()),
          width(split.width()),
          text(row_text),
          line(row_line) {}

    std::vector<std::string> fields;
    std::size_t width;
    std::string text;
    std::uint64_t line;

    [[nodiscard]] std::string_view field(std::size_t column) const {
        return column < fields.size() ? fields[column] : std::string_view();
    }
    /// How many fields are not empty.
    [[nodiscard]] std::size_t filled() const;
    [[nodiscard]] bool is_comment() const { return comment_text(text).has_value(); }
};
using Rows = std::span<const SampleRow>;

/// The first rows of a table, to judge its layout by.
struct Sample {
    static constexpr std::size_t most_rows = 200;

    char separator = blanks;
    /// Whether the user named the separator, so that no other will do.
    bool is_strict = false;
    std::vector<SampleRow> rows;
    /// The last comment of several fields above the first such row. It may be the header.
    std::optional<SampleRow> comment;
    bool is_whole = false;
};

/// These look ahead, and leave the input where it was. `separator` is as in `ReadOptions`.
[[nodiscard]] Sample sample_table(Input& input, std::string_view separator);
[[nodiscard]] Sample sample_table(Input& input, char separator, bool is_strict);

/// What a row seems to be, to a reader that knows what kind of table it expects.
enum class RowRole : std::uint8_t {
    title,
    header,
    data,
    unclear,  ///< A title if a header follows, and otherwise data.
};
/// Judges the first of some rows, in the light of the others.
using RowJudge = std::function<RowRole(Rows)>;

/// The parts of a sample, into which the spans point.
struct TableHead {
    Rows titles;
    std::optional<SampleRow> header;
    Rows body;

    /// Whether every row has one field more than the header. R's write.table leaves out the first heading.
    [[nodiscard]] bool is_header_short() const;
    /// Gives such a header an empty first heading.
    void pad_header();
    /// The column that a user calls `wanted`: by its heading, in either case, or by its number from 1.
    [[nodiscard]] std::size_t column(const Input& input, std::string_view wanted) const;
};

/// Finds the header, which may stand below titles or behind the mark of a comment. `has_header` is the user's
/// word.
[[nodiscard]] TableHead find_head(const Sample& sample, std::optional<bool> has_header,
                                  const RowJudge& judge);
[[nodiscard]] std::optional<std::size_t> find_heading(const SampleRow& header, std::string_view wanted);

/// The rows of an input below its head, less comments and empty rows.
class Table {
public:
    /// `head` must outlive the table.
    Table(Input& input, const Sample& sample, const TableHead& head);

    bool next();
    [[nodiscard]] const std::vector<std::string_view>& fields() const { return splitter_.fields(); }
    /// The field in this column; empty if the row is shorter.
    [[nodiscard]] std::string_view field(std::size_t column) const {
        return column < fields().size() ? fields()[column] : std::string_view();
    }
    [[nodiscard]] std::string_view text() const { return text_; }
    /// Whether a field is a word such as NA, with no quotes to make a name of it.
    [[nodiscard]] bool is_missing(std::string_view field) const;

private:
    friend Sample sample_table(Input& input, char separator, bool is_strict);

    bool next_row_or_comment();
    void split_row();
    void split_typed_row();
    [[nodiscard]] bool comment_passes_for_row() const;

    Input& input_;
    char separator_;
    bool is_strict_;
    const TableHead& head_;
    FieldSplitter splitter_;
    std::string_view text_;
    std::optional<std::string_view> comment_;
    std::string joined_;  // The row, if it is not one line as it stands in the input.
};

}  // namespace cutwork::graph::formats
