#include "pieces/motifs/shapes/graphlets.hpp"

#include <algorithm>

namespace cutwork::pieces::motifs {

std::span<const Graphlet> graphlets() {
    static const std::vector<Graphlet> table = {
        {"A_", "edge", {0, 0}, {}},
        {"Bo", "path", {2, 1, 1}, {0, 0}},
        {"Bw", "triangle", {3, 3, 3}, {1, 1, 1}},
        {"Cq", "path", {5, 5, 4, 4}, {3, 2, 2}},
        {"Cs", "star", {7, 6, 6, 6}, {4, 4, 4}},
        {"Cr", "cycle", {8, 8, 8, 8}, {5, 5, 5, 5}},
        {"C{", "paw", {11, 10, 10, 9}, {8, 8, 7, 6}},
        {"C}", "diamond", {13, 13, 12, 12}, {10, 9, 9, 9, 9}},
        {"C~", "clique", {14, 14, 14, 14}, {11, 11, 11, 11, 11, 11}},
        {"DqG", "path", {17, 16, 16, 15, 15}, {13, 13, 12, 12}},
        {"DsO", "fork", {21, 20, 19, 19, 18}, {16, 15, 15, 14}},
        {"Ds_", "star", {23, 22, 22, 22, 22}, {17, 17, 17, 17}},
        {"D{O", "bull", {26, 26, 25, 24, 24}, {20, 19, 19, 18, 18}},
        {"D{C", "tadpole", {30, 29, 29, 28, 27}, {24, 24, 23, 22, 21}},
        {"D{_", "cricket", {33, 32, 32, 31, 31}, {27, 27, 26, 25, 25}},
        {"DqK", "cycle", {34, 34, 34, 34, 34}, {28, 28, 28, 28, 28}},
        {"DsW", "banner", {38, 37, 37, 35, 36}, {31, 31, 29, 30, 30}},
        {"D}_", "dart", {42, 41, 40, 40, 39}, {35, 34, 33, 34, 33, 32}},
        {"D{c", "bowtie", {44, 43, 43, 43, 43}, {37, 37, 36, 37, 37, 36}},
        {"D}G", "kite", {48, 48, 47, 46, 45}, {41, 40, 40, 39, 39, 38}},
        {"Ds[", "K2,3", {50, 49, 49, 49, 50}, {42, 42, 42, 42, 42, 42}},
        {"D{S", "house", {53, 53, 52, 51, 51}, {46, 45, 45, 44, 44, 43}},
        {"D}o", "book", {55, 55, 54, 54, 54}, {48, 47, 47, 47, 47, 47, 47}},
        {"D~_", "lollipop", {58, 57, 57, 57, 56}, {51, 51, 50, 51, 50, 50, 49}},
        {"D}g", "gem", {61, 60, 60, 59, 59}, {55, 55, 54, 53, 52, 53, 52}},
        {"D}K", "", {64, 64, 63, 63, 62}, {58, 57, 57, 57, 57, 56, 56}},
        {"D~o", "", {67, 67, 66, 66, 65}, {62, 61, 61, 61, 61, 60, 59, 59}},
        {"D}k", "wheel", {69, 68, 68, 68, 68}, {64, 64, 63, 64, 63, 64, 63, 63}},
        {"D~w", "", {71, 71, 71, 70, 70}, {66, 66, 66, 65, 65, 65, 65, 65, 65}},
        {"D~{", "clique", {72, 72, 72, 72, 72}, {67, 67, 67, 67, 67, 67, 67, 67, 67, 67}},
    };
    return table;
}

std::optional<unsigned> graphlet_number(const SmallGraph& shape) {
    if (shape.size < 2 || shape.size > largest_graphlet) return std::nullopt;
    const auto found = std::ranges::find(graphlets(), to_graph6(shape, false), &Graphlet::graph6);
    return static_cast<unsigned>(found - graphlets().begin());
}

}  // namespace cutwork::pieces::motifs
