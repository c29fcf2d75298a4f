// XML is streamed through expat, so no tree is built and memory goes to the graph alone. Expat opens no other
// file unless it is given a handler for that, and it refuses entities that expand out of all proportion.

#include "graph/formats/text/xml.hpp"

#include <algorithm>
#include <exception>
#include <memory>
#include <new>
#include <vector>

#include <expat.h>
#include <fmt/format.h>

#include "graph/formats/text/limits.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

class XmlStream {
public:
    XmlStream(Input& input, std::string_view root, const XmlHandlers& handlers)
        : input_(input), root_(root), handlers_(handlers) {
        if (!parser_) throw std::bad_alloc();
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(parser_.get(), guarded<&XmlStream::open>, guarded<&XmlStream::close>);
        XML_SetCharacterDataHandler(parser_.get(), guarded<&XmlStream::add_text>);
    }

    void read() {
        std::uint64_t fed = 0;
        for (std::string_view block = input_.next_block(); !block.empty(); block = input_.next_block()) {
            if (fed == 0) block = without_leading_space(block);  // XML forbids it, but it does no harm.
            feed(block, false);
            fed += block.size();
            // Expat holds a tag or a comment until it ends.
            if (fed - std::max<XML_Index>(XML_GetCurrentByteIndex(parser_.get()), 0) > limits::item)
                input_.fail_too_long("one XML element", limits::item);
        }
        feed({}, true);
    }

private:
    /// An exception must not pass through expat, which is C. It is kept, and thrown again by feed().
    template <auto event, class... Arguments>
    static void guarded(void* self, Arguments... arguments) {
        XmlStream& stream = *static_cast<XmlStream*>(self);
        try {
            if (!stream.fault_) (stream.*event)(arguments...);
        } catch (...) {
            stream.fault_ = std::current_exception();
            XML_StopParser(stream.parser_.get(), XML_FALSE);
        }
    }

    void feed(std::string_view block, bool is_last) {
        const XML_Status status =
            XML_Parse(parser_.get(), block.data(), static_cast<int>(block.size()), is_last ? 1 : 0);
        if (fault_) std::rethrow_exception(fault_);
        if (status == XML_STATUS_OK) return;
        locate();
        if (is_last && !path_.empty())
            input_.fail(
                fmt::format("the file ends inside the element {}; is it cut off?", quote(path_.back())));
        input_.fail(fmt::format("this is not valid XML at column {}: {}",
                                XML_GetCurrentColumnNumber(parser_.get()) + 1,
                                XML_ErrorString(XML_GetErrorCode(parser_.get()))));
    }

    void locate() { input_.set_line(XML_GetCurrentLineNumber(parser_.get())); }

    void open(const char* full_name, const char** attributes) {
        locate();
        const std::string_view name = full_name;
        if (path_.size() == limits::nesting) input_.fail_nested();
        path_.emplace_back(name.substr(name.find(':') + 1));
        if (path_[0] != root_) input_.fail_expecting(fmt::format("the element \"{}\"", root_), name);
        text_.clear();
        handlers_.open({input_, path_, attributes});
    }

    void close(const char* /*name*/) {
        const char* no_attributes = nullptr;
        handlers_.close({input_, path_, &no_attributes}, trimmed(text_));
        path_.pop_back();
        text_.clear();
    }

    void add_text(const char* text, int length) {
        if (text_.append(text, length).size() > limits::item)
            input_.fail_too_long("one XML element", limits::item);
    }

    Input& input_;
    std::string_view root_;
    const XmlHandlers& handlers_;
    // The input is UTF-8 by now, whatever the document declares.
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate("UTF-8"),
                                                                         XML_ParserFree};
    std::vector<std::string> path_;
    std::string text_;
    std::exception_ptr fault_;
};

}  // namespace

bool XmlElement::is_within(std::string_view ancestor) const {
    return std::find(path_.begin(), path_.end() - 1, ancestor) != path_.end() - 1;
}

std::optional<std::string_view> XmlElement::attribute(std::string_view wanted) const {
    for (const char** pair = attributes_; *pair != nullptr; pair += 2) {
        if (pair[0] == wanted) return pair[1];
    }
    return std::nullopt;
}

std::string_view XmlElement::required(std::string_view wanted) const {
    const std::optional<std::string_view> value = attribute(wanted);
    if (!value) input_.fail(fmt::format("this <{}> has no {}", name(), wanted));
    return *value;
}

void read_xml(Input& input, std::string_view root, const XmlHandlers& handlers) {
    XmlStream(input, root, handlers).read();
}

}  // namespace cutwork::graph::formats
