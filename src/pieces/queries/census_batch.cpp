// The census of each of many graphs. Most are small enough to be visited, many to a thread, and the formulas
// take the rest.

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "pieces/queries/census.hpp"

namespace cutwork::pieces {
namespace {

/// The offsets, with the end of the last graph.
std::vector<Vertex> checked_offsets(const Graph& graph, std::span<const std::size_t> offsets) {
    if (offsets.empty() || offsets.front() != 0 || !std::ranges::is_sorted(offsets) ||
        offsets.back() > graph.vertex_count()) {
        throw InputError(fmt::format("the offsets must rise from 0 to the number of vertices, which is {}",
                                     graph.vertex_count()));
    }
    std::vector<Vertex> bounds(offsets.begin(), offsets.end());
    if (bounds.back() < graph.vertex_count()) bounds.push_back(static_cast<Vertex>(graph.vertex_count()));
    for (std::size_t index = 0; index + 1 < bounds.size(); ++index) {
        for (Vertex vertex = bounds[index]; vertex < bounds[index + 1]; ++vertex) {
            const std::span<const Vertex> neighbours = graph.neighbours(vertex);
            if (neighbours.empty() || neighbours.back() < bounds[index + 1]) continue;
            throw InputError(
                fmt::format("the edge ({}, {}) leaves graph {}, which has the vertices from {} to {}", vertex,
                            neighbours.back(), index, bounds[index], bounds[index + 1] - 1));
        }
    }
    return bounds;
}

class BatchTaker {
public:
    BatchTaker(motifs::Network network, std::span<const std::size_t> offsets,
               const CensusBatchOptions& options)
        : network_(std::move(network)),
          greatest_(checked_census_size(options.sizes, network_.is_directed())),
          least_(static_cast<unsigned>(options.sizes.least())),
          bounds_(checked_offsets(network_.graph(), offsets)),
          monitor_(options.control),
          pool_(monitor_) {}

    CensusBatch take() {
        visit();
        solve_the_rest();
        return table();
    }

private:
    using Entry = motifs::ShapeVisitor::Entry;
    static constexpr std::size_t graphs_a_task = 64;

    /// The censuses of the graphs of one task, one after another.
    struct Visited {
        std::vector<Entry> entries;
        std::vector<std::size_t> ends;
        std::vector<std::size_t> given_up;
    };

    [[nodiscard]] std::size_t graph_count() const { return bounds_.size() - 1; }

    void visit() {
        visited_.resize((graph_count() + graphs_a_task - 1) / graphs_a_task);
        const auto run = [&](motifs::ShapeVisitor& visitor, std::size_t task) {
            Visited& found = visited_[task];
            for (std::size_t index = task * graphs_a_task;
                 index < std::min((task + 1) * graphs_a_task, graph_count()); ++index) {
                if (!visitor.count(bounds_[index], bounds_[index + 1], found.entries))
                    found.given_up.push_back(index);
                found.ends.push_back(found.entries.size());
            }
        };
        monitor_.begin_stage(0, 0.5);
        motifs::Workers(monitor_, &pool_)
            .reporting()
            .for_each<motifs::ShapeVisitor>(visited_.size(), run, network_, least_, greatest_, monitor_);
        for (const Visited& found : visited_) {
            for (const std::size_t index : found.given_up) solved_.emplace_back(index, motifs::ShapeTally());
        }
    }

    void solve_the_rest() {
        if (solved_.empty()) return;
        monitor_.require_memory(
            motifs::census_bytes(network_.graph(), greatest_, network_.is_directed(), pool_.size()),
            "the census");
        monitor_.begin_stage(0.5, 1);
        const auto solve = [&](std::size_t item, const motifs::Workers& workers) {
            auto& [index, tally] = solved_[item];
            std::vector<Vertex> vertices(bounds_[index + 1] - bounds_[index]);
            std::iota(vertices.begin(), vertices.end(), bounds_[index]);
            tally = count_shapes({network_.induced(vertices), monitor_}, least_, greatest_, workers);
            monitor_.report(static_cast<double>(item) / static_cast<double>(solved_.size()));
        };
        // With many graphs, one for each thread wastes least.
        if (solved_.size() >= 4 * std::size_t{pool_.size()})
            return pool_.for_each(solved_.size(), [&](std::size_t item, unsigned) {
                solve(item, {monitor_, nullptr});
            });
        for (std::size_t item = 0; item < solved_.size(); ++item) solve(item, {monitor_, &pool_});
    }

    CensusBatch table() {
        const bool directed = network_.is_directed();
        std::unordered_map<motifs::ShapeCode, std::uint64_t> totals;
        for (const Visited& found : visited_) {
            for (const Entry entry : found.entries) totals[entry.shape] += entry.count;
        }
        std::map<motifs::SmallGraph, ShapeCount> rows;
        for (const auto& [code, total] : totals) rows[motifs::shape_with_code(code, directed)].count = total;
        for (const auto& [index, tally] : solved_) {
            for (const auto& [shape, count] : tally) rows[shape].count += count;
        }

        CensusBatch batch{.graphs = graph_count()};
        std::unordered_map<motifs::ShapeCode, std::size_t> columns;
        for (auto& [shape, row] : named_rows(std::move(rows), directed)) {
            columns[motifs::code_of_shape(shape, directed)] = batch.shapes.size();
            batch.shapes.push_back(std::move(row));
        }
        monitor_.require_memory(8 * static_cast<double>(graph_count()) * static_cast<double>(columns.size()),
                                "the table of counts");
        batch.counts.resize(graph_count() * columns.size());
        fill(batch, columns);
        return batch;
    }

    void fill(CensusBatch& batch, const std::unordered_map<motifs::ShapeCode, std::size_t>& columns) const {
        std::size_t row = 0;
        for (const Visited& found : visited_) {
            for (std::size_t next = 0; const std::size_t end : found.ends) {
                for (; next < end; ++next)
                    batch.counts[row * columns.size() + columns.at(found.entries[next].shape)] =
                        found.entries[next].count;
                ++row;
            }
        }
        for (const auto& [index, tally] : solved_) {
            for (const auto& [shape, count] : tally) {
                const std::size_t cell =
                    index * columns.size() + columns.at(motifs::code_of_shape(shape, network_.is_directed()));
                batch.counts[cell] = count.to_uint64().value_or(UINT64_MAX);
                if (batch.counts[cell] == UINT64_MAX) batch.large[cell] = count;
            }
        }
    }

    motifs::Network network_;
    unsigned greatest_;
    unsigned least_;
    std::vector<Vertex> bounds_;
    Monitor monitor_;
    detail::ThreadPool pool_;
    std::vector<Visited> visited_;
    std::vector<std::pair<std::size_t, motifs::ShapeTally>> solved_;  // The graphs that the formulas take.
};

}  // namespace

CensusBatch census_batch(const Graph& graph, std::span<const std::size_t> offsets,
                         const CensusBatchOptions& options) {
    return BatchTaker(motifs::Network(graph), offsets, options).take();
}

CensusBatch directed_census_batch(std::size_t vertex_count, std::span<const Edge> arcs,
                                  std::span<const std::size_t> offsets, const CensusBatchOptions& options) {
    return BatchTaker(motifs::Network(vertex_count, arcs), offsets, options).take();
}

}  // namespace cutwork::pieces
