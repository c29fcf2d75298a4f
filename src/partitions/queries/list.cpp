#include <utility>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "partitions/queries/path_walker.hpp"
#include "partitions/queries/within_cuts.hpp"

namespace cutwork::partitions {

class PartitionStream::State {
public:
    State(const Graph& graph, const Constraints& constraints, const ListOptions& options)
        : monitor_(options.control), most_length_(options.most_length) {
        if (most_length_ && !constraints.edge_lengths) throw InputError("most_length needs edge_lengths");
        std::optional<Problem> problem = pose(graph, constraints, monitor_);
        if (problem) sole_ = problem->sole;
        if (!problem || sole_) return;
        if (most_length_ && !list_few_within_cuts(*problem, monitor_, [](const Partition& /*found*/) {}))
            problem->go_by_length();
        walker_.emplace(plan_.emplace(*problem, monitor_, most_length_.has_value()),
                        problem->goes_by_length() ? problem->ticks_within(*most_length_) : problem->most_cuts,
                        options.explain, monitor_);
    }

    std::optional<Partition> next() {
        monitor_.adopt();
        for (;;) {
            std::optional<Partition> found =
                walker_ ? walker_->next(monitor_) : std::exchange(sole_, std::nullopt);
            if (!found || !most_length_ || found->length <= most_length_) return found;
        }
    }

    void set_aside(std::size_t bytes) {
        if (!walker_) return;
        if (!walker_->budget().has_room(static_cast<double>(bytes))) {
            throw MemoryLimitError("keeping the partitions would pass the memory limit of " +
                                   detail::describe_bytes(static_cast<double>(monitor_.memory_limit())) +
                                   "; ask for fewer, or take them one at a time");
        }
        walker_->budget().set_aside(bytes);
    }

private:
    Monitor monitor_;
    std::optional<Decimal> most_length_;
    std::optional<Partition> sole_;
    std::optional<Plan> plan_;
    std::optional<PathWalker> walker_;
};

PartitionStream::PartitionStream(const Graph& graph, const Constraints& constraints,
                                 const ListOptions& options)
    : state_(std::make_unique<State>(graph, constraints, options)) {}
PartitionStream::~PartitionStream() = default;
PartitionStream::PartitionStream(PartitionStream&& other) noexcept = default;
PartitionStream& PartitionStream::operator=(PartitionStream&& other) noexcept = default;

std::optional<Partition> PartitionStream::next() {
    return state_->next();
}

void PartitionStream::set_aside(std::size_t bytes) {
    state_->set_aside(bytes);
}

}  // namespace cutwork::partitions
