#include "pieces/column_arguments.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::cli {

InputError column_error(std::string_view option, std::string_view column, const InputError& error) {
    std::string message = detail::worded(error.draft(), true);
    if (constexpr std::string_view advice = ", or give --default-weight"; message.ends_with(advice))
        message.resize(message.size() - advice.size());
    constexpr std::string_view weight = " weight";
    bool in_quotes = false;
    for (std::size_t at = message.find(": "); at < message.size(); ++at) {  // From after the file's name.
        if (message[at] == '"') in_quotes = !in_quotes;
        if (!in_quotes && message.compare(at, weight.size(), weight) == 0)
            message.replace(at, weight.size(), " value");
    }
    return InputError{fmt::format("{} {}: {}", option, detail::quote(column), message)};
}

void ColumnArguments::add_to(Command& command, SheetArguments& sheets) {
    command.file("--table", table_, "A row for each vertex; without it, each COLUMN is a vertex attribute");
    reading_.add_to(command);
    sheets.carry([this](Sheet& sheet, const pieces::WeightOptions& options) { read_into(sheet, options); });
}

void ColumnArguments::add(Command& command, const std::string& option, const std::string& value_name,
                          const std::string& help) {
    const auto take = [this, option, value_name](std::string_view text) {
        std::vector<std::string> names = {std::string(text)};
        const bool is_pair = value_name.find(',') != std::string::npos;
        if (const std::size_t comma = text.find(','); is_pair && std::ranges::count(text, ',') == 1) {
            names = {std::string(detail::trimmed(text.substr(0, comma))),
                     std::string(detail::trimmed(text.substr(comma + 1)))};
        }
        if (std::ranges::count(names, "") > 0 || (is_pair && names.front() == names.back())) {
            throw InputError(fmt::format("{} does not name {}; write {}", detail::quote(text),
                                         is_pair ? "two columns" : "a column", value_name));
        }
        columns_[option] = std::move(names);
    };
    command.option(option, value_name, take, help);
}

void ColumnArguments::check() const {
    if (!table_) return reading_.refuse_without("--table");
    std::error_code unknown;
    if (*table_ == "-" || std::filesystem::is_other(*table_, unknown))
        throw InputError("--table is read once for each column, so it cannot be a pipe; save it as a file");
}

const std::vector<pieces::Decimal>& ColumnArguments::values(const Sheet& sheet, const std::string& option,
                                                            std::size_t index) const {
    return sheet.values.at(columns_.at(option).at(index));
}

void ColumnArguments::read_into(Sheet& sheet, pieces::WeightOptions options) const {
    if (!table_ && sheet.file.attribute_names().empty())
        throw InputError("these vertices have no attributes, so give their numbers with --table FILE");
    reading_.apply_to(options);
    for (const auto& [option, names] : columns_) {
        for (const std::string& name : names) {
            options.column = name;
            try {
                sheet.values[name] = read_column(sheet, options);
            } catch (const InputError& error) {
                throw column_error(option, name, error);
            }
            options.on_notice = nullptr;  // Each further column would give the same.
        }
    }
}

std::vector<pieces::Decimal> ColumnArguments::read_column(Sheet& sheet,
                                                          const pieces::WeightOptions& options) const {
    if (!table_) return sheet.file.weights(options.column);
    pieces::WeightedGraph weighted = pieces::read_weighted_graph(*table_, sheet.file.graph, options);
    sheet.file.graph = weighted.graph;
    return std::move(weighted.weights);
}

}  // namespace cutwork::cli
