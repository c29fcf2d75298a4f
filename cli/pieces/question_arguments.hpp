#pragma once

#include <string>
#include <vector>

#include "cutwork/pieces/counts.hpp"
#include "cutwork/pieces/shape.hpp"
#include "pieces/sheet_arguments.hpp"
#include "pieces/weight_arguments.hpp"
#include "values.hpp"

namespace cutwork::cli {

using SheetUser = std::function<void(const Sheet&)>;

/// The options that `count`, `list`, `sample` and `best` share.
class QuestionArguments {
public:
    void add_to(Command& command);

    [[nodiscard]] std::optional<pieces::Lattice> unbounded_lattice() const {
        return sheets_.unbounded_lattice();
    }
    void for_each_sheet(Console& console, const SheetUser& use) const;

    [[nodiscard]] SheetArguments& sheets() { return sheets_; }
    [[nodiscard]] Format format() const { return format_; }
    /// For an unbounded lattice. Throws `InputError` if an option names cells.
    void refuse_named_cells() const;
    [[nodiscard]] const WeightArguments& costs() const { return costs_; }
    /// Throws `InputError` unless there are both a budget and its costs, or neither. Says whether there are.
    bool check_budget() const;
    [[nodiscard]] const Control& limits() const { return limits_; }

    /// A question's options, with the shared fields filled in for `sheet`.
    template <class Options>
    [[nodiscard]] Options options(const Sheet& sheet, Console& console) const {
        const pieces::Graph& graph = sheet.file.graph;
        std::optional<pieces::Budget> budget = read_budget(sheet);
        return {.sizes = sizes_,
                .include = vertices_named(with_, "--with", graph),
                .exclude = vertices_named(without_, "--without", graph),
                .method = method_,
                .explain = explain_,
                .control = console.watch(limits_),
                .budget = std::move(budget)};
    }

private:
    [[nodiscard]] std::optional<pieces::Budget> read_budget(const Sheet& sheet) const;
    static std::vector<pieces::Vertex> vertices_named(const std::vector<std::string>& lists,
                                                      std::string_view option, const pieces::Graph& graph);

    SheetArguments sheets_;
    pieces::Sizes sizes_;
    std::vector<std::string> with_;
    std::vector<std::string> without_;
    std::optional<pieces::Budget> budget_;  ///< Without its costs.
    WeightArguments costs_{"cost"};
    pieces::Method method_ = pieces::Method::automatic;
    bool explain_ = false;
    Format format_ = Format::text;
    Control limits_;
};

/// --shape and --directed
class ShapeArguments {
public:
    void add_to(Command& command);
    /// Throws `InputError` if there is a direction and no shape. Else has the sheets keep the arcs that it
    /// needs.
    void prepare(SheetArguments& sheets) const;
    [[nodiscard]] std::optional<pieces::Shape> of(const Sheet& sheet) const;

private:
    std::optional<std::string> name_;
    bool directed_ = false;
};

/// --checkpoint and --checkpoint-every
class CheckpointArguments {
public:
    void add_to(Command& command);
    /// Throws `InputError` if there is a period and no file.
    [[nodiscard]] std::optional<pieces::Checkpoint> get() const;

private:
    OptionalPath path_;
    std::optional<Seconds> every_;
};

/// Such as "..500" or "450..500". The result has no costs.
[[nodiscard]] pieces::Budget parse_range(std::string_view text);
/// Such as "5%", as a fraction. A bare number is refused, since some would mean 5% by 5, and others by 0.05.
[[nodiscard]] pieces::Decimal parse_percentage(std::string_view text);

/// The same as `use`, but if the file holds several graphs, an error about one of them says which.
[[nodiscard]] SheetUser naming_errors(SheetUser use);

/// How a JSON result opens. If the file holds several graphs, that is with the graph's index and its graph6.
[[nodiscard]] std::string open_json(const Sheet& sheet);

/// A name as text: bare if it can stand between spaces and be read back as it is, and else a JSON string.
[[nodiscard]] std::string name_as_text(std::string_view name);

}  // namespace cutwork::cli
