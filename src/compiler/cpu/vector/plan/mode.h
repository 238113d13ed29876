// Decides between vector mode and scalar mode.
#pragma once

#include <llvm/IR/Function.h>

#include <string>

namespace heddle::compiler::cpu {

/// If the kernel cannot be vectorised, switches its options to scalar mode and returns the reason. Otherwise returns an
/// empty string. Needs normalize_control_flow.
std::string choose_mode(llvm::Function& thread);

}  // namespace heddle::compiler::cpu
