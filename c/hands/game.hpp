#pragma once

#include "call/options.hpp"
#include "cutwork.h"
#include "cutwork/detail/hands_json.hpp"
#include "cutwork/hands.hpp"

/// What the C interface's opaque pointer points to.
struct cutwork_game {  // NOLINT(readability-identifier-naming)
    cutwork::hands::Game game;
    cutwork::hands::Notation notation;
    cutwork::detail::HandsJson writer;
};

namespace cutwork::c {

/// The options of any call that weighs plays: costs, keep_bombs and the limits.
template <class Asked>
[[nodiscard]] Asked take_costs(Options& options) {
    Asked asked;
    if (const auto costs = options.take("costs")) {
        for (const auto& [kind, cost] : costs->members())
            asked.costs[kind] = cost.integer(0, hands::max_cost);
    }
    asked.keep_bombs = options.take_flag("keep_bombs");
    asked.control = options.take_control();
    return asked;
}

/// The option `name`: text with slashes between its moves, or an array with a move in each item.
[[nodiscard]] std::vector<hands::ToldMove> take_moves(Options& options, std::string_view name,
                                                      const cutwork_game& game);

}  // namespace cutwork::c
