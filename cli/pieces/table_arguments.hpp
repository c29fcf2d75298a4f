#pragma once

#include <optional>
#include <string>

#include "command.hpp"
#include "cutwork/pieces/files.hpp"

namespace cutwork::cli {

/// The options that say how a table of values is written, and how its rows fit the vertices.
struct TableArguments {
    std::optional<pieces::DecimalMark> decimal_mark;
    bool ignore_unknown = false;
    bool add_unknown = false;
    std::string vertex_column;

    void add_to(Command& command);
    /// For a command line with no table. Throws `InputError` if any is given, naming the option that it
    /// needs.
    void refuse_without(std::string_view table_option) const;
    void apply_to(pieces::WeightOptions& options) const;
};

}  // namespace cutwork::cli
