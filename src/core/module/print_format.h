// The formatting of a kernel's printf, which the host does for every back end.
#pragma once

#include <functional>
#include <string>

namespace heddle {

/// Gives the host's copy of a string that a kernel names, of which printf needs at most `most` characters.
using StringReader = std::function<const char*(const char* address, size_t most)>;

/// `arguments` holds the promoted arguments, each at its natural alignment. A conversion that printf does not know
/// comes out as it is written, and %n writes nothing. With no `reader`, strings are read where they lie.
std::string format_packed(const char* format, const void* arguments, const StringReader& reader = {});

/// How many bytes of arguments the format takes.
size_t packed_bytes(const char* format);

}  // namespace heddle
