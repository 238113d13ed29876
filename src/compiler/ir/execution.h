// The execution model: what a kernel may assume about how its lanes are scheduled (docs/internals/compiler.md).
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace heddle::compiler {

enum class ExecutionModel : uint8_t {
  /// AMD's model, which HIP and SYCL kernels have. A warp's accesses happen in program order across its lanes, and the
  /// lanes that arrive together at a warp operation take part in it.
  lockstep,
  /// NVIDIA's model since Volta. Only warp operations order lanes, and an operation's mask says which lanes take part.
  independent,
};

/// Reads the attribute "heddle-execution", whose default is lockstep. Throws invalid_value for an unknown name.
ExecutionModel execution_model(const llvm::Function& kernel);
void set_execution_model(llvm::Function& kernel, ExecutionModel model);

// Markers are calls of `void ()` that one pass leaves for a later one. LLVM moves no access across them.

/// The lanes of a warp finish all earlier accesses before any of them makes the next one.
inline constexpr llvm::StringLiteral kOrderLanes = "heddle.order_lanes";
/// Lets the other warps of the block run. Unlike a barrier, it waits for no thread.
inline constexpr llvm::StringLiteral kGiveWay = "heddle.give_way";

llvm::CallInst* call_marker(llvm::IRBuilderBase& builder, llvm::StringRef name);

/// Whether this is a warp operation that needs every lane that would arrive in lockstep: its mask is all ones, or 0. A
/// query for the active lanes does not count, since any answer to it is right.
bool involves_whole_warp(const llvm::Instruction& instruction);
/// Whether this is ballot(0, 1), the query for the active lanes.
bool asks_for_active_lanes(const llvm::Instruction& instruction);

}  // namespace heddle::compiler
