#pragma once

#include <algorithm>
#include <string>

namespace heddle {

/// Replaces control characters with question marks, so that a name from a program cannot send escape sequences to the
/// terminal.
inline std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, '?');
  return text;
}

}  // namespace heddle
