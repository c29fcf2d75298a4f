#include "pieces/question_arguments.hpp"

#include <algorithm>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::cli {
namespace {

std::optional<pieces::Vertex> find_as_typed(const pieces::Graph& graph, std::string_view name) {
    if (const auto vertex = graph.find(name)) return vertex;
    name = detail::trimmed(name);
    if (const auto vertex = graph.find(name)) return vertex;
    const bool in_quotes =
        name.size() >= 2 && name.front() == name.back() && (name[0] == '"' || name[0] == '\'');
    return in_quotes ? graph.find(name.substr(1, name.size() - 2)) : std::nullopt;
}

/// The items of a list. A separator between double quotes is part of its item.
std::vector<std::string_view> items_of(std::string_view list, std::string_view separators) {
    std::vector<std::string_view> items;
    bool in_quotes = false;
    for (std::size_t start = 0, end = 0; end <= list.size(); ++end) {
        if (end < list.size() && list[end] == '"') in_quotes = !in_quotes;
        if (end < list.size() && (in_quotes || separators.find(list[end]) == std::string_view::npos))
            continue;
        const std::string_view item = list.substr(start, end - start);
        if (!detail::trimmed(item).empty()) items.push_back(item);
        start = end + 1;
    }
    return items;
}

}  // namespace

void QuestionArguments::add_to(Command& command) {
    sheets_.add_to(command);
    command
        .option(
            "-k,--size", "K", [this](const std::string& text) { sizes_ = pieces::Sizes::parse(text); },
            "One size such as 5, or a range such as 3..8 (default: every size)")
        .option("--with", "V,...", with_, "Vertices that a piece must hold")
        .option("--without", "V,...", without_, "Vertices that it must not")
        .option(
            "--budget", "LO..HI", [this](const std::string& text) { budget_ = parse_range(text); },
            "What a piece's costs must add up to; either end may be left out");
    costs_.add_to(command, sheets_);
    command
        .option(
            "--method", "NAME", [this](const std::string& text) { method_ = pieces::parse_method(text); },
            "The engine: auto (default), search or sweep")
        .flag("--explain", explain_, "Say which engine was picked, and why");
    add_format_option(command, format_);
    add_threads_option(command, limits_);
    add_limit_options(command, limits_);
}

void QuestionArguments::refuse_named_cells() const {
    if (check_budget()) throw InputError("--budget needs named cells; add --grid");
    if (!with_.empty() || !without_.empty())
        throw InputError("--with and --without need named cells; add --grid");
}

/// A name may itself hold a comma or a space, so text is taken as one name before it is taken as several.
std::vector<pieces::Vertex> QuestionArguments::vertices_named(const std::vector<std::string>& lists,
                                                              std::string_view option,
                                                              const pieces::Graph& graph) {
    std::vector<pieces::Vertex> vertices;
    const auto take = [&](std::string_view name) {
        const auto vertex = find_as_typed(graph, name);
        if (vertex) vertices.push_back(*vertex);
        return vertex.has_value();
    };
    for (const std::string& list : lists) {
        if (take(list)) continue;
        const auto items = items_of(list, ",;\t\n");
        if (items.empty())
            throw InputError(fmt::format("{} names no vertex; write such as {} 1,2", option, option));
        for (const std::string_view item : items) {
            if (take(item)) continue;
            const auto words = items_of(item, " ");
            if (std::all_of(words.begin(), words.end(), take)) continue;
            const std::string example =
                graph.vertex_count() == 0 ? "" : ", such as " + detail::quote(graph.name(0));
            throw InputError(fmt::format("{}: {} is not a vertex of this sheet; names are exact{}", option,
                                         detail::quote(detail::trimmed(item)), example));
        }
    }
    return vertices;
}

bool QuestionArguments::check_budget() const {
    if (budget_ && !costs_.is_given())
        throw InputError("--budget needs --costs FILE or --cost-attribute NAME");
    if (!budget_ && costs_.is_given()) throw InputError("--costs and --cost-attribute need --budget LO..HI");
    costs_.check(false);
    return budget_.has_value();
}

