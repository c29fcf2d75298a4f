// Hands: the mean time of each question on random deals, and a search for the slowest hands.

#include "cutwork/hands.hpp"

#include <algorithm>
#include <ctime>
#include <random>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

namespace cutwork::hands {
namespace {

Game game_named(const std::string& name) {
    return Game::built_in(name, {.level = name == "guandan" ? std::optional(Rank::nine) : std::nullopt});
}

std::vector<Card> whole_deck(const Game& game) {
    std::vector<Card> deck;
    for (const Card card : game.cards()) deck.insert(deck.end(), game.copies(), card);
    return deck;
}

std::vector<Hand> random_deals(const Game& game) {
    std::mt19937 random(1);
    std::vector<Card> deck = whole_deck(game);
    std::vector<Hand> deals(std::size_t{1} << 14);
    for (Hand& hand : deals) {
        std::shuffle(deck.begin(), deck.end(), random);
        hand = game.hand(std::span(deck).first(game.hand_size()));
    }
    return deals;
}

template <class Input, class Work>
void time_each(benchmark::State& state, const std::vector<Input>& inputs, const Work& work) {
    std::size_t next = 0;
    while (state.KeepRunning()) benchmark::DoNotOptimize(work(inputs[next++ % inputs.size()]));
}

void fewest(benchmark::State& state, const std::string& name, bool keep_bombs) {
    const Game game = game_named(name);
    const SplitOptions options{.keep_bombs = keep_bombs};
    time_each(state, random_deals(game), [&](const Hand& hand) { return game.fewest(hand, options); });
}

void split(benchmark::State& state, const std::string& name) {
    const Game game = game_named(name);
    time_each(state, random_deals(game), [&](const Hand& hand) { return game.split(hand).cost; });
}

void arrange(benchmark::State& state, const std::string& name) {
    const Game game = game_named(name);
    time_each(state, random_deals(game), [&](const Hand& hand) { return game.arrange(hand).score; });
}

void moves(benchmark::State& state, const std::string& name) {
    const Game game = game_named(name);
    time_each(state, random_deals(game), [&](const Hand& hand) { return game.moves(hand).size(); });
}

/// On one thread. An item is one hand.
void moves_batch(benchmark::State& state) {
    const Game game = game_named("doudizhu");
    const std::vector<Hand> deals = random_deals(game);
    std::vector<std::uint8_t> counts;
    for (const Hand& hand : deals) {
        const std::vector<Card> cards = hand.cards();
        for (const Rank rank : game.ranks())
            counts.push_back(static_cast<std::uint8_t>(
                std::count_if(cards.begin(), cards.end(), [&](Card card) { return card.rank == rank; })));
    }
    while (state.KeepRunningBatch(std::ssize(deals)))
        benchmark::DoNotOptimize(game.moves_batch(counts, deals.size(), {.control = {.threads = 1}}));
}

/// Spaces between the cards suit the scanner, and semicolons the known words. Bars send them to the
/// general reader, the baseline.
void parse(benchmark::State& state, const std::string& gap) {
    const Game game = game_named("nwerc");
    std::vector<std::string> lines;
    for (const Hand& hand : random_deals(game)) {
        lines.emplace_back();
        for (const Card card : hand.cards())
            lines.back() += (lines.back().empty() ? "" : gap) + to_string(card);
    }
    time_each(state, lines, [&](const std::string& line) { return game.parse(line).size(); });
}

double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// Climbs towards the slowest hand by swapping cards with the rest of the deck. Each try is a full split
/// by a game made afresh, whose tables are empty, as they are for a hand on the command line.
class SlowestHandSearch {
public:
    SlowestHandSearch(std::string name, int size, bool keep_bombs)
        : name_(std::move(name)),
          size_(size),
          keep_bombs_(keep_bombs),
          deck_(whole_deck(game_named(name_))) {}

