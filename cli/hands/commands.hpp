#pragma once

#include "command.hpp"

namespace cutwork::cli {

/// Declares `cutwork hands` and its subcommands.
void add_hands_commands(Command& program);

void add_split_command(Command& parent);
void add_arrange_command(Command& parent);
void add_moves_command(Command& parent);
void add_check_command(Command& parent);
void add_solve_command(Command& parent);
void add_odds_command(Command& parent);
void add_advise_command(Command& parent);
void add_strength_command(Command& parent);
void add_train_command(Command& parent);
void add_match_command(Command& parent);
void add_games_command(Command& parent);
void add_judge_command(Command& parent);

}  // namespace cutwork::cli
