#pragma once

#include <filesystem>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "cutwork/detail/atomic_file.hpp"
#include "cutwork/detail/json.hpp"

namespace cutwork::cli {

/// Thrown when whoever reads the output has gone. It ends the command quietly.
struct ClosedPipe {};

/// Standard output, buffered. A failed write throws `WriteError` or `ClosedPipe`.
/// What is buffered is written when the command ends, even by an error.
class Output {
public:
    void write(std::string_view text);

    template <class... Arguments>
    void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        write(fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    /// Call it before waiting for input or starting long work, so that results are seen as they come.
    void flush();

    /// From now on a closed pipe only discards the output, since the command has something else to finish.
    void outlast_reader() { outlasts_reader_ = true; }

private:
    void send(std::string_view text) const;

    std::string buffer_;
    bool outlasts_reader_ = false;
};

/// A file that a command writes beside its output, such as a picture. It is written even if whoever reads the
/// output leaves early, as `head` does.
class SideFile {
public:
    /// Throws `WriteError`, before any work is spent, if the file cannot be written.
    SideFile(Output& out, const std::filesystem::path& path);

    /// Writes the whole file, after the output so far.
    void save(std::string_view text);

private:
    Output& out_;
    std::optional<detail::AtomicFile> file_;  // Empty if the path names the output itself.
};

using detail::append_json_string;
using detail::json_string;

}  // namespace cutwork::cli
