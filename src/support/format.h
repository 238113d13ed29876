#pragma once

#include <fmt/core.h>

#include <string>

namespace heddle {

std::string format_erased(fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format, with fmt's implementation compiled once into Heddle, so that a prefix needs no libfmt.
template <class... Arguments>
std::string format(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  return format_erased(pattern, fmt::make_format_args(arguments...));
}

}  // namespace heddle

#if __has_include(<format>)
namespace heddle {

/// With an argument from namespace std, argument-dependent lookup finds std::format, and the call would be ambiguous.
/// This overload is a better match than both.
template <size_t Length, class... Arguments>
std::string format(const char (&pattern)[Length], Arguments&&... arguments) {
  return format_erased(pattern, fmt::make_format_args(arguments...));
}

}  // namespace heddle
#endif
