#include "hands/endgame/search.hpp"

#include <algorithm>
#include <utility>

namespace cutwork::hands::endgame {
namespace {

constexpr std::uint64_t nodes_a_report = 4096;
/// Beyond this, a search within an allowance costs about as much as one with no limit.
constexpr int largest_allowance = 10;

/// Puts first the best move that is a pass or has a card in `zone`, and returns whether there is one. Most
/// wins come at the first try, so this is cheaper than sorting.
bool bring_forward(std::span<RatedMove> moves, CardSet zone) {
    constexpr std::int64_t none = INT64_MAX;
    std::int64_t best = none;  // A rating above an index, so that the least is found without a branch.
    for (std::uint32_t index = 0; index < moves.size(); ++index) {
        const std::int64_t outside = (moves[index].cards & zone) == 0 ? none : INT64_MIN;
        best = std::min(best, std::max(outside, std::int64_t{moves[index].rating} << 32U | index));
    }
    if (best != none) std::swap(moves[static_cast<std::uint32_t>(best)], moves.front());
    return best != none;
}

}  // namespace

Search::Search(const Deal& deal, detail::Monitor& monitor, std::optional<std::size_t> spent,
               std::uint64_t plain_steps)
    : deal_(deal),
      monitor_(monitor),
      poller_(monitor),
      run_outs_(deal, poller_),
      blockades_(deal, run_outs_, poller_),
      order_(deal, poller_),
      table_(deal, spent ? &monitor : nullptr, spent.value_or(0) + order_.bytes()),
      plain_steps_(plain_steps) {
    if (spent)
        monitor.require_memory(static_cast<double>(*spent + order_.bytes() + ProofTable::least_bytes),
                               "this search");
}

std::vector<Choice> Search::moves(Position position) {
    add_moves(position);
    std::vector<RatedMove> rated(moves_.data(), moves_.data() + std::exchange(top_, 0));
    for (auto& [move, cards, rating] : rated) {
        constexpr int sure_win = 1'000'000;
        rating = order_.static_rating(position, move);
        if (deal_.goes_out(position, move)) {
            rating -= 2 * sure_win;
        } else if (move != nullptr && run_outs_.starting_with(position, *move)) {
            rating -= sure_win;
        }
    }
    std::ranges::stable_sort(rated, {}, &RatedMove::rating);
    std::vector<Choice> choices(rated.size());
    std::ranges::transform(rated, choices.begin(), &RatedMove::move);
    return choices;
}

bool Search::wins(Position position, Choice move) {
    std::uint64_t steps = UINT64_MAX - nodes_;
    return wins_within(position, move, steps) == true;
}

std::optional<bool> Search::wins_within(Position position, Choice move, std::uint64_t& steps) {
    if (deal_.goes_out(position, move)) return true;
    const std::uint64_t last = nodes_ + steps;
    last_node_ = nodes_ + std::min(steps, plain_steps_);
    allowances_ = {unlimited, unlimited};
    std::optional<Proof> proof = prove(deal_.after(position, move));
    last_node_ = last;
    if (!proof) proof = prove_by_widening(deal_.after(position, move));
    steps = last_node_ - nodes_;
    return proof ? std::optional(is_for(*proof, position)) : std::nullopt;
}

std::optional<Proof> Search::prove_by_widening(Position position) {
    for (allowances_ = {0, 0};;) {
        const std::optional<Proof> proof = prove(position);
        if (!proof || proof->allowance == unlimited) return proof;
        // Each search repeats much of the last, so the allowance grows by half and not by one.
        allowances_[1 - side_of(proof->finisher)] =
            proof->allowance < largest_allowance ? proof->allowance + proof->allowance / 2 + 1 : unlimited;
    }
}

void Search::add_moves(Position position) {
    const std::vector<Action>& actions = deal_.actions(position).all;
    if (moves_.size() <= top_ + actions.size()) moves_.resize(2 * (top_ + actions.size() + 1));
    RatedMove* next = &moves_[top_];
    // Which are legal is a toss-up to the processor, so no branch asks.
    for (const Action& action : actions) {
        *next = {&action, action.cards};
        next += static_cast<int>(action.is_legal(position.held));
    }
    if (position.table != no_table && !(deal_.must_beat && next != &moves_[top_])) *next++ = {};
    top_ = next - moves_.data();
}

// A seat that can only pass is no node of the search. The proof must say why it had no other move if it
// loses, and why it was free to pass if the rules would have made it play.
template <class Prove>
std::optional<Proof> Search::past_forced_passes(Position position, const Prove& prove) {
    Position node = position;
    int passes = 0;
    for (; node.table != no_table && !deal_.can_play(node); ++passes) node = deal_.after(node, nullptr);
    std::optional<Proof> proof = prove(node);
    for (; proof && passes > 0; --passes, position = deal_.after(position, nullptr)) {
        if (deal_.must_beat || !is_for(*proof, position)) proof->forbid_actions(deal_, position);
    }
    return proof;
}

std::optional<Proof> Search::recall(Position position, std::optional<int> for_side_of) const {
    for (int seat = 0; seat < deal_.seats; ++seat) {
        if (for_side_of && !deal_.are_partners(seat, *for_side_of)) continue;
        if (const auto proof = table_.find(position, seat, allowances_[1 - side_of(seat)])) return proof;
    }
    return std::nullopt;
}

std::optional<Proof> Search::prove(Position position) {
    const std::optional<Proof> proof = past_forced_passes(position, [&](Position node) {
        const std::optional<Proof> known = recall(node);
        return known ? known : expand(node);
    });
    assert(!proof || proof->covers(position.held));
    return proof;
}

std::optional<Proof> Search::expand(Position position) {
    if (nodes_ == last_node_) return std::nullopt;
    if (++nodes_ % nodes_a_report == 0) report_progress();
    poller_.spend(500);
    const std::size_t first = top_;
    add_moves(position);
    // A quick win is found again sooner than it is stored, so the table is spared it.
    std::optional<Proof> proof = win_without_search(position, moves_from(first));
    if (!proof) {
        path_.push_back({.moves = top_ - first});
        if (position.table == no_table) proof = blockades_.against_leader(position);
        if (!proof) proof = try_each(position, first);
        path_.pop_back();
        if (proof) table_.insert(position, *proof);
    }
    top_ = first;
    return proof;
}

std::optional<Proof> Search::win_without_search(Position position, std::span<const RatedMove> moves) {
    if (std::ranges::any_of(moves,
                            [&](const RatedMove& rated) { return deal_.goes_out(position, rated.move); }))
        return Proof::of_going_out(deal_, position);
    if (position.table == no_table) return run_outs_.on_lead(position);
    for (const RatedMove& rated : moves) {
        if (rated.move == nullptr) continue;
        if (const auto proof = run_outs_.starting_with(position, *rated.move)) return proof;
    }
    // These are enhanced transposition cutoffs. Leads are too many for the look-ups to pay.
    for (const RatedMove& rated : moves) {
        const auto proof = past_forced_passes(deal_.after(position, rated.move),
                                              [&](Position node) { return recall(node, position.turn); });
        if (proof) return win_by(rated.move, *proof);
    }
    return std::nullopt;
}

// The winner needs the cards that it plays. If in some other position they are its last, it wins all the
// sooner.
Proof Search::win_by(Choice move, const Proof& after) const {
    Proof proof = after.before(deal_, move);
    if (move != nullptr) proof.held |= move->cards;
    return proof;
}

// The relevance zone of a leader that has lost with every move so far, as in threat searches for Go and
// Connect6.
//
// The proof says that it loses while it keeps certain cards. If a lead takes nothing from their groups, the
// others can all pass, and it leads again from a smaller hand that has those cards still. By induction on the
// size of the hand, that loses. So only leads with a card in the zone need be refuted, or kept out of the
// hand. The others must be free to pass, and want to, so this is not for a seat with a partner or a game
// where players must beat.
CardSet Search::relevant_cards(Position position, const Proof& loss) const {
    CardSet zone = loss.held & deal_.cards[position.turn];
    if (position.table != no_table || zone == 0 || deal_.must_beat || !deal_.is_alone(position.turn))
        return all_cards;
    for (CardSet lower = zone; lower != 0; zone |= lower) lower = lower >> 1U & ~deal_.group_tops;
    return zone;
}

std::optional<Proof> Search::try_each(Position position, std::size_t first) {
    order_.rate(position, moves_from(first));
    int& allowance = allowances_[side_of(position.turn)];
    const int allowed = allowance;
    Proof loss;
    for (int tried = 0;;) {
        const CardSet zone = relevant_cards(position, loss);
        const bool has_move = bring_forward(moves_from(first + tried), zone);
        if (!has_move || tried > allowed) {
            if (has_move) loss.allowance = std::min(loss.allowance, allowed);
            // This may ask the seat to keep another card, which widens the zone.
            loss.limit_actions(deal_.actions(position).all, deal_.hand(position), zone);
            if (relevant_cards(position, loss) == zone) break;
            continue;
        }
        const Choice move = moves_[first + tried].move;
        if (allowed != unlimited) allowance -= tried;
        const std::optional<Proof> after = prove(deal_.after(position, move));
        allowance = allowed;
        if (!after) return std::nullopt;
        if (is_for(*after, position)) {
            order_.learn(position, move);
            return win_by(move, *after);
        }
        loss.add(after->before(deal_, move));
        if (after->allowance != unlimited)
            loss.allowance = std::min(loss.allowance, after->allowance + tried);
        if (move != nullptr) loss.keep_a_card(deal_.hand(position) & ~move->cards);
        path_.back().refuted = ++tried;
    }
    // A seat that must beat might be saved by having no reply, so the proof holds only while it has one.
    if (deal_.must_beat && position.table != no_table) loss.held |= moves_[first].move->cards;
    return loss;
}

void Search::report_progress() {
    double done = 0;
    double share = 1;
    for (const Frame& frame : path_) {
        share /= static_cast<double>(frame.moves);
        done += share * static_cast<double>(frame.refuted);
    }
    // While both sides are limited, the search has hardly begun.
    monitor_.report(std::ranges::max(allowances_) == unlimited ? done : 0);
}

}  // namespace cutwork::hands::endgame
