#pragma once

#include <optional>
#include <vector>

#include "cutwork/partitions.hpp"
#include "pieces/piece_printer.hpp"

namespace cutwork::cli {

/// --format, --draw and --svg
struct PartitionOutput {
    Format format = Format::text;
    PictureArguments pictures;

    void add_to(Command& command);
};

/// Prints the partitions of one sheet, and makes their pictures.
class PartitionPrinter {
public:
    /// Throws, before any work is spent, if the pictures cannot be made or written.
    PartitionPrinter(Console& console, const Sheet& sheet, const PartitionOutput& output,
                     std::vector<pieces::Position> positions);

    /// The memory that each partition takes until `finish`.
    [[nodiscard]] std::size_t bytes_a_partition() const;

    /// `more_json` is further fields, each after a comma.
    void print(const partitions::Partition& found, std::string_view more_json = {});
    /// Prints up to `limit` of a stream's partitions. What it keeps of them counts towards the stream's
    /// memory limit.
    void print(partitions::PartitionStream& stream, std::uint64_t limit, std::string_view more_json = {});
    /// Writes what had to wait for all the partitions: the table and the SVG picture. If there were none, it
    /// says so and returns the status for that.
    Status finish();

private:
    void print_table();
    [[nodiscard]] std::string picture();

    Console& console_;
    const Sheet& sheet_;
    const PartitionOutput& output_;
    // The vertices of a row of parts; empty if their order would be unclear.
    std::optional<std::vector<pieces::Vertex>> order_;
    std::vector<pieces::Position> positions_;
    std::optional<SideFile> svg_;
    std::vector<std::vector<std::uint32_t>> kept_;
    bool printed_any_ = false;
};

}  // namespace cutwork::cli
