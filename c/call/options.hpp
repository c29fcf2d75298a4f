#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "cutwork/control.hpp"
#include "cutwork/error.hpp"

namespace cutwork::c {

/// A value in a call's options. Each getter throws `InputError`, with its name, if it is of another kind.
class Option {
public:
    Option(const nlohmann::json& value, std::string name) : value_(&value), name_(std::move(name)) {}

    [[nodiscard]] bool is_null() const { return value_->is_null(); }
    [[nodiscard]] bool is_list() const { return value_->is_array(); }
    [[nodiscard]] bool flag() const;
    [[nodiscard]] const std::string& text() const;
    /// A number or a string, as text. Only a string can hold every digit of a large or decimal number.
    [[nodiscard]] std::string numeral() const;
    /// From a number or from a string of digits.
    [[nodiscard]] std::uint64_t whole(std::uint64_t least = 0, std::uint64_t most = UINT64_MAX) const;
    [[nodiscard]] std::size_t size(std::size_t least = 0) const;
    [[nodiscard]] int integer(int least = 0, int most = std::numeric_limits<int>::max()) const;
    [[nodiscard]] Seconds seconds() const;
    /// The items of an array. Any other value is a list of one.
    [[nodiscard]] std::vector<Option> items() const;
    [[nodiscard]] std::vector<std::pair<std::string, Option>> members() const;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[noreturn]] void refuse(std::string_view wanted) const;

private:
    const nlohmann::json* value_;
    std::string name_;
};

/// Puts the option's name before any error of `read`.
template <class Read>
auto read_option(const Option& option, const Read& read) {
    const std::string& text = option.text();
    try {
        return read(text);
    } catch (const InputError& error) {
        throw InputError(option.name() + ": " + error.what());
    }
}

/// The JSON object of a call's options. A call takes those that it knows, and then refuses the rest.
class Options {
public:
    /// Null and empty text hold no option.
    explicit Options(const char* json);

    /// Empty if it is missing or null. `name` must outlive this object.
    [[nodiscard]] std::optional<Option> take(std::string_view name);
    [[nodiscard]] bool take_flag(std::string_view name);
    [[nodiscard]] std::vector<Option> take_list(std::string_view name);
    [[nodiscard]] std::optional<std::uint64_t> take_seed();
    /// The limits, with this thread's progress handler.
    [[nodiscard]] Control take_control();
    /// Throws `InputError` if there is an option that was not taken.
    void refuse_others() const;

private:
    nlohmann::json object_;
    std::vector<std::string_view> known_;
};

}  // namespace cutwork::c
