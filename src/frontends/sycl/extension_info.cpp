// get_info for the descriptors of DPC++'s extensions.
#include <sycl/ext/oneapi/experimental/info.hpp>
#include <sycl/kernel_bundle.hpp>

#include "core/device/device.h"
#include "core/module/kernel.h"
#include "frontends/sycl/context.h"
#include "frontends/sycl/errors.h"
#include "frontends/sycl/registry.h"

namespace sycl {
using namespace heddle::sycl_runtime;

template <>
uint64_t device::get_info<ext::intel::info::device::free_memory>() const {
  return guarded([&] { return state_->available_bytes(); });
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a template's.
#define ANSWER_MAX_WORK_GROUPS(Dimensions)                                                                        \
  template <>                                                                                                     \
  id<Dimensions> device::get_info<ext::oneapi::experimental::info::device::max_work_groups<Dimensions>>() const { \
    return id<Dimensions>::__generate([&](int at) { return state_->info().max_grid[(Dimensions) - 1 - at]; });    \
  }
// NOLINTEND(bugprone-macro-parentheses)
ANSWER_MAX_WORK_GROUPS(1)
ANSWER_MAX_WORK_GROUPS(2)
ANSWER_MAX_WORK_GROUPS(3)

size_t ext::oneapi::experimental::info::kernel_queue_specific::max_num_work_groups::resident_groups(
    const sycl::kernel& code, const queue& where, size_t group_size, size_t local_bytes) {
  heddle::Device& target = core(where.get_device());
  need(group_size != 0, errc::invalid, "the work-group is empty");
  if (group_size > target.info().max_block_threads) return 0;
  heddle::Kernel& found = find_kernel(Access::state(Access::state(code))->symbol);
  return size_t{target.info().compute_units} *
         guarded([&] { return found.resident_blocks(target, group_size, local_bytes); });
}

}  // namespace sycl
