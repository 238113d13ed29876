// Keeps the time for code generation linear on very long functions.
#pragma once

#include <llvm/IR/Module.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cpu {

/// Splits each long function into short ones, because the time that LLVM takes to select instructions, schedule them
/// and allocate registers grows with the square of a function's length. It runs last, so no optimisation sees the cuts.
///
/// A branch from one part to another becomes a tail call that says where to enter. Locals, and values that cross from
/// part to part, live in a frame that the original function allocates:
///
///     f(a):                       f(a):                frame.a = a; return f.part0(frame, 0)
///       x = a * 2          =>     f.part0(frame, at):  frame.x = frame.a * 2; jump f.part1(frame, 0)
///       ...                       f.part1(frame, at):  switch (at) ...; return frame.x + 1
///       return x + 1
///
/// So a crossing costs about as much as a call. Only very long loops are cut.
void split_long_functions(llvm::Module& module, CompiledKernel& compiled);

}  // namespace heddle::compiler::cpu
