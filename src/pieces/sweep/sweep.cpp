#include "pieces/sweep/sweep.hpp"

#include <algorithm>
#include <utility>

#include "frontier/diagram/constrained_path.hpp"
#include "frontier/diagram/traceback.hpp"
#include "pieces/sweep/general/by_vertex.hpp"
#include "pieces/sweep/general/layer_snapshot.hpp"
#include "pieces/sweep/general/run.hpp"
#include "pieces/sweep/grid/rows.hpp"

namespace cutwork::pieces::sweep {
namespace {

std::vector<Count> count_generally(const Problem& problem, const SweepPlan& plan,
                                   const Checkpoints& checkpoints, Monitor& monitor) {
    GeneralRun run(problem, plan, Goal::count, monitor);
    const CountingSweep sweep{
        .spec = run.spec,
        .modulus = problem.modulus,
        .codec = {[&](ByteWriter& out, const Layer& layer) { write_layer(out, run.spec, layer); },
                  [&](ByteReader& in) {
                      return read_layer({in, problem, plan.order}, run.spec, run.memory, monitor);
                  }},
        .share_done = [&](const Layer& layer) { return run.estimate.share_done[layer.step]; }};
    return run.spec.whole_pieces(sweep.run(checkpoints, run.memory, monitor));
}

class SweptRanking final : public Ranking {
public:
    SweptRanking(const Problem& problem, const SweepPlan& plan, Monitor& monitor)
        : run_(problem, plan, Goal::rank, monitor),
          diagram_(run_.diagram(semiring_, monitor)),
          total_(total_count(diagram_.outcome())) {}

    [[nodiscard]] const Count& total() const override { return total_; }

    [[nodiscard]] std::vector<Piece> pieces_at(std::span<const Count> ranks, Monitor& monitor) override {
        std::vector<Piece> pieces(ranks.size());
        trace_ranks(diagram_, semiring_, ranks, monitor, run_.collect_into(pieces));
        return pieces;
    }

private:
    GeneralRun run_;
    ExactCount semiring_;
    Diagram diagram_;
    Count total_;
};

}  // namespace

void SweepPlan::write(ByteWriter& out) const {
    out.vertices(order);
    out.number(static_cast<std::uint64_t>(path));
}

SweepPlan SweepPlan::read(ByteReader& in, const Problem& problem) {
    SweepPlan plan{.order = in.order(problem.graph.vertex_count())};
    plan.path = static_cast<Path>(in.number_below(static_cast<std::uint64_t>(Path::columns) + 1));
    in.require(!steps_of(problem.graph, plan.order, {}).empty(), "its order is too wide to sweep");
    if (plan.path != Path::general) {
        const std::optional<CostEstimate> dense = plan_rows(problem, plan.path);
        in.require(dense && dense->plan.order == plan.order, "its order does not follow the rows of a grid");
    }
    return plan;
}

Count upper_bound(const Problem& problem) {
    const std::size_t vertices = problem.graph.vertex_count();
    const std::size_t bits = TrackedSizes(problem, Goal::count).bits_after(vertices);
    std::vector<std::uint64_t> words(bits / 64 + 1);
    words.back() = std::uint64_t{1} << bits % 64;
    const std::size_t sizes_summed = problem.total_only ? problem.max_size - problem.min_size + 1 : 1;
    return Count::from_words(words) * (TrackedSizes(problem, Goal::count).matter() ? sizes_summed : 1);
}

Tally count(const Problem& problem, const SweepPlan& plan, const Checkpoints& checkpoints, Monitor& monitor) {
    assert(!problem.budget || (checkpoints.resume == nullptr && !checkpoints.offer));
    return tally_of(problem, (plan.path == Path::general ? count_generally : count_rows)(
                                 problem, plan, checkpoints, monitor));
}

std::vector<Count> count_by_vertex(const Problem& problem, const SweepPlan& plan, Monitor& monitor) {
    assert(problem.total_only && problem.modulus == 0);
    if (plan.path != Path::general) return count_rows_by_vertex(problem, plan.path, monitor);
    return count_generally_by_vertex(problem, plan, monitor);
}

std::unique_ptr<Ranking> rank(const Problem& problem, const SweepPlan& plan, Monitor& monitor) {
    return std::make_unique<SweptRanking>(problem, plan, monitor);
}

Piece best(const Problem& problem, const SweepPlan& plan, std::span<const Weight> weights, Monitor& monitor) {
    GeneralRun run(problem.without_budget(), plan, Goal::best, monitor);
    Piece piece;
    if (const std::optional<WholeBudget>& budget = problem.budget) {
        const auto branches = heaviest_within(
            run.spec,
            {run.spec.if_taken(weights), run.spec.if_taken(budget->costs), budget->least, budget->most},
            run.memory, monitor);
        for (std::size_t step = 0; branches && step < branches->size(); ++step) {
            if ((*branches)[step] == take_branch) piece.push_back(plan.order[step]);
        }
        return piece;
    }
    const GreatestWeight semiring(run.spec.if_taken(weights));
    Diagram diagram = run.diagram(semiring, monitor);
    trace_heaviest(diagram, semiring, monitor, run.collect_into({&piece, 1}));
    return piece;
}

}  // namespace cutwork::pieces::sweep
