// The information descriptors of DPC++'s extensions.
#pragma once

#include <sycl/queue.hpp>

#define SYCL_EXT_ONEAPI_MAX_WORK_GROUP_QUERY 1

namespace sycl {
class kernel;

namespace ext::intel::info::device {
struct free_memory {
  using return_type = std::uint64_t;
};
}  // namespace ext::intel::info::device

namespace ext::oneapi::experimental::info::device {
/// How many work-groups an nd_range may have along each dimension.
template <int Dimensions>
struct max_work_groups {
  using return_type = id<Dimensions>;
};
}  // namespace ext::oneapi::experimental::info::device

namespace ext::oneapi::experimental::info::kernel_queue_specific {

/// How many work-groups of a kernel the queue's device runs at once.
class max_num_work_groups {
 public:
  using return_type = size_t;

  template <int Dimensions>
  static size_t __answer(const sycl::kernel& code, const queue& where, range<Dimensions> group, size_t local_bytes) {
    return resident_groups(code, where, group.size(), local_bytes);
  }
  static size_t __answer(const sycl::kernel& code, const queue& where, size_t group, size_t local_bytes) {
    return resident_groups(code, where, group, local_bytes);
  }

 private:
  static size_t resident_groups(const sycl::kernel& code, const queue& where, size_t group_size, size_t local_bytes);
};

}  // namespace ext::oneapi::experimental::info::kernel_queue_specific
}  // namespace sycl
