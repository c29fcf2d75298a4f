#pragma once

// A stored file between its signature and version, and a CRC-32 of all that comes before that.

#include <filesystem>

#include "stored/bytes.hpp"

namespace cutwork::stored {

struct FileFormat {
    std::string_view signature;
    std::uint64_t version;
};

/// Writes the file whole or not at all. Throws `WriteError`.
void write_sealed(const std::filesystem::path& path, FileFormat format,
                  const std::function<void(ByteWriter&)>& write);

/// Reads on from the version. Throws `InputError`, which calls the file a `kind`, unless it is whole.
[[nodiscard]] ByteReader open_sealed(const std::filesystem::path& path, FileFormat format,
                                     std::string_view kind);

/// Whether there is a file to resume from. Throws `InputError` if the path could never be one.
[[nodiscard]] bool checkpoint_exists(const std::filesystem::path& path);

}  // namespace cutwork::stored
