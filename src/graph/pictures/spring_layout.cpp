// Kamada and Kawai's layout (1989), by the Boost Graph Library.

#include "graph/pictures/spring_layout.hpp"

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

std::vector<Point> spring_layout(std::size_t vertex_count, std::span<const Edge> edges) {
    using Plane = boost::square_topology<>;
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
    // The library's own test of convergence need never be met, so the moves are counted too.
    const auto is_done = [moves = 400 * vertex_count](double force, auto /*vertex*/, const auto& /*graph*/,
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
