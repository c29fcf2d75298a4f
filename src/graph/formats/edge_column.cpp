#include "graph/formats/edge_column.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "graph/formats/text/limits.hpp"
#include "graph/formats/text/words.hpp"
#include "graph/formats/text/written_number.hpp"

namespace cutwork::graph::formats {

void EdgeColumn::set(std::size_t edge, std::string_view name, std::string_view text) {
    constexpr std::size_t most_names = 8;
    if (edge < edges_sampled && numeric_names_.size() < most_names && is_number(text) &&
        !is_among(text, "1 1.0") && !is_among(lower_case(name), "id key") &&
        std::ranges::count(numeric_names_, name) == 0)
        numeric_names_.emplace_back(name);
    if (name != wanted_ || wanted_.empty() || text.empty()) return;
    is_known_ = true;
    if (texts_.size() > edge) input_.fail(fmt::format("this edge has a second {}", quote(name)));
    if (texts_.bytes() > limits::kept_text)
        input_.fail_too_long("the text of the edges' values", limits::kept_text);
    while (texts_.size() < edge) texts_.push_back("");
    texts_.push_back(trimmed(text));
}

void EdgeColumn::set_default(std::string_view name, std::string_view text) {
    if (name != wanted_) return;
    is_known_ = true;
    default_ = text;
}

void EdgeColumn::fail_unknown_name() const {
    std::string known;
    for (const std::string& name : numeric_names_)
        known += (known.empty() ? "; they have numbers in " : ", ") + quote(name);
    input_.fail_at(0, fmt::format("no edge has a value for {}{}", quote(wanted_), known));
}

std::vector<EdgeValue> EdgeColumn::values(const Graph& graph, std::span<const Edge> edges) const {
    if (wanted_.empty() || edges.empty()) return {};
    if (!is_known_) fail_unknown_name();
    const InferredMark inferred = infer_decimal_mark(texts_, separator_);
    std::vector<EdgeValue> values;
    values.reserve(edges.size());
    for (std::size_t place = 0; place < edges.size(); ++place) {
        const Edge ends = edges[place];
        const std::string_view text =
            place < texts_.size() && !texts_[place].empty() ? texts_[place] : default_;
        const auto fail = [&](std::string_view reason) {
            input_.fail_at(
                0, fmt::format("the {} of the edge between {} and {} {}", quote(wanted_),
                               quote(graph.name(ends.first)), quote(graph.name(ends.second)), reason));
        };
        if (place == inferred.unclear)
            fail(
                fmt::format("is {}, which could be a fraction or thousands; write a 0 after a fraction, and "
                            "no mark in thousands",
                            quote(text)));
        if (ends.first == ends.second) continue;
        if (text.empty() || is_missing_value(text)) fail("is missing");
        const bool is_plain = inferred.mark == DecimalMark::point &&
                              text.find_first_not_of("0123456789.") == std::string_view::npos;
        const std::optional<std::string> plain = is_plain ? std::nullopt : plain_number(text, inferred.mark);
        if (!is_plain && !plain) fail(fmt::format("is {}, which is not a number", quote(text)));
        try {
            values.push_back({ends, Decimal::parse(plain ? std::string_view(*plain) : text)});
        } catch (const InputError& error) {
            fail(fmt::format("cannot be used: {}", error.what()));
        }
    }
    return values;
}

}  // namespace cutwork::graph::formats
