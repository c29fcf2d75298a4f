#include "hands/rules/rules_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "hands/cards/packing.hpp"
#include "hands/cards/spellings.hpp"

namespace cutwork::hands {
namespace {

std::optional<int> number_within(const toml::node& node, Range allowed) {
    const auto* value = node.as_integer();
    if (value == nullptr || value->get() < allowed.least || value->get() > allowed.most) return std::nullopt;
    return static_cast<int>(value->get());
}

}  // namespace

void RulesTable::fail(std::string_view key, std::string_view reason) const {
    const auto entry = table_.find(key);
    const auto line = (entry == table_.end() ? table_.source() : entry->first.source()).begin.line;
    throw InputError(fmt::format("{}:{}: {}", source_, std::max<std::uint32_t>(line, 1), reason));
}

void RulesTable::allow_only(std::initializer_list<std::string_view> allowed) const {
    for (const std::string& key : keys()) {
        if (std::find(allowed.begin(), allowed.end(), key) != allowed.end()) continue;
        fail(key, fmt::format("{} is not a key of {}, whose keys are {}", detail::quote(key), title_,
                              in_words(std::vector<std::string>(allowed.begin(), allowed.end()), "and")));
    }
}

std::vector<std::string> RulesTable::keys() const {
    std::vector<std::pair<toml::source_position, std::string>> placed;
    for (const auto& entry : table_) placed.emplace_back(entry.first.source().begin, entry.first.str());
    std::sort(placed.begin(), placed.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<std::string> keys;
    keys.reserve(placed.size());
    for (auto& entry : placed) keys.push_back(std::move(entry.second));
    return keys;
}

const toml::node& RulesTable::required(std::string_view key) const {
    const toml::node* node = table_.get(key);
    if (node == nullptr) fail(key, fmt::format("{} needs the key \"{}\"", title_, key));
    return *node;
}

int RulesTable::number(std::string_view key, Range allowed) const {
    if (const auto value = number_within(required(key), allowed)) return *value;
    fail(key, fmt::format("\"{}\" must be a whole number from {} to {}{}", key, allowed.least, allowed.most,
                          required(key).is_string() ? ", without quotes" : ""));
}

int RulesTable::number(std::string_view key, Range allowed, int fallback) const {
    return has(key) ? number(key, allowed) : fallback;
}

std::vector<int> RulesTable::numbers(std::string_view key, Range allowed) const {
    const toml::array* list = required(key).as_array();
    const auto is_allowed = [&](const toml::node& item) {
        const auto value = item.value_exact<std::int64_t>();
        return value && allowed.least <= *value && *value <= allowed.most;
    };
    if (list == nullptr || !std::all_of(list->begin(), list->end(), is_allowed))
        fail(key, fmt::format("\"{}\" must be a list of whole numbers from {} to {}", key, allowed.least,
                              allowed.most));
    std::vector<int> values;
    for (const toml::node& item : *list) values.push_back(item.value_or(0));
    return values;
}

Range RulesTable::range(std::string_view key, Range allowed) const {
    if (const auto value = number_within(required(key), allowed)) return {*value, *value};
    if (const auto* ends = required(key).as_array(); ends != nullptr && ends->size() == 2) {
        const auto least = number_within(ends->front(), allowed);
        const auto most = number_within(ends->back(), allowed);
        if (least && most && *least <= *most) return {*least, *most};
    }
    fail(key, fmt::format("\"{}\" must be a whole number from {} to {}, or two in rising order", key,
                          allowed.least, allowed.most));
}

bool RulesTable::flag(std::string_view key, bool fallback) const {
    if (!has(key)) return fallback;
    if (const auto* value = required(key).as_boolean()) return value->get();
    fail(key, fmt::format("\"{}\" must be true or false, without quotes", key));
}

std::string RulesTable::text(std::string_view key) const {
    if (const auto* value = required(key).as_string()) return value->get();
    fail(key, fmt::format("\"{}\" must be text in quotes", key));
}

std::vector<std::string> RulesTable::texts(std::string_view key) const {
    std::vector<std::string> texts;
    for (const toml::node& item : *required(key).as_array()) {
        if (!item.is_string()) fail(key, fmt::format("\"{}\" must be a list of texts in quotes", key));
        texts.push_back(item.as_string()->get());
    }
    return texts;
}

std::vector<std::string> RulesTable::words(std::string_view key) const {
    std::vector<std::string> words(1);
    for (const char letter : text(key)) {
        if (letter == ' ' || letter == ',' || letter == '\t') {
            words.emplace_back();
        } else {
            words.back() += letter;
        }
    }
    std::erase(words, "");
    if (words.empty()) fail(key, fmt::format("\"{}\" must not be empty", key));
    return words;
}

std::vector<Rank> RulesTable::ranks_in(std::string_view key, const std::string& word) const {
    const std::size_t dash = word.find('-');
    const auto low = rank_spelled(word.substr(0, dash), Notation::standard);
    const auto high =
        dash == std::string::npos ? low : rank_spelled(word.substr(dash + 1), Notation::standard);
    if (!low || !high) {
        fail(key, fmt::format("{} is not a rank; ranks are 2-9, T, J, Q, K, A, B, R, Ma, Dog, Ph and Dr",
                              detail::quote(word)));
    }
    if (dash != std::string::npos && (*low > *high || is_special(*high))) {
        fail(key,
             fmt::format(R"({} must rise within 2 to A; for a high 2 write "3-A 2")", detail::quote(word)));
    }
    std::vector<Rank> ranks;
    for (int rank = index_of(*low); rank <= index_of(*high); ++rank) ranks.push_back(static_cast<Rank>(rank));
    return ranks;
}

std::vector<Rank> RulesTable::ranks(std::string_view key) const {
    std::vector<Rank> ranks;
    for (const std::string& word : words(key)) {
        for (const Rank rank : ranks_in(key, word)) ranks.push_back(rank);
    }
    return ranks;
}

std::vector<Card> RulesTable::cards(std::string_view key) const {
    std::vector<Card> cards;
    for (const std::string& word : words(key)) {
        const std::string lower = detail::lower_case(word);
        const auto rank = ordinary_rank_at(lower, Notation::standard);
        const auto suit = rank ? suit_at(lower.substr(rank->length), Notation::standard) : std::nullopt;
        if (rank && suit && rank->length + suit->length == word.size()) {
            cards.push_back({rank->value, suit->value});
            continue;
        }
        for (const Rank whole : ranks_in(key, word)) {
            for (const Suit each : all_suits) cards.push_back({whole, each});
        }
    }
    return cards;
}

Rank RulesTable::rank(std::string_view key) const {
    const std::vector<Rank> all = ranks(key);
    if (all.size() != 1) fail(key, fmt::format("\"{}\" must be one rank", key));
    return all.front();
}

std::vector<Suit> RulesTable::suits(std::string_view key) const {
    std::vector<Suit> suits;
    for (const std::string& word : words(key)) {
        const auto suit = suit_at(detail::lower_case(word), Notation::standard);
        if (!suit || suit->length != word.size())
            fail(key, fmt::format("{} is not a suit; suits are s, h, d and c", detail::quote(word)));
        if (std::find(suits.begin(), suits.end(), suit->value) != suits.end())
            fail(key, fmt::format("the suit {} is there twice", detail::quote(word)));
        suits.push_back(suit->value);
    }
    return suits;
}

RulesTable RulesTable::table(std::string_view key, std::string title) const {
    if (const auto* inner = required(key).as_table()) return {*inner, source_, std::move(title)};
    fail(key, fmt::format("{} must be a table", detail::quote(key)));
}

std::vector<RulesTable> RulesTable::tables(std::string_view key) const {
    std::vector<RulesTable> tables;
    if (!has(key)) return tables;
    const std::string title = fmt::format("[[{}]]", key);
    if (!required(key).is_array_of_tables())
        fail(key, fmt::format("\"{}\" must be tables, each headed {}", key, title));
    for (const toml::node& item : *required(key).as_array())
        tables.emplace_back(*item.as_table(), source_, title);
    return tables;
}

}  // namespace cutwork::hands
