#define FMT_HEADER_ONLY
// Clang 22 rejects the way in which fmt 10 checks its own patterns at compile time.
#define FMT_CONSTEVAL
#include "support/format.h"

#include <fmt/format.h>

namespace heddle {

std::string format_erased(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace heddle
