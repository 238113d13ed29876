// The function objects that wrap the program's function for each form of kernel. Every thread calls one.
#pragma once

#include <sycl/detail/kernel_entry.hpp>
#include <sycl/device_copyable.hpp>
#include <sycl/ext/oneapi/kernel_properties/properties.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/specialization_id.hpp>

namespace sycl::detail {

template <class Function>
struct PlainFunction {
  Function function;

  template <class... Arguments>
  void operator()(Arguments&&... arguments) const {
    if constexpr (kHasProperties<Function>) __annotate_kernel(static_cast<const PropertiesOf<Function>*>(nullptr));
    function(arguments...);
  }
};

template <class Function>
struct FunctionWithHandler {
  Function function;
  ConstantTable constants;

  template <class... Arguments>
  void operator()(Arguments&&... arguments) const {
    if constexpr (kHasProperties<Function>) __annotate_kernel(static_cast<const PropertiesOf<Function>*>(nullptr));
    function(arguments..., Access::make<kernel_handler>(constants));
  }
};

template <class Function>
struct SingleTask {
  Function function;

  void operator()() const { function(); }
};

/// The grid may be larger than the range, so each thread checks its bounds. A range that is too large for one grid is
/// launched in several parts, each with a global offset.
template <int Dimensions, class Function>
struct RangeKernel {
  Function function;
  range<Dimensions> extent;

  void operator()() const {
    const auto index = id<Dimensions>::__generate(
        [](int at) { return grid_position<Dimensions>(at) + global_offset<Dimensions>(at); });
    bool is_inside = index[0] < extent[0];
    if constexpr (Dimensions > 1) is_inside &= index[1] < extent[1];
    if constexpr (Dimensions > 2) is_inside &= index[2] < extent[2];
    if (is_inside) function(Access::make<item<Dimensions>>(index, extent));
  }
};

template <int Dimensions, class Function>
struct WithOffset {
  Function function;
  id<Dimensions> offset;

  void operator()(const item<Dimensions>& plain) const {
    function(Access::make<item<Dimensions>>(plain.get_id() + offset, plain.get_range(), offset));
  }
};

template <int Dimensions, class Function>
struct NdRangeKernel {
  Function function;

  void operator()() const { function(this_nd_item<Dimensions>()); }
};

/// Runs a hierarchical kernel's work-group scope. The kernel compiler makes only the first thread run this function,
/// and moves its variables to local memory. The arguments are copied into variables because all work-items may refer to
/// them.
template <int Dimensions, class Function>
HEDDLE_SYCL_ANNOTATE("sycl_work_group_scope")
void in_work_group_scope(const Function& function, const group<Dimensions>& members) {
  Bytes<sizeof(Function), alignof(Function)> copy;
  __builtin_memcpy(&copy, static_cast<const void*>(__builtin_addressof(function)), sizeof copy);
  (*reinterpret_cast<const Function*>(&copy))(group<Dimensions>(members));
}

template <int Dimensions, class Function>
struct HierarchicalKernel {
  Function function;

  void operator()() const { detail::in_work_group_scope(function, this_group<Dimensions>()); }
};

template <class Function>
inline constexpr KernelForm kFormOf<SingleTask<PlainFunction<Function>>> =
    form_of<Function>(KernelForm::single_task, 0);
template <int Dimensions, class Function>
inline constexpr KernelForm kFormOf<RangeKernel<Dimensions, PlainFunction<Function>>> =
    form_of<Function>(KernelForm::range, Dimensions);
template <int Dimensions, class Function>
inline constexpr KernelForm kFormOf<NdRangeKernel<Dimensions, PlainFunction<Function>>> =
    form_of<Function>(KernelForm::nd_range, Dimensions);

}  // namespace sycl::detail
