// What each form of kernel does in a thread.
#pragma once

#include <sycl/device_copyable.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/specialization_id.hpp>

namespace sycl::detail {

template <class Function>
struct PlainFunction {
  Function function;

  template <class... Arguments>
  void operator()(Arguments&&... arguments) const {
    function(arguments...);
  }
};

template <class Function>
struct FunctionWithHandler {
  Function function;
  ConstantTable constants;

  template <class... Arguments>
  void operator()(Arguments&&... arguments) const {
    function(arguments..., Access::make<kernel_handler>(constants));
  }
};

template <class Function>
inline constexpr bool kCanCopyToDevice =
#ifdef __SYCL_DEVICE_ONLY__
    (std::is_trivially_copy_constructible_v<Function> && std::is_trivially_destructible_v<Function>) ||
    is_device_copyable_v<Function>;
#else
    true;  // Accessors are not plain bytes here, so the device pass judges.
#endif

template <class Function>
struct SingleTask {
  Function function;

  void operator()() const { function(); }
};

/// The grid may reach beyond the range. A range too large for one grid takes several, each with its global offset.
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

template <int Dimensions, class Function>
struct HierarchicalKernel {
  Function function;
  range<Dimensions> local_range;

  void operator()() const { function(Access::make<group<Dimensions>>(local_range)); }
};

}  // namespace sycl::detail
