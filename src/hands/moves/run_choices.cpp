#include "hands/moves/run_choices.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

namespace cutwork::hands {

void order_by_score(std::vector<Score>& scores, std::vector<std::uint32_t>& order) {
    constexpr Score taken = std::numeric_limits<Score>::max();
    const auto count = static_cast<std::uint32_t>(scores.size());
    order.resize(count + 1);
    for (std::size_t done = 0; done < count;) {
        Score least = taken;
        for (const Score score : scores) least = std::min(least, score);
        for (std::uint32_t index = 0; index < count; ++index) {
            order[done] = index;
            done += static_cast<std::size_t>(scores[index] == least);
        }
        for (Score& score : scores) score = score == least ? taken : score;
    }
    order.pop_back();
}

bool RunChoices::list(RankCounts hand) {
    constexpr std::size_t most_choices = 2048;
    if (!solver_.suited().empty() || !solver_.tables().forms.last_plays().empty()) return false;
    const RunTable& table = solver_.tables().rarest_first;
    runs_.clear();
    for (int layer = 0; layer < table.layers(); ++layer) {
        for (RunSet held = table.held(layer, Stock{hand}, ~RunSet{0}); held != 0; held &= held - 1)
            runs_.push_back(&table.run(layer, std::countr_zero(held)));
    }
    if (runs_.size() >= RunTable::layer_size) return false;

    choices_.assign(1, {{{hand}}, (RunSet{1} << runs_.size()) - 1});
    scores_.clear();
    for (std::size_t next = 0; next < choices_.size(); ++next) {
        if (choices_.size() > most_choices) return false;
        choices_[next].score = choices_[next].spent + solver_.set_table().best(choices_[next].left);
        const RunChoice choice = choices_[next];
        scores_.push_back(choice.score);
        RunSet held = 0;
        for (RunSet open = choice.open; open != 0; open &= open - 1) {
            const int bit = std::countr_zero(open);
            held |= static_cast<RunSet>(choice.left.stock.naturals.missing_from(runs_[bit]->body).empty())
                    << bit;
        }
        for (; held != 0; held &= held - 1) {
            const RunTable::Run& run = *runs_[std::countr_zero(held)];
            if (run.size > choice.left.unassigned()) continue;
            Remainder left = choice.left;
            left.stock.naturals -= run.body;
            left.add_pending(run.form->kicker_size, run.form->kickers);
            choices_.push_back({left, held, choice.spent + solver_.price(*run.form), 0,
                                choice.is_exact && run.takes_any_kickers(left.stock)});
        }
    }
    order_by_score(scores_, order_);
    return true;
}

/// Goes choice by choice, so that the plays to look up beside each can be gathered without a branch.
void RunChoices::bound_rests(std::span<SetPlay> plays) {
    unsettled_.resize(plays.size());
    fitting_.resize(plays.size());
    std::iota(unsettled_.begin(), unsettled_.end(), plays.data());
    std::size_t unsettled = plays.size();
    for (auto index = order_.begin(); index != order_.end() && unsettled > 0; ++index) {
        const RunChoice choice = choices_[*index];
        const RankCounts cards = choice.left.stock.naturals;
        std::size_t fitting = 0;
        for (SetPlay* play : std::span(unsettled_).first(std::exchange(unsettled, 0))) {
            const auto may_improve = static_cast<std::size_t>(choice.score < play->rest.upper + play->price);
            unsettled_[unsettled] = fitting_[fitting] = play;
            unsettled += may_improve;
            fitting += may_improve & static_cast<std::size_t>(cards.contains(play->cards));
        }
        const std::uint64_t pending =
            ProfileKey::of(Remainder{{}, choice.left.pending_singles, choice.left.pending_pairs});
        for (SetPlay* play : std::span(fitting_).first(fitting)) {
            const Score score =
                choice.spent + solver_.set_table().best(Stock{cards - play->cards}, choice.left, pending);
            play->rest = {std::min(play->rest.lower, score),
                          std::min(play->rest.upper, choice.is_exact ? score : no_score)};
        }
    }
}

}  // namespace cutwork::hands
