// Kamada and Kawai's layout (1989), by the Boost Graph Library.

#include "graph/pictures/spring_layout.hpp"

#include <algorithm>
#include <cmath>

#pragma GCC diagnostic push
#ifndef __clang__  // GCC 12 wrongly takes the library's iterators over edges to be uninitialised.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/circle_layout.hpp>
#include <boost/graph/kamada_kawai_spring_layout.hpp>
#pragma GCC diagnostic pop

#include "graph/disjoint_sets.hpp"

namespace cutwork::graph::pictures {
namespace {

/// The library's own plane measures by `hypot`, which is slow and has side effects. That matters because at
/// each move the layout sums an energy over all pairs, and never reads it. With these, the compiler drops
/// that sum.
// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the layout calls them on this type
struct Plane : boost::square_topology<> {
    explicit Plane(double radius) : boost::square_topology<>(radius) {}

    [[nodiscard]] static double norm(const point_difference_type& step) {
        return std::sqrt(step[0] * step[0] + step[1] * step[1]);
    }
    [[nodiscard]] double distance(const point_type& one, const point_type& other) const {
        return norm(difference(one, other));
    }
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

}  // namespace

std::vector<Point> spring_layout(std::size_t vertex_count, std::span<const Edge> edges) {
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                          boost::property<boost::edge_weight_t, double>>
        springs(vertex_count);
    DisjointSets parts(vertex_count);
    const auto join = [&](Vertex one, Vertex other, double length) {
        boost::add_edge(one, other, length, springs);
        if (parts.find(one) != parts.find(other)) parts.link(parts.find(one), parts.find(other));
    };
    for (const auto& [one, other] : edges) join(one, other, 1);
    for (Vertex vertex = 1; vertex < vertex_count; ++vertex) {  // The method needs a connected graph.
        if (parts.find(vertex) != parts.find(0)) join(0, vertex, 2);
    }

    std::vector<Plane::point_type> places(vertex_count);
    const auto place_map =
        boost::make_iterator_property_map(places.begin(), get(boost::vertex_index, springs));
    const double radius = std::sqrt(static_cast<double>(vertex_count));
    boost::circle_graph_layout(springs, place_map, radius);
    const std::vector<Plane::point_type> circle = places;
    // The library's own test of convergence need never be met, so the moves are counted too. Each looks at
    // every vertex, so a large piece gets fewer for each.
    const auto is_done = [moves = std::min(400 * vertex_count, 100'000'000 / (vertex_count + 1))](
                             double force, auto /*vertex*/, const auto& /*graph*/,
                             bool /*is_global*/) mutable {
        return moves == 0 || --moves == 0 || std::isnan(force) || force < 1e-3;
    };
    if (vertex_count > 1)
        boost::kamada_kawai_spring_layout(springs, place_map, get(boost::edge_weight, springs), Plane(radius),
                                          boost::edge_length(1.0), is_done);
    const bool is_sound = std::ranges::all_of(
        places, [](const Plane::point_type& place) { return std::isfinite(place[0] + place[1]); });
    std::vector<Point> points;
    points.reserve(vertex_count);
    for (const Plane::point_type& place : is_sound ? places : circle) points.push_back({place[0], place[1]});
    return points;
}

}  // namespace cutwork::graph::pictures
