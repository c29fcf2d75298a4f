// Reading graph files from memory, beside the way one would first write it.

#include <random>
#include <sstream>
#include <unordered_map>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "graph/formats/catalogue.hpp"

namespace {

using namespace cutwork;

constexpr unsigned file_vertices = 100'000;
constexpr unsigned file_edges = 1'000'000;

/// How a format writes a random graph. The patterns take a vertex, or the two ends of an edge.
struct FileShape {
    std::string start;
    std::string vertex;
    std::string middle;
    std::string edge;
    std::string end;

    [[nodiscard]] std::string text() const {
        std::mt19937 random(1);
        std::string all = start;
        for (unsigned v = 1; v <= file_vertices; ++v) all += fmt::format(fmt::runtime(vertex), v);
        all += middle;
        for (unsigned e = 0; e < file_edges; ++e) {
            const auto source = 1 + random() % file_vertices;
            all += fmt::format(fmt::runtime(edge), source, 1 + random() % file_vertices);
        }
        return all + end;
    }
};

void read_file(benchmark::State& state, const FileShape& shape) {
    const std::string text = shape.text();
    for ([[maybe_unused]] const auto iteration : state) {
        graph::formats::Input input(detail::open_bytes(text), "file");
        read_each_graph(input, "file", {}, [](const pieces::GraphFile& file, bool /*is_last*/) {
            benchmark::DoNotOptimize(file.graph.edge_count());
        });
    }
    state.SetItemsProcessed(state.iterations() * file_edges);
}

void read_edge_list_plainly(benchmark::State& state) {
    const std::string text = FileShape{.edge = "{} {}\n"}.text();
    for ([[maybe_unused]] const auto iteration : state) {
        std::istringstream stream(text);
        std::unordered_map<std::string, pieces::Vertex> numbers;
        const auto number = [&](const std::string& name) {
            return numbers.try_emplace(name, numbers.size()).first->second;
        };
        std::vector<pieces::Edge> edges;
        for (std::string source, target; stream >> source >> target;)
            edges.emplace_back(number(source), number(target));
        benchmark::DoNotOptimize(pieces::Graph::from_edges(numbers.size(), edges).edge_count());
    }
    state.SetItemsProcessed(state.iterations() * file_edges);
}

BENCHMARK(read_edge_list_plainly)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_file, edge_list, {.edge = "{} {}\n"})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_file, csv, {.start = "Source,Target\n", .edge = "\"Station {}\",\"Station {}\"\r\n"})
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_file, dimacs,
                  {.start = fmt::format("p edge {} {}\n", file_vertices, file_edges), .edge = "e {} {}\n"})
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_file, gml,
                  {"graph [\n", "node [ id {} ]\n", "", "edge [ source {} target {} ]\n", "]"})
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_file, graphml,
                  {"<graphml><graph>", "<node id='{}'/>\n", "", "<edge source='{}' target='{}'/>\n",
                   "</graph></graphml>"})
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_file, json,
                  {R"({"nodes":[)", R"({{"id":{}}},)", R"({"id":0}],"links":[)",
                   R"({{"source":{},"target":{}}},)", R"({"source":0,"target":1}]})"})
    ->Unit(benchmark::kMillisecond);

}  // namespace
