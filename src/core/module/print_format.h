// The formatting of a kernel's printf, which the host does for every back end.
#pragma once

#include <functional>
#include <string>

namespace heddle {

/// Returns a host copy of the string at a device address. At most `most` characters are needed.
using StringReader = std::function<const char*(const char* address, size_t most)>;

/// `arguments` holds the promoted arguments, each at its natural alignment. An unknown conversion is printed as it is
/// written, and %n writes nothing. With no `reader`, the addresses of strings are taken as host addresses.
std::string format_packed(const char* format, const void* arguments, const StringReader& reader = {});

/// How many bytes of arguments the format takes.
size_t packed_bytes(const char* format);

}  // namespace heddle
