// Free functions that return the calling work-item's nd_item, group and sub-group, in an nd_range kernel.
#pragma once

#include <sycl/nd_item.hpp>

#define SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES 1

namespace sycl::ext::oneapi {
namespace this_work_item {

template <int Dimensions>
nd_item<Dimensions> get_nd_item() {
  return sycl::detail::this_nd_item<Dimensions>();
}

template <int Dimensions>
group<Dimensions> get_work_group() {
  return sycl::detail::this_group<Dimensions>();
}

inline sub_group get_sub_group() { return sycl::detail::this_sub_group(); }

}  // namespace this_work_item

namespace experimental {
using sycl::detail::this_group, sycl::detail::this_nd_item, sycl::detail::this_sub_group;
}

}  // namespace sycl::ext::oneapi
