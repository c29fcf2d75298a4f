// Counts the pieces of one size by Redelmeier's method (1981). It visits every piece that is one vertex
// short, and adds up the numbers of their candidates.
//
// usage: baseline_redelmeier SIZE < EDGES    with each edge once, between vertices numbered from 0

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace {

using Vertex = std::uint32_t;
using Graph = std::vector<std::vector<Vertex>>;

class Redelmeier {
public:
    explicit Redelmeier(Graph graph)
        : graph_(std::move(graph)), seen_(graph_.size()), candidates_(graph_.size() + 1) {}

    /// Hubs are the first roots, so that they are out of the way of all later ones.
    std::uint64_t count(int size) {
        std::vector<Vertex> roots(graph_.size());
        std::iota(roots.begin(), roots.end(), 0);
        std::ranges::sort(roots, [&](Vertex a, Vertex b) { return graph_[a].size() > graph_[b].size(); });
        std::uint64_t pieces = 0;
        for (const Vertex root : roots) {
            seen_[root] = 1;
            for (const Vertex neighbour : graph_[root]) std::erase(graph_[neighbour], root);
            candidates_[0] = root;
            pieces += grow(0, 1, size);
        }
        return pieces;
    }

private:
    std::uint64_t grow(std::size_t first, std::size_t last, int missing) {
        std::uint64_t pieces = 0;
        for (std::size_t next = first; next < last; ++next) {
            const std::vector<Vertex>& neighbours = graph_[candidates_[next]];
            if (missing == 2) {
                pieces += last - next - 1 + neighbours.size();
                for (const Vertex neighbour : neighbours) pieces -= seen_[neighbour];
                continue;
            }
            std::size_t end = last;
            for (const Vertex neighbour : neighbours) {
                candidates_[end] = neighbour;
                end += 1 - std::exchange(seen_[neighbour], 1);
            }
            pieces += grow(next + 1, end, missing - 1);
            while (end > last) seen_[candidates_[--end]] = 0;
        }
        return pieces;
    }

    Graph graph_;
    std::vector<std::uint8_t> seen_;
    std::vector<Vertex> candidates_;
};

}  // namespace

int main(int argc, char** argv) {
    const int size = argc == 2 ? std::stoi(argv[1]) : 0;
    if (size < 2) {
        std::cerr << "usage: baseline_redelmeier SIZE < EDGES, for a size of 2 or more\n";
        return 2;
    }
    std::ios::sync_with_stdio(false);
    Graph graph;
    for (Vertex from = 0, to = 0; std::cin >> from >> to;) {
        graph.resize(std::max<std::size_t>(graph.size(), std::max(from, to) + 1));
        graph[from].push_back(to);
        graph[to].push_back(from);
    }
    std::cout << Redelmeier(std::move(graph)).count(size) << '\n';
}
