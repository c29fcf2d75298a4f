#pragma once

#include <map>
#include <string>
#include <vector>

#include "cutwork/error.hpp"
#include "pieces/sheet_arguments.hpp"
#include "pieces/table_arguments.hpp"

namespace cutwork::cli {

/// A reader's error, told of an option's column. The readers speak of weights, and advise a default for them,
/// which a column cannot have.
[[nodiscard]] InputError column_error(std::string_view option, std::string_view column,
                                      const InputError& error);

/// `--table`, and the options that name its columns of numbers. Without a table they name vertex attributes.
class ColumnArguments {
public:
    void add_to(Command& command, SheetArguments& sheets);
    /// An option that names one column, or two if `value_name` has a comma.
    void add(Command& command, const std::string& option, const std::string& value_name,
             const std::string& help);

    [[nodiscard]] bool has(const std::string& option) const { return columns_.contains(option); }
    /// Throws `InputError` if the options clash. It reads no file.
    void check() const;
    /// A number for each vertex, from the first or the second column of an option that was given.
    [[nodiscard]] const std::vector<pieces::Decimal>& values(const Sheet& sheet, const std::string& option,
                                                             std::size_t index = 0) const;

private:
    void read_into(Sheet& sheet, pieces::WeightOptions options) const;
    [[nodiscard]] std::vector<pieces::Decimal> read_column(Sheet& sheet,
                                                           const pieces::WeightOptions& options) const;

    OptionalPath table_;
    TableArguments reading_;
    std::map<std::string, std::vector<std::string>> columns_;  // By option.
};

}  // namespace cutwork::cli