    /// Starts from a deal, from a few ranks or from a few suits, and climbs for so long.
    void climb(int start, double seconds) {
        std::shuffle(deck_.begin(), deck_.end(), random_);
        const auto key = [start](Card card) {
            return start % 3 == 1 ? static_cast<int>(card.rank) : static_cast<int>(card.suit);
        };
        if (start % 3 != 0)
            std::stable_sort(deck_.begin(), deck_.end(), [&](Card a, Card b) { return key(a) < key(b); });
        double current = 0;
        for (const double end = thread_seconds() + seconds; thread_seconds() < end;) {
            std::vector<Card> changed = deck_;
            for (auto swaps = 1 + random_() % 2; swaps > 0; --swaps) {
                std::swap(changed[random_() % size_], changed[size_ + random_() % (changed.size() - size_)]);
            }
            // A try that looks slower is timed again, so that noise is not taken for a slow hand.
            double time = time_of(changed);
            if (time > current) time = std::min(time, time_of(changed));
            if (time <= current) continue;
            current = time;
            deck_ = changed;
        }
        if (current <= worst_seconds_) return;
        worst_seconds_ = current;
        worst_.assign(deck_.begin(), deck_.begin() + size_);
    }

    void report(benchmark::State& state) const {
        std::string cards;
        for (const Card card : game_named(name_).hand(worst_).cards()) cards += to_string(card) + " ";
        state.counters["worst_ms"] = 1e3 * worst_seconds_;
        state.SetLabel(cards);
    }

private:
    [[nodiscard]] double time_of(const std::vector<Card>& deck) const {
        const Game game = game_named(name_);
        const Hand hand = game.hand(std::span(deck).first(size_));
        const double start = thread_seconds();
        benchmark::DoNotOptimize(game.split(hand, {.keep_bombs = keep_bombs_}).cost);
        return thread_seconds() - start;
    }

    std::string name_;
    int size_;
    bool keep_bombs_;
    std::vector<Card> deck_;
    std::mt19937 random_{1};
    std::vector<Card> worst_;
    double worst_seconds_ = 0;
};

enum class Size : bool { dealt, largest };

void slowest(benchmark::State& state, const std::string& name, Size size, bool keep_bombs) {
    SlowestHandSearch search(name, size == Size::dealt ? game_named(name).hand_size() : max_hand_size,
                             keep_bombs);
    for (int start = 0; state.KeepRunning(); ++start) search.climb(start, size == Size::dealt ? 0.2 : 0.5);
    search.report(state);
}

void three_climbs(benchmark::internal::Benchmark* search) {
    search->Iterations(3)->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(parse, general_reader, "|");
BENCHMARK_CAPTURE(parse, known_words, ";");
BENCHMARK_CAPTURE(parse, scanner, " ");

// The mean over random deals, and then the worst hand found, in the counter worst_ms.
#define MEAN_AND_WORST(game)                                                                       \
    BENCHMARK_CAPTURE(fewest, game, #game, false);                                                 \
    BENCHMARK_CAPTURE(fewest, game##_bombs_kept, #game, true);                                     \
    BENCHMARK_CAPTURE(slowest, game, #game, Size::dealt, false)->Apply(three_climbs);              \
    BENCHMARK_CAPTURE(slowest, game##_bombs_kept, #game, Size::dealt, true)->Apply(three_climbs);  \
    BENCHMARK_CAPTURE(slowest, game##_40_cards, #game, Size::largest, false)->Apply(three_climbs); \
    BENCHMARK_CAPTURE(slowest, game##_40_cards_bombs_kept, #game, Size::largest, true)->Apply(three_climbs)

MEAN_AND_WORST(nwerc);
MEAN_AND_WORST(tichu);
MEAN_AND_WORST(doudizhu);
MEAN_AND_WORST(douzero);
MEAN_AND_WORST(noip);
MEAN_AND_WORST(guandan);
MEAN_AND_WORST(bigtwo);
MEAN_AND_WORST(tienlen);

BENCHMARK_CAPTURE(split, nwerc, "nwerc");
BENCHMARK_CAPTURE(split, doudizhu, "doudizhu");
BENCHMARK_CAPTURE(split, guandan, "guandan");
BENCHMARK_CAPTURE(arrange, nwerc, "nwerc");
BENCHMARK_CAPTURE(arrange, doudizhu, "doudizhu");
BENCHMARK_CAPTURE(arrange, guandan, "guandan");
BENCHMARK(moves_batch);
BENCHMARK_CAPTURE(moves, nwerc, "nwerc");
BENCHMARK_CAPTURE(moves, doudizhu, "doudizhu");
BENCHMARK_CAPTURE(moves, guandan, "guandan");

}  // namespace
}  // namespace cutwork::hands
