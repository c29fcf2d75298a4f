#include "pieces/search/count/tree_size_estimator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "pieces/search/budget/budget_search.hpp"
#include "pieces/search/count/branch_counter.hpp"
#include "pieces/search/count/footprint.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::search {
namespace {

constexpr double steps_a_millisecond = 1e-3 / timings::search_step;

/// A rough measure of the work of adding `most` vertices from `width` candidates that have `degrees` free
/// neighbours in all. It has no unit: only its ratios are used, as the probabilities that guide a probe.
double estimated_work(double width, double degrees, std::uint32_t most) {
    if (width == 0 || most == 0) return 1;
    double work = width + degrees;
    const double fanout = 1 + (width + degrees / width) / 2;
    for (std::uint32_t level = ClosedFormCounter::depth; level < std::min(most, ClosedFormCounter::depth + 3);
         ++level) {
        work *= fanout;
    }
    return work;
}

/// Scales shares to add up to 1, with `even` of it spread evenly over those that are not 0.
void normalise(std::span<double> shares, double even) {
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    const auto live =
        static_cast<double>(std::count_if(shares.begin(), shares.end(), [](double s) { return s > 0; }));
    for (double& share : shares) {
        if (share > 0) share = (1 - even) * share / sum + even / live;
    }
}

/// Whether a piece must take most of what is within reach, so that the choice is of what to leave out.
bool is_tight(const Branch& branch) {
    return branch.reach < 2 * branch.least;
}

/// Extrapolates a probe that was cut short at `branch`: by what factor the tree would still widen below it,
/// given that it widened by `forks` over the first `levels`.
double compounded(const Branch& branch, double levels, double forks) {
    double factor = 1;
    if (is_tight(branch)) {
        for (std::uint32_t left_out = 2;
             branch.least + left_out < branch.reach && factor < TreeSizeEstimator::ceiling; ++left_out) {
            factor *= static_cast<double>(branch.reach - left_out) / left_out;
        }
        return factor;
    }
    const auto repeats = static_cast<std::uint32_t>(branch.most / levels);
    for (std::uint32_t repeat = 0; repeat < repeats && factor < TreeSizeEstimator::ceiling; ++repeat)
        factor *= forks;
    return factor;
}

/// The steps of the arithmetic that multiplies the groups' polynomials.
double steps_to_multiply(const ComponentSplitter& splitter, const Branch& branch, bool in_words, bool flat) {
    const auto terms = [&](const Branch& part) { return flat ? 1.0 : part.most - part.least + 1.0; };
    // Only the vertices off the longest path give a choice, and each about a third of a bit.
    const auto words = [&](const Branch& part, std::uint32_t depth) {
        return std::min(part.reach - std::min(part.reach, depth), 4 * part.most) / 200.0;
    };
    double product_terms = terms(splitter.leaves());
    double product_words = 1 + 3 * words(splitter.leaves(), 0);
    double steps =
        product_terms * (in_words ? 1.0 * WorkCounter::call : 16 * WorkCounter::call + 4 * product_words);
    double still_to_come = 0;
    for (const Branch& group : splitter.groups()) still_to_come += group.most;
    for (const Branch& group : splitter.groups()) {
        still_to_come -= group.most;
        const double kept =
            std::min({product_terms + terms(group) - 1, terms(branch) + still_to_come, branch.most + 1.0});
        const double pairs =
            std::min(product_terms * terms(group), kept * std::min(product_terms, terms(group)) / 2 + 1);
        const double group_words = words(group, splitter.depth());
        steps += 6 * WorkCounter::call +
                 pairs * (in_words ? 2 : 4 * WorkCounter::call + product_words * (1 + group_words));
        product_terms = kept;
        product_words = std::min(product_words + group_words, 1 + 3 * words(branch, 0));
    }
    return steps;
}

/// About how many arcs join positions that lie far apart in memory, from a sample of the vertices.
double far_arcs(const OrderedGraph& graph) {
    constexpr Position near = 4096;
    const Position stride = 1 + graph.size() / 1000;
    double seen = 1;
    double far = 0;
    for (Position from = stride / 2; from < graph.size(); from += stride) {
        for (const Position to : graph.neighbours(from)) {
            seen += 1;
            far += std::max(from, to) - std::min(from, to) > std::min(near, graph.size() / 64) ? 1 : 0;
        }
    }
    return static_cast<double>(graph.adjacency().size()) * far / seen;
}

}  // namespace

