// Address tables: constants that hold an address which is known only at run time. Clang makes one for
// `int* buffers[] = {front, back}` if those are __shared__ arrays, and LLVM makes one from a switch that picks a
// variable.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// The constants that hold the address of a variable for which `moves` is true, or of another such constant.
llvm::SetVector<llvm::GlobalVariable*> find_address_tables(llvm::Module& module,
                                                           llvm::function_ref<bool(const llvm::GlobalVariable&)> moves);

/// Replaces each constant that points to a shared variable, or to a variable that the runtime holds, by a local that
/// the using function fills in. Run it after inlining, so that nearly every user is the kernel, whose locals last as
/// long as the thread.
void localize_address_tables(llvm::Module& module);

}  // namespace heddle::compiler
