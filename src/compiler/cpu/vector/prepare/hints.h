// Removes optimiser hints before vectorisation.
#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cpu {

/// Removes assumptions and lifetime markers. They describe one thread, so each would become a loop over the lanes. A
/// lifetime marker would also let the code extractor move a local into a lane loop's function.
void drop_hints(llvm::Function& thread);

}  // namespace heddle::compiler::cpu
