#include "pieces/queries/of_shape.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "pieces/planning/chooser.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces {
namespace {

/// The arcs among a subproblem's vertices. `graph` is the whole one.
motifs::Network directed_network(const Graph& graph, std::span<const Edge> arcs, const Subproblem& part) {
    motifs::Network network(graph.vertex_count(), arcs);
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        if (!std::ranges::equal(graph.neighbours(vertex), network.graph().neighbours(vertex)))
            throw InputError(fmt::format("the arcs of vertex {} are not its edges in the graph",
                                         detail::quote(graph.name(vertex))));
    }
    return part.originals.size() == graph.vertex_count() ? network : network.induced(part.originals);
}

/// Draws in three ways, each exactly uniform, and goes on to the next only for the samples that are left.
///
/// A common shape turns up among uniform pieces sooner than all cores can be walked. Any other is drawn from
/// the cores by rejection. That may succeed seldom or never, so it takes turns with a count of the listing.
/// If the count ends first, a second listing picks the pieces by rank.
class ShapeSampler {
public:
    ShapeSampler(const ShapeQuestion& question, const SampleOptions& options, Monitor& monitor)
        : question_(question),
          wanted_(options.samples),
          monitor_(monitor),
          random_(options.seed ? *options.seed : Random::fresh_seed()),
          listing_(question) {}

    std::vector<Piece> draw() {
        if (question_.looks_at_all)
            count_for(question_.plan ? timings::weighing / timings::shape_step : 1e18);
        if (!is_settled()) from_all_pieces();
        if (!is_settled() && question_.looks_at_all)
            count_for(question_.census_seconds / timings::shape_step);
        if (!is_settled() && !from_cores()) return {};
        if (drawn_.size() < wanted_ && listed_ != 0) by_rank();
        return std::move(drawn_);
    }

private:
    [[nodiscard]] bool is_settled() const { return drawn_.size() == wanted_ || listing_.is_done(); }

    void keep(Piece piece) {
        if (drawn_.size() < wanted_ && question_.allows(piece))
            drawn_.push_back(question_.whole.restore(std::move(piece)));
    }

    /// Enough for the samples that are left, at the rate so far, within what fits in a modest memory.
    [[nodiscard]] std::size_t next_batch() {
        constexpr double most = 1 << 18;
        const double each = static_cast<double>(attempts_ + 1) / static_cast<double>(drawn_.size() + 1);
        const auto batch = static_cast<std::size_t>(
            std::min(64 + 2 * each * static_cast<double>(wanted_ - drawn_.size()), most));
        attempts_ += batch;
        return batch;
    }

    void from_all_pieces() {
        constexpr double not_worth_a_try = 0.02;
        const Problem problem = question_.whole.problem.without_budget();
        // The allowances of all rounds add up to no more than the walk that they may spare.
        for (int round = 1; !is_settled(); ++round) {
            const Cost allowed{question_.census_seconds / (round * (round + 1.0)),
                               static_cast<double>(portable_memory)};
            if (allowed.seconds < not_worth_a_try) break;
            auto draws =
                search::sample_by_rejection(problem, next_batch(), random_.next(), allowed, monitor_);
            if (!draws) break;
            for (Piece& piece : draws->pieces) {
                monitor_.poll();
                if (question_.network.shape_of(piece) == question_.shape) keep(std::move(piece));
            }
            if (drawn_.empty() && attempts_ > 100'000) break;
        }
        attempts_ = 0;
    }

    /// False if the cores show that there is no piece.
    bool from_cores() {
        warn_of_time(question_.census_seconds / monitor_.threads(), monitor_);
        detail::ThreadPool pool(monitor_);
        const motifs::Workers workers(monitor_, &pool);
        const motifs::ShapeProposal proposal(question_.ranked.value(), question_.plan.value(), workers);
        if (proposal.is_empty()) return false;
        while (!is_settled()) {
            auto [pieces, steps] = proposal.attempt(next_batch(), random_.next(), workers);
            for (Piece& piece : pieces) keep(std::move(piece));
            if (!is_settled()) count_for(static_cast<double>(steps));
        }
        return true;
    }

    void count_for(double steps) {
        last_step_ += static_cast<std::uint64_t>(std::min(steps, 1e18));
        while (!listing_.next(monitor_, last_step_).empty()) ++listed_;
    }

    void by_rank() {
        std::vector<std::pair<std::uint64_t, std::size_t>> ranks;
        for (std::size_t place = drawn_.size(); place < wanted_; ++place)
            ranks.emplace_back(random_.below(listed_), place);
        std::ranges::sort(ranks);
        drawn_.resize(wanted_);
        PiecesOfShape listing(question_);
        std::span<const Vertex> piece;
        std::uint64_t passed = 0;
        for (const auto& [rank, place] : ranks) {
            for (; passed <= rank; ++passed) piece = listing.next(monitor_);
            drawn_[place].assign(piece.begin(), piece.end());
        }
    }

    const ShapeQuestion& question_;
    std::size_t wanted_;
    Monitor& monitor_;
    Random random_;
    std::vector<Piece> drawn_;
    std::uint64_t attempts_ = 0;
    PiecesOfShape listing_;
    std::uint64_t listed_ = 0;
    std::uint64_t last_step_ = 0;
};

}  // namespace

