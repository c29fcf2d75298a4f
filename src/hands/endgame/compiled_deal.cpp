#include "hands/endgame/compiled_deal.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace cutwork::hands::endgame {
namespace {

bool are_equally_strong(const Strength& a, const Strength& b) {
    return std::tie(a.form, a.rank, a.height, a.suit_height, a.half_step) ==
           std::tie(b.form, b.rank, b.height, b.suit_height, b.half_step);
}

void abridge(Actions& actions, CardSet group_bottoms) {
    for (const Action& action : actions.all) {
        if (!action.is_last_only() && std::has_single_bit(action.cards & group_bottoms))
            actions.enough |= std::bit_floor(action.cards);
    }
    std::ranges::copy_if(actions.all, std::back_inserter(actions.others),
                         [&](const Action& action) { return (action.cards & actions.enough) == 0; });
}

}  // namespace

CompiledDeal::CompiledDeal(const CompiledGame& game, std::span<const Hand> hands, std::span<const int> sides,
                           const std::optional<Strength>& table, int by, detail::Monitor& monitor)
    : game_(game) {
    deal_.pass_lasts_trick = game.rules().turns.pass_lasts_trick;
    deal_.must_beat = game.rules().turns.must_beat;
    std::ranges::copy(sides, deal_.side.begin());
    seats_.reserve(hands.size());
    int bit = 0;
    for (const Hand& hand : hands) {
        add_seat(seats_.emplace_back(game, hand, bit, monitor));
        bit += hand.size();
    }

    deal_.tables.emplace_back();
    Replies& leads = replies_.emplace_back();
    for (std::size_t index = 0; index < peers_.size(); ++index)
        leads.emplace_back(index, peers_[index].plays.front().strength.height);
    if (table) first_table_ = table_of(by, *table);
    // Each table's actions may bring new tables.
    for (std::uint32_t next = no_table; next < deal_.tables.size(); ++next) {
        monitor.poll();
        add_actions(next);
        monitor.require_memory(static_cast<double>(bytes_), "the plays of these hands");
    }
    for (const Actions& actions : deal_.tables[no_table].actions) {
        for (const Action& lead : actions.all) deal_.leads_from[std::countr_zero(lead.cards)].push_back(lead);
    }
}

void CompiledDeal::add_seat(const SeatPlays& plays) {
    const int seat = deal_.seats++;
    for (const CardSet group : plays.groups()) {
        deal_.cards[seat] |= group;
        deal_.group_bottoms |= lowest_card(group);
        deal_.group_tops |= std::bit_floor(group);
    }
    for (const SeatPlays::Entry& play : plays.plays()) {
        if (&play != plays.plays().data() && are_equally_strong(play.strength, entries_.back()->strength)) {
            peers_.back().plays = {peers_.back().plays.data(), &play + 1};
        } else {
            peers_.push_back({seat, static_cast<std::uint32_t>(entries_.size()), {&play, 1}});
        }
        const Form& form = *play.pattern.form;
        entries_.push_back(&play);
        deal_.has_half_step = deal_.has_half_step || play.strength.half_step;
        deal_.plays.push_back({.size = form.size,
                               .rank = game_.deck().height_of(play.strength.rank) / 2 - 1,
                               .bomb = form.step != off_ladder && game_.rules().kinds[form.kind].bomb,
                               .layers = play.layers});
    }
    bytes_ += 2 * plays.plays().size() * (sizeof(SeatPlays::Entry) + sizeof(DealtPlay));
}

// The owner of a play never answers it, so what it could do has no part in which table this is.
std::uint32_t CompiledDeal::table_of(int owner, const Strength& strength) {
    Replies replies;
    for (std::size_t index = 0; index < peers_.size(); ++index) {
        const Strength& reply = peers_[index].plays.front().strength;
        if (peers_[index].seat == owner || !beats(game_, reply, strength)) continue;
        // The heights of ranks are even, and a half step is the odd number above.
        replies.emplace_back(index, reply.half_step ? strength.height | 1 : reply.height);
    }
    const auto [known, is_new] = tables_.try_emplace({owner, replies}, deal_.tables.size());
    if (is_new) {
        deal_.tables.push_back({.owner = owner});
        bytes_ += sizeof(Table) + 2 * replies.size() * sizeof(Replies::value_type);
        replies_.push_back(std::move(replies));
    }
    return known->second;
}

void CompiledDeal::add_actions(std::uint32_t table) {
    for (const auto& reply : std::exchange(replies_[table], {})) {
        const Peers& peers = peers_[reply.first];
        std::uint32_t& after = tables_after_[reply];
        if (after == no_table) {
            Strength strength = peers.plays.front().strength;
            strength.height = reply.second;
            after = table_of(peers.seat, strength);
        }
        std::uint32_t index = peers.first_play;
        for (const SeatPlays::Entry& play : peers.plays) {
            const CardSet scope = play.pattern.form->last_only ? deal_.cards[peers.seat] : play.cards;
            const Action action{play.cards, scope, index++, after};
            deal_.tables[table].actions[peers.seat].all.push_back(action);
            if (play.pattern.form->after_pass && table != no_table)
                deal_.tables[table].actions[max_seats + peers.seat].all.push_back(action);
        }
        bytes_ += 4 * peers.plays.size() * sizeof(Action);
    }
    for (Actions& actions : deal_.tables[table].actions) abridge(actions, deal_.group_bottoms);
}

Play CompiledDeal::in_cards(int seat, Choice move, const Hand& hand) const {
    return move == nullptr ? Play{.kind = "pass"} : seats_[seat].in_cards(*entries_[move->play], hand);
}

}  // namespace cutwork::hands::endgame
