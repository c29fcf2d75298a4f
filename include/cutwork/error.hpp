#pragma once

#include <stdexcept>
#include <string>

namespace cutwork {

/// The base of all that cutwork throws, `std::bad_alloc` aside. The message is one printable line.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message);

    /// For cutwork's own use: the message with both names of each option, of which `what` has the keyword.
    [[nodiscard]] const char* draft() const noexcept { return draft_.what(); }

private:
    std::runtime_error draft_;  // Unlike a string, it cannot throw when it is copied.
};

/// An argument or a file is wrong. The message names the cause and says what would be right.
class InputError : public Error {
public:
    using Error::Error;
};

/// The work does not fit the time or the memory that it was given.
class LimitError : public Error {
public:
    using Error::Error;
};

class TimeLimitError : public LimitError {
public:
    using LimitError::LimitError;
};

class MemoryLimitError : public LimitError {
public:
    using LimitError::LimitError;
};

/// A file could not be written.
class WriteError : public Error {
public:
    using Error::Error;
};

/// `Control::should_stop` asked for the work to end.
class Cancelled : public Error {
public:
    Cancelled() : Error("interrupted") {}
};

}  // namespace cutwork
