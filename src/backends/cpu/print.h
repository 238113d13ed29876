// printf in kernels.
#pragma once

#include <string>

namespace heddle::cpu {

/// `arguments` holds the promoted arguments, each at its natural alignment. A conversion that printf does not know
/// comes out as it is written, and %n writes nothing.
std::string format_packed(const char* format, const void* arguments);

/// Writes to standard output in one piece.
void print(const std::string& text);

/// Flushes standard output if a kernel has printed since the last time.
void flush_printed();

}  // namespace heddle::cpu
