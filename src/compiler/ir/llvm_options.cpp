#include "compiler/ir/llvm_options.h"

#include <llvm/Support/CommandLine.h>

namespace heddle::compiler {

void set_llvm_option(llvm::StringRef name, llvm::StringRef value) {
  llvm::cl::Option* option = llvm::cl::getRegisteredOptions()[name];
  option->reset();
  if (!value.empty()) option->addOccurrence(0, name, value);
}

}  // namespace heddle::compiler
