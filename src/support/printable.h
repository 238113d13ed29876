#pragma once

#include <algorithm>
#include <string>

namespace heddle {

/// A name from a program must not steer the terminal, so its control characters become question marks.
inline std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, '?');
  return text;
}

}  // namespace heddle
