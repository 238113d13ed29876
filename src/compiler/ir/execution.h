// The execution model: what a kernel may assume about how its lanes are scheduled (docs/compiler.md).
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace heddle::compiler {

enum class ExecutionModel : uint8_t {
  /// AMD's, and so HIP's and SYCL's. A warp's accesses happen in program order across its lanes, and a warp operation
  /// takes in the lanes that arrive at it together.
  lockstep,
  /// NVIDIA's since Volta. Nothing orders lanes but warp operations, which meet by their masks.
  independent,
};

/// From the attribute "heddle-execution". A kernel without one is in lockstep. Throws invalid_value for another name.
ExecutionModel execution_model(const llvm::Function& kernel);
void set_execution_model(llvm::Function& kernel, ExecutionModel model);

// Markers are calls of `void ()` that one pass leaves for a later one. LLVM moves no access across them.

/// The lanes of a warp finish all earlier accesses before any of them makes the next one.
inline constexpr llvm::StringLiteral kOrderLanes = "heddle.order_lanes";
/// The other warps of the block get a turn, and nobody waits for anybody.
inline constexpr llvm::StringLiteral kGiveWay = "heddle.give_way";

llvm::CallInst* call_marker(llvm::IRBuilderBase& builder, llvm::StringRef name);

/// Whether a warp operation needs every lane that would arrive in lockstep: it names all lanes, or none in particular.
/// The question of which lanes are active is the exception, since any answer to it is right.
bool involves_whole_warp(const llvm::Instruction& instruction);
bool asks_for_active_lanes(const llvm::Instruction& instruction);

}  // namespace heddle::compiler
