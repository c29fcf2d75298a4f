#include "output.hpp"

#include <system_error>
#include <utility>

#include "cutwork/detail/process.hpp"
#include "cutwork/error.hpp"

namespace cutwork::cli {
namespace {

constexpr std::size_t output_buffer_size = std::size_t{1} << 16;

}  // namespace

void Output::send(std::string_view text) const {
    const std::error_code error = detail::write_to(detail::Stream::output, text);
    if (error == std::errc::broken_pipe) {
        if (!outlasts_reader_) throw ClosedPipe{};
    } else if (error) {
        throw WriteError("standard output: cannot be written: " + error.message());
    }
}

void Output::write(std::string_view text) {
    if (buffer_.size() + text.size() > output_buffer_size) flush();
    if (text.size() > output_buffer_size) return send(text);
    buffer_ += text;
}

void Output::flush() {
    // Emptied first, so that nothing is written twice after a failure.
    std::string pending = std::exchange(buffer_, {});
    send(pending);
    pending.clear();
    buffer_ = std::move(pending);
}

SideFile::SideFile(Output& out, const std::filesystem::path& path) : out_(out) {
    if (path == "-" || path == "/dev/stdout") return;
    file_.emplace(path);
    out.outlast_reader();
}

void SideFile::save(std::string_view text) {
    if (!file_) return out_.write(text);
    out_.flush();  // The file may be standard output under another name.
    file_->write(text);
    file_->commit();
}

}  // namespace cutwork::cli
