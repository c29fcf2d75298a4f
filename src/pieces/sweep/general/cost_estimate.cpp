#include "pieces/sweep/general/cost_estimate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "cutwork/error.hpp"
#include "frontier/diagram/diagram.hpp"
#include "frontier/diagram/sweeper.hpp"
#include "frontier/order/order.hpp"
#include "graph/whole_numbers.hpp"
#include "numbers/portable_math.hpp"
#include "pieces/sweep/general/piece_spec.hpp"
#include "pieces/sweep/general/state_model.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::sweep {
namespace {

constexpr std::size_t planning_bytes_a_vertex = sizeof(Step) + sizeof(LayerSize) + 3 * sizeof(double);
constexpr std::uint64_t pilot_bytes = std::uint64_t{16} << 20U;

constexpr double children_a_state = 1.8;

/// The children that wait to be merged, and the room that is made for them, on two threads.
double builder_bytes(double states, unsigned words) {
    constexpr double batch = LayerBuilder::parents_a_batch;
    const double in_a_round = std::max(std::min(states, LayerBuilder::least_batches_a_round * batch),
                                       states / LayerBuilder::most_rounds);
    const double waiting = in_a_round + 2 * std::min(states, batch);
    return 1.15 * children_a_state * waiting * (2 * words + 1) * sizeof(Word);
}

/// The time to find the children of a layer's states.
double expansion_seconds(const LayerSize& size, const TrackedSizes& sizes, unsigned width) {
    return timings::expansion(size.states, blocks_for(width), sizes.matter(), size.pruned, width);
}

class CostEstimator {
public:
    CostEstimator(const Problem& problem, std::span<const Vertex> order, Goal goal, Monitor& monitor)
        : problem_(problem),
          order_(order),
          goal_(goal),
          monitor_(monitor),
          sizes_(problem, goal),
          steps_(steps_of(problem.graph, order, problem.required)),
          width_(width_of(steps_)),
          guesses_(estimated_states_by_step(problem.graph, order)) {}

    GeneralEstimate estimate_layers(Effort effort) {
        layers_.reserve(steps_.size());
        if (effort.pilot_seconds > 0) run_pilot(effort.pilot_seconds);
        if (layers_.size() < steps_.size()) model_the_rest(effort);
        if (problem_.budget) tell_costs_apart();
        return price();
    }

private:
    /// Sets the first of `layers_` from a sweep with no values.
    void run_pilot(double seconds) {
        seconds -= overhead_seconds(problem_.graph, width_) / 2;
        if (seconds <= 0) return;
        MemoryBudget budget(pilot_bytes, 0);
        try {
            const PieceSpec spec(problem_.without_budget(), order_, goal_, budget, monitor_);
            Monitor one_thread({.threads = 1});  // The memory of more would make the plan depend on them.
            Sweeper sweeper(spec, nullptr, budget, one_thread);
            while (!sweeper.done() && seconds > 0) {
                monitor_.poll();
                sweeper.advance();
                const EntryMap& map = sweeper.layer().table.map;
                layers_.push_back({1 + static_cast<double>(map.states), 1 + static_cast<double>(map.entries),
                                   spec.prunes_by_distance(layers_.size())});
                seconds -= expansion_seconds(layers_.back(), sizes_, width_) + timings::pilot_step;
            }
        } catch (const MemoryLimitError&) {
            return;  // The layers found so far still stand.
        }
    }

    /// The steps to model, rising: spread evenly over the guessed states that are left, with the heaviest
    /// among them.
    [[nodiscard]] std::vector<std::size_t> chosen_steps(std::size_t count) const {
        const auto rest = guesses_.begin() + std::ssize(layers_);
        const double share = std::accumulate(rest, guesses_.end(), 0.0) / static_cast<double>(count);
        const auto heaviest =
            static_cast<std::size_t>(std::max_element(rest, guesses_.end()) - guesses_.begin());
        std::vector<std::size_t> chosen;
        double due = share / 2;
        for (std::size_t step = layers_.size(); step < steps_.size(); ++step) {
            due -= guesses_[step];
            if (due <= 0 || step == heaviest) chosen.push_back(step);
            if (due <= 0) due = share + std::fmod(due, share);
        }
        return chosen;
    }

