#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "cutwork/pieces/files.hpp"
#include "cutwork/pieces/network_picture.hpp"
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

    /// --p-values and --fdr, as another way to give the weights.
    void add_p_values(Command& command);
    /// For a command in which the default may be all that the vertices are given.
    void allow_default_alone() { may_be_alone_ = true; }
    /// --coordinates, which names vertex attributes if the sheet has them, or else further columns of the
    /// table.
    void add_coordinates(Command& command);

    [[nodiscard]] bool is_given() const { return file_ || attribute_ || p_values_; }
    [[nodiscard]] const std::optional<pieces::Decimal>& default_value() const { return default_; }
    /// Throws `InputError` if the options clash, or if they are `needed` and give no numbers. It reads no
    /// file.
    void check(bool needed = true) const;
    /// A number for each vertex of the sheet.
    [[nodiscard]] std::vector<pieces::Decimal> read(const Sheet& sheet) const;
    /// Throws `InputError` if there are coordinates and no picture to use them.
    void check_coordinates(bool has_picture) const;
    /// Empty without --coordinates.
    [[nodiscard]] std::vector<pieces::Position> positions(const Sheet& sheet) const;

private:
    struct TableOptions : TableArguments {
        SheetArguments* sheets = nullptr;
        std::vector<const OptionalPath*> files;  ///< Of all the arguments that share these.
    };

    void add_own_options(Command& command);
    /// Reads the values, if any are given, and adds the vertices that `--add-unknown` asks for.
    void read_into(Sheet& sheet, pieces::WeightOptions options) const;
    void read_axes(Sheet& sheet, pieces::WeightOptions options) const;

    std::string noun_;
    OptionalPath file_;
    OptionalPath p_values_;
    std::optional<double> fdr_;
    std::vector<std::string> axes_;
    std::optional<std::string> attribute_;
    std::string column_;
    std::optional<pieces::Decimal> default_;
    bool may_be_alone_ = false;
    std::shared_ptr<TableOptions> tables_ = std::make_shared<TableOptions>();
};

}  // namespace cutwork::cli
