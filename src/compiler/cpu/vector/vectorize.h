// The whole-function vectoriser, which runs threads as SIMD lanes.
#pragma once

#include <string>

#include "compiler/cpu/target/machine.h"
#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler::cpu {

/// Empty if the kernel can be vectorised.
std::string reason_to_stay_scalar(llvm::Function& thread);

/// Replaces the function of one thread by the function of a whole block, returns that, and describes it in `compiled`.
/// Needs normalize_control_flow, make_arithmetic_total and pass_position_to_callees.
llvm::Function& vectorize(llvm::Function& thread, const CompileOptions& options, const Machine& machine,
                          LlvmPasses& passes, CompiledKernel& compiled);

}  // namespace heddle::compiler::cpu
