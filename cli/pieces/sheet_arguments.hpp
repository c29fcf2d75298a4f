#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "cutwork/pieces/files.hpp"

namespace cutwork::cli {

/// One sheet that the arguments name. A grid or a board is given as a file of the format "grid" or "board".
struct Sheet {
    pieces::GraphFile file;
    /// Its place in the file, from 0, if the file holds several graphs.
    std::optional<std::size_t> index;
    /// A value for each vertex, by what it is, such as "weight".
    std::map<std::string, std::vector<pieces::Decimal>> values;
};

/// For messages, such as `graph 3 ("Cl")`. The file must hold several.
[[nodiscard]] std::string name_in_file(const Sheet& sheet);

/// The options that choose a sheet.
class SheetArguments {
public:
    void add_to(Command& command);

    /// Adds values to a sheet, given what the sheet's own options say of every table.
    using ValueReader = std::function<void(Sheet&, const pieces::WeightOptions&)>;
    /// Values are read with each sheet, since their table may add vertices.
    void carry(ValueReader reader) { readers_.push_back(std::move(reader)); }
    /// Makes each sheet carry its arcs, for `--directed`. Throws `InputError` unless the sheet is a file.
    void keep_arcs();
    /// Makes each sheet carry this attribute of its edges. Throws `InputError` unless the sheet is a file.
    void keep_edge_values(const std::string& attribute);

    /// The lattice, if `--lattice` stands alone.
    [[nodiscard]] std::optional<pieces::Lattice> unbounded_lattice() const;

    /// Builds or reads each sheet in turn, with a notice of what was dropped from a file.
    /// Throws `InputError` if the options clash, name no sheet, or name an unbounded lattice.
    /// The time limit in `limits` bounds the reading of a file.
    void for_each(Console& console, const std::function<void(const Sheet&)>& use,
                  const Control& limits = {}) const;

private:
    void check_clashes() const;
    [[nodiscard]] pieces::GridOptions grid_options() const;
    [[nodiscard]] pieces::Graph build_grid() const;
    [[nodiscard]] Sheet complete(Sheet sheet, Console& console) const;

    std::vector<std::size_t> sides_;
    std::optional<pieces::Lattice> lattice_;
    std::optional<pieces::Wrap> wrap_;
    OptionalPath board_;
    OptionalPath graph_;
    pieces::ReadOptions reading_;
    std::vector<std::string> joins_;
    std::vector<ValueReader> readers_;
    bool header_ = false;
    bool no_header_ = false;
};

}  // namespace cutwork::cli
