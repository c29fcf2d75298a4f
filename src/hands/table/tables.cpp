// Batches of tables. A step makes each table's move and at once lists the next, while its cards are in cache.

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>

#include "cutwork/detail/thread_pool.hpp"
#include "cutwork/error.hpp"
#include "hands/table/referee.hpp"

namespace cutwork::hands {

class Tables::Batch {
public:
    Batch(std::shared_ptr<const CompiledGame> game, std::size_t count, std::uint64_t seed,
          const Control& control)
        : game_(std::move(game)), referee_(*game_), count_(count) {
        detail::Monitor monitor(control);
        threads_ = monitor.threads();
        // The first lead has the most moves, and has far more where suits matter.
        const double moves_a_table = referee_.faces().suits_matter()
                                         ? 2.0 * referee_.faces().deck().size() * game_->deck().copies()
                                         : 60;
        monitor.require_memory(
            static_cast<double>(count) * (sizeof(World) + 2 * moves_a_table * sizeof(Action)),
            fmt::format("{} tables", count));
        const std::vector<Rank>& ranks = game_->deck().ranks();
        for (std::size_t index = 0; index < ranks.size(); ++index)
            rank_indices_[index_of(ranks[index])] = static_cast<int>(index);
        groups_.resize((count + group_size - 1) / group_size);
        for_each_group(monitor, [&](Group& group, std::size_t first, LegalActions& legal) {
            for (std::size_t table = first; table < std::min(first + group_size, count); ++table)
                group.worlds.push_back(deal(group.courses.emplace_back(Course{{seed, table}})));
            list_moves(group, legal);
        });
    }

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] int seats() const { return referee_.seats(); }
    [[nodiscard]] std::size_t columns() const { return referee_.faces().columns(); }
    [[nodiscard]] std::size_t observation_size() const { return (4 + seats()) * columns() + 2 * seats() + 5; }

    [[nodiscard]] MovesBatch moves() const {
        std::size_t total = 0;
        for (const Group& group : groups_) total += group.actions.size();
        MovesBatch all{.offsets = {0}};
        all.offsets.reserve(count_ + 1);
        all.cards.resize(total * columns());
        for (auto* column : {&all.kind, &all.rank, &all.left}) column->resize(total);
        std::size_t row = 0;
        for (const Group& group : groups_) {
            for (const std::size_t end : std::span(group.offsets).subspan(1))
                all.offsets.push_back(static_cast<std::int64_t>(row + end));
            std::ranges::copy(group.plays_left, all.left.begin() + static_cast<std::ptrdiff_t>(row));
            for (const Action& action : group.actions) {
                if (!action.is_pass())
                    referee_.faces().write_counts(action.cards, &all.cards[row * columns()]);
                all.kind[row] = action.is_pass() ? -1 : action.pattern.form->kind;
                all.rank[row++] = action.is_pass() ? -1 : rank_indices_[index_of(action.strength.rank)];
            }
        }
        return all;
    }

    [[nodiscard]] std::vector<std::uint8_t> observe() const {
        std::vector<std::uint8_t> rows(count_ * observation_size());
        for (std::size_t table = 0; table < count_; ++table)
            write_observation(world(table).state, world(table).hand(), &rows[table * observation_size()]);
        return rows;
    }

    [[nodiscard]] const World& world(std::size_t table) const {
        return groups_[table / group_size].worlds[table % group_size];
    }

    TablesStep step(std::span<const std::int64_t> choices) {
        check(choices);
        TablesStep result{std::vector<std::int32_t>(count_ * seats()), std::vector<std::uint8_t>(count_)};
        detail::Monitor monitor({.threads = threads_});
        for_each_group(monitor, [&](Group& group, std::size_t first, LegalActions& legal) {
            for (std::size_t index = 0; index < group.worlds.size(); ++index) {
                World& world = group.worlds[index];
                referee_.apply(world, group.actions[group.offsets[index] + choices[first + index]]);
                group.courses[index].choices.push_back(static_cast<std::uint32_t>(choices[first + index]));
                if (!world.state.over) continue;
                std::copy_n(referee_.scores(world.state).begin(), seats(),
                            &result.scores[(first + index) * seats()]);
                result.done[first + index] = 1;
                world = deal(group.courses[index]);
            }
            list_moves(group, legal);
        });
        return result;
    }

    /// For each table: its dealer before the present deal, the number of choices since, and those choices.
    [[nodiscard]] std::vector<std::uint64_t> snapshot() const {
        std::vector<std::uint64_t> words;
        for (const Group& group : groups_) {
            for (const Course& course : group.courses) {
                words.push_back(std::bit_cast<std::uint64_t>(course.dealer_before));
                words.push_back(course.choices.size());
                words.insert(words.end(), course.choices.begin(), course.choices.end());
            }
        }
        return words;
    }

    void restore(std::span<const std::uint64_t> words) {
        const auto require = [](bool fits) {
            if (!fits) throw InputError("the snapshot is not of these tables");
        };
        const auto take = [&] {
            require(!words.empty());
            return std::exchange(words, words.subspan(1)).front();
        };
        detail::Monitor monitor({.threads = 1});
        for_each_group(monitor, [&](Group& group, std::size_t, LegalActions& legal) {
            for (std::size_t index = 0; Course & course : group.courses) {
                course.dealer = std::bit_cast<SplitMix>(take());
                World& world = group.worlds[index++] = deal(course);
                for (std::uint64_t to_come = take(); to_come > 0; --to_come) {
                    const std::span<const Action> actions = legal.ranked(world.state, world.hand());
                    const std::uint64_t choice = take();
                    require(choice < actions.size());
                    referee_.apply(world, actions[course.choices.emplace_back(choice)]);
                    require(!world.state.over);
                }
            }
            list_moves(group, legal);
        });
        require(words.empty());
    }

private:
    static constexpr std::size_t group_size = 128;

