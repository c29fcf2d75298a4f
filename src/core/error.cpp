#include "cutwork/error.hpp"

#include "cutwork/detail/wording.hpp"

namespace cutwork {

Error::Error(const std::string& message)
    : std::runtime_error(detail::worded(message, false)), draft_(message) {}

}  // namespace cutwork
