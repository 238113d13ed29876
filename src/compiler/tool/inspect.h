// `heddle-kernelc compile`, which shows the code that a kernel becomes.
#pragma once

#include <llvm/Support/raw_ostream.h>

#include <string>
#include <vector>

#include "abi/compile_request.h"
#include "compiler/compilation.h"

namespace heddle::compiler {

/// Compiles a kernel as the runtime would, and returns its PTX, or a line about its mode and then its assembly. Each
/// file is a container or textual IR. If `options` names no kernel, it takes the first one in the files.
std::string inspect(const std::vector<std::string>& paths, CompileOptions options, const Observer& observer);

/// Writes the same for each kernel that a program, a library or a container holds, after a line with its name.
void inspect_all(const std::string& path, CompileOptions options, const Observer& observer, llvm::raw_ostream& output);

}  // namespace heddle::compiler