std::optional<pieces::Budget> QuestionArguments::read_budget(const Sheet& sheet) const {
    if (!budget_) return std::nullopt;
    return pieces::Budget{costs_.read(sheet), budget_->least, budget_->most};
}

void QuestionArguments::for_each_sheet(Console& console, const SheetUser& use) const {
    check_budget();
    sheets_.for_each(console, naming_errors(use), limits_);
}

void ShapeArguments::add_to(Command& command) {
    command
        .option(
            "--shape", "S", [this](const std::string& text) { name_ = text; },
            "Only the pieces of this shape, as census names it: diamond, G7, cycle, bi-fan...")
        .flag("--directed", directed_, "The shape is directed, so keep the direction of a file's edges");
}

void ShapeArguments::prepare(SheetArguments& sheets) const {
    if (!directed_) return;
    if (!name_)
        throw InputError("--directed needs --shape S; whether a set is a piece does not depend on direction");
    sheets.keep_arcs();
}

std::optional<pieces::Shape> ShapeArguments::of(const Sheet& sheet) const {
    if (!name_) return std::nullopt;
    return pieces::Shape{*name_, directed_ ? std::optional(sheet.file.arcs) : std::nullopt};
}

void CheckpointArguments::add_to(Command& command) {
    command.file("--checkpoint", path_, "Keep progress here, and resume from it")
        .option(
            "--checkpoint-every", "TIME", [this](const std::string& text) { every_ = parse_duration(text); },
            "How often to save (default: 60s)");
}

std::optional<pieces::Checkpoint> CheckpointArguments::get() const {
    if (every_ && !path_) throw InputError("--checkpoint-every needs --checkpoint FILE");
    if (!path_) return std::nullopt;
    return pieces::Checkpoint{*path_, every_.value_or(pieces::Checkpoint().every)};
}

pieces::Budget parse_range(std::string_view text) {
    const std::size_t dots = text.find("..");
    if (dots == std::string_view::npos || text.find("...") != std::string_view::npos ||
        detail::trimmed(text) == "..") {
        throw InputError(
            fmt::format("{} is not a range; write ..500 for at most 500, 500.. for at least, or 450..500",
                        detail::quote(text)));
    }
    const auto bound = [](std::string_view end) {
        end = detail::trimmed(end);
        return end.empty() ? std::nullopt : std::optional(pieces::Decimal::parse(end));
    };
    return {.least = bound(text.substr(0, dots)), .most = bound(text.substr(dots + 2))};
}

pieces::Decimal parse_percentage(std::string_view text) {
    text = detail::trimmed(text);
    if (text == "0") return 0;
    if (!text.ends_with('%'))
        throw InputError(fmt::format("{} has no percent sign; write such as 0.5%", detail::quote(text)));
    return pieces::Decimal::parse(
        pieces::Decimal::parse(detail::trimmed(text.substr(0, text.size() - 1))).to_string() + "e-2");
}

SheetUser naming_errors(SheetUser use) {
    return [use = std::move(use)](const Sheet& sheet) {
        if (!sheet.index) return use(sheet);
        const auto named = [&](const Error& error) { return name_in_file(sheet) + ": " + error.draft(); };
        try {
            use(sheet);
        } catch (const InputError& error) {
            throw InputError(named(error));
        } catch (const LimitError& error) {
            throw LimitError(named(error));
        }
    };
}

std::string open_json(const Sheet& sheet) {
    if (!sheet.index) return "{";
    if (sheet.file.graph6.empty()) return fmt::format(R"({{"graph":{},)", *sheet.index);
    return fmt::format(R"({{"graph":{},"graph6":{},)", *sheet.index, json_string(sheet.file.graph6));
}

std::string name_as_text(std::string_view name) {
    std::string json = json_string(name);
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (detail::space_length(name.substr(at)) != 0) return json;
    }
    return !name.empty() && json.size() == name.size() + 2 ? std::string(name) : json;
}

}  // namespace cutwork::cli
