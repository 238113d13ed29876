// Access to the settings that LLVM offers only as command-line options.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace heddle::compiler {

/// Sets one of LLVM's command-line options for the whole process. An empty value restores its default.
void set_llvm_option(llvm::StringRef name, llvm::StringRef value);

}  // namespace heddle::compiler