    [[nodiscard]] std::vector<LayerSize> model(const std::vector<std::size_t>& chosen,
                                               std::size_t population) const {
        std::vector<SweptInterior> interiors;
        SweptInterior interior;
        for (const std::size_t step : chosen) {
            while (interior.swept() <= step) {
                if (interior.swept() % 4096 == 0) monitor_.poll();
                interior.pass(steps_[interior.swept()]);
            }
            interiors.push_back(interior);
        }
        std::vector<LayerSize> sizes(chosen.size());
        FrontierDistances distances;
        for (std::size_t i = chosen.size(), step = steps_.size() - 1; i-- > 0;) {
            for (; step > chosen[i] && width_ >= fewest_slots_to_prune; --step) {
                if (step % 256 == 0) monitor_.poll();
                distances.undo(steps_[step], steps_[step - 1].frontier);
            }
            sizes[i] = model_layer(interiors[i], distances, sizes_, population);
        }
        return sizes;
    }

    /// Scales each layer from the nearest that is modelled, and by how the model fared in the pilot run.
    void model_the_rest(const Effort& effort) {
        std::vector<std::size_t> chosen = chosen_steps(effort.layers);
        const std::size_t checked = std::min<std::size_t>(layers_.size(), 3);
        for (std::size_t i = 1; i <= checked; ++i) chosen.insert(chosen.begin(), layers_.size() - i);
        const std::vector<LayerSize> modelled = model(chosen, effort.population);

        double real = 1;
        double guessed = 1;
        for (std::size_t i = 0; i < checked; ++i) {
            real += layers_[chosen[i]].states;
            guessed += modelled[i].states;
        }
        // How the model fares on small layers says little of the large.
        const double peak = std::ranges::max(modelled, {}, &LayerSize::states).states;
        const double trust = std::min(1.0, guessed / (3 * peak));
        const double correction = portable_exp2(trust * portable_log2(real / guessed));

        for (std::size_t step = layers_.size(), i = checked; step < steps_.size(); ++step) {
            while (i + 1 < chosen.size() && 2 * step > chosen[i] + chosen[i + 1]) ++i;
            const LayerSize& near = modelled[i];
            // The states are taken to be a power of the quick guess: a small one where the size limit binds.
            const double power =
                std::min(portable_log2(near.states) / portable_log2(2 + guesses_[chosen[i]]), 1.2);
            const double states = correction * portable_exp2(power * portable_log2(2 + guesses_[step]));
            const double window =
                std::min(near.entries / near.states, static_cast<double>(sizes_.after(step + 1).size()));
            layers_.push_back({1 + states, 1 + states * window, near.pruned});
        }
    }

    /// Under a budget each entry becomes one for each cost, but there are no more of them than sets of
    /// vertices.
    void tell_costs_apart() {
        const Spending spending(problem_, steps_, sizes_);
        const TrackedSizes affordable(budget_as_sizes(problem_).value_or(Problem{.graph = problem_.graph}),
                                      goal_);
        for (std::size_t step = 0; step < steps_.size(); ++step) {
            LayerSize& size = layers_[step];
            const double sets = std::ldexp(
                1.0, static_cast<int>(std::min<std::size_t>(affordable.bits_after(step + 1), 200)));
            const double costs = spending.is_grade()
                                     ? spending.distinct_after(step)
                                     : std::clamp(sets / size.entries, 1.0, spending.distinct_after(step));
            size.states *= spending.is_grade() ? 1 : costs;
            size.entries *= costs;
        }
    }

    /// Counts grow by about a bit with each vertex, but hardly at all along a chain.
    [[nodiscard]] double words_after(std::size_t swept, std::size_t off_chains) const {
        if (goal_ == Goal::best || (goal_ == Goal::count && problem_.modulus != 0)) return 1;
        const std::size_t bits =
            std::min({sizes_.bits_after(swept) * 9 / 10, off_chains + 2 * std::bit_width(swept),
                      2 * problem_.max_size + std::bit_width(swept)});
        const std::size_t words = bits / 64 + 1;
        return static_cast<double>(words);
    }

