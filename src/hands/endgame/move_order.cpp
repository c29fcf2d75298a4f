#include "hands/endgame/move_order.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace cutwork::hands::endgame {
namespace {

// The weights were fitted, by coordinate descent, to the number of positions searched in random deals of Dou
// Dizhu for two and three seats.
constexpr int beatable_play = 100;
constexpr int unbeatable_play = -55;
constexpr int bomb = -150;
constexpr int single_card = 20;
constexpr int each_rank = -3;
constexpr int each_card_led = -15;
constexpr int unbeatable_reply = -50;
constexpr int pass_alone = 110;
constexpr int pass_with_partner = 70;
constexpr int pass_to_partner = -10;
constexpr int killer_lead = -30;
constexpr int killer_reply = -200;
constexpr int best_history = -60;

constexpr std::uint32_t killer_pass = std::numeric_limits<std::uint32_t>::max();

std::uint32_t killer_of(Choice move) {
    return move == nullptr ? killer_pass : move->play + 1;
}

/// A power of two that is about the number of hands that the seats can come down to, within bounds.
std::size_t cache_size(const Deal& deal) {
    std::size_t hands = 0;
    for (const CardSet cards : deal.cards) {
        std::size_t parts = 1;
        for (CardSet bottoms = cards & deal.group_bottoms; bottoms != 0; bottoms &= bottoms - 1)
            parts *=
                2 + static_cast<std::size_t>(std::countr_zero(deal.group_tops >> std::countr_zero(bottoms)));
        hands += parts;
    }
    return std::bit_ceil(std::clamp<std::size_t>(hands, 256, 1U << 17U));
}

}  // namespace

MoveOrder::MoveOrder(const Deal& deal, StopPoller& poller)
    : deal_(deal),
      poller_(poller),
      costs_(deal.plays.size()),
      history_(deal.plays.size()),
      hands_(cache_size(deal)),
      killers_(hands_.size()) {
    for (int seat = 0; seat < deal.seats; ++seat) {
        std::uint32_t last_table = no_table;
        int replies = 0;
        for (const Action& lead : deal.tables[no_table].actions[seat].all) {
            if (std::exchange(last_table, lead.table) != lead.table)
                replies = ranks_that_beat(seat, lead.table);
            const DealtPlay& play = deal.plays[lead.play];
            const int strength = beatable_play - ((beatable_play - unbeatable_play) >> std::min(replies, 8));
            costs_[lead.play] =
                (play.bomb ? bomb : strength) + each_rank * play.rank + (play.size == 1 ? single_card : 0);
        }
    }
}

// Counts each opponent's ranks apart, as they are at the start, and leaves out bombs, which beat everything
// alike.
int MoveOrder::ranks_that_beat(int seat, std::uint32_t table) const {
    int count = 0;
    for (int other = 0; other < deal_.seats; ++other) {
        if (deal_.are_partners(seat, other)) continue;
        std::uint32_t ranks = 0;
        for (const Action& reply : deal_.tables[table].actions[other].all) {
            const DealtPlay& play = deal_.plays[reply.play];
            if (!play.bomb) ranks |= 1U << play.rank;
        }
        count += std::popcount(ranks);
    }
    return count;
}

// The least that the plays of a split can cost. Some play of it holds the hand's lowest card.
int MoveOrder::least_cost(CardSet hand) {
    if (hand == 0) return 0;
    RatedHand& known = hands_[hash_of(hand) & (hands_.size() - 1)];
    if (known.hand == hand) return known.cost;
    poller_.step();
    int least = std::numeric_limits<int>::max();
    for (const Action& lead : deal_.leads_from[std::countr_zero(hand)]) {
        if (lead.is_legal(hand))
            least = std::min(least, costs_[lead.play] + least_cost(deal_.without(hand, lead)));
    }
    known = {hand, least};
    return least;
}

int MoveOrder::static_rating(Position position, Choice move) {
    const CardSet hand = deal_.hand(position);
    const bool is_lead = position.table == no_table;
    const bool follows_partner =
        !is_lead && deal_.are_partners(position.turn, deal_.tables[position.table].owner);
    if (move == nullptr) {
        return least_cost(hand) + (follows_partner                 ? pass_to_partner
                                   : deal_.is_alone(position.turn) ? pass_alone
                                                                   : pass_with_partner);
    }
    const DealtPlay& play = deal_.plays[move->play];
    const int left = least_cost(deal_.without(hand, *move));
    // Of the plays of one split, the long and the low are led first.
    if (is_lead) return left + costs_[move->play] + each_card_led * play.size - each_rank * play.rank;
    const bool wins_trick = !follows_partner && deal_.keeps_lead(position, *move);
    return left + each_rank * play.rank + (wins_trick ? unbeatable_reply : 0);
}

MoveOrder::Killer& MoveOrder::killer_at(Position position) {
    return killers_[(hash_of(deal_.hand(position)) + hash_of(position.trick())) & (killers_.size() - 1)];
}

void MoveOrder::rate(Position position, std::span<RatedMove> moves) {
    const Killer killer = killer_at(position);
    for (auto& [move, cards, rating] : moves) {
        rating = static_rating(position, move) + (move == nullptr ? 0 : history_[move->play]);
        if (killer_of(move) == killer) rating += position.table == no_table ? killer_lead : killer_reply;
    }
}

void MoveOrder::learn(Position position, Choice winner, std::span<const RatedMove> failed) {
    killer_at(position) = killer_of(winner);
    if (position.table != no_table || failed.empty()) return;
    const auto move_toward = [](int& history, int bound) { history += (bound - history) / 8; };
    move_toward(history_[winner->play], best_history);
    for (const RatedMove& rated : failed) move_toward(history_[rated.move->play], -best_history);
}

}  // namespace cutwork::hands::endgame
