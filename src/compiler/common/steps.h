#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Marks the end of a step of a pipeline. `heddle-kernelc compile --show=STEP` verifies and prints the IR here.
void finish_step(const char* step, const llvm::Module& module);

void show_step(const std::string& step);

}  // namespace heddle::compiler