    [[nodiscard]] GeneralEstimate price() const {
        GeneralEstimate estimate{.width = width_};
        estimate.share_done.reserve(steps_.size());
        const unsigned state_words = words_for(width_) + Spending::words_of(problem_, sizes_);
        const double step_seconds =
            overhead_seconds(problem_.graph, width_) / static_cast<double>(steps_.size());
        double all_records = 0;
        double largest_record = 0;
        std::size_t off_chains = 0;
        for (std::size_t step = 0; step < steps_.size(); ++step) {
            const LayerSize& size = layers_[step];
            off_chains += problem_.graph.neighbours(order_[step]).size() == 2 ? 0 : 1;
            const double words = words_after(step + 1, off_chains);
            const double values = 8 * size.entries * words;
            const double extents =
                sizes_.matter() || size.pruned ? sizeof(EntryMap::Extent) * size.states : 0;
            const double states = sizeof(Word) * state_words * size.states;
            const double arcs = children_a_state * sizeof(Arc) * size.states;
            const double word_seconds = timings::summed_word(words, values);
            estimate.share_done.push_back(estimate.cost.seconds);
            estimate.cost.seconds +=
                step_seconds + expansion_seconds(size, sizes_, width_) + size.entries * words * word_seconds;
            estimate.cost.bytes =
                std::max(estimate.cost.bytes, 1.1 * (2 * values + 2.5 * extents + 2 * states + arcs) +
                                                  builder_bytes(size.states, state_words));
            all_records += values + extents + arcs;
            largest_record = std::max(largest_record, values + extents + (states + arcs) / 2);
        }
        for (double& share : estimate.share_done) share /= estimate.cost.seconds;
        estimate.cost.bytes += static_cast<double>(steps_.size() * planning_bytes_a_vertex);
        if (std::ranges::any_of(layers_, &LayerSize::pruned)) {
            estimate.cost.bytes += static_cast<double>(steps_.size() * width_ * width_);
        }
        if (goal_ != Goal::count) {
            const auto free = static_cast<double>(DiagramOptions().free_bytes);
            estimate.cost.seconds =
                (estimate.cost.seconds + all_records * timings::recorded_byte) * (all_records > free ? 2 : 1);
            estimate.cost.bytes +=
                std::min(all_records, std::max(free, 2.8 * std::sqrt(all_records * largest_record)));
        }
        return estimate;
    }

    const Problem& problem_;
    std::span<const Vertex> order_;
    Goal goal_;
    Monitor& monitor_;
    TrackedSizes sizes_;
    std::vector<Step> steps_;
    unsigned width_;
    std::vector<double> guesses_;
    std::vector<LayerSize> layers_;  ///< After each step.
};

}  // namespace

GeneralEstimate estimate_layers(const Problem& problem, std::span<const Vertex> order, Goal goal,
                                Effort effort, Monitor& monitor) {
    return CostEstimator(problem, order, goal, monitor).estimate_layers(effort);
}

GeneralEstimate estimate_or_refuse(const Problem& problem, const SweepPlan& plan, Goal goal,
                                   Monitor& monitor) {
    if (plan.order.empty()) {
        throw MemoryLimitError(
            "the sweep would need a frontier of over 64 vertices, and more memory than any machine has");
    }
    monitor.require_memory(static_cast<double>(plan.order.size() * planning_bytes_a_vertex), "the sweep");
    GeneralEstimate estimate = estimate_layers(problem, plan.order, goal, {.layers = 3}, monitor);
    if (estimate.cost.bytes < 1e5 || estimate.cost.bytes < static_cast<double>(monitor.memory_limit()) / 2)
        return estimate;
    // An estimate can be too high, so a run that is only somewhat over the limit gets its chance.
    constexpr double surely_too_much = 8;
    const Effort thorough{
        .layers = 32, .population = 512, .pilot_seconds = std::min(0.3, estimate.cost.seconds / 4)};
    estimate = estimate_layers(problem, plan.order, goal, thorough, monitor);
    if (estimate.cost.bytes > surely_too_much * static_cast<double>(monitor.memory_limit())) {
        monitor.require_memory(estimate.cost.bytes, "the sweep");
    }
    return estimate;
}

double overhead_seconds(const Graph& graph, std::size_t width) {
    const auto distances = static_cast<double>(width >= fewest_slots_to_prune ? width * width : 0);
    return timings::sweep_overhead(static_cast<double>(graph.vertex_count()), distances);
}

}  // namespace cutwork::pieces::sweep
