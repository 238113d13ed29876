// Reductions and scans over a tile or a coalesced group. They are in a separate header because many programs define
// their own functions with these names.
#pragma once

#include <hip/hip_cooperative_groups.h>

#ifdef __HIP__
namespace cooperative_groups {

#define HEDDLE_OPERATOR(name, combined)                               \
  template <class T>                                                  \
  struct name {                                                       \
    HEDDLE_DEVICE T operator()(T a, T b) const { return (combined); } \
  };
HEDDLE_OPERATOR(plus, a + b)
HEDDLE_OPERATOR(less, b < a ? b : a)
HEDDLE_OPERATOR(greater, a < b ? b : a)
HEDDLE_OPERATOR(bit_and, (a & b))
HEDDLE_OPERATOR(bit_or, a | b)
HEDDLE_OPERATOR(bit_xor, a ^ b)
#undef HEDDLE_OPERATOR

template <class Group, class T, class Combine = plus<T>>
HEDDLE_DEVICE T inclusive_scan(const Group& group, T value, Combine combine = {}) {
  for (unsigned delta = 1; delta < group.size(); delta *= 2) {
    const T earlier = group.shfl_up(value, delta);
    if (delta <= group.thread_rank()) value = combine(earlier, value);
  }
  return value;
}

/// The first thread gets T().
template <class Group, class T, class Combine = plus<T>>
HEDDLE_DEVICE T exclusive_scan(const Group& group, T value, Combine combine = {}) {
  const T earlier = group.shfl_up(cooperative_groups::inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T() : earlier;
}

/// Every thread gets the result.
template <class Group, class T, class Combine>
HEDDLE_DEVICE T reduce(const Group& group, T value, Combine combine) {
  return group.shfl(cooperative_groups::inclusive_scan(group, value, combine), group.size() - 1);
}

}  // namespace cooperative_groups
#endif