TreeSizeEstimator::TreeSizeEstimator(const SearchSpace& space, const Problem& problem, Monitor& monitor)
    : space_(&space), problem_(&problem), workspace_(space.graph(), monitor), branching_(workspace_.partial) {
    guess_root_shares();
}

void TreeSizeEstimator::guess_root_shares() {
    const OrderedGraph& graph = space_->graph();
    std::vector<std::uint32_t> gone(graph.size());
    for (Position root = space_->first_root(); root < space_->last_root(); ++root) {
        double width = 0;
        double degrees = 0;
        for (const Position neighbour : graph.neighbours(root)) {
            if (neighbour < root) break;
            width += 1;
            degrees += static_cast<double>(graph.neighbours(neighbour).size() - ++gone[neighbour]);
        }
        const std::size_t sizes =
            graph.reach(root) + 1 - std::min<std::size_t>(problem_->min_size, graph.reach(root) + 1);
        const auto room = static_cast<double>(std::min(sizes, problem_->max_size));
        root_shares_.push_back(
            room * room * estimated_work(width, degrees, static_cast<std::uint32_t>(problem_->max_size) - 1));
        workspace_.partial.work().spend_once(graph.neighbours(root).size() + WorkCounter::call);
        workspace_.partial.work().check();
    }
    normalise(root_shares_, 0.05);
}

double TreeSizeEstimator::whole(double rival_steps) {
    constexpr std::size_t first_probes = 4;
    const WorkCounter& work = workspace_.partial.work();
    const double start = work.steps();
    double sum = 0;
    double probes = 0;
    for (std::size_t more = first_probes; more >= first_probes;) {
        sum += across_roots(more) * static_cast<double>(more);
        probes += static_cast<double>(more);
        // Rare heavy probes make an early figure too low, so even a short count gets a fair number.
        const double whole = std::min(sum / probes, rival_steps);
        const double least = sum / probes > 30'000 * steps_a_millisecond
                                 ? 3 * steps_a_millisecond
                                 : std::min(whole / 2, 0.5 * steps_a_millisecond);
        const double budget = std::clamp(whole / 150, least, 10 * steps_a_millisecond);
        const double spent = work.steps() - start + probes * WorkCounter::call;
        more = static_cast<std::size_t>(std::clamp(probes * (budget / spent - 1), 0.0, 8 * probes));
    }
    return sum / probes;
}

// The probes start at evenly spaced points along the roots' shares, so the roots are passed only once.
double TreeSizeEstimator::across_roots(std::size_t probes) {
    const double gap = 1 / static_cast<double>(probes);
    double point = gap * static_cast<double>(random_.next() >> 11U) * 0x1p-53;
    double passed = 0;
    double steps = 0;
    for (Position index = 0; index < root_shares_.size(); ++index) {
        passed += root_shares_[index];
        while (point < passed) {
            const Branch branch = workspace_.partial.start_at(space_->first_root() + index, *problem_);
            steps += gap * run_probe(branch) / root_shares_[index];
            point += gap;
        }
    }
    return std::min(steps, ceiling);
}

double TreeSizeEstimator::part(const Branch& branch, double budget) {
    const double end = workspace_.partial.work().steps() + budget;
    double sum = 0;
    double probes = 0;
    do {
        sum += run_probe(branch);
        probes += 1;
    } while (workspace_.partial.work().steps() < end && sum > probes * probes * steps_a_probe());
    return sum / probes;
}

