#pragma once

// Depth-first partition search for who wins a position; proof.hpp has the idea. Before it searches any move
// it tries the cheap ways to win: going out, running out, and a reply whose result is in the table already.
//
// In a close deal most of the work would go into refuting, in full, moves that the winner should not have
// tried. So each side first gets a small *allowance* along any line, of which its second choice costs 1, its
// third 2, and so on (limited discrepancy search: Harvey and Ginsberg, 1995). Whichever side loses gets more,
// until one loses with no limit at all. That is a proof, whatever allowance the winner had.

#include <optional>
#include <span>
#include <vector>

#include "hands/endgame/blockade.hpp"
#include "hands/endgame/move_order.hpp"
#include "hands/endgame/proof_table.hpp"
#include "hands/endgame/run_out.hpp"

namespace cutwork::hands::endgame {

class Search {
public:
    /// `spent` is the memory that the deal takes. Without it, the search is free of the memory limit. Most
    /// moves are settled in `plain_steps`, and only then are allowances used.
    Search(const Deal& deal, detail::Monitor& monitor, std::optional<std::size_t> spent,
           std::uint64_t plain_steps = 1000);

    /// Every legal move, the most promising first. The order depends on the position alone, and not on what
    /// has been searched.
    [[nodiscard]] std::vector<Choice> moves(Position position);
    /// Whether a legal move wins for the side that makes it. Progress is reported from 0 to 1.
    [[nodiscard]] bool wins(Position position, Choice move);
    /// The same, unless it takes more than `steps`, from which those that it took are subtracted.
    [[nodiscard]] std::optional<bool> wins_within(Position position, Choice move, std::uint64_t& steps);

private:
    /// How far a node on the current path has come through its moves.
    struct Frame {
        std::size_t moves = 0;
        std::size_t refuted = 0;
    };

    [[nodiscard]] bool is_for(const Proof& proof, Position position) const {
        return deal_.are_partners(proof.finisher, position.turn);
    }
    [[nodiscard]] int side_of(int seat) const { return deal_.are_partners(seat, 0) ? 0 : 1; }
    [[nodiscard]] std::optional<Proof> prove_by_widening(Position position);
    template <class Prove>
    [[nodiscard]] std::optional<Proof> past_forced_passes(Position position, const Prove& prove);
    [[nodiscard]] std::optional<Proof> recall(Position position, std::optional<int> for_side_of = {}) const;
    [[nodiscard]] std::optional<Proof> prove(Position position);
    [[nodiscard]] std::optional<Proof> expand(Position position);
    [[nodiscard]] std::optional<Proof> win_without_search(Position position,
                                                          std::span<const RatedMove> moves);
    [[nodiscard]] std::optional<Proof> try_each(Position position, std::size_t first);
    [[nodiscard]] CardSet relevant_cards(Position position, const Proof& loss) const;
    [[nodiscard]] Proof win_by(Choice move, const Proof& after) const;
    void add_moves(Position position);
    [[nodiscard]] std::span<RatedMove> moves_from(std::size_t first) {
        return {moves_.data() + first, top_ - first};
    }
    void report_progress();

    const Deal& deal_;
    detail::Monitor& monitor_;
    StopPoller poller_;
    RunOutFinder run_outs_;
    BlockadeFinder blockades_;
    MoveOrder order_;
    ProofTable table_;
    std::vector<RatedMove> moves_;  // A stack, with the moves of each node on the current path.
    std::size_t top_ = 0;           // Where the stack ends.
    std::vector<Frame> path_;
    std::array<int, 2> allowances_{};  // By side: what it has left on the current path.
    std::uint64_t plain_steps_;
    std::uint64_t nodes_ = 0;
    std::uint64_t last_node_ = 0;  // The count at which the search gives up.
};

}  // namespace cutwork::hands::endgame
