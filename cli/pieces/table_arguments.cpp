#include "pieces/table_arguments.hpp"

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::cli {
namespace {

pieces::DecimalMark parse_decimal_mark(const std::string& text) {
    const std::string word = detail::lower_case(text);
    if (word == "point" || word == ".") return pieces::DecimalMark::point;
    if (word == "comma" || word == ",") return pieces::DecimalMark::comma;
    throw InputError(fmt::format("{} is not a decimal mark; choose from point, comma", detail::quote(text)));
}

}  // namespace

void TableArguments::add_to(Command& command) {
    const auto take_mark = [this](const std::string& text) { decimal_mark = parse_decimal_mark(text); };
    command
        .option("--decimal-mark", "MARK", take_mark,
                "The decimal mark of a table of vertices, if unclear: point or comma")
        .option(
            "--vertex-column", "COLUMN", [this](const std::string& text) { vertex_column = text; },
            "A table's column of vertices, if unclear, by heading or number")
        .flag("--add-unknown", add_unknown, "A table's row that names no vertex adds one with no edge")
        .flag("--ignore-unknown", ignore_unknown, "Skip a table's rows that name no vertex");
}

void TableArguments::refuse_without(std::string_view table_option) const {
    if (decimal_mark || ignore_unknown)
        throw InputError(fmt::format("--decimal-mark and --ignore-unknown need {} FILE", table_option));
    if (add_unknown || !vertex_column.empty())
        throw InputError(fmt::format("--vertex-column and --add-unknown need {} FILE", table_option));
}

void TableArguments::apply_to(pieces::WeightOptions& options) const {
    options.decimal_mark = decimal_mark;
    options.vertex_column = vertex_column;
    options.ignore_unknown = ignore_unknown;
    options.add_unknown = add_unknown;
}

}  // namespace cutwork::cli