double TreeSizeEstimator::run_probe(const Branch& branch) {
    PartialPiece& partial = workspace_.partial;
    const PartialPiece::Mark mark = partial.mark();
    const double start = partial.work().steps();
    const double longest_probe =
        steps_a_millisecond / 4 + 4 * static_cast<double>(partial.graph().adjacency().size());
    Probe probe{.branch = partial.copy(branch), .steps = BranchCounter::steps_a_branch};
    for (double levels = 1; descend(probe); levels += 1) {
        partial.work().check();
        const double spent = partial.work().steps() - start;
        const bool is_long = spent > (probe.is_forking ? 1 : 16) * longest_probe &&
                             probe.branch.most > 2 * ClosedFormCounter::depth;
        if (is_long || probe.nodes > ceiling) {
            const double forks =
                probe.is_forking ? compounded(probe.branch, levels, std::min(probe.forks, ceiling)) : 1;
            probe.steps = std::min(probe.steps, ceiling) * (1 + probe.branch.most / levels) * forks;
            break;
        }
    }
    partial.rewind(mark);
    partial.work().spend(WorkCounter::call);
    steps_on_probes_ += partial.work().steps() - start;
    probes_ += 1;

    return std::min(probe.steps, ceiling);
}

// Charges the probe for its node and moves it to a child. False at the bottom.
bool TreeSizeEstimator::descend(Probe& probe) {
    if (space_->shapes() != nullptr) return descend_in_shapes(probe);
    if (probe.branch.required_left > 0) return descend_towards_required(probe);
    const WorkCounter& work = workspace_.partial.work();
    const double before = work.steps();
    const Strategy strategy = workspace_.splitter.choose(probe.branch, std::exchange(probe.one_group, false));

    if (strategy == Strategy::nearly_all) workspace_.cut_vertices.search(probe.branch);
    // After each pivot is passed over, the shrinking rest is split again.
    const double splits = strategy == Strategy::pivot ? (1 + probe.branch.width()) / 2.0 : 1;
    const double repeats =
        std::min(splits, 1.0 + probe.branch.reach - std::min(probe.branch.reach, probe.branch.least));
    probe.steps += probe.nodes * (work.steps() - before) * repeats;
    if (strategy == Strategy::closed_form)
        probe.steps += probe.nodes * workspace_.closed_form.sample_steps(probe.branch, random_.next());
    if (strategy == Strategy::multiply) return enter_group(probe);
    if (strategy != Strategy::pivot) return false;

    return enter_child(probe);
}

bool TreeSizeEstimator::descend_towards_required(Probe& probe) {
    PartialPiece& partial = workspace_.partial;
    const double before = partial.work().steps();
    const std::optional<RequiredVertexBranching::Advice> advice = branching_.advise(probe.branch);
    probe.steps += probe.nodes * (partial.work().steps() - before + BranchCounter::steps_a_branch);
    if (!advice) return false;
    const Position vertex = partial.remove(probe.branch, advice->index);
    if (advice->forced || draw(probe, std::array{0.7, 0.3}) == 0) partial.extend(probe.branch, vertex);
    return true;
}

bool TreeSizeEstimator::descend_in_shapes(Probe& probe) {
    PartialPiece& partial = workspace_.partial;
    const Anchor& anchor = space_->shapes()->anchor(partial.root());
    const std::size_t around = partial.neighbours(partial.piece().back()).size();
    probe.steps += probe.nodes * static_cast<double>(Shapes::steps_a_shape(probe.branch.width(), around));
    if (probe.branch.most <= 1 || anchor.placements[anchor.box_of(partial.piece()).index()] == 0)
        return false;
    probe.branch.least = 0;
    return enter_child(probe);
}

bool TreeSizeEstimator::enter_child(Probe& probe) {
    PartialPiece& partial = workspace_.partial;
    partial.sort_busiest_first(probe.branch);
    const std::vector<double> shares = child_shares(probe.branch);
    if (shares.empty() || shares[0] == 0) return false;
    const auto index = static_cast<std::uint32_t>(draw(probe, shares));
    const Position vertex = partial.candidates(probe.branch)[index];
    if (shares.size() > 1) probe.forks /= shares[index];
    probe.is_forking = shares.size() > 1;
    probe.branch = probe.branch.without_first(index + 1);
    const double before = partial.work().steps();
    partial.extend(probe.branch, vertex);
    if (space_->shapes() == nullptr)
        probe.steps += probe.nodes * (partial.work().steps() - before + probe.branch.width());
    return true;
}

