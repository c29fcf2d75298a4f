#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "cutwork/pieces/files.hpp"
#include "pieces/sheet_arguments.hpp"
#include "pieces/table_arguments.hpp"

namespace cutwork::cli {

/// The options that give the vertices their weights, or their costs.
class WeightArguments {
public:
    /// `noun` names the options, as in --weights, --weight-column and --default-weight.
    explicit WeightArguments(std::string noun = "weight") : noun_(std::move(noun)) {}

    void add_to(Command& command, SheetArguments& sheets);
    /// For a command that has `other` already. The options that say how a table is written then serve both.
    void add_beside(const WeightArguments& other, Command& command);

    [[nodiscard]] bool is_given() const { return file_ || attribute_; }
    /// Throws `InputError` if the options clash, or if they are `needed` and give no numbers. It reads no
    /// file.
    void check(bool needed = true) const;
    /// A number for each vertex of the sheet.
    [[nodiscard]] std::vector<pieces::Decimal> read(const Sheet& sheet) const;

private:
    struct TableOptions : TableArguments {
        SheetArguments* sheets = nullptr;
        std::vector<const OptionalPath*> files;  ///< Of all the arguments that share these.
    };

    void add_own_options(Command& command);
    /// Reads the values, if any are given, and adds the vertices that `--add-unknown` asks for.
    void read_into(Sheet& sheet, pieces::WeightOptions options) const;

    std::string noun_;
    OptionalPath file_;
    std::optional<std::string> attribute_;
    std::string column_;
    std::optional<pieces::Decimal> default_;
    std::shared_ptr<TableOptions> tables_ = std::make_shared<TableOptions>();
};

}  // namespace cutwork::cli
