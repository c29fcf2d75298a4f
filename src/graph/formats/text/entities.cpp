#include "graph/formats/text/entities.hpp"

#include <charconv>

#include "cutwork/detail/utf8.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

/// The names of U+00C0 to U+00FF, in order.
constexpr std::string_view latin_letter_entities =
    "Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml "
    "ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig "
    "agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml "
    "eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml";

/// The character that "&name;" stands for, or 0.
char32_t entity_character(std::string_view name) {
    if (name.starts_with('#')) {
        const bool is_hex = name.starts_with("#x") || name.starts_with("#X");
        name.remove_prefix(is_hex ? 2 : 1);
        std::uint32_t code = 0;
        const char* const end = name.data() + name.size();
        const bool is_whole = std::from_chars(name.data(), end, code, is_hex ? 16 : 10).ptr == end;
        return is_whole && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? code : 0;
    }
    std::string_view names = "quot amp apos lt gt";
    for (const char32_t character : std::u32string_view(U"\"&'<>")) {
        if (take_word(names) == name) return character;
    }
    names = latin_letter_entities;
    for (char32_t character = 0xC0; character <= 0xFF; ++character) {
        if (take_word(names) == name) return character;
    }
    return 0;
}

}  // namespace

std::string without_entities(std::string_view text) {
    constexpr std::size_t longest_entity = 10;
    std::string plain;
    for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&')) {
        plain.append(text.substr(0, at));
        text.remove_prefix(at + 1);
        const std::size_t end = text.substr(0, longest_entity).find(';');
        const char32_t character = end == std::string_view::npos ? 0 : entity_character(text.substr(0, end));
        detail::append_utf8(plain, character == 0 ? U'&' : character);
        text.remove_prefix(character == 0 ? 0 : end + 1);
    }
    return plain.append(text);
}

}  // namespace cutwork::graph::formats
