#pragma once

#include <llvm/IR/Module.h>

#include "support/container.h"

namespace heddle::compiler {

// The names of the annotations that SYCL's headers and the plug-in give to functions.
inline constexpr llvm::StringLiteral kSyclExternal = "sycl_external";
inline constexpr llvm::StringLiteral kSyclSubGroupSize = "sycl_sub_group_size";
inline constexpr llvm::StringLiteral kSyclWorkGroupScope = "sycl_work_group_scope";
inline constexpr llvm::StringLiteral kSyclWorkItems = "sycl_work_items";

/// The function that gives a kernel the size of its sub-groups.
inline constexpr llvm::StringLiteral kSubGroupSize = "__heddle_sub_group_size";

/// Turns SYCL's annotations into attributes of their functions. Throws compile_failed for a size that is not one.
void read_sycl_annotations(llvm::Module& module);

/// Gathers a kernel's traits from the functions that it reaches, and notes its sub-group size for bind_sub_group_size.
/// `reached` starts with the nearest functions, whose sizes win.
KernelTraits describe_sycl_kernel(llvm::Function& kernel, llvm::ArrayRef<llvm::GlobalValue*> reached);

/// In a linked kernel, settles the size of its sub-groups.
void bind_sub_group_size(llvm::Function& kernel);

}  // namespace heddle::compiler
