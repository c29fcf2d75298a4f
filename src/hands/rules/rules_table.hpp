#pragma once

// Typed access to a TOML table of a rules file, where every fault is reported with its line.

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <toml++/toml.h>

#include "hands/rules/rules.hpp"

namespace cutwork::hands {

/// A getter that has no fallback throws if its key is missing.
class RulesTable {
public:
    /// `title` is how messages name the table, such as "[deck]".
    RulesTable(const toml::table& table, std::string_view source, std::string title)
        : table_(table), source_(source), title_(std::move(title)) {}

    /// Throws `InputError` with the line of the key, or that of the table if the key is not in it.
    [[noreturn]] void fail(std::string_view key, std::string_view reason) const;
    /// Throws at the first key that is not one of these.
    void allow_only(std::initializer_list<std::string_view> allowed) const;

    [[nodiscard]] bool has(std::string_view key) const { return table_.contains(key); }
    [[nodiscard]] bool has_list(std::string_view key) const { return table_[key].is_array(); }
    /// In the order of the file.
    [[nodiscard]] std::vector<std::string> keys() const;

    [[nodiscard]] int number(std::string_view key, Range allowed) const;
    [[nodiscard]] int number(std::string_view key, Range allowed, int fallback) const;
    [[nodiscard]] std::vector<int> numbers(std::string_view key, Range allowed) const;
    /// A number, or `[least, most]`.
    [[nodiscard]] Range range(std::string_view key, Range allowed) const;
    [[nodiscard]] bool flag(std::string_view key, bool fallback) const;
    [[nodiscard]] std::string text(std::string_view key) const;
    [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;
    /// Such as "A 2-A", where a dash spans the ranks between in the order from 2 to A.
    [[nodiscard]] std::vector<Rank> ranks(std::string_view key) const;
    [[nodiscard]] Rank rank(std::string_view key) const;
    /// Such as "2h As 3-6", where a rank or a span of ranks stands for its cards of every suit.
    [[nodiscard]] std::vector<Card> cards(std::string_view key) const;
    /// Such as "d c h s", each at most once.
    [[nodiscard]] std::vector<Suit> suits(std::string_view key) const;
    [[nodiscard]] RulesTable table(std::string_view key, std::string title) const;
    /// An array of tables, which may be missing.
    [[nodiscard]] std::vector<RulesTable> tables(std::string_view key) const;

private:
    [[nodiscard]] const toml::node& required(std::string_view key) const;
    [[nodiscard]] std::vector<std::string> words(std::string_view key) const;
    [[nodiscard]] std::vector<Rank> ranks_in(std::string_view key, const std::string& word) const;

    const toml::table& table_;
    std::string_view source_;
    std::string title_;
};

}  // namespace cutwork::hands