    /// How a table came to its position, and where its next deal comes from.
    struct Course {
        SplitMix dealer;
        SplitMix dealer_before = dealer;
        std::vector<std::uint32_t> choices;
    };

    World deal(Course& course) const {
        course.dealer_before = course.dealer;
        course.choices.clear();
        return referee_.deal(course.dealer);
    }

    /// The tables that one thread takes at a time. Aligned so that threads share no cache line.
    struct alignas(64) Group {
        std::vector<World> worlds;
        std::vector<Course> courses;
        std::vector<std::size_t> offsets;  // Of each table's moves in the next two, and of their end.
        std::vector<Action> actions;
        std::vector<int> plays_left;
    };

    template <class Work>
    void for_each_group(detail::Monitor& monitor, const Work& work) {
        detail::ThreadPool(monitor).for_each(groups_.size(), [&](std::size_t index, unsigned) {
            StopPoller poller(monitor);
            LegalActions legal(referee_, poller);
            work(groups_[index], index * group_size, legal);
        });
    }

    static void list_moves(Group& group, LegalActions& legal) {
        group.offsets.assign(1, 0);
        group.actions.clear();
        group.plays_left.clear();
        for (const World& world : group.worlds) {
            const std::span<const Action> actions = legal.ranked(world.state, world.hand());
            group.actions.insert(group.actions.end(), actions.begin(), actions.end());
            group.plays_left.insert(group.plays_left.end(), legal.plays_left().begin(),
                                    legal.plays_left().end());
            group.offsets.push_back(group.actions.size());
        }
    }

    void check(std::span<const std::int64_t> choices) const {
        if (choices.size() != count_)
            throw InputError(fmt::format("there are {} tables, but {} choices", count_, choices.size()));
        for (std::size_t table = 0; table < count_; ++table) {
            const std::size_t* offset = &groups_[table / group_size].offsets[table % group_size];
            if (choices[table] >= 0 && std::cmp_less(choices[table], offset[1] - offset[0])) continue;
            throw InputError(fmt::format("table {} has moves 0 to {}, and no move {}", table,
                                         offset[1] - offset[0] - 1, choices[table]));
        }
    }

    /// It is given no hand but that of the seat to move. The row starts as zeros.
    void write_observation(const PublicState& state, const Pile& hand, std::uint8_t* row) const {
        const auto write_pile = [&](const Pile& pile) {
            if (!pile.empty()) referee_.faces().write_counts(pile, row);
            row += columns();
        };
        const auto write = [&](int number) { *row++ = static_cast<std::uint8_t>(number); };
        const auto seat = [&](int offset) -> const SeatRecord& {
            return state.seats[state.turn + offset - (state.turn + offset < seats() ? 0 : seats())];
        };
        write_pile(hand);
        write_pile(state.unplayed - hand);
        write_pile(state.table_cards);
        write_pile(state.shown);
        for (int offset = 0; offset < seats(); ++offset) write_pile(seat(offset).played);
        for (int offset = 0; offset < seats(); ++offset) write(seat(offset).left);
        for (int offset = 0; offset < seats(); ++offset) write(static_cast<int>(seat(offset).passed));
        write(state.turn + 1);
        write(state.table ? state.owner + 1 : 0);
        write(state.table ? state.table->form->kind + 1 : 0);
        write(state.table ? rank_indices_[index_of(state.table->rank)] + 1 : 0);
        write(state.bombs);
    }

    std::shared_ptr<const CompiledGame> game_;
    Referee referee_;
    std::size_t count_;
    unsigned threads_ = 1;
    std::array<int, rank_count> rank_indices_{};  // Into `Deck::ranks`.
    std::vector<Group> groups_;
};

Tables Game::tables(std::size_t count, std::optional<std::uint64_t> seed, const Control& control) const {
    return Tables(
        std::make_unique<Tables::Batch>(compiled_, count, seed ? *seed : SplitMix::fresh_seed(), control));
}

Tables::Tables(std::unique_ptr<Batch> batch) : batch_(std::move(batch)) {}
Tables::Tables(const Tables& other) : batch_(std::make_unique<Batch>(*other.batch_)) {}
Tables::Tables(Tables&& other) noexcept = default;
Tables::~Tables() = default;

Tables& Tables::operator=(Tables other) noexcept {
    batch_.swap(other.batch_);
    return *this;
}

std::size_t Tables::size() const {
    return batch_->size();
}
int Tables::seats() const {
    return batch_->seats();
}
std::size_t Tables::columns() const {
    return batch_->columns();
}
std::size_t Tables::observation_size() const {
    return batch_->observation_size();
}
MovesBatch Tables::moves() const {
    return batch_->moves();
}
std::vector<std::uint8_t> Tables::observe() const {
    return batch_->observe();
}
TablesStep Tables::step(std::span<const std::int64_t> choices) {
    return batch_->step(choices);
}
std::vector<std::uint64_t> Tables::snapshot() const {
    return batch_->snapshot();
}

void Tables::restore(std::span<const std::uint64_t> words) {
    auto restored = std::make_unique<Batch>(*batch_);
    restored->restore(words);
    batch_ = std::move(restored);
}

std::vector<std::int32_t> Tables::turns() const {
    std::vector<std::int32_t> turns(size());
    for (std::size_t table = 0; table < turns.size(); ++table)
        turns[table] = batch_->world(table).state.turn + 1;
    return turns;
}

}  // namespace cutwork::hands