bool TreeSizeEstimator::enter_group(Probe& probe) {
    PartialPiece& partial = workspace_.partial;
    const bool flat = problem_->total_only && probe.branch.least == 0 &&
                      problem_->max_size >= partial.graph().reach(partial.root());
    probe.steps += probe.nodes * steps_to_multiply(workspace_.splitter, probe.branch,
                                                   fits_a_word(partial, probe.branch), flat);
    const std::span<const Branch> groups = workspace_.splitter.groups();
    if (groups.empty()) return false;
    probe.branch = groups[draw(probe, group_shares())];
    probe.one_group = true;
    return true;
}

std::vector<double> TreeSizeEstimator::group_shares() {
    PartialPiece& partial = workspace_.partial;
    std::vector<double> shares;
    for (const Branch& group : workspace_.splitter.groups()) {
        double degrees = 0;
        for (const Position candidate : partial.candidates(group)) degrees += partial.free_degree(candidate);
        shares.push_back(group.reach * estimated_work(group.width(), degrees, group.most));
    }
    normalise(shares, 0.05);
    return shares;
}

std::vector<double> TreeSizeEstimator::child_shares(const Branch& branch) {
    PartialPiece& partial = workspace_.partial;
    const std::span<const Position> candidates = partial.candidates(branch);
    std::vector<double> shares(candidates.size());
    double later_degrees = 0;
    double later_width = 0;
    for (std::size_t index = candidates.size(); index-- > 0;) {
        const Position vertex = candidates[index];
        double degrees = later_degrees;
        for (const Position next : partial.neighbours(vertex))
            degrees += partial.freedom(next) * partial.free_degree(next);
        later_degrees += partial.free_degree(vertex);
        const double width = later_width + partial.free_degree(vertex);
        later_width += partial.free_degree(vertex) > 0 || space_->shapes() != nullptr ? 1 : 0.1;
        // The leaves at the end are counted at once, and nothing passes over a required vertex.
        const bool has_work = later_degrees > 0 || space_->shapes() != nullptr;
        const bool has_pieces = branch.least + index <= branch.reach &&
                                (index == 0 || !partial.graph().is_required(candidates[0]));
        if (has_work && has_pieces) shares[index] = estimated_work(width, degrees, branch.most - 1);
        partial.work().spend(partial.neighbours(vertex).size() + 2 * WorkCounter::call);
    }
    if (is_tight(branch) && branch.most > 2 * ClosedFormCounter::depth && !candidates.empty()) {
        // Nearly every piece takes the first candidate, and each one passed over costs a like share again.
        const double spare = branch.reach - std::min(branch.reach, branch.least) + 0.5;
        const double pivots_left =
            (branch.reach - branch.width()) / std::max(1.0, std::sqrt(partial.free_degree(candidates[0])));
        const double passed_over = std::min(spare / (1 + pivots_left), 0.6);
        double share = 1;
        for (double& each : shares) each = each > 0 ? std::exchange(share, share * passed_over) : 0;
    }
    // Deep down it is how much stays free that makes work, and passing over a hub frees more than taking it.
    const double depth = std::min(branch.most / 24.0, 1.0);
    normalise(shares, is_tight(branch) ? 0 : 0.02 + 0.4 * depth * depth);
    return shares;
}

std::size_t TreeSizeEstimator::draw(Probe& probe, std::span<const double> shares) {
    double point = static_cast<double>(random_.next() >> 11U) * 0x1p-53;
    std::size_t drawn = 0;
    for (std::size_t index = 0; index < shares.size() && point >= 0; ++index) {
        if (shares[index] > 0) drawn = index;
        point -= shares[index];
    }
    probe.nodes /= shares[drawn];
    return drawn;
}

Cost estimate(const SearchSpace& space, const Problem& problem, double rival_seconds, Monitor& monitor) {
    const OrderedGraph& graph = space.graph();
    if (problem.budget) return estimate_under_budget(graph, problem, monitor);
    const double setting_up =
        timings::steps_to_set_up_search(graph.size(), static_cast<double>(graph.adjacency().size()));
    const double steps =
        TreeSizeEstimator(space, problem, monitor).whole(rival_seconds / timings::search_step);
    const double cache_misses =
        timings::search_slowdown(problem.graph.layout() != nullptr ? 0 : far_arcs(graph));
    return {.seconds = (setting_up + steps) * cache_misses * timings::search_step,
            .bytes = Footprint(graph).least_bytes()};
}

}  // namespace cutwork::pieces::search
