#include "cutwork/pieces/list.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "pieces/planning/domain_ranking.hpp"
#include "pieces/planning/memory_refusal.hpp"
#include "pieces/queries/of_shape.hpp"
#include "pieces/search/search.hpp"

namespace cutwork::pieces {
namespace {

/// Sorts distinct vertices by counting how many lie below each. On a short piece that beats any sort that
/// branches: the comparisons have a fixed number of lanes, so they vectorise.
template <std::size_t lanes>
void sort_short(std::span<const Vertex> found, std::span<Vertex> sorted) {
    std::array<std::int32_t, lanes> keys{};
    std::array<std::int32_t, lanes> lesser{};
    for (std::size_t i = 0; i < lanes; ++i)
        keys[i] = static_cast<std::int32_t>(found[std::min(i, found.size() - 1)]);
    for (const Vertex other : found) {
        for (std::size_t i = 0; i < lanes; ++i)
            lesser[i] += static_cast<std::int32_t>(static_cast<std::int32_t>(other) < keys[i]);
    }
    for (std::size_t i = 0; i < found.size(); ++i) sorted[lesser[i]] = found[i];
}

void sort_into(std::span<const Vertex> found, std::span<Vertex> sorted) {
    if (found.empty()) return;
    if (found.size() <= 8) return sort_short<8>(found, sorted);
    if (found.size() <= 24) return sort_short<24>(found, sorted);
    std::copy(found.begin(), found.end(), sorted.begin());
    std::sort(sorted.begin(), sorted.end());
}

}  // namespace

/// Most pieces share all but their last vertex with the one before, so only that one has to be put in order.
class PiecesBySearch {
public:
    explicit PiecesBySearch(Subproblem subproblem)
        : subproblem_(std::move(subproblem)), lister_(subproblem_.problem) {}

    std::span<const Vertex> next(Monitor& monitor) {
        const std::span<const Vertex> found = lister_.next(monitor);
        if (found.empty()) return found;
        if (!lister_.has_same_stem()) set_stem(found.first(found.size() - 1));
        const Vertex last = subproblem_.originals[found.back()];
        for (std::size_t i = 0; i < piece_.size(); ++i)
            piece_[i] = std::max(stem_[i], std::min(last, stem_[i + 1]));
        return piece_;
    }

private:
    void set_stem(std::span<const Vertex> found) {
        piece_.resize(found.size() + 1);
        stem_.resize(found.size() + 2);
        const std::span<Vertex> inner = std::span(stem_).subspan(1, found.size());
        sort_into(found, inner);
        for (Vertex& vertex : inner) vertex = subproblem_.originals[vertex];
        stem_.back() = std::numeric_limits<Vertex>::max();
    }

    Subproblem subproblem_;
    search::Lister lister_;
    std::vector<Vertex> stem_;  // The caller's vertices in order, between 0 and the greatest number.
    Piece piece_;
};

/// Walks through a sweep's ranks, a batch at a time.
class PiecesBySweep {
public:
    PiecesBySweep(std::vector<EngineChoice> choices, Monitor& monitor)
        : ranking_(std::move(choices), monitor) {}

    std::span<const Vertex> next(Monitor& monitor) {
        if (used_ == batch_.size()) {
            constexpr std::size_t batch_size = 4096;
            std::vector<Count> ranks;
            for (Count rank = next_rank_; rank < ranking_.total() && ranks.size() < batch_size; rank += 1)
                ranks.push_back(rank);
            if (ranks.empty()) return {};
            batch_ = ranking_.pieces_at(ranks, monitor);
            next_rank_ += ranks.size();
            used_ = 0;
        }
        return batch_[used_++];
    }

private:
    DomainRanking ranking_;
    Count next_rank_;
    std::vector<Piece> batch_;
    std::size_t used_ = 0;
};

class PieceStream::State {
public:
    State(const Graph& graph, const ListOptions& options) : monitor_(options.control) {
        if (options.shape) {
            of_shape_.emplace(shape_question_.emplace(graph, options, monitor_));
            return;
        }
        const Domain domain(graph, options);
        if (options.method == Method::sweep) {
            const Request request{.goal = Goal::rank, .method = Method::sweep, .total_only = true};
            std::vector<EngineChoice> choices = choose(domain, request, options.explain, monitor_);
            warn_of_cost(choices, monitor_.threads(), monitor_);
            by_sweep_.emplace(std::move(choices), monitor_);
            return;
        }
        if (options.explain) monitor_.notice("chose search, which lists from the start with no count");
        require_room_to_list(domain, monitor_);
        if (domain.region_count() != 0) by_search_.emplace(domain.subproblem(domain.all_regions()));
    }

    std::span<const Vertex> next() {
        monitor_.adopt();
        // The engines poll by their own work, which says nothing of how long the caller spends on a piece.
        constexpr unsigned pieces_a_poll = 64;
        if (calls_++ % pieces_a_poll == 0) monitor_.poll();
        if (by_search_) return by_search_->next(monitor_);
        if (of_shape_) return of_shape_->next(monitor_);
        return by_sweep_ ? by_sweep_->next(monitor_) : std::span<const Vertex>();
    }

private:
    Monitor monitor_;
    std::optional<PiecesBySearch> by_search_;
    std::optional<PiecesBySweep> by_sweep_;
    std::optional<ShapeQuestion> shape_question_;
    std::optional<PiecesOfShape> of_shape_;
    unsigned calls_ = 0;
};

PieceStream::PieceStream(const Graph& graph, const ListOptions& options)
    : state_(std::make_unique<State>(graph, options)) {}
PieceStream::~PieceStream() = default;
PieceStream::PieceStream(PieceStream&& other) noexcept = default;
PieceStream& PieceStream::operator=(PieceStream&& other) noexcept = default;

std::span<const Vertex> PieceStream::next() {
    return state_->next();
}

bool list(const Graph& graph, const ListOptions& options, const Visitor& visit) {
    PieceStream stream(graph, options);
    for (auto piece = stream.next(); !piece.empty(); piece = stream.next()) {
        if (!visit(piece)) return false;
    }
    return true;
}

}  // namespace cutwork::pieces
