// SYCL's kernel attributes, such as required sizes and aspects, which reach the compiler as annotations.
#pragma once

#include <llvm/IR/Module.h>

#include "support/container.h"

namespace heddle::compiler {

// The names of the annotations that SYCL's headers and the plug-in give to functions.
inline constexpr llvm::StringLiteral kSyclExternal = "sycl_external";
inline constexpr llvm::StringLiteral kSyclSubGroupSize = "sycl_sub_group_size";
inline constexpr llvm::StringLiteral kSyclWorkGroupScope = "sycl_work_group_scope";
inline constexpr llvm::StringLiteral kSyclWorkItems = "sycl_work_items";

/// The function that returns a kernel's sub-group size, until bind_sub_group_size resolves it.
inline constexpr llvm::StringLiteral kSubGroupSize = "__heddle_sub_group_size";

/// Turns SYCL's annotations into attributes of their functions. Throws compile_failed for an invalid size or argument.
void read_sycl_annotations(llvm::Module& module);

/// Gathers a kernel's traits from the functions that it reaches, and records its sub-group size for
/// bind_sub_group_size. `reached` lists the functions nearest to the kernel first, and the first size found wins.
KernelTraits describe_sycl_kernel(llvm::Function& kernel, llvm::ArrayRef<llvm::GlobalValue*> reached);

/// Resolves the calls of kSubGroupSize in a linked kernel: to the size that it requires, or else to the warp size.
void bind_sub_group_size(llvm::Function& kernel);

}  // namespace heddle::compiler
