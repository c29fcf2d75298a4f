// Counting: one sweep for the partitions, and if asked a second for their spanning trees. A checkpoint holds
// the order, the sweeps that are done and a layer of the one under way; docs/stored-files.md gives its bytes.

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "frontier/diagram/semirings.hpp"
#include "partitions/queries/spanning_trees.hpp"
#include "partitions/queries/stored_layer.hpp"
#include "stored/sealed_file.hpp"

namespace cutwork::partitions {
namespace {

constexpr stored::FileFormat checkpoint_format{"cutwork partitions\n", 1};

class CountJob {
public:
    CountJob(const Problem& problem, bool by_cuts, const CountOptions& options, Monitor& monitor)
        : problem_(problem),
          by_cuts_(by_cuts),
          sweeps_(by_cuts && options.spanning_trees ? 2 : 1),
          options_(options),
          monitor_(monitor),
          plan_(resume_or_plan()) {}

    /// For each sweep, its counts by cut edges. Without `by_cuts` only their sum is meant.
    std::vector<std::vector<Count>> run() {
        if (!stored_) save(nullptr);
        while (done_.size() < sweeps_) {
            done_.push_back(count_or_weigh());
            save(nullptr);
        }
        return done_;
    }

private:
    [[nodiscard]] Grade grades() const {
        return by_cuts_ || problem_.most_cuts ? static_cast<Grade>(problem_.graph.edge_count() + 1) : 1;
    }

    std::vector<Count> count_or_weigh() {
        monitor_.begin_stage(static_cast<double>(done_.size()) / static_cast<double>(sweeps_),
                             static_cast<double>(done_.size() + 1) / static_cast<double>(sweeps_));
        if (done_.empty()) return sweep();
        const Count partitions = std::accumulate(done_[0].begin(), done_[0].end(), Count());
        if (!is_worth_listing(plan_, partitions)) return sweep();
        if (options_.explain)
            monitor_.notice(fmt::format("lists the {} partitions to weigh them", partitions.to_string()));
        std::vector<Count> trees(grades());
        list_with_trees(plan_, partitions, monitor_,
                        [&](const Partition& partition, const Count& own) { trees[partition.cuts] += own; });
        return trees;
    }

    std::vector<Count> sweep() {
        Model model(
            plan_,
            {.by_cuts = by_cuts_, .spanning_trees = done_.size() == 1, .most_ticks = problem_.most_cuts},
            options_.explain, monitor_, true);
        constexpr std::size_t states_worth_judging = 1 << 19;
        bool is_judged = false;
        const auto share_done = [&](const Layer& layer) {
            if (layer.table.map.states > states_worth_judging && !std::exchange(is_judged, true))
                model.require_reach(monitor_);
            return static_cast<double>(layer.step) / static_cast<double>(plan_.steps.size());
        };
        const auto offer = [&](const stored::Snapshot& layer, bool stopping) {
            if (stopping || timer_.is_due()) save(layer);
        };
        std::optional<ByteReader> under_way = std::exchange(stored_, std::nullopt);
        const CountingSweep sweep{
            .spec = model.spec(), .codec = codec_of(model, grades(), monitor_), .share_done = share_done};
        return counts_by_grade(
            sweep.run({under_way ? &*under_way : nullptr, offer}, model.budget(), monitor_), {0, grades()});
    }

    [[nodiscard]] std::string question() const {
        return stored::to_bytes([&](ByteWriter& out) {
            out.number(problem_.graph.vertex_count());
            for (Vertex vertex = 0; vertex < problem_.graph.vertex_count(); ++vertex) {
                out.vertices(problem_.graph.neighbours(vertex));
                out.number(problem_.populations[vertex]);
            }
            out.number(problem_.parts);
            out.number(problem_.bounds.least);
            out.number(problem_.bounds.most);
            out.number(problem_.most_cuts.value_or(problem_.graph.edge_count()));
            out.number(by_cuts_ ? sweeps_ : 0);
        });
    }

    Plan resume_or_plan() {
        if (!options_.checkpoint || !stored::checkpoint_exists(options_.checkpoint->path))
            return {problem_, monitor_};
        const std::string name = detail::display_name(options_.checkpoint->path);
        ByteReader in =
            stored::open_sealed(options_.checkpoint->path, checkpoint_format, "checkpoint of partitions");
        if (in.text() != question())
            throw InputError(
                name +
                ": is the checkpoint of another problem; give the same graph and options, or another file");
        Plan plan(problem_, in.order(problem_.graph.vertex_count()), monitor_);
        done_.resize(in.number_below(sweeps_ + 1), std::vector<Count>(grades()));
        for (std::vector<Count>& counts : done_) std::ranges::generate(counts, [&] { return in.count(); });
        if (in.number_below(2) == 1) stored_ = std::move(in);
        monitor_.notice("resuming from " + name);
        return plan;
    }

    void save(const stored::Snapshot& under_way) {
        if (!options_.checkpoint) return;
        const auto write = [&](ByteWriter& out) {
            out.text(question());
            out.number(plan_.steps.size());
            for (const Step& step : plan_.steps) out.number(step.vertex);
            out.number(done_.size());
            for (const std::vector<Count>& counts : done_) {
                for (const Count& count : counts) out.count(count);
            }
            out.number(under_way ? 1 : 0);
            if (under_way) under_way(out);
        };
        timer_.time([&] { stored::write_sealed(options_.checkpoint->path, checkpoint_format, write); });
    }

    const Problem& problem_;
    bool by_cuts_;
    std::size_t sweeps_;
    const CountOptions& options_;
    Monitor& monitor_;
    std::vector<std::vector<Count>> done_;
    std::optional<ByteReader> stored_;  ///< At the layer of the sweep that was under way.
    stored::SaveTimer timer_{options_.checkpoint ? options_.checkpoint->every : Seconds::max()};
    Plan plan_;
};

}  // namespace

Count count(const Graph& graph, const Constraints& constraints, const CountOptions& options) {
    if (options.spanning_trees) {
        throw InputError(fmt::format("{} needs {}", detail::option_name("spanning_trees", "--spanning-trees"),
                                     detail::option_name("count_by_cuts", "--by-cuts")));
    }
    Monitor monitor(options.control);
    const std::optional<Problem> problem = pose(graph, constraints, monitor);
    if (!problem) return 0;
    if (problem->sole) return 1;
    const std::vector<Count> counts = CountJob(*problem, false, options, monitor).run().front();
    return std::accumulate(counts.begin(), counts.end(), Count());
}

std::vector<CutCount> count_by_cuts(const Graph& graph, const Constraints& constraints,
                                    const CountOptions& options) {
    Monitor monitor(options.control);
    const std::optional<Problem> problem = pose(graph, constraints, monitor);
    if (!problem) return {};
    if (const std::optional<Partition>& sole = problem->sole) {
        if (!options.spanning_trees) return {{sole->cuts, 1}};
        const bool parts_are_trees =
            graph.edge_count() - sole->cuts == graph.vertex_count() - sole->weights.size();
        if (parts_are_trees) return {{sole->cuts, 1, 1}};
    }
    const std::vector<std::vector<Count>> sweeps = CountJob(*problem, true, options, monitor).run();
    std::vector<CutCount> rows;
    for (std::size_t cuts = 0; cuts < sweeps.front().size(); ++cuts) {
        if (sweeps.front()[cuts] != 0)
            rows.push_back({cuts, sweeps.front()[cuts],
                            options.spanning_trees ? std::optional(sweeps.back()[cuts]) : std::nullopt});
    }
    return rows;
}

}  // namespace cutwork::partitions
