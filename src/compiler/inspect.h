#pragma once

#include <string>
#include <vector>

#include "abi/compile_request.h"

namespace heddle::compiler {

/// Compiles a kernel as the runtime would, and gives a line about it and then its assembly or PTX. Each file is a
/// container or LLVM's text form. Without a name, the kernel is the first file's first.
std::string inspect(const std::vector<std::string>& paths, CompileOptions options);

}  // namespace heddle::compiler
