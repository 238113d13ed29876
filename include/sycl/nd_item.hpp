// sycl::nd_item. It has no data members and reads every value from the device primitives, so passing it is free.
#pragma once

#include <sycl/nd_range.hpp>
#include <sycl/sub_group.hpp>

namespace sycl {

namespace ext::oneapi::experimental {
template <int Dimensions>
class root_group;
}

template <int Dimensions = 1>
class nd_item : public detail::GroupOperations {
 public:
  static constexpr int dimensions = Dimensions;

  nd_item() = delete;

  size_t get_global_id(int dimension) const {
    return detail::grid_position<Dimensions>(dimension) + detail::global_offset<Dimensions>(dimension);
  }
  size_t get_local_id(int dimension) const { return detail::thread_id<Dimensions>(dimension); }
  size_t get_group(int dimension) const { return detail::block_id<Dimensions>(dimension); }
  size_t get_local_range(int dimension) const { return detail::block_size<Dimensions>(dimension); }
  size_t get_group_range(int dimension) const { return detail::grid_size<Dimensions>(dimension); }
  size_t get_global_range(int dimension) const { return get_group_range(dimension) * get_local_range(dimension); }

  id<Dimensions> get_global_id() const {
    return id<Dimensions>::__generate([&](int at) { return get_global_id(at); });
  }
  id<Dimensions> get_offset() const {
    return id<Dimensions>::__generate([](int at) { return detail::global_offset<Dimensions>(at); });
  }
  id<Dimensions> get_local_id() const { return get_group().get_local_id(); }
  range<Dimensions> get_local_range() const { return get_group().get_local_range(); }
  range<Dimensions> get_group_range() const { return get_group().get_group_range(); }
  range<Dimensions> get_global_range() const { return get_group().get_global_range(); }
  nd_range<Dimensions> get_nd_range() const { return {get_global_range(), get_local_range(), get_offset()}; }

  size_t get_global_linear_id() const { return detail::linearize(get_global_id() - get_offset(), get_global_range()); }
  size_t get_local_linear_id() const { return get_group().get_local_linear_id(); }
  size_t get_group_linear_id() const { return get_group().get_group_linear_id(); }

  group<Dimensions> get_group() const { return detail::this_group<Dimensions>(); }
  sub_group get_sub_group() const { return detail::this_sub_group(); }
  auto ext_oneapi_get_root_group() const { return ext::oneapi::experimental::root_group<Dimensions>(*this); }

  void barrier(access::fence_space = access::fence_space::global_and_local) const { __heddle_barrier(); }

  friend bool operator==(const nd_item&, const nd_item&) { return true; }
  friend bool operator!=(const nd_item&, const nd_item&) { return false; }

 private:
  friend detail::Access;
  explicit nd_item(std::nullptr_t) {}
};

namespace detail {

template <int Dimensions>
nd_item<Dimensions> this_nd_item() {
  return Access::make<nd_item<Dimensions>>(nullptr);
}

}  // namespace detail
}  // namespace sycl
