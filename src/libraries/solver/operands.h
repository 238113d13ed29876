// Which elements of its arrays each method reads and writes.
#pragma once

#include <vector>

#include "libraries/common/shape.h"
#include "libraries/solver/problem.h"

namespace heddle::solver {

struct Use {
  Array Problem::* array;
  hipDataType type;
  libraries::Shape shape;
  int64_t stride;
  bool is_written;
};

/// Refuses sizes and options that the method does not take. It looks at no address.
std::vector<Use> uses_of(const Problem& problem);

}  // namespace heddle::solver
