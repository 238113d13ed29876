// A work-item's ids and ranges, along CUDA's x, y and z axes.
#pragma once

#include <sycl/ext/oneapi/free_function_queries.hpp>

namespace syclcompat {

using sycl::ext::oneapi::this_work_item::get_nd_item;

inline void wg_barrier() { get_nd_item<3>().barrier(); }

#define HEDDLE_AXES(name, query)                               \
  namespace name {                                             \
  inline std::size_t x() { return get_nd_item<3>().query(2); } \
  inline std::size_t y() { return get_nd_item<3>().query(1); } \
  inline std::size_t z() { return get_nd_item<3>().query(0); } \
  }
HEDDLE_AXES(local_id, get_local_id)
HEDDLE_AXES(local_range, get_local_range)
HEDDLE_AXES(work_group_id, get_group)
HEDDLE_AXES(work_group_range, get_group_range)
HEDDLE_AXES(global_id, get_global_id)
HEDDLE_AXES(global_range, get_global_range)
#undef HEDDLE_AXES

}  // namespace syclcompat
