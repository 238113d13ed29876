#pragma once

#include <llvm/Support/raw_ostream.h>

#include <string>
#include <vector>

#include "abi/compile_request.h"
#include "compiler/compilation.h"

namespace heddle::compiler {

/// Compiles a kernel as the runtime would, and gives a line about it and then its assembly or PTX. Each file is a
/// container or LLVM's text form. Without a name, the kernel is the first file's first.
std::string inspect(const std::vector<std::string>& paths, CompileOptions options, const Observer& observer);

/// Writes the same for each kernel that a program, a library or a container holds, after a line with its name.
void inspect_all(const std::string& path, CompileOptions options, const Observer& observer, llvm::raw_ostream& output);

}  // namespace heddle::compiler
