#include "hands/player/player_file.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "cutwork/detail/atomic_file.hpp"
#include "cutwork/detail/text.hpp"
#include "cutwork/error.hpp"
#include "cutwork/hands/player.hpp"

namespace cutwork::hands {
namespace {

constexpr std::string_view signature = "cutwork player\n";
constexpr std::uint64_t player_version = 1;
constexpr std::size_t largest_player = std::size_t{64} << 20;
constexpr std::size_t checksum_bytes = 8;

/// The 64-bit FNV-1a hash, which any change of one byte changes.
std::uint64_t checksum_of(std::string_view bytes) {
    std::uint64_t hash = 0xcbf2'9ce4'8422'2325;
    for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100'0000'01b3;
    return hash;
}

/// A block of a finished player is 32 signed bytes, times a scale that is itself a float of one byte.
float scale_of(int code) {
    return std::ldexp(static_cast<float>(8 + code % 8), code / 8 - 32);
}

void put_number(std::string& bytes, std::uint64_t number, int size) {
    for (int byte = 0; byte < size; ++byte) bytes += static_cast<char>(number >> 8 * byte);
}

void put_exactly(std::string& bytes, std::span<const Block> blocks) {
    for (const Block& block : blocks) {
        for (const float weight : block) put_number(bytes, std::bit_cast<std::uint32_t>(weight), 4);
    }
}

void put_rounded(std::string& bytes, std::span<const Block> blocks) {
    for (const Block& block : blocks) {
        float largest = 0;
        for (const float weight : block) largest = std::max(largest, std::abs(weight));
        int code = 0;
        while (code < 255 && 127 * scale_of(code) < largest) ++code;
        bytes += static_cast<char>(code);
        for (const float weight : block) bytes += static_cast<char>(std::lround(weight / scale_of(code)));
    }
}

class PlayerReader {
public:
    PlayerReader(std::string_view bytes, std::string_view source) : bytes_(bytes), source_(source) {}

    TrainedPlayer read() {
        const std::string_view all = bytes_;
        require(bytes_.starts_with(signature), "is not a cutwork player, or is damaged");
        take(signature.size());
        const std::uint64_t version = number(4);
        const std::string_view sealed = all.substr(0, all.size() - checksum_bytes);
        require(
            PlayerReader(all.substr(sealed.size()), source_).number(checksum_bytes) == checksum_of(sealed),
            "is damaged or cut off: its checksum is wrong");
        require(version == player_version,
                fmt::format("is a player of version {}, and this release reads version {}", version,
                            player_version));
        const std::string toml(take(number(4)));
        const std::uint64_t inputs = number(4);
        const std::uint64_t roles = number(4);
        require(inputs <= std::numeric_limits<Input>::max() && roles >= 1 && roles <= max_seats, nonsense);
        TrainedPlayer player{
            .toml = toml,
            .rules = read_rules(rules_text(detail::open_bytes(toml), std::string(source_)), source_),
            .seed = number(8),
            .planned_deals = number(8),
            .deals = number(8),
            .network = {static_cast<int>(inputs), static_cast<int>(roles)}};
        require(player.deals <= player.planned_deals, nonsense);
        if (player.is_finished()) {
            read_rounded(player.network.weights());
        } else {
            player.updates = number(8);
            player.mean_squares.resize(player.network.weights().size());
            read_exactly(player.network.weights());
            read_exactly(player.mean_squares);
        }
        require(bytes_.size() == checksum_bytes, nonsense);
        player.network.round_rows();
        return player;
    }

private:
    static constexpr std::string_view nonsense = "is damaged: its parts do not fit together";

    void require(bool condition, std::string_view fault) const {
        if (!condition) throw InputError(fmt::format("{}: {}", source_, fault));
    }

    std::string_view take(std::uint64_t size) {
        require(size <= bytes_.size(), "is damaged or cut off");
        const std::string_view taken = bytes_.substr(0, size);
        bytes_.remove_prefix(size);
        return taken;
    }

    std::uint64_t number(std::size_t size) {
        std::uint64_t number = 0;
        for (int shift = 0; const char byte : take(size))
            number |= std::uint64_t{static_cast<std::uint8_t>(byte)} << std::exchange(shift, shift + 8);
        return number;
    }

    void read_exactly(std::span<Block> blocks) {
        for (Block& block : blocks) {
            for (float& weight : block) {
                weight = std::bit_cast<float>(static_cast<std::uint32_t>(number(4)));
                require(std::abs(weight) < 1e6F, nonsense);
            }
        }
    }

    void read_rounded(std::span<Block> blocks) {
        for (Block& block : blocks) {
            const float scale = scale_of(static_cast<int>(number(1)));
            std::ranges::transform(take(block.size()), block.begin(), [&](char byte) {
                return scale * static_cast<float>(static_cast<std::int8_t>(byte));
            });
        }
    }

    std::string_view bytes_;
    std::string_view source_;
};

}  // namespace

void save_player(const TrainedPlayer& player, const std::filesystem::path& path) {
    std::string bytes(signature);
    put_number(bytes, player_version, 4);
    put_number(bytes, player.toml.size(), 4);
    bytes += player.toml;
    put_number(bytes, player.network.inputs(), 4);
    put_number(bytes, player.network.roles(), 4);
    for (const std::uint64_t number : {player.seed, player.planned_deals, player.deals})
        put_number(bytes, number, 8);
    if (player.is_finished()) {
        put_rounded(bytes, player.network.weights());
    } else {
        put_number(bytes, player.updates, 8);
        put_exactly(bytes, player.network.weights());
        put_exactly(bytes, player.mean_squares);
    }
    put_number(bytes, checksum_of(bytes), checksum_bytes);
    detail::AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

Player Player::load(const std::filesystem::path& path) {
    const detail::ByteSource source = detail::open_file(path);
    std::string bytes;
    std::string buffer(std::size_t{1} << 16, '\0');
    // Of a file that is far too large, the start is enough to say what is wrong.
    for (std::size_t length = 1; length > 0 && bytes.size() < largest_player;)
        bytes.append(buffer, 0, length = source(buffer));
    return from_bytes(bytes, detail::display_name(path));
}

Player Player::from_bytes(std::string_view bytes, std::string_view source) {
    return Player(std::make_shared<const TrainedPlayer>(PlayerReader(bytes, source).read()));
}

const std::string& Player::game() const {
    return trained_->rules.name;
}
std::uint64_t Player::deals() const {
    return trained_->deals;
}
std::uint64_t Player::seed() const {
    return trained_->seed;
}

}  // namespace cutwork::hands
