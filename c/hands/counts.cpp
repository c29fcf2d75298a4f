// The calls that take or give hands as rows of counts.

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "call/boundary.hpp"
#include "cutwork/error.hpp"
#include "hands/game.hpp"

struct cutwork_tables {  // NOLINT(readability-identifier-naming)
    cutwork::hands::Tables tables;
};

namespace cutwork::c {
namespace {

/// The table that the caller sees, with the columns that it points into.
struct OwningMoveTable : cutwork_move_table {
    explicit OwningMoveTable(hands::MovesBatch moves) : cutwork_move_table{}, columns(std::move(moves)) {
        count = columns.kind.size();
        offsets = columns.offsets.data();
        cards = columns.cards.data();
        kind = columns.kind.data();
        rank = columns.rank.data();
        left = columns.left.data();
    }

    hands::MovesBatch columns;
};

std::span<const std::uint8_t> rows_of(const std::uint8_t* counts, std::size_t width, std::size_t rows) {
    if (rows == 0) return {};
    if (width > PTRDIFF_MAX / rows)
        throw InputError(fmt::format("{} rows of {} counts cannot be in memory", rows, width));
    return {required(counts, "counts"), width * rows};
}

std::vector<std::int32_t> take_indices(Options& options, std::string_view name) {
    std::vector<std::int32_t> indices;
    for (const Option& index : options.take_list(name)) indices.push_back(index.integer(-1));
    return indices;
}

}  // namespace
}  // namespace cutwork::c

using namespace cutwork;

cutwork_status cutwork_fewest_counts(const cutwork_game* game, const uint8_t* counts, size_t width,
                                     int* plays) {
    return c::guarded([&] {
        *c::required(plays, "plays") =
            c::required(game, "game")->game.fewest({c::required(counts, "counts"), width});
    });
}

cutwork_status cutwork_fewest_batch(const cutwork_game* game, const uint8_t* counts, size_t width,
                                    size_t rows, const char* options, uint8_t* plays) {
    return c::guarded([&] {
        c::Options given(options);
        const auto asked = c::take_costs<hands::SplitOptions>(given);
        given.refuse_others();
        const std::span<std::uint8_t> results(rows == 0 ? nullptr : c::required(plays, "plays"), rows);
        c::required(game, "game")->game.fewest_batch(c::rows_of(counts, width, rows), results, asked);
    });
}

cutwork_status cutwork_moves_batch(const cutwork_game* game, const uint8_t* counts, const uint8_t* beat,
                                   size_t width, size_t rows, const char* options,
                                   cutwork_move_table** moves) {
    return c::guarded([&] {
        *c::required(moves, "moves") = nullptr;
        c::Options given(options);
        auto asked = c::take_costs<hands::MovesBatchOptions>(given);
        const std::vector<std::int32_t> kinds = c::take_indices(given, "beat_kind");
        const std::vector<std::int32_t> ranks = c::take_indices(given, "beat_rank");
        given.refuse_others();
        asked.beat_kind = kinds;
        asked.beat_rank = ranks;
        if (beat != nullptr) asked.beat = c::rows_of(beat, width, rows);
        *moves = new c::OwningMoveTable(
            c::required(game, "game")->game.moves_batch(c::rows_of(counts, width, rows), rows, asked));
    });
}

void cutwork_move_table_free(cutwork_move_table* moves) {
    delete static_cast<c::OwningMoveTable*>(moves);
}

cutwork_status cutwork_tables_new(const cutwork_game* game, size_t count, const char* options,
                                  cutwork_tables** tables) {
    return c::guarded([&] {
        *c::required(tables, "tables") = nullptr;
        c::Options given(options);
        const auto seed = given.take_seed();
        const Control control = given.take_control();
        given.refuse_others();
        *tables = new cutwork_tables{c::required(game, "game")->game.tables(count, seed, control)};
    });
}

void cutwork_tables_free(cutwork_tables* tables) {
    delete tables;
}

size_t cutwork_tables_seats(const cutwork_tables* tables) {
    return tables == nullptr ? 0 : tables->tables.seats();
}

size_t cutwork_tables_width(const cutwork_tables* tables) {
    return tables == nullptr ? 0 : tables->tables.columns();
}

size_t cutwork_tables_observation_size(const cutwork_tables* tables) {
    return tables == nullptr ? 0 : tables->tables.observation_size();
}

cutwork_status cutwork_tables_moves(const cutwork_tables* tables, cutwork_move_table** moves) {
    return c::guarded([&] {
        *c::required(moves, "moves") = nullptr;
        *moves = new c::OwningMoveTable(c::required(tables, "tables")->tables.moves());
    });
}

cutwork_status cutwork_tables_observe(const cutwork_tables* tables, uint8_t* rows, int32_t* turns) {
    return c::guarded([&] {
        const hands::Tables& batch = c::required(tables, "tables")->tables;
        if (rows != nullptr) std::ranges::copy(batch.observe(), rows);
        if (turns != nullptr) std::ranges::copy(batch.turns(), turns);
    });
}

cutwork_status cutwork_tables_step(cutwork_tables* tables, const int64_t* choices, int32_t* scores,
                                   uint8_t* done) {
    return c::guarded([&] {
        hands::Tables& batch = c::required(tables, "tables")->tables;
        if (scores == nullptr || done == nullptr) c::refuse_null(scores == nullptr ? "scores" : "done");
        const hands::TablesStep step = batch.step({c::required(choices, "choices"), batch.size()});
        std::ranges::copy(step.scores, scores);
        std::ranges::copy(step.done, done);
    });
}