void ShapeQuestion::pose(const Domain& domain, const std::optional<std::vector<Edge>>& arcs, Method method,
                         Monitor& monitor) {
    if (method == Method::sweep)
        throw InputError("the sweep does not tell shapes apart; leave the method to be chosen");
    if (domain.region_count() == 0) return;
    monitor.require_memory(2 * motifs::census_bytes(domain.graph(), 3, arcs.has_value(), 1),
                           "the search for a shape");
    whole = domain.subproblem(domain.all_regions());
    const Problem& problem = whole.problem;
    network = arcs ? directed_network(domain.graph(), *arcs, whole) : motifs::Network(problem.graph);
    if (shape.size < 3) return;
    plan.emplace(shape, network.is_directed());
    census_seconds =
        motifs::cores_seconds(ranked.emplace(network, monitor, problem.required), shape.size, monitor);
    looks_at_all = (!problem.required.empty() || problem.budget) && allows_few(monitor);
}

/// Whether to look at each piece would be quicker than to walk the cores. If both are long, it is at least
/// the first to find any.
bool ShapeQuestion::allows_few(Monitor& monitor) const {
    constexpr std::size_t longest_trial = 1 << 22;
    const double affordable = census_seconds / timings::classified_piece;
    search::Lister lister(whole.problem);
    for (std::size_t seen = 0; seen < longest_trial && !lister.next(monitor).empty(); ++seen) {
        if (static_cast<double>(seen) > affordable) return false;
    }
    return true;
}

bool ShapeQuestion::allows(std::span<const Vertex> piece) const {
    const Problem& problem = whole.problem;
    const auto is_held = [&](Vertex vertex) { return std::ranges::find(piece, vertex) != piece.end(); };
    if (!std::ranges::all_of(problem.required, is_held)) return false;
    if (!problem.budget) return true;
    const Weight cost = problem.budget->cost_of(piece);
    return problem.budget->least <= cost && cost <= problem.budget->most;
}

std::string ShapeQuestion::explanation() const {
    const std::string code = to_graph6(shape, network.is_directed());
    if (whole.originals.empty()) return "no component can hold such a piece, so no engine is needed";
    if (looks_at_all) return fmt::format("looks at each piece of size {} for the shape {}", shape.size, code);
    return fmt::format(
        "adds pairs to the pieces of size {} to make the shape {}: about {} besides what it finds",
        shape.size - 2, code, detail::describe_seconds(census_seconds));
}

PiecesOfShape::PiecesOfShape(const ShapeQuestion& question) : question_(question) {
    if (!question.looks_at_all) {
        by_cores_.emplace(question.ranked.value(), question.plan.value(), question.whole.problem.required);
    } else if (!question.whole.originals.empty()) {
        all_.emplace(question.whole.problem);
    }
}

std::span<const Vertex> PiecesOfShape::next(Monitor& monitor, std::uint64_t last_step) {
    poller_.report_to(monitor);
    while (!is_done() && steps() < last_step) {
        poller_.reach(4 * steps());
        const std::span<const Vertex> found = advance(monitor);
        if (found.empty() || !question_.allows(found)) continue;
        piece_.assign(found.begin(), found.end());
        piece_ = question_.whole.restore(std::move(piece_));
        return piece_;
    }
    return {};
}

std::span<const Vertex> PiecesOfShape::advance(Monitor& monitor) {
    if (by_cores_) return by_cores_->advance();
    const std::span<const Vertex> found = all_.value().next(monitor);
    steps_ += static_cast<std::uint64_t>(timings::classified_piece / timings::shape_step);
    if (found.empty()) all_.reset();
    return !found.empty() && question_.network.shape_of(found) == question_.shape ? found
                                                                                  : std::span<const Vertex>();
}

std::vector<Piece> sample_of_shape(const ShapeQuestion& question, const SampleOptions& options,
                                   Monitor& monitor) {
    return ShapeSampler(question, options, monitor).draw();
}

}  // namespace cutwork::pieces
