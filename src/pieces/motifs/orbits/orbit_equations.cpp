#include "pieces/motifs/orbits/orbit_equations.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "pieces/motifs/shapes/graphlets.hpp"

namespace cutwork::pieces::motifs {
namespace {

/// One member of an orbit: a graphlet, and the arcs that leave the vertex or run along the edge.
struct OrbitMember {
    SmallGraph graphlet;
    std::vector<std::pair<unsigned, unsigned>> arcs;
};

std::vector<OrbitMember> members_by_orbit(unsigned size, bool of_edges) {
    std::vector<OrbitMember> members;
    const auto keep = [&](std::size_t orbit, OrbitMember member) {
        members.resize(std::max(members.size(), orbit + 1));
        members[orbit] = std::move(member);
    };
    for (const Graphlet& graphlet : graphlets()) {
        const SmallGraph graph = from_graph6(graphlet.graph6);
        std::size_t edge = 0;
        for (unsigned u = 0; u < graph.size && graph.size <= size; ++u) {
            OrbitMember vertex{graph};
            for (unsigned v = 0; v < graph.size; ++v) {
                if (!graph.has_arc(u, v)) continue;
                vertex.arcs.emplace_back(u, v);
                if (of_edges && v < u)
                    keep(graph.size == 2 ? 0 : graphlet.edge_orbits[edge++] + 1, {graph, {{u, v}, {v, u}}});
            }
            if (!of_edges) keep(graphlet.vertex_orbits[u], vertex);
        }
    }
    return members;
}

/// The graph with `a` as its vertex 0 and `b` as its vertex 1.
SmallGraph rooted_at(const SmallGraph& graph, unsigned a, unsigned b) {
    SmallGraph::Order order = {static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b)};
    std::size_t place = 2;
    for (std::uint8_t vertex = 0; vertex != graph.size; ++vertex) {
        if (vertex != a && vertex != b) order[place++] = vertex;
    }
    return graph.relabelled(order);
}

/// The components of a rooted pattern without its root.
OrbitEquations::Factors factors_of(const SmallGraph& pattern) {
    const auto tie = [&](unsigned vertex) { return pattern.rows[vertex] & to_both; };
    OrbitEquations::Factors factors{};
    for (unsigned x = 2; x < pattern.size; ++x) {
        const unsigned others = pattern.rows[x] & ~to_both;
        const unsigned y = std::countr_zero(others);
        const unsigned z = std::bit_width(others) - 1;
        if (others == 0) {
            factors[x - 2] = hom::vertex(tie(x));
        } else if (y != z) {
            return {pattern.has_arc(y, z) ? hom::triangle(tie(x), tie(y), tie(z))
                                          : hom::path(tie(x), tie(y), tie(z))};
        } else if (x < y) {
            factors[x - 2] = hom::edge(tie(x), tie(y));
        }
    }
    return factors;
}

/// The ways to map the pattern's vertices from `next` on such that all of the target is covered, given the
/// images of the earlier ones.
std::uint32_t count_onto(const SmallGraph& pattern, const SmallGraph& target, SmallGraph::Order& images,
                         unsigned next, unsigned uncovered) {
    if (static_cast<unsigned>(std::popcount(uncovered)) > pattern.size - next) return 0;
    if (next == pattern.size) return 1;
    unsigned allowed = target.all_vertices();
    for (unsigned earlier = pattern.rows.at(next) % (1U << next); earlier != 0; earlier &= earlier - 1)
        allowed &= target.rows[images[std::countr_zero(earlier)]];
    std::uint32_t ways = 0;
    for (; allowed != 0; allowed &= allowed - 1) {
        images[next] = static_cast<std::uint8_t>(std::countr_zero(allowed));
        ways += count_onto(pattern, target, images, next + 1, uncovered & ~(1U << images[next]));
    }
    return ways;
}

std::uint32_t count_onto(const SmallGraph& pattern, const OrbitMember& member) {
    std::uint32_t ways = 0;
    for (const auto& [a, b] : member.arcs) {
        SmallGraph::Order images = {static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b)};
        ways += count_onto(pattern, member.graphlet, images, 2,
                           member.graphlet.all_vertices() & ~(1U << a | 1U << b));
    }
    return ways;
}

}  // namespace

OrbitEquations::OrbitEquations(unsigned size, bool of_edges) {
    const std::vector<OrbitMember> members = members_by_orbit(size, of_edges);
    for (std::uint32_t orbit = 0; orbit < members.size(); ++orbit) {
        const auto [a, b] = members[orbit].arcs.front();
        const SmallGraph pattern = rooted_at(members[orbit].graphlet, a, b);
        patterns_.push_back({factors_of(pattern), factors_of(rooted_at(pattern, 1, 0))});
        if (orbit == 0) continue;
        Equation& equation = equations_.emplace_back();
        for (std::uint32_t other = 0; other < members.size(); ++other) {
            const Term term{other, count_onto(pattern, members[other])};
            if (other == orbit) equation.own = term;
            if (other != orbit && term.coefficient != 0) equation.others.push_back(term);
        }
    }
    std::ranges::sort(equations_, {}, [&](const Equation& equation) {
        const SmallGraph& graphlet = members[equation.own.orbit].graphlet;
        return std::pair(graphlet.size, ~graphlet.arc_count());
    });
}

const OrbitEquations& OrbitEquations::of(unsigned size, bool of_edges) {
    assert(size == 4 || size == 5);
    static const std::array<OrbitEquations, 4> all = {{{4, false}, {4, true}, {5, false}, {5, true}}};
    return all[2 * (size - 4) + (of_edges ? 1 : 0)];
}

}  // namespace cutwork::pieces::motifs
