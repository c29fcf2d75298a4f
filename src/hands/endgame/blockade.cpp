#include "hands/endgame/blockade.hpp"

namespace cutwork::hands::endgame {

BlockadeFinder::BlockadeFinder(const Deal& deal, RunOutFinder& run_outs, StopPoller& poller)
    : deal_(deal), run_outs_(run_outs), poller_(poller), exposures_(deal.tables.size()) {}

std::optional<Proof> BlockadeFinder::against_leader(Position position) {
    assert(position.table == no_table);
    // The guard's side must be free to pass and to play again, and a reply must be as exposed as its lead.
    if (deal_.must_beat || deal_.pass_lasts_trick || deal_.has_half_step) return std::nullopt;
    for (guard_ = {position.held}; guard_.turn != deal_.seats; ++guard_.turn) {
        if (deal_.are_partners(guard_.turn, position.turn) || !run_outs_.on_lead(guard_)) continue;
        if (const std::optional<Proof> proof = past_guard(position)) return proof;
    }
    return std::nullopt;
}

std::optional<Proof> BlockadeFinder::past_guard(Position position) {
    ++question_;
    Proof proof = Proof::of_going_out(deal_, guard_);
    for (int seat = deal_.seats; seat-- > 0;) {
        if (!deal_.are_partners(seat, position.turn)) continue;
        const std::optional<Proof> facts = stays_in(seat);
        if (!facts) return std::nullopt;
        proof.add(*facts);
    }
    return proof;
}

// The facts by which a seat cannot go out. With two partners before the guard, covers might be covered in
// turn, and nothing is claimed.
std::optional<Proof> BlockadeFinder::stays_in(int seat) {
    int partner = -1;
    for (int next = (seat + 1) % deal_.seats; next != guard_.turn; next = (next + 1) % deal_.seats) {
        if (!deal_.are_partners(seat, next)) continue;
        if (partner >= 0) return std::nullopt;
        partner = next;
    }
    const CardSet hand = guard_.held & deal_.cards[seat];
    stuck_ = hand;
    guarded_ = {};
    CardSet covers = 0;
    for (const Action& lead : deal_.tables[no_table].actions[seat].all) {
        if ((hand & lead.cards) != lead.cards) continue;
        if (!exposure_of(lead.table).answer) {
            stuck_ &= ~lead.cards;
        } else if (partner >= 0) {
            covers |= find_covers(lead.table, partner);
        }
    }
    stuck_ &= deal_.group_bottoms;
    guarded_.gone |= covers & ~guard_.held;
    std::optional<Proof> facts = cannot_split(seat, hand, std::popcount(covers & guard_.held), false);
    if (facts) facts->add(guarded_);
    return facts;
}

BlockadeFinder::Exposure& BlockadeFinder::exposure_of(std::uint32_t table) {
    Exposure& exposure = exposures_[table];
    if (exposure.question == question_) return exposure;
    exposure = {question_, std::nullopt, most_cards};
    const Position position{guard_.held, table, guard_.turn};
    for (const Action& reply : deal_.actions(position).all) {
        if (!reply.is_legal(position.held)) continue;
        const std::optional<Proof> answer = deal_.goes_out(position, &reply)
                                                ? Proof::of_going_out(deal_, position)
                                                : run_outs_.starting_with(position, reply);
        // One that needs another seat to keep a card, lest it have a last play, would not last.
        if (!answer || answer->held != deal_.hand(position)) continue;
        exposure.answer = answer;
        break;
    }
    return exposure;
}

// Returns the whole groups from which the partner could cover a play on this table.
CardSet BlockadeFinder::find_covers(std::uint32_t table, int partner) {
    CardSet groups = 0;
    for (const Action& reply : deal_.tables[table].actions[partner].all) {
        if (const std::optional<Proof>& answer = exposure_of(reply.table).answer) {
            guarded_.add(*answer);
        } else if (!guarded_.rules_out(reply, guard_.held)) {
            exposures_[table].cover = std::min(exposures_[table].cover, deal_.plays[reply.play].size);
            groups |= *deal_.plays[reply.play].layers.begin();
        }
    }
    return groups;
}

// Some play of a split holds any given card, and one that is stuck ends the search soonest. The partner has
// `covers` cards left to cover with, and `has_last` is whether the split has its last play yet.
std::optional<Proof> BlockadeFinder::cannot_split(int seat, CardSet hand, int covers, bool has_last) {
    if (hand == 0) return std::nullopt;
    poller_.step();
    Proof facts{.held = lowest_card((hand & stuck_) != 0 ? hand & stuck_ : hand)};
    const CardSet card = facts.held;
    for (const Action& lead : deal_.tables[no_table].actions[seat].all) {
        if ((lead.cards & card) == 0 || facts.rules_out(lead, hand)) continue;
        const auto fails = [&](int covers_left, bool last) {
            const std::optional<Proof> rest =
                cannot_split(seat, deal_.without(hand, lead), covers_left, last);
            if (rest) facts.add(rest->before(deal_, &lead));
            return rest.has_value();
        };
        const Exposure& exposure = exposure_of(lead.table);
        if (!exposure.answer) {
            if (!fails(covers, has_last)) return std::nullopt;
            continue;
        }
        guarded_.add(*exposure.answer);
        if ((!has_last && !fails(covers, true)) ||
            (exposure.cover <= covers && !fails(covers - exposure.cover, has_last)))
            return std::nullopt;
    }
    return facts;
}

}  // namespace cutwork::hands::endgame
