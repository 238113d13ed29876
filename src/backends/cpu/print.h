// printf in kernels.
#pragma once

#include <string>

namespace heddle::cpu {

/// Writes to standard output in one piece.
void print(const std::string& text);

/// Flushes standard output if a kernel has printed since the last time.
void flush_printed();

}  // namespace heddle::cpu
