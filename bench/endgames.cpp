// Endgames: the time to solve random deals of Dou Dizhu, by the sizes of the hands.

#include <algorithm>
#include <ctime>
#include <random>
#include <span>
#include <vector>

#include <benchmark/benchmark.h>

#include "cutwork/hands.hpp"

namespace cutwork::hands {
namespace {

/// A deal is given up after so much CPU time.
constexpr double most_seconds = 10;

/// The first argument is the number of deals, and the others are the sizes of the hands. Times vary a
/// thousandfold from deal to deal, so the median and the slowest are reported beside the total.
void solve_random_deals(benchmark::State& state) {
    const Game game = Game::built_in("doudizhu");
    std::vector<double> times;
    while (state.KeepRunning()) {
        std::mt19937 random(1);
        std::vector<Card> deck = game.cards();
        for (int deal = 0; deal < state.range(0); ++deal) {
            std::shuffle(deck.begin(), deck.end(), random);
            std::vector<Hand> hands;
            std::span<const Card> left = deck;
            for (int seat = 1; seat <= 3 && state.range(seat) > 0; ++seat) {
                hands.push_back(game.hand(left.first(state.range(seat))));
                left = left.subspan(state.range(seat));
            }
            const auto spent = [start = std::clock()] {
                return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
            };
            try {
                benchmark::DoNotOptimize(
                    game.solve(hands, {.control = {.should_stop = [&] { return spent() > most_seconds; }}}));
            } catch (const Cancelled&) {
                ++state.counters["unsolved"].value;
            }
            times.push_back(spent());
        }
    }
    std::sort(times.begin(), times.end());
    state.counters["median_s"] = (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2;
    state.counters["slowest_s"] = times.back();
}

BENCHMARK(solve_random_deals)
    ->Args({100, 10, 10, 0})
    ->Args({100, 14, 14, 0})
    ->Args({100, 17, 17, 0})
    ->Args({100, 20, 20, 0})
    ->Args({100, 7, 7, 7})
    ->Args({100, 10, 10, 10})
    ->Args({100, 13, 13, 13})
    ->Args({200, 20, 17, 17})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace cutwork::hands
