// Maths that starts from the CPU's estimate instructions. Their results differ between CPU models, so
// HEDDLE_MATH=portable does not use them.
#pragma once

#include "compiler/cpu/target/machine.h"

namespace heddle::compiler::cpu {

/// A pure function from float to float, which the vectoriser widens with Machine::estimate_rsqrt.
inline constexpr llvm::StringLiteral kEstimateRsqrt = "heddle.estimate_rsqrt";

/// Replaces calls of the library's float rsqrt by an estimate and a refinement step. Run it before they are inlined.
void refine_estimates(llvm::Module& module, const Machine& machine);

/// Turns the calls of kEstimateRsqrt that stayed scalar into instructions.
void lower_estimates(llvm::Module& module, const Machine& machine);

}  // namespace heddle::compiler::cpu
