// Constants that hold an address which is known only as the kernel runs. Clang makes one of
// `int* buffers[] = {front, back}` for __shared__ arrays, and LLVM of a switch that picks among variables.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// The constants that hold the address of a variable that `moves`, or of another such constant.
llvm::SetVector<llvm::GlobalVariable*> find_address_tables(llvm::Module& module,
                                                           llvm::function_ref<bool(const llvm::GlobalVariable&)> moves);

/// Replaces each constant that leads to a shared variable, or to one of the runtime's, by a local that its user fills
/// in. Run it after inlining, so that nearly every user is the kernel, whose locals last as long as the thread.
void localize_address_tables(llvm::Module& module);

}  // namespace heddle::compiler
