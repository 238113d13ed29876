// Inline assembly in device code, lowered to the same portable IR that C++ gives.
#pragma once

#include <llvm/IR/Module.h>

#include "support/chips.h"

namespace heddle::compiler {

/// The chip that the assembly was written for. Few instructions depend on it.
struct AssemblyTarget {
  const Chip* chip = nullptr;  // Null if the build names none.
  unsigned warp_size = 0;      // 0 if it is not fixed.

  int generation() const { return chip != nullptr ? chip->major_version() : 0; }
  /// MI300's 8-bit floats have formats of their own.
  bool has_fnuz() const { return chip != nullptr && chip->name.starts_with("gfx94"); }
};

/// Replaces each `asm` statement by IR. One that cannot be lowered stays, and is marked with the reason
/// (ir/refusals.h), since it is an error only if a kernel can reach it.
void lower_assembly(llvm::Module& module, AssemblyTarget target);

}  // namespace heddle::compiler
