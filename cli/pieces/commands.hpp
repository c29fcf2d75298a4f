#pragma once

#include "command.hpp"

namespace cutwork::cli {

/// Declares `cutwork pieces` and its subcommands.
void add_pieces_commands(Command& program);

void add_count_command(Command& parent);
void add_list_command(Command& parent);
void add_sample_command(Command& parent);
void add_best_command(Command& parent);
void add_scan_command(Command& parent);
void add_census_command(Command& parent);
void add_orbits_command(Command& parent);
void add_info_command(Command& parent);
void add_merge_command(Command& parent);

}  // namespace cutwork::cli
