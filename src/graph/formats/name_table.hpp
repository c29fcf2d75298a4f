#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cutwork::graph::formats {

/// Many short texts, end to end in one allocation. Together they stay under 4 GiB.
class TextList {
public:
    void push_back(std::string_view text) {
        bytes_.append(text);
        starts_.push_back(static_cast<std::uint32_t>(bytes_.size()));
    }
    [[nodiscard]] std::string_view operator[](std::size_t index) const {
        return std::string_view(bytes_).substr(starts_[index], starts_[index + 1] - starts_[index]);
    }
    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }

private:
    std::string bytes_;
    std::vector<std::uint32_t> starts_{0};
};

/// Numbers distinct names 0, 1, ... as they come. A name of up to seven bytes, as nearly all are, is its
/// own key in an open-addressed table, so that finding it costs one cache miss and compares no text.
class NameTable {
public:
    /// The number of `name`, which is size() before the call if the name is new.
    std::uint32_t add(std::string_view name);
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;
    /// Starts to fetch the slot of `name`, so that the cache misses of two look-ups overlap.
    void prefetch(std::string_view name) const;

    [[nodiscard]] std::string_view operator[](std::size_t number) const { return names_[number]; }
    [[nodiscard]] std::size_t size() const { return names_.size(); }
    [[nodiscard]] std::size_t bytes() const { return names_.bytes(); }
    [[nodiscard]] TextList release() &&;

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;

    /// The key is held in halves so that a slot takes 12 bytes and not 16.
    struct Slot {
        std::uint32_t low = 0;
        std::uint32_t high = 0;
        std::uint32_t number = vacant;

        [[nodiscard]] std::uint64_t key() const { return std::uint64_t{high} << 32U | low; }
    };

    [[nodiscard]] std::size_t home(std::uint64_t key) const;
    /// The slot that holds `name`, or the vacant one where it would go.
    [[nodiscard]] std::size_t probe(std::uint64_t key, std::string_view name) const;
    void grow();

    TextList names_;
    std::vector<Slot> slots_ = std::vector<Slot>(16);  // a power of two, at most three quarters full
};

}  // namespace cutwork::graph::formats
