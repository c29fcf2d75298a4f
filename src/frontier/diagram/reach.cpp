#include "frontier/diagram/reach.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include "core/run/split_mix.hpp"
#include "frontier/diagram/unique_table.hpp"

namespace cutwork::frontier {
namespace {

class BeamPair {
public:
    struct LayerSize {
        double states;
        double paths;
        bool is_unresolved;  ///< The beams are full and hardly meet, so there may be far more states.
    };

    BeamPair(const Spec& spec, std::size_t width, MemoryBudget& budget)
        : spec_(spec), width_(static_cast<double>(width)), records_(budget), marks_(budget) {
        beams_.fill({std::vector<Word>(spec.state_words()), {{0, 1}}});
    }

    /// Makes the next step, and returns about how many states the whole layer after it has.
    LayerSize advance(std::size_t step) {
        shared_ *= memory;
        double paths = 0;
        for (const unsigned side : {0U, 1U}) paths += expand(step, side) / 2;
        const double pairs =
            static_cast<double>(beams_[0].grades.size()) * static_cast<double>(beams_[1].grades.size());
        pairs_ = pairs_ * memory + pairs;
        for (Beam& beam : beams_) thin(beam);
        const double states = std::min(paths, pairs_ / (shared_ + 2));
        const double unevenness =
            std::clamp(std::sqrt(std::sqrt(paths / std::max(states, 1.0))), 1.0, most_uneven);
        return {states * unevenness, paths, shared_ < 8 && pairs > width_ * width_};
    }

private:
    /// The sums of `pairs_` and `shared_` run over the last few layers, each with this much of the next one's
    /// weight.
    static constexpr double memory = 0.75;
    /// The more paths there are to a state, the less evenly states are reached. The estimate is raised by up
    /// to this factor, with which it gave from 0.6 to 3 times the memory that counts of partitions of 7x7 and
    /// 8x8 grids took.
    static constexpr double most_uneven = 8;

    struct Beam {
        std::vector<Word> states;
        std::vector<GradeRange> grades;
        double paths_each = 1;  ///< The inverse of the chance that a path has been kept so far.
    };

    /// Replaces a beam by its distinct children. Returns the paths that they stand for.
    double expand(std::size_t step, unsigned side) {
        Beam& beam = beams_[side];
        const std::size_t words = spec_.state_words();
        Children children(records_, words);
        if (!beam.grades.empty()) spec_.expand(step, {beam.states, words, beam.grades}, children);
        if (side == 0) marks_.assign(std::bit_ceil(4 * children.size() + 4), 0);
        const std::vector<GradeRange> parents = std::exchange(beam.grades, {});
        beam.states.clear();
        // The second beam has about as many children as the first. Any that would crowd the table are let go.
        for (std::size_t child = 0; child < std::min(children.size(), marks_.size() / 2); ++child) {
            const Words record = records_.span().subspan(child * (words + 1), words + 1);
            if (!mark(hash_of<0>(record.data(), words), side)) continue;
            const Children::Origin origin = Children::origin_in(record.back());
            beam.states.insert(beam.states.end(), record.begin(), record.end() - 1);
            beam.grades.push_back(parents[origin.parent].shifted(origin.label.gain));
        }
        return beam.paths_each * static_cast<double>(beam.grades.size());
    }

    /// Notes that a beam has reached a state. False if it had already.
    bool mark(Word hash, unsigned side) {
        const std::size_t mask = marks_.size() - 1;
        auto place = static_cast<std::size_t>(hash >> 32U) & mask;
        while (marks_[place] != 0 && (marks_[place] ^ hash) > 3) place = (place + 1) & mask;
        const Word sides = marks_[place] & 3U;
        marks_[place] = (hash & ~Word{3}) | sides | Word{1} << side;
        shared_ += side == 1 && sides == 1 ? 1 : 0;
        return (sides >> side & 1U) == 0;
    }

    void thin(Beam& beam) {
        const std::size_t words = spec_.state_words();
        const std::size_t states = beam.grades.size();
        if (static_cast<double>(states) <= width_) return;
        beam.paths_each *= static_cast<double>(states) / width_;
        std::size_t kept = 0;
        for (std::size_t state = 0; state < states; ++state) {
            for (std::size_t word = 0; word < words; ++word)
                beam.states[kept * words + word] = beam.states[state * words + word];
            beam.grades[kept] = beam.grades[state];
            kept += static_cast<double>(random_.below(states)) < width_ ? 1 : 0;
        }
        beam.states.resize(kept * words);
        beam.grades.resize(kept);
    }

    const Spec& spec_;
    double width_;
    std::array<Beam, 2> beams_;
    Buffer<Word> records_;
    Buffer<Word> marks_;  ///< A table of the layer's hashes, whose two low bits say which beams reached each.
    double pairs_ = 0;
    double shared_ = 0;
    SplitMix random_{0};
};

}  // namespace

// Narrow beams are enough to clear most sweeps. They err lower, so they must do it by a margin, and without
// dying out early. Only the widest may condemn a sweep.
bool outgrows(const Spec& spec, BytesPerState cost, double limit, MemoryBudget& budget,
              detail::Monitor& monitor) {
    const auto seems_to = [&](std::size_t width, double margin) {
        const bool is_narrow = margin > 1;
        BeamPair beams(spec, width, budget);
        double kept = 0;
        for (std::size_t step = 0; step < spec.steps(); ++step) {
            monitor.poll();
            const BeamPair::LayerSize layer = beams.advance(step);
            if (layer.paths == 0) return is_narrow && step < spec.steps() / 2;
            const double states = is_narrow && layer.is_unresolved ? layer.paths : layer.states;
            kept += states * cost.kept;
            if ((kept + states * cost.in_hand) * margin > limit) return true;
        }
        return false;
    };
    return seems_to(1 << 10, 6) && seems_to(1 << 12, 2) && seems_to(1 << 14, 1);
}

}  // namespace cutwork::frontier
