#include "pieces/weight_arguments.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "cutwork/pieces/module_scores.hpp"
#include "pieces/column_arguments.hpp"

namespace cutwork::cli {

void WeightArguments::add_to(Command& command, SheetArguments& sheets) {
    tables_->sheets = &sheets;
    add_own_options(command);
    tables_->add_to(command);
}

void WeightArguments::add_beside(const WeightArguments& other, Command& command) {
    tables_ = other.tables_;
    add_own_options(command);
}

void WeightArguments::add_own_options(Command& command) {
    const auto with_noun = [&](std::string_view pattern) {
        return fmt::format(fmt::runtime(pattern), noun_);
    };
    const auto take_column = [this](const std::string& text) { column_ = text; };
    const auto take_default = [this](const std::string& text) { default_ = pieces::Decimal::parse(text); };
    command.file(with_noun("--{}s"), file_, with_noun("A vertex and its {} a line"))
        .option(with_noun("--{}-column"), "COLUMN", take_column,
                with_noun("Its column of {}s, by heading or number"))
        .option(with_noun("--{}-attribute"), "NAME", attribute_,
                with_noun("The vertex attribute that holds the {}s"))
        .option(with_noun("--default-{}"), "X", take_default,
                with_noun("The {} of a vertex that is given none"));
    tables_->files.push_back(&file_);
    tables_->sheets->carry(
        [this](Sheet& sheet, const pieces::WeightOptions& options) { read_into(sheet, options); });
}

void WeightArguments::add_p_values(Command& command) {
    const auto take_rate = [this](const std::string& text) {
        fdr_ = std::strtod(pieces::Decimal::parse(text).to_string().c_str(), nullptr);
    };
    command.file("--p-values", p_values_, "A vertex and its p-value a line, from which to make the weights")
        .option("--fdr", "F", take_rate,
                "The false discovery rate at which a p-value weighs 0, such as 0.01");
    tables_->files.push_back(&p_values_);
}

void WeightArguments::add_coordinates(Command& command) {
    const auto take_axes = [this](std::string_view text) {
        if (std::ranges::count(text, ',') != 1)
            throw InputError(fmt::format("{} does not name two columns; write X,Y", detail::quote(text)));
        axes_ = {std::string(detail::trimmed(text.substr(0, text.find(',')))),
                 std::string(detail::trimmed(text.substr(text.find(',') + 1)))};
    };
    command.option("--coordinates", "X,Y", take_axes,
                   "Where --svg puts each vertex: two attributes, or columns of the weights' table");
}

void WeightArguments::check_coordinates(bool has_picture) const {
    if (!axes_.empty() && !has_picture) throw InputError("--coordinates needs --svg FILE");
}

std::vector<pieces::Position> WeightArguments::positions(const Sheet& sheet) const {
    std::vector<pieces::Position> positions;
    for (pieces::Vertex vertex = 0; !axes_.empty() && vertex < sheet.file.graph.vertex_count(); ++vertex) {
        const auto along = [&](const std::string& axis) {
            return std::strtod(sheet.values.at("column " + axis).at(vertex).to_string().c_str(), nullptr);
        };
        positions.push_back({along(axes_[0]), along(axes_[1])});
    }
    return positions;
}

void WeightArguments::check(bool needed) const {
    if (p_values_.has_value() != fdr_.has_value())
        throw InputError("--p-values FILE and --fdr F go together, as in --fdr 0.01");
    if (p_values_ && (file_ || attribute_))
        throw InputError("--p-values makes the weights, so give no others");
    if (p_values_) return;
    if (file_.has_value() == attribute_.has_value() && (needed || file_ || (default_ && !may_be_alone_)))
        throw InputError(fmt::format("give either --{0}s FILE or --{0}-attribute NAME", noun_));
    if (!file_ && !column_.empty()) throw InputError(fmt::format("--{0}-column needs --{0}s FILE", noun_));
    const bool has_table =
        std::ranges::any_of(tables_->files, [](const auto* file) { return file->has_value(); });
    if (!has_table) tables_->refuse_without(fmt::format("--{}s", noun_));
}

std::vector<pieces::Decimal> WeightArguments::read(const Sheet& sheet) const {
    check();
    std::vector<pieces::Decimal> values = sheet.values.at(noun_);
    const pieces::Graph& graph = sheet.file.graph;
    if (values.size() < graph.vertex_count() && !default_) {  // A later table has added vertices.
        throw InputError(fmt::format("vertex {0} has no {1}; give it one, or give --default-{1}",
                                     detail::quote(graph.name(static_cast<pieces::Vertex>(values.size()))),
                                     noun_));
    }
    values.resize(graph.vertex_count(), default_.value_or(0));
    return values;
}

void WeightArguments::read_into(Sheet& sheet, pieces::WeightOptions options) const {
    options.column = column_;
    options.default_weight = default_;
    tables_->apply_to(options);
    try {
        // An STP file lists only the vertices that have a prize.
        const bool has_prizes =
            sheet.file.format == "stp" && noun_ == "weight" && !sheet.file.edge_values.empty();
        if (attribute_)
            sheet.values[noun_] =
                sheet.file.weights(*attribute_, has_prizes ? default_.value_or(0) : default_);
        if (file_ || p_values_) {
            pieces::WeightedGraph weighted =
                file_ ? pieces::read_weighted_graph(*file_, sheet.file.graph, options)
                      : pieces::read_module_scores(p_values_.value_or(""), sheet.file.graph, fdr_.value_or(0),
                                                   options);
            sheet.file.graph = weighted.graph;
            sheet.values[noun_] = std::move(weighted.weights);
        }
        read_axes(sheet, options);
    } catch (const InputError& error) {
        // The readers advise the options for weights.
        std::string message = error.draft();
        for (const std::string_view flag : {"--default-weight", "--weight-column"}) {
            if (const std::size_t at = message.rfind(flag); at != std::string::npos)
                message.replace(at + flag.find("weight"), std::string_view("weight").size(), noun_);
        }
        throw InputError(noun_ == "weight" ? message : fmt::format("the {}s: {}", noun_, message));
    }
}

void WeightArguments::read_axes(Sheet& sheet, pieces::WeightOptions options) const {
    const OptionalPath& table = file_ ? file_ : p_values_;
    options.default_weight.reset();
    options.on_notice = nullptr;
    options.add_unknown = false;
    options.ignore_unknown = true;
    for (const std::string& name : axes_) {
        options.column = name;
        const bool is_attribute = !table || std::ranges::count(sheet.file.attribute_names(), name) > 0;
        try {
            sheet.values["column " + name] = is_attribute
                                                 ? sheet.file.weights(name)
                                                 : pieces::read_weights(*table, sheet.file.graph, options);
        } catch (const InputError& error) {
            throw column_error("--coordinates", name, error);
        }
    }
}

}  // namespace cutwork::cli
