// Counts the ways to cut a square grid into connected parts of equal size, by a transfer matrix.
//
// usage: baseline_equal_parts SIDE PARTS
//
// The cells are coloured one by one, row by row. A boundary is the last row's worth of them, and has a
// generating polynomial in the parts' sizes, held as a dense array. Sizes play no part in the boundaries,
// and the answer is one coefficient at the end. That serves a few parts only: the array has a dimension
// for each.

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace {

/// A small number for each column or part. Strings hash, and short ones need no allocation.
using Digits = std::string;
constexpr char none = 127;  // The cell above the first row, which is in no part.

struct Boundary {
    /// For each column, 16 times the part of its last cell, plus that cell's island: the cells of a part
    /// that are already joined. Both are numbered as they first appear. Closed parts follow the open ones.
    Digits cells;
    int begun = 0;

    [[nodiscard]] Digits key() const { return cells + static_cast<char>(begun); }
};

struct Step {
    Boundary to;
    /// The part that gains the cell, and then the parts in their new order, all by their old numbers.
    Digits change;
};

int part_of(char cell) {
    return cell / 16;
}

/// The place of `digit` in `seen`, to which it is added if it is new.
int place(Digits& seen, int digit) {
    if (seen.find(static_cast<char>(digit)) == Digits::npos) seen += static_cast<char>(digit);
    return static_cast<int>(seen.find(static_cast<char>(digit)));
}

class EqualParts {
public:
    EqualParts(int side, int parts) : side_(side), parts_(parts), can_end_(side * side) {}

    std::uint64_t count() {
        Layer layer;
        const Boundary start{Digits(side_, none)};
        layer[start.key()] = {start, {1}};
        std::vector<Digits> sizes = {Digits(parts_, 0)};
        for (int cell = 0; cell < side_ * side_; ++cell) {
            std::vector<Digits> next_sizes = grown(sizes);
            layer = advance(std::move(layer), cell, sizes, next_sizes);
            sizes = std::move(next_sizes);
        }
        std::uint64_t plans = 0;
        for (const auto& [key, state] : layer) plans += state.ways.front();
        return plans;
    }

private:
    struct State {
        Boundary boundary;
        /// The colourings so far, for each list of sizes, and one more place for those with a part too large.
        std::vector<std::uint64_t> ways;
    };
    using Layer = std::unordered_map<Digits, State>;

    [[nodiscard]] std::vector<Step> steps(const Boundary& from, int cell) const {
        const int column = cell % side_;
        const char above = from.cells[column];
        const char left = column > 0 ? from.cells[column - 1] : none;
        std::vector<Step> all;
        for (int part = 0; part < std::min(from.begun + 1, parts_); ++part) {
            if (part < from.begun && !holds(from.cells, part)) continue;
            Digits cells = from.cells;
            cells[column] = static_cast<char>(16 * part + 15);
            for (const char touched : {above, left}) {
                if (part_of(touched) == part)
                    std::replace(cells.begin(), cells.end(), touched, char{cells[column]});
            }
            // An island that leaves the boundary must be the whole of its part.
            const bool left_behind =
                above != none && part_of(above) != part && cells.find(above) == Digits::npos;
            if (left_behind && holds(cells, part_of(above))) continue;
            all.push_back(renumbered(cells, std::max(from.begun, part + 1), part));
        }
        return all;
    }

    static bool holds(const Digits& cells, int part) {
        return std::ranges::any_of(cells, [&](char cell) { return part_of(cell) == part; });
    }

    [[nodiscard]] Step renumbered(Digits cells, int begun, int gainer) const {
        Digits order;
        Digits islands;
        for (char& cell : cells) {
            if (cell != none)
                cell = static_cast<char>(16 * place(order, part_of(cell)) + place(islands, cell));
        }
        for (int part = 0; part < parts_; ++part) place(order, part);
        return {{cells, begun}, static_cast<char>(gainer) + order};
    }

    /// Whether the cells from `cell` on can be coloured so that every part is connected.
    bool can_end(const Boundary& from, int cell) {
        if (cell == side_ * side_) {
            Digits parts;
            Digits islands;
            return from.begun == parts_ && std::ranges::all_of(from.cells, [&](char last) {
                       return place(parts, part_of(last)) == place(islands, last);
                   });
        }
        const auto [known, is_new] = can_end_[cell].try_emplace(from.key());
        if (is_new) {
            known->second = std::ranges::any_of(steps(from, cell),
                                                [&](const Step& step) { return can_end(step.to, cell + 1); });
        }
        return known->second;
    }

    /// The lists of sizes that one more cell allows, in order.
    [[nodiscard]] std::vector<Digits> grown(const std::vector<Digits>& sizes) const {
        std::vector<Digits> all;
        for (const Digits& list : sizes) {
            for (int part = 0; part < parts_; ++part) {
                if (list[part] < side_ * side_ / parts_) ++all.emplace_back(list)[part];
            }
        }
        std::ranges::sort(all);
        all.erase(std::unique(all.begin(), all.end()), all.end());
        return all;
    }

    /// Where a step's change takes each list of sizes.
    static std::vector<std::uint32_t> places_after(const Digits& change, const std::vector<Digits>& sizes,
                                                   const std::vector<Digits>& next_sizes) {
        std::vector<std::uint32_t> places;
        for (Digits list : sizes) {
            ++list[change.front()];
            Digits moved;
            for (const char part : change.substr(1)) moved += list[part];
            const auto [found, end] = std::equal_range(next_sizes.begin(), next_sizes.end(), moved);
            places.push_back(
                static_cast<std::uint32_t>((found == end ? next_sizes.end() : found) - next_sizes.begin()));
        }
        return places;
    }

    Layer advance(Layer layer, int cell, const std::vector<Digits>& sizes,
                  const std::vector<Digits>& next_sizes) {
        Layer next;
        std::map<Digits, std::vector<std::uint32_t>> places_by_change;
        for (auto from = layer.begin(); from != layer.end(); from = layer.erase(from)) {
            for (const Step& step : steps(from->second.boundary, cell)) {
                if (!can_end(step.to, cell + 1)) continue;
                std::vector<std::uint32_t>& places = places_by_change[step.change];
                if (places.empty()) places = places_after(step.change, sizes, next_sizes);
                State& to = next[step.to.key()];
                to.boundary = step.to;
                to.ways.resize(next_sizes.size() + 1);
                for (std::size_t list = 0; list < places.size(); ++list)
                    to.ways[places[list]] += from->second.ways[list];
            }
        }
        return next;
    }

    int side_;
    int parts_;
    std::vector<std::unordered_map<Digits, bool>> can_end_;
};

}  // namespace

int main(int argc, char** argv) {
    const int side = argc == 3 ? std::stoi(argv[1]) : 0;
    const int parts = argc == 3 ? std::stoi(argv[2]) : 0;
    if (side < 1 || side > 10 || parts < 1 || parts > 7 || side * side % parts != 0) {
        std::cerr << "usage: baseline_equal_parts SIDE PARTS, for a side of up to 10 and up to 7 parts\n";
        return 2;
    }
    std::cout << EqualParts(side, parts).count() << '\n';
}
