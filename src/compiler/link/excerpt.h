// Copies a part of a module, in time that depends only on the size of that part.
#pragma once

#include <llvm/IR/Module.h>

#include <memory>

namespace heddle::compiler {

/// A new module in the same context, with copies of those `globals` that belong to `source`, in the order given. Their
/// bodies must be materialised. Unlike CloneModule, it does not visit the rest of `source`.
std::unique_ptr<llvm::Module> copy_excerpt(const llvm::Module& source, llvm::ArrayRef<llvm::GlobalValue*> globals);

}  // namespace heddle::compiler
