// The engine behind hipSOLVER and rocSOLVER.
#pragma once

#include "libraries/common/context.h"
#include "libraries/solver/problem.h"

namespace heddle::solver {

/// Refuses sizes and options that the method does not take, and ignores the addresses.
void check(Problem problem);

/// Checks the problem and submits it to the context's stream. It provides any workspace itself.
void solve(libraries::Context& context, Problem problem);

}  // namespace heddle::solver
