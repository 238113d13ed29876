#pragma once

#include <llvm/IR/Function.h>

#include <string>

namespace heddle::compiler::cpu {

/// Records in the kernel's options that it must run in scalar mode, if it cannot be vectorised. Returns the reason, or
/// nothing. Needs normalize_control_flow.
std::string choose_mode(llvm::Function& thread);

}  // namespace heddle::compiler::cpu
