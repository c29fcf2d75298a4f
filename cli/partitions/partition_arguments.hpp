#pragma once

#include <functional>

#include "cutwork/partitions.hpp"
#include "pieces/sheet_arguments.hpp"
#include "pieces/weight_arguments.hpp"
#include "values.hpp"

namespace cutwork::cli {

/// The options that all questions about partitions share.
struct PartitionArguments {
    void add_to(Command& command);
    /// Reads each sheet in turn, and its weights.
    void for_each_sheet(Console& console,
                        const std::function<void(const Sheet&, const partitions::Constraints&)>& use);

    SheetArguments sheets;
    WeightArguments weights;
    partitions::Constraints constraints;  ///< Without the weights and lengths.
    std::optional<std::string> edge_lengths;
    bool equal = false;
    bool explain = false;
    Control limits;
};

}  // namespace cutwork::cli
