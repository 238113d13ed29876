// Several of LLVM's optimisations walk the whole function for each loop or load that they change: LICM, loop rotation,
// GVN, DSE. So a long function is optimised in regions of bounded size, which are functions for that while.
#pragma once

#include <llvm/IR/Module.h>

#include <vector>

namespace heddle::compiler {

/// A function with more of either is long.
struct LengthLimit {
  unsigned instructions;
  unsigned blocks;
};

inline constexpr LengthLimit kLongScalarCode{.instructions = 4000, .blocks = 300};
inline constexpr LengthLimit kLongVectorCode{.instructions = 8000, .blocks = 2000};

/// Moves regions with one entry and one exit out of the function, if it is long, and returns them.
std::vector<llvm::Function*> outline_regions(llvm::Function& function, LengthLimit limit);
void outline_regions(llvm::Module& module, LengthLimit limit);

/// Puts them back, and says whether there were any. Their results then pass through variables, for mem2reg to remove.
bool inline_regions(llvm::Module& module);

}  // namespace heddle::compiler
