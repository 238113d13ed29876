// The root group, which holds all of a kernel's work-items. Its barrier needs the kernel property use_root_sync.
#pragma once

#include <sycl/ext/oneapi/kernel_properties/properties.hpp>
#include <sycl/nd_item.hpp>

#define SYCL_EXT_ONEAPI_ROOT_GROUP 1

namespace sycl {
namespace ext::oneapi::experimental {

template <int Dimensions>
class root_group {
 public:
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  using linear_id_type = size_t;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::device;

  id_type get_group_id() const { return {}; }
  id_type get_local_id() const { return item_.get_global_id() - item_.get_offset(); }
  range_type get_group_range() const {
    return range_type::__generate([](int) { return 1; });
  }
  range_type get_local_range() const { return item_.get_global_range(); }
  range_type get_max_local_range() const { return get_local_range(); }
  size_t get_group_linear_id() const { return 0; }
  size_t get_local_linear_id() const { return item_.get_global_linear_id(); }
  size_t get_group_linear_range() const { return 1; }
  size_t get_local_linear_range() const { return get_local_range().size(); }
  bool leader() const { return get_local_linear_id() == 0; }

 private:
  friend nd_item<Dimensions>;
  explicit root_group(nd_item<Dimensions> item) : item_(item) {}

  nd_item<Dimensions> item_;
};

namespace this_kernel {

template <int Dimensions>
root_group<Dimensions> get_root_group() {
  return sycl::detail::this_nd_item<Dimensions>().ext_oneapi_get_root_group();
}

}  // namespace this_kernel

namespace this_work_item {
using this_kernel::get_root_group;
}

}  // namespace ext::oneapi::experimental

template <int Dimensions>
void group_barrier(ext::oneapi::experimental::root_group<Dimensions>, memory_scope fenceScope = memory_scope::device) {
  if (fenceScope > memory_scope::device) __heddle_fence(__ATOMIC_ACQ_REL, static_cast<int>(fenceScope));
  __heddle_grid_barrier();
}

}  // namespace sycl
