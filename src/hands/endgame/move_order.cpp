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
constexpr int each_rank = -5;
constexpr int each_card_led = -10;
constexpr int unbeatable_reply = -35;
constexpr int pass_alone = 110;
constexpr int pass_with_partner = 100;
constexpr int pass_to_better_partner = -50;
constexpr int pass_to_worse_partner = 30;
constexpr int killer_lead = -40;
constexpr int killer_reply = -60;

constexpr std::uint32_t killer_pass = std::numeric_limits<std::uint32_t>::max();

std::uint32_t killer_of(Choice move) {
    return move == nullptr ? killer_pass : move->play + 1;
}

// Counts each opponent's ranks apart, as they are at the start, and leaves out bombs, which beat everything
// alike.
int ranks_that_beat(const Deal& deal, int seat, std::uint32_t table) {
    int count = 0;
    for (int other = 0; other < deal.seats; ++other) {
        if (deal.are_partners(seat, other)) continue;
        std::uint32_t ranks = 0;
        for (const Action& reply : deal.tables[table].actions[other].all) {
            const DealtPlay& play = deal.plays[reply.play];
            if (!play.bomb) ranks |= 1U << play.rank;
        }
        count += std::popcount(ranks);
    }
    return count;
}

std::vector<int> costs_of_plays(const Deal& deal) {
    std::vector<int> costs(deal.plays.size());
    for (int seat = 0; seat < deal.seats; ++seat) {
        std::uint32_t last_table = no_table;
        int replies = 0;
        for (const Action& lead : deal.tables[no_table].actions[seat].all) {
            if (std::exchange(last_table, lead.table) != lead.table)
                replies = ranks_that_beat(deal, seat, lead.table);
            const DealtPlay& play = deal.plays[lead.play];
            const int strength = beatable_play - ((beatable_play - unbeatable_play) >> std::min(replies, 8));
            costs[lead.play] =
                (play.bomb ? bomb : strength) + each_rank * play.rank + (play.size == 1 ? single_card : 0);
        }
    }
    return costs;
}

}  // namespace

MoveOrder::MoveOrder(const Deal& deal, StopPoller& poller)
    : deal_(deal), costs_(deal, poller, costs_of_plays(deal)), killers_(costs_.bytes() / 64) {}

int MoveOrder::static_rating(Position position, Choice move) {
    const CardSet hand = deal_.hand(position);
    const bool is_lead = position.table == no_table;
    const int owner = deal_.tables[position.table].owner;
    const bool follows_partner = !is_lead && deal_.are_partners(position.turn, owner);
    if (move == nullptr) {
        const int own = costs_.of_hand(hand);
        if (!follows_partner) return own + (deal_.is_alone(position.turn) ? pass_alone : pass_with_partner);
        const bool is_better = costs_.of_hand(position.held & deal_.cards[owner]) < own;
        return own + (is_better ? pass_to_better_partner : pass_to_worse_partner);
    }
    const DealtPlay& play = deal_.plays[move->play];
    const int left = costs_.of_hand(deal_.without(hand, *move));
    // Of the plays of one split, the long and the low are led first.
    if (is_lead) return left + costs_.of_play(move->play) + each_card_led * play.size - each_rank * play.rank;
    const bool wins_trick = !follows_partner && deal_.keeps_lead(position, *move);
    return left + each_rank * play.rank + (wins_trick ? unbeatable_reply : 0);
}

MoveOrder::Killer& MoveOrder::killer_at(Position position) {
    return killers_[(hash_of(deal_.hand(position)) + hash_of(position.trick())) & (killers_.size() - 1)];
}

void MoveOrder::rate(Position position, std::span<RatedMove> moves) {
    const Killer killer = killer_at(position);
    for (auto& [move, cards, rating] : moves) {
        rating = static_rating(position, move);
        if (killer_of(move) == killer) rating += position.table == no_table ? killer_lead : killer_reply;
    }
}

void MoveOrder::learn(Position position, Choice winner) {
    killer_at(position) = killer_of(winner);
}

}  // namespace cutwork::hands::endgame
