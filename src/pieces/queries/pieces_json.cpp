#include "cutwork/detail/pieces_json.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cutwork/detail/json.hpp"

namespace cutwork::detail {
namespace {

std::string& append_count(std::string& json, const Count& count, const std::optional<Count>& modulus) {
    ((json += R"("count":")") += count.to_string()) += '"';
    if (modulus) ((json += R"(,"modulus":")") += modulus->to_string()) += '"';
    return json;
}

std::string json_unproved(const std::string& bound) {
    return R"(,"optimal":false,"bound":)" + bound;
}

}  // namespace

std::string json_members(const Count& count, const std::optional<Count>& modulus) {
    std::string members;
    append_count(members, count, modulus);
    return members;
}

std::string json_members(const pieces::ShapeCount& row) {
    std::string line = fmt::format(R"("size":{},"shape":{})", row.size, json_string(row.shape));
    if (row.graphlet) line += fmt::format(R"(,"graphlet":"G{}")", *row.graphlet);
    if (!row.name.empty()) line += fmt::format(R"(,"name":{})", json_string(row.name));
    line += fmt::format(R"(,"count":"{}")", row.count.to_string());
    if (row.interval) {
        line += fmt::format(R"(,"exact":false,"low":"{}","high":"{}")", row.interval->low.to_string(),
                            row.interval->high.to_string());
    }
    if (row.null) {
        line += fmt::format(R"(,"mean":{},"deviation":{},"z":{})", row.null->mean, row.null->deviation,
                            row.null->z ? fmt::format("{}", *row.null->z) : "null");
    }
    return line;
}

std::string json_members(const partitions::CutCount& row) {
    return fmt::format(R"("cuts":{},"count":"{}"{})", row.cuts, row.count.to_string(),
                       row.trees ? fmt::format(R"(,"trees":"{}")", row.trees->to_string()) : "");
}

std::string json_members(const partitions::Partition& partition) {
    std::string json = fmt::format(R"("assignment":[{}],"cuts":{},"weights":)",
                                   fmt::join(partition.assignment, ","), partition.cuts);
    append_json_array(json, partition.weights,
                      [&](const pieces::Decimal& weight) { json += weight.to_string(); });
    return partition.length ? json + R"(,"length":)" + partition.length->to_string() : json;
}

void for_each_json_row(const pieces::Counts& counts, const JsonRowUser& use) {
    if (counts.total_only()) return use(json_members(counts.total(), counts.modulus()));
    std::string members;
    for (std::size_t size = counts.sizes().least();; ++size) {
        ((members = R"("size":)") += std::to_string(size)) += ',';
        use(append_count(members, counts.of_size(size), counts.modulus()));
        if (size == counts.sizes().most()) return;
    }
}

void for_each_json_row(const pieces::Graph& graph, std::span<const Count> by_vertex,
                       const std::optional<Count>& modulus, const JsonRowUser& use) {
    for (pieces::Vertex vertex = 0; vertex < by_vertex.size(); ++vertex)
        use(fmt::format(R"("vertex":{},{})", json_string(graph.name(vertex)),
                        json_members(by_vertex[vertex], modulus)));
}

void for_each_json_row(const pieces::Graph& graph, const pieces::Orbits& orbits, const JsonRowUser& use) {
    const auto name = [&](pieces::Vertex vertex) { return json_string(graph.name(vertex)); };
    std::string members;
    for (std::size_t row = 0; row < orbits.rows(); ++row) {
        members = orbits.edges.empty() ? R"("vertex":)" + name(static_cast<pieces::Vertex>(row))
                                       : fmt::format(R"("u":{},"v":{})", name(orbits.edges[row].first),
                                                     name(orbits.edges[row].second));
        append_orbits(members += R"(,"orbits":[")", orbits, row, R"(",")");
        use(members += R"("])");
    }
}

void append_orbits(std::string& line, const pieces::Orbits& orbits, std::size_t row,
                   std::string_view separator) {
    constexpr std::size_t longest_count = 40;
    const std::size_t start = line.size();
    line.resize(start + orbits.columns * (longest_count + separator.size()));
    char* next = &line[start];
    for (std::size_t orbit = 0; orbit < orbits.columns; ++orbit) {
        if (orbit > 0) next = std::ranges::copy(separator, next).out;
        const std::uint64_t count = orbits.table[row * orbits.columns + orbit];
        next = count < UINT64_MAX ? std::to_chars(next, next + longest_count, count).ptr
                                  : std::ranges::copy(orbits.at(row, orbit).to_string(), next).out;
    }
    line.resize(next - line.data());
}

void append_json_piece(std::string& json, std::string_view names, std::string_view weight) {
    if (!weight.empty()) json += fmt::format(R"("weight":{},)", weight);
    (json += R"("vertices":[)") += names;
    json.back() = ']';
}

std::string json_proof(const pieces::BestSoFar& so_far, const pieces::BestPiece& piece, bool minimize) {
    const bool has_its_rank = minimize ? piece.weight < so_far.bound : piece.weight > so_far.bound;
    return has_its_rank ? std::string(json_optimal) : json_unproved(so_far.bound.to_string());
}

std::string json_proof(const partitions::BestSoFar& so_far) {
    return json_unproved(so_far.least_length ? so_far.least_length->to_string()
                                             : std::to_string(so_far.bound));
}

}  // namespace cutwork::detail
