#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "graph/formats/text/input.hpp"

namespace cutwork::graph::formats {

/// An element, at the moment when it opens or closes. Names of elements have no namespace prefix.
class XmlElement {
public:
    XmlElement(const Input& input, std::span<const std::string> path, const char** attributes)
        : input_(input), path_(path), attributes_(attributes) {}

    /// The name of the element, or of the one so many levels above it; empty above the root.
    [[nodiscard]] std::string_view name(std::size_t levels_up = 0) const {
        return levels_up < path_.size() ? path_[path_.size() - 1 - levels_up] : std::string_view();
    }
    [[nodiscard]] bool is_within(std::string_view ancestor) const;

    /// Attributes are known only when the element opens. One that is `required` and absent throws
    /// `InputError`.
    [[nodiscard]] std::optional<std::string_view> attribute(std::string_view wanted) const;
    [[nodiscard]] std::string_view required(std::string_view wanted) const;

private:
    const Input& input_;
    std::span<const std::string> path_;
    const char** attributes_;  // A name, a value, a name, ... and at last null.
};

struct XmlHandlers {
    std::function<void(const XmlElement&)> open;
    /// `text` is the element's trimmed text, after its last child if it has any.
    std::function<void(const XmlElement&, std::string_view text)> close;
};

/// Streams a document whose root must be the element `root`. While a handler runs, the input is at its line.
void read_xml(Input& input, std::string_view root, const XmlHandlers& handlers);

}  // namespace cutwork::graph::formats
