#include "graph/formats/tables/headings.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

/// Words for the two ends. Only the first pair is sure, and the last says nothing of direction.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> heading_pairs = {{
    {"source src from", "target tgt trg dst dest destination to"},
    {"origin orig sender ego citing follower caller von quelle de origen origem desde da van fra från",
     "destination dest receiver recipient alter cited followee callee nach zu ziel à vers cible destino "
     "hasta "
     "para naar til till"},
    {"start first left row u i", "end second right col column v j"},
    {"node vertex id name person user character city county state country",
     "neighbor neighbour friend contact"},
    {"parent manager head", "child employee tail"},
}};

/// "fromnodeid" and "nodefrom" are "from".
std::string_view heading_core(std::string_view key) {
    for (const std::string_view noise : {"id", "name", "label", "nodeno", "node", "vertex"}) {
        if (key.size() > noise.size() && key.ends_with(noise)) key.remove_suffix(noise.size());
        if (key.size() > noise.size() && key.starts_with(noise)) key.remove_prefix(noise.size());
    }
    return key;
}

/// Whether these are one word with 1 and 2, or with a and b, behind it.
bool are_twin_headings(std::string_view first, std::string_view second) {
    if (first.size() < 2 || first.size() != second.size() || !is_letter(first[0])) return false;
    const std::size_t stem = first.size() - 1;
    return first.substr(0, stem) == second.substr(0, stem) &&
           ((first[stem] == '1' && second[stem] == '2') ||
            (stem > 1 && first[stem] == 'a' && second[stem] == 'b'));
}

}  // namespace

std::string heading_key(std::string_view heading) {
    std::string key = lower_case(heading);
    std::erase_if(
        key, [](char c) { return static_cast<unsigned char>(c) < 0x80 && !is_letter(c) && !is_digit(c); });
    return key;
}

bool heads_names(std::string_view heading) {
    return is_among(lower_case(heading), "vertex node name id cell label gene");
}

bool heads_weights(std::string_view heading) {
    return is_among(lower_case(heading), "weight weights");
}

bool heads_values(std::string_view heading) {
    return heads_weights(heading) ||
           is_among(lower_case(heading),
                    "cost value score rating count length distance population pop cases area x y");
}

std::vector<EndColumns> end_headings(std::span<const std::string> fields) {
    constexpr std::size_t most_columns = 200;
    std::vector<std::string> keys;
    for (const std::string& field : fields.first(std::min(fields.size(), most_columns)))
        keys.push_back(heading_key(field));
    const auto column_of = [&](std::string_view words, std::size_t taken) {
        std::size_t column = 0;
        while (column < keys.size() && (column == taken || !is_among(heading_core(keys[column]), words)))
            ++column;
        return column;
    };
    std::vector<EndColumns> pairs;
    for (const auto& words : heading_pairs) {
        std::size_t source = column_of(words.first, keys.size());
        std::size_t target = column_of(words.second, source);
        if (&words == &heading_pairs.back() && source > target) std::swap(source, target);
        if (std::max(source, target) < keys.size())
            pairs.push_back({source, target, &words == heading_pairs.data()});
        if (const std::size_t other = column_of(words.first, source); other < target && target < keys.size())
            pairs.push_back({other, target});
    }
    for (std::size_t source = 0; source < keys.size(); ++source) {
        for (std::size_t target = source + 1; target < keys.size(); ++target) {
            if (are_twin_headings(keys[source], keys[target])) pairs.push_back({source, target});
        }
    }
    return pairs;
}

}  // namespace cutwork::graph::formats
