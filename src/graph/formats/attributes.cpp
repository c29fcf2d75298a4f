#include "graph/formats/attributes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "cutwork/pieces/files.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::detail {

void VertexAttributes::set(pieces::Vertex vertex, std::string_view name, std::string_view value) {
    // Vertices mostly give their attributes in the same order, which saves looking the name up.
    const std::uint32_t next = entries_.empty() ? 0 : entries_.back().name + 1;
    entries_.push_back({vertex, next < names_.size() && names_[next] == name ? next : names_.add(name)});
    values_.push_back(value);
}

std::vector<std::string> VertexAttributes::names() const {
    std::vector<std::string> all;
    all.reserve(names_.size());
    for (std::size_t i = 0; i < names_.size(); ++i) all.emplace_back(names_[i]);
    return all;
}

std::size_t VertexAttributes::bytes() const {
    constexpr std::size_t bytes_a_name = 36;
    return names_.bytes() + bytes_a_name * names_.size() + values_.bytes() +
           (sizeof(Entry) + sizeof(std::uint32_t)) * entries_.size();
}

std::vector<std::string_view> VertexAttributes::column(std::string_view name,
                                                       std::size_t vertex_count) const {
    const std::optional<std::uint32_t> wanted = names_.find(name);
    if (!wanted) {
        constexpr std::size_t most_shown = 8;
        std::string known = names_.size() == 0 ? "none" : "";
        for (std::size_t i = 0; i < std::min(names_.size(), most_shown); ++i)
            known += (i == 0 ? "" : ", ") + quote(names_[i]);
        if (names_.size() > most_shown) known += " and more, which `pieces info` lists";
        throw InputError(
            fmt::format("{}: no vertex has the attribute {}; they have {}", file_, quote(name), known));
    }
    std::vector<std::string_view> values(vertex_count);
    std::string_view fallback;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        if (entries_[i].name != *wanted) continue;
        (entries_[i].vertex == by_default ? fallback : values[entries_[i].vertex]) = values_[i];
    }
    std::replace(values.begin(), values.end(), std::string_view(), fallback);
    return values;
}

}  // namespace cutwork::detail

namespace cutwork::pieces {

std::vector<std::string> GraphFile::attribute_names() const {
    return attributes ? attributes->names() : std::vector<std::string>();
}

std::vector<Decimal> GraphFile::weights(std::string_view attribute,
                                        const std::optional<Decimal>& default_weight) const {
    if (!attributes)
        throw InputError(
            fmt::format("no vertex has the attribute {}, nor any other; give the weights in a file",
                        detail::quote(attribute)));
    std::vector<Decimal> numbers;
    numbers.reserve(graph.vertex_count());
    for (const std::string_view value : attributes->column(attribute, graph.vertex_count())) {
        const auto fault = [&](std::string_view reason) {
            return InputError(fmt::format(
                "{}: the attribute {} of vertex {}{}", attributes->file(), detail::quote(attribute),
                detail::quote(graph.name(static_cast<Vertex>(numbers.size()))), reason));
        };
        if (value.empty() || graph::formats::is_missing_value(value)) {
            if (!default_weight)
                throw fault(" is missing; give every vertex one, or give " +
                            detail::option_name("default_weight=", "--default-weight"));
            numbers.push_back(*default_weight);
            continue;
        }
        try {
            numbers.push_back(Decimal::parse(graph::formats::trimmed(value)));
        } catch (const InputError& error) {
            throw fault(fmt::format(": {}", error.draft()));
        }
    }
    return numbers;
}

}  // namespace cutwork::pieces
