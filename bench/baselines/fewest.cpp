// The fewest plays that empty hands of Dou Dizhu under the rules of NOIP 2015, by the usual method: a search
// over the runs, with a table for the rest, which depends only on how many ranks have one to four cards.
//
// usage: baseline_fewest < HANDS    with a hand a line, of up to 23 cards

#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <vector>

#include "counts.hpp"

namespace baseline {
namespace {

/// The numbers of singles, pairs, trios and fours, as the digits of one number.
using Shape = int;
constexpr Shape single = 1;
constexpr Shape pair = 24 * single;
constexpr Shape trio = 12 * pair;
constexpr Shape four = 8 * trio;
constexpr std::array<Shape, 5> shape_of = {0, single, pair, trio, four};

class Fewest {
public:
    int of(Counts hand) {
        Shape shape = 0;
        for (int rank = 0; rank < ranks; ++rank) shape += shape_of[held(hand, rank)];
        has_rocket_ = (hand & rocket) == rocket;
        best_ = 23;
        take_runs(hand, shape, 0, 0);
        return best_;
    }

private:
    /// Runs are taken in the order of their lowest ranks.
    void take_runs(Counts hand, Shape shape, int lowest, int plays) {
        best_ = std::min(best_, plays + without_runs(shape));
        if (has_rocket_) best_ = std::min(best_, plays + 1 + without_runs(shape - 2 * single));
        for (int low = lowest; low < ranks_in_runs && plays + 1 < best_; ++low) {
            for (int width = 1; width <= std::min(3, held(hand, low)); ++width) {
                Counts rest = hand;
                Shape rest_shape = shape;
                for (int high = low; high < ranks_in_runs && held(hand, high) >= width; ++high) {
                    rest -= cards_of(high, width);
                    rest_shape += shape_of[held(rest, high)] - shape_of[held(hand, high)];
                    if (high - low + 1 >= shortest_run(width)) take_runs(rest, rest_shape, low, plays + 1);
                }
            }
        }
    }

    int without_runs(Shape shape) {
        if (shape != 0 && table_[shape] == 0) table_[shape] = static_cast<std::uint8_t>(compute(shape));
        return table_[shape];
    }

    int compute(Shape shape) {
        const int singles = shape % pair;
        const int pairs = shape % trio / pair;
        const int trios = shape % four / trio;
        const int fours = shape / four;
        int best = singles + pairs + trios + fours;
        const auto consider = [&](bool possible, int plays, Shape change) {
            if (possible) best = std::min(best, plays + without_runs(shape + change));
        };
        consider(trios > 0 && singles > 0, 1, -trio - single);
        consider(trios > 0 && pairs > 0, 1, -trio - pair);
        consider(fours > 0 && singles > 1, 1, -four - 2 * single);
        consider(fours > 0 && pairs > 1, 1, -four - 2 * pair);
        // A set may also be broken up for kickers.
        consider(pairs > 0, 0, 2 * single - pair);
        consider(trios > 0, 0, pair + single - trio);
        consider(fours > 0, 0, trio + single - four);
        consider(fours > 0, 0, 2 * pair - four);
        return best;
    }

    std::vector<std::uint8_t> table_ = std::vector<std::uint8_t>(6 * four);
    bool has_rocket_ = false;
    int best_ = 0;
};

}  // namespace
}  // namespace baseline

int main() {
    std::ios::sync_with_stdio(false);
    baseline::Fewest fewest;
    std::string answers;
    for (std::string line; std::getline(std::cin, line);)
        answers += std::to_string(fewest.of(baseline::parse(line))) + '\n';
    std::cout << answers;
}
