// Bytes in any encoding become UTF-8 by the system's iconv.

#include "core/io/encodings.hpp"

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <utility>

#include <fmt/format.h>
#include <iconv.h>

#include "cutwork/detail/utf8.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::detail {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view little_endian_mark = "\xFF\xFE";
constexpr std::string_view big_endian_mark = "\xFE\xFF";

class Decoder {
public:
    explicit Decoder(const std::string& encoding) : handle_(::iconv_open("UTF-8", encoding.c_str())) {
        if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
            throw InputError(fmt::format(
                "{} is not an encoding that this system knows; `iconv -l` lists them", quote(encoding)));
        }
    }
    ~Decoder() { ::iconv_close(handle_); }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    /// Moves whole characters from the start of `bytes` to the end of `text`. False if it stopped at bytes
    /// that are no character. With no bytes, it gives up the letter that it may be holding back for an
    /// accent.
    bool decode(std::string_view& bytes, std::string& text) {
        constexpr std::size_t most_growth = 12;  // One byte of TSCII can make four characters of three bytes.
        const std::size_t start = text.size();
        char* from = bytes.empty() ? nullptr : const_cast<char*>(bytes.data());
        std::size_t left = bytes.size();
        std::size_t room = most_growth * (left + 1);
        text.resize(start + room);
        char* to = text.data() + start;
        const bool is_valid = ::iconv(handle_, &from, &left, &to, &room) != SIZE_MAX || errno != EILSEQ;
        text.resize(text.size() - room);
        bytes.remove_prefix(bytes.size() - left);
        return is_valid;
    }

private:
    iconv_t handle_;
};

class DecodedSource {
public:
    DecodedSource(ByteSource source, const std::string& encoding, const std::string& name)
        : source_(std::move(source)),
          decoder_(std::make_shared<Decoder>(encoding)),
          fault_(fmt::format("{}: is not valid {}; it is damaged, or in another encoding", name,
                             printable(encoding))),
          needless_(
              fmt::format("{}: is UTF-8, and not {}; save the other files as UTF-8 too, and give no encoding",
                          name, printable(encoding))),
          may_be_utf8_(!lower_case(encoding).starts_with("utf")) {}

    std::size_t operator()(std::span<char> buffer) {
        while (decoded_.empty() && !ended_) decode_more();
        const std::size_t length = decoded_.copy(buffer.data(), buffer.size());
        decoded_.erase(0, length);
        return length;
    }

private:
    void decode_more() {
        std::array<char, 1 << 14> bytes{};
        const std::size_t length = source_(bytes);
        ended_ = length == 0;
        refuse_utf8({bytes.data(), length});
        std::string_view rest = waiting_.append(bytes.data(), length);
        if (!decoder_->decode(rest, decoded_) || (ended_ && !rest.empty())) throw InputError(fault_);
        waiting_.erase(0, waiting_.size() - rest.size());
    }

    /// One encoding is named for all of a command's files, and would garble one that is in UTF-8.
    void refuse_utf8(std::string_view bytes) {
        if (!may_be_utf8_) return;
        std::string_view rest = unchecked_.append(bytes);
        for (std::size_t length = 0; (length = first_character(rest).length) > 0; rest.remove_prefix(length))
            is_ascii_ &= length == 1;
        may_be_utf8_ = rest.size() < 4;  // The start of a character may wait for its end.
        if (ended_ && rest.empty() && !is_ascii_) throw InputError(needless_);
        unchecked_.erase(0, unchecked_.size() - rest.size());
    }

    ByteSource source_;
    std::shared_ptr<Decoder> decoder_;  // Shared only because a ByteSource must be copyable.
    std::string fault_;
    std::string needless_;
    bool may_be_utf8_;
    bool is_ascii_ = true;
    std::string unchecked_;
    std::string waiting_;  // Bytes that do not yet make a character.
    std::string decoded_;
    bool ended_ = false;
};

bool starts_a_mark(std::string_view head) {
    const auto starts = [&](std::string_view mark) {
        return mark.size() > head.size() && mark.starts_with(head);
    };
    return starts(utf8_mark) || starts(little_endian_mark) || starts(big_endian_mark);
}

}  // namespace

std::string peek(ByteSource& source, const std::function<bool(std::string_view)>& wants_more) {
    std::string head;
    for (char byte = 0; wants_more(head); head += byte) {
        if (source({&byte, 1}) == 0) {
            source = open_bytes({});  // A terminal would wait for a second end of input.
            break;
        }
    }
    source = [held = head, rest = std::move(source)](std::span<char> buffer) mutable {
        if (held.empty()) return rest(buffer);
        const std::size_t length = held.copy(buffer.data(), buffer.size());
        held.erase(0, length);
        return length;
    };
    return head;
}

ByteSource as_utf8(ByteSource source, const std::string& name, std::string encoding) {
    std::string head = peek(source, starts_a_mark);
    if (head == utf8_mark || head == little_endian_mark || head == big_endian_mark) {
        encoding = head == little_endian_mark ? "UTF-16LE" : "UTF-16BE";
        if (head == utf8_mark) encoding.clear();
        source(head);  // Drops the mark.
    }
    if (encoding.empty()) return source;
    return DecodedSource(std::move(source), encoding, name);
}

}  // namespace cutwork::detail
