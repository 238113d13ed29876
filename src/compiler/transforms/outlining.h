// Keeps the optimiser's time linear on long functions. Several of LLVM's passes (LICM, loop rotation, GVN, DSE) walk
// the whole function for each loop or load that they change. So regions of bounded size are outlined into functions,
// optimised there, and inlined again.
#pragma once

#include <llvm/IR/Module.h>

#include <vector>

namespace heddle::compiler {

/// A function is long if it exceeds either count.
struct LengthLimit {
  unsigned instructions;
  unsigned blocks;
};

inline constexpr LengthLimit kLongScalarCode{.instructions = 4000, .blocks = 300};
inline constexpr LengthLimit kLongVectorCode{.instructions = 8000, .blocks = 2000};

/// If the function is long, moves single-entry, single-exit regions of it into new functions, and returns those.
std::vector<llvm::Function*> outline_regions(llvm::Function& function, LengthLimit limit);
void outline_regions(llvm::Module& module, LengthLimit limit);

/// Inlines the regions again, and returns whether there were any. Their results still pass through allocas, so run
/// mem2reg or SROA next.
bool inline_regions(llvm::Module& module);

}  // namespace heddle::compiler
