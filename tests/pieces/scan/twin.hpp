#pragma once

// The slow twin of the scan: it lists every connected set, and takes each one's ratio from the textbook
// formula.

#include <random>
#include <string>
#include <vector>

#include "cutwork/pieces/scan.hpp"

namespace cutwork::test {

struct DiseaseMap {
    pieces::Graph graph;
    std::vector<long long> cases;
    std::vector<long long> people;
    pieces::ScanOptions options;

    [[nodiscard]] std::vector<pieces::Cluster> scan() const;
    /// The connected sets that the limits allow.
    [[nodiscard]] std::vector<pieces::Piece> allowed_sets() const;
    [[nodiscard]] double log_ratio(const pieces::Piece& set) const;
    /// Deals the same number of cases out again, one at a time.
    void redraw(std::mt19937_64& random);
    /// All that is needed to repeat a failure.
    [[nodiscard]] std::string describe() const;
};

/// A region's window, by sorting all the others. The vertices rise.
[[nodiscard]] pieces::Piece twin_window(const pieces::ScanWindows& windows, pieces::Vertex centre);

}  // namespace cutwork::test
