#include "pieces/census/twin.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>

#include "support/files.hpp"

namespace cutwork::test {
namespace {

using pieces::Vertex;
using Matrix = std::vector<std::vector<char>>;

Matrix matrix_of(const Arcs& arcs, bool directed) {
    Matrix matrix(arcs.vertices, std::vector<char>(arcs.vertices));
    for (const auto& [u, v] : arcs.arcs) {
        if (u != v) matrix[u][v] = 1;
        if (u != v && !directed) matrix[v][u] = 1;
    }
    return matrix;
}

std::vector<std::vector<Vertex>> connected_subsets(const Arcs& arcs, std::size_t size) {
    const Matrix matrix = matrix_of(arcs, false);
    std::vector<std::vector<Vertex>> subsets;
    for (unsigned set = 1; set < 1U << arcs.vertices; ++set) {
        if (std::cmp_not_equal(std::popcount(set), size)) continue;
        std::vector<Vertex> reached = {static_cast<Vertex>(std::countr_zero(set))};
        for (std::size_t next = 0; next < reached.size(); ++next) {
            for (Vertex v = 0; v < arcs.vertices; ++v) {
                if ((set >> v & 1U) != 0 && matrix[reached[next]][v] != 0 &&
                    std::ranges::count(reached, v) == 0)
                    reached.push_back(v);
            }
        }
        if (reached.size() == size) subsets.push_back(reached);
    }
    return subsets;
}

/// Puts the vertices in the order that gives the greatest string, and returns that.
std::string greatest_string(const Matrix& matrix, std::vector<Vertex>& vertices, bool directed) {
    const std::size_t size = vertices.size();
    std::vector<Vertex> order = vertices;
    std::ranges::sort(order);
    std::uint64_t greatest = 0;
    do {
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < size; ++i) {
            for (std::size_t j = 0; j < (directed ? size : i); ++j)
                bits = 2 * bits + matrix[order[i]][order[j]];
        }
        if (bits > greatest) greatest = bits, vertices = order;
    } while (std::ranges::next_permutation(order).found);

    std::size_t length = directed ? size * size : size * (size - 1) / 2;
    for (; length % 6 != 0; ++length) greatest *= 2;
    std::string text = std::string(directed ? "&" : "") + static_cast<char>(63 + size);
    for (; length > 0; length -= 6) text += static_cast<char>(63 + (greatest >> (length - 6)) % 64);
    return text;
}

}  // namespace

std::string Arcs::to_string() const {
    std::string text = fmt::format("{} vertices:", vertices);
    for (const auto& [u, v] : arcs) text += fmt::format(" {}>{}", u, v);
    return text;
}

Arcs random_arcs(std::mt19937_64& random, std::size_t vertices) {
    Arcs made{vertices};
    const std::uint64_t percent = 10 + random() % 70;
    const std::uint64_t percent_copied = random() % 2 * 50;
    for (Vertex v = 1; v < vertices; ++v) {
        if (random() % 100 < percent_copied) {
            const auto original = static_cast<Vertex>(random() % v);
            for (const auto& [tail, head] : std::vector(made.arcs)) {
                if (tail == original) made.arcs.emplace_back(v, head);
                if (head == original) made.arcs.emplace_back(tail, v);
            }
            if (random() % 3 == 0) made.arcs.emplace_back(v, original);
            if (random() % 3 == 0) made.arcs.emplace_back(original, v);
            continue;
        }
        for (Vertex u = 0; u < v; ++u) {
            if (random() % 100 < percent) made.arcs.emplace_back(u, v);
            if (random() % 200 < percent) made.arcs.emplace_back(v, u);
        }
    }
    return made;
}

std::map<std::string, std::vector<pieces::Piece>> pieces_by_shape(const Arcs& arcs, std::size_t size,
                                                                  bool directed) {
    const Matrix matrix = matrix_of(arcs, directed);
    std::map<std::string, std::vector<pieces::Piece>> shapes;
    for (std::vector<Vertex>& subset : connected_subsets(arcs, size)) {
        const std::string shape = greatest_string(matrix, subset, directed);
        std::ranges::sort(subset);
        shapes[shape].push_back(subset);
    }
    for (auto& [shape, subsets] : shapes) std::ranges::sort(subsets);
    return shapes;
}

std::map<std::string, std::uint64_t> census_by_subsets(const Arcs& arcs, std::size_t size, bool directed) {
    std::map<std::string, std::uint64_t> counts;
    for (const auto& [shape, subsets] : pieces_by_shape(arcs, size, directed)) counts[shape] = subsets.size();
    return counts;
}

std::map<pieces::Edge, std::vector<std::uint64_t>> orbits_by_subsets(const Arcs& arcs, bool of_edges) {
    static const auto numbering = read_table(source_file("tests/cases/census/numbering.tsv"));
    const Matrix matrix = matrix_of(arcs, false);
    const std::size_t orbit_count = of_edges ? 68 : 73;
    std::map<pieces::Edge, std::vector<std::uint64_t>> counts;
    for (Vertex v = 0; v < arcs.vertices; ++v) {
        for (Vertex u = 0; u <= v; ++u) {
            if (of_edges ? matrix[u][v] != 0 : u == v) counts[{u, v}].resize(orbit_count);
        }
    }
    for (std::size_t size = of_edges ? 3 : 2; size <= 5; ++size) {
        for (std::vector<Vertex>& subset : connected_subsets(arcs, size)) {
            const std::string shape = greatest_string(matrix, subset, false);
            const auto& row =
                *std::ranges::find(numbering, shape, [](const auto& fields) { return fields[2]; });
            const std::vector<std::string> edges = split(row[3], ' ');
            const std::vector<std::string> orbits = split(row[of_edges ? 5 : 4], ' ');
            for (std::size_t i = 0; i < orbits.size(); ++i) {
                const Vertex u = subset[of_edges ? edges[i][0] - '0' : i];
                const Vertex v = subset[of_edges ? edges[i][2] - '0' : i];
                ++counts.at(std::minmax(u, v)).at(std::stoul(orbits[i]));
            }
        }
    }
    return counts;
}

}  // namespace cutwork::test
