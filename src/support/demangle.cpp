#include "support/demangle.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace heddle {

std::string demangle(const std::string& name) {
  const std::unique_ptr<char, decltype(&std::free)> text(
      name.starts_with("_Z") ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr) : nullptr, std::free);
  return text != nullptr ? text.get() : name;
}

}  // namespace heddle
