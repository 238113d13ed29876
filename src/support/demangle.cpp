#include "support/demangle.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace heddle {

std::string demangle(const std::string& name) {
  // Clang sets the private kernels of relocatable code apart with a suffix, which the library cannot read.
  const std::string symbol = name.substr(0, name.find(".intern."));
  const std::unique_ptr<char, decltype(&std::free)> text(
      name.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr, std::free);
  return text != nullptr ? text.get() : name;
}

}  // namespace heddle
