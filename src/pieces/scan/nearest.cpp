// The nearest neighbours of every point, from a k-d tree (Friedman, Bentley and Finkel, 1977). Longitudes and
// latitudes become points on a sphere, whose chords are in the same order as their great circles.

#include "pieces/scan/nearest.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>

namespace cutwork::pieces::scanning {
namespace {

using Point = std::array<double, 3>;

/// By its Taylor series, since the C library's differs from one machine to another in the last bit.
double sine_of_degrees(double degrees) {
    degrees = std::remainder(degrees, 360.0);
    if (std::abs(degrees) > 90) degrees = std::copysign(180.0, degrees) - degrees;
    const double x = degrees * std::numbers::pi / 180;
    double series = 1;
    for (int even = 22; even > 0; even -= 2) series = 1 - series * x * x / (even * (even + 1));
    return x * series;
}

Point on_sphere(double longitude, double latitude) {
    const double radius = sine_of_degrees(90 - latitude);
    return {radius * sine_of_degrees(90 - longitude), radius * sine_of_degrees(longitude),
            sine_of_degrees(latitude)};
}

/// A tree in an array: the root of each range is its middle, and divides it along its longest side.
class PointTree {
public:
    explicit PointTree(std::span<const Point> positions) {
        for (Vertex vertex = 0; vertex < positions.size(); ++vertex)
            nodes_.push_back({positions[vertex], vertex});
        build(nodes_);
    }

    /// The centre comes before any other vertex at its position.
    [[nodiscard]] std::vector<Vertex> nearest(Vertex centre, const Point& position, std::size_t count) const {
        Query query{centre, position, count, {{-1, centre}}};
        visit(nodes_, query);
        std::vector<Vertex> vertices;
        vertices.reserve(query.heap.size());
        for (const auto& [distance, vertex] : query.heap) vertices.push_back(vertex);
        std::ranges::sort(vertices);
        return vertices;
    }

private:
    struct Node {
        Point position;
        Vertex vertex = 0;
        std::size_t axis = 0;
    };

    struct Query {
        Vertex centre;
        Point position;
        std::size_t count;
        std::vector<std::pair<double, Vertex>> heap;  // Squared distances, with the farthest on top.

        [[nodiscard]] bool may_take(double distance) const {
            return heap.size() < count || distance <= heap.front().first;
        }
        void offer(const Node& node) {
            double distance = 0;
            for (std::size_t axis = 0; axis < position.size(); ++axis)
                distance += (node.position[axis] - position[axis]) * (node.position[axis] - position[axis]);
            if (node.vertex == centre || !may_take(distance)) return;
            heap.emplace_back(distance, node.vertex);
            std::ranges::push_heap(heap);
            if (heap.size() <= count) return;
            std::ranges::pop_heap(heap);
            heap.pop_back();
        }
    };

    static void build(std::span<Node> nodes) {
        if (nodes.size() < 2) return;
        const auto along = [](std::size_t axis) {
            return [axis](const Node& node) { return node.position[axis]; };
        };
        Point sides{};
        for (std::size_t axis = 0; axis < sides.size(); ++axis) {
            const auto [least, most] = std::ranges::minmax(nodes, {}, along(axis));
            sides[axis] = most.position[axis] - least.position[axis];
        }
        const auto axis = static_cast<std::size_t>(std::ranges::max_element(sides) - sides.begin());
        const std::size_t middle = nodes.size() / 2;
        std::ranges::nth_element(nodes, nodes.begin() + std::ssize(nodes) / 2, {}, along(axis));
        nodes[middle].axis = axis;
        build(nodes.first(middle));
        build(nodes.subspan(middle + 1));
    }

    static void visit(std::span<const Node> nodes, Query& query) {
        if (nodes.empty()) return;
        const std::size_t middle = nodes.size() / 2;
        const Node& root = nodes[middle];
        const double offset = query.position[root.axis] - root.position[root.axis];
        const std::span<const Node> before = nodes.first(middle);
        const std::span<const Node> after = nodes.subspan(middle + 1);
        visit(offset < 0 ? before : after, query);
        query.offer(root);
        if (query.may_take(offset * offset)) visit(offset < 0 ? after : before, query);
    }

    std::vector<Node> nodes_;
};

}  // namespace

std::vector<std::vector<Vertex>> nearest_regions(const ScanWindows& windows, Monitor& monitor) {
    std::vector<Point> positions;
    for (std::size_t vertex = 0; vertex < windows.x.size(); ++vertex) {
        const double x = windows.x[vertex];
        const double y = windows.y[vertex];
        positions.push_back(windows.is_lonlat ? on_sphere(x, y) : Point{x, y, 0});
    }
    const PointTree tree(positions);
    std::vector<std::vector<Vertex>> nearest;
    for (Vertex vertex = 0; vertex < positions.size(); ++vertex) {
        monitor.poll();
        nearest.push_back(tree.nearest(vertex, positions[vertex], windows.size));
    }
    return nearest;
}

}  // namespace cutwork::pieces::scanning
