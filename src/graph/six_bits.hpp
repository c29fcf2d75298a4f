#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

namespace cutwork::graph {

/// The bits of a line of graph6, sparse6 or digraph6: six to a printable byte, most significant first.
class SixBits {
public:
    explicit SixBits(std::string_view text) : text_(text) {}

    [[nodiscard]] std::uint64_t left() const { return 6 * text_.size() - taken_; }

    std::uint64_t take(std::uint64_t count) {
        std::uint64_t value = 0;
        for (; count > 0; --count, ++taken_) {
            const auto six = static_cast<unsigned>(text_[taken_ / 6] - '?');
            value = value << 1U | (six >> (5 - taken_ % 6) & 1U);
        }
        return value;
    }

    /// The number of vertices, which takes 6 bits, 18 after one "~" or 36 after two.
    std::optional<std::uint64_t> take_order() {
        const std::size_t marks = std::min({text_.find_first_not_of('~'), text_.size(), std::size_t{2}});
        const std::uint64_t width = marks == 0 ? 6 : 18 * marks;
        taken_ = 6 * marks;
        return left() < width ? std::nullopt : std::optional(take(width));
    }

    /// Calls `arc(from, to)` for each entry that is set in the adjacency matrix, all of which must be left.
    /// Graph6 lists only the entries from a later vertex to an earlier one.
    template <class Arc>
    void take_matrix(std::uint32_t order, bool directed, const Arc& arc) {
        for (std::uint32_t from = 0; from < order; ++from) {
            for (std::uint32_t to = 0; to < (directed ? order : from); ++to) {
                if (take(1) != 0) arc(from, to);
            }
        }
    }

private:
    std::string_view text_;
    std::uint64_t taken_ = 0;
};

}  // namespace cutwork::graph
