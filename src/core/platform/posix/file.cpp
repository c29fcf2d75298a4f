#include "core/platform/file.hpp"

#include <cerrno>
#include <charconv>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cutwork/detail/process.hpp"

namespace cutwork::detail {
namespace {

[[noreturn]] void throw_errno() {
    throw std::system_error(errno, std::generic_category());
}

/// After a read or write has failed: waits until it is worth trying again, or returns false if it never is.
bool await_retry(int descriptor, short event) {
    if (errno != EAGAIN) return errno == EINTR;
    pollfd ready{descriptor, event, 0};  // Another program left the descriptor non-blocking.
    ::poll(&ready, 1, -1);
    return true;
}

std::error_code write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && !await_retry(descriptor, POLLOUT)) return {errno, std::generic_category()};
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return {};
}

/// Where the parent closed a standard stream, a new file gets its number, and would get what is printed too.
int clear_of_standard_streams(int descriptor) {
    if (descriptor < 0 || descriptor > STDERR_FILENO) return descriptor;
    const int moved = ::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    ::close(descriptor);
    return moved;
}

bool is_open_on(int descriptor, const std::filesystem::path& path) {
    struct stat held {};
    struct stat named {};
    return ::fstat(descriptor, &held) == 0 && ::stat(path.c_str(), &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

}  // namespace

File::File(int descriptor) : descriptor_(clear_of_standard_streams(descriptor)) {
    if (descriptor_ < 0) throw_errno();
}

File::~File() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

File File::open_to_read(const std::filesystem::path& path) {
    return File(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

File File::open_to_append(const std::filesystem::path& path) {
    return File(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

File File::create_locked(const std::filesystem::path& path) {
    constexpr mode_t anyone_as_umask_allows = 0666;
    for (;;) {
        File file(::open(path.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, anyone_as_umask_allows));
        // Some network file systems have no locks; one writer needs none.
        ::flock(file.descriptor_, LOCK_EX);
        if (!is_open_on(file.descriptor_, path)) continue;  // The last holder has renamed or removed it.
        if (std::filesystem::is_empty(path)) return file;
        std::filesystem::remove(path);
    }
}

File File::duplicate(int descriptor) {
    return File(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
}

std::size_t File::read(std::span<char> buffer) const {
    for (;;) {
        const ssize_t length = ::read(descriptor_, buffer.data(), buffer.size());
        if (length >= 0) return static_cast<std::size_t>(length);
        if (!await_retry(descriptor_, POLLIN)) throw_errno();
    }
}

void File::write(std::string_view bytes) const {
    if (const std::error_code error = write_all(descriptor_, bytes)) throw std::system_error(error);
}

std::error_code write_to(Stream stream, std::string_view bytes) noexcept {
    return write_all(static_cast<int>(stream), bytes);
}

void File::sync() const {
    if (::fsync(descriptor_) != 0) throw_errno();
}

std::optional<int> descriptor_for(const std::filesystem::path& path) {
    if (std::error_code missing; std::filesystem::equivalent(path.parent_path(), "/dev/fd", missing)) {
        const std::string name = path.filename();
        int number = -1;
        std::from_chars(name.data(), name.data() + name.size(), number);
        if (name == std::to_string(number)) return number;
    }
    for (const int descriptor : {File::standard_output, File::standard_error}) {
        if (is_open_on(descriptor, path)) return descriptor;
    }
    return std::nullopt;
}

}  // namespace cutwork::detail
