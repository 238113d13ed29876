// The items of a submitted problem.
#pragma once

#include <vector>

#include "libraries/common/routine.h"
#include "libraries/solver/problem.h"

namespace heddle::solver {

/// A problem whose arrays are a routine's operands.
struct Batch {
  /// The problem with the addresses of one item. The arrays that the method does not use are null.
  Problem item(const libraries::Run& run, int64_t index) const {
    Problem result = problem;
    for (const auto& [array, operand] : operands) (result.*array).address = run.address(operand, index);
    return result;
  }

  Problem problem;
  std::vector<std::pair<Array Problem::*, uint32_t>> operands;
};

}  // namespace heddle::solver
