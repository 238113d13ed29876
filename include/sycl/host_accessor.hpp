// sycl::host_accessor. The members that it shares with accessor are in detail/buffer_view.hpp.
#pragma once

#include <sycl/detail/buffer_view.hpp>

namespace sycl {

template <class DataT, int Dimensions, access_mode AccessMode>
class host_accessor : public detail::BufferView<DataT, Dimensions, AccessMode, target::host_buffer> {
  using Base = detail::BufferView<DataT, Dimensions, AccessMode, target::host_buffer>;

 public:
  using Base::Base;
  host_accessor() = default;

  template <class OtherT, access_mode OtherMode, typename Base::template IfConverts<OtherT, OtherMode> = 0>
  host_accessor(const host_accessor<OtherT, Dimensions, OtherMode>& other) : Base(nullptr, other) {}

  auto* get_pointer() const noexcept { return this->__data(); }

  HEDDLE_SYCL_ACCESSOR_MEMBERS(host_accessor)
};

#define HEDDLE_SYCL_GUIDE(...)                                                                   \
  template <class T, int D, class A>                                                             \
  host_accessor(__VA_ARGS__, const property_list& = {}) -> host_accessor<T, D>;                  \
  template <class T, int D, class A, class Tag, access_mode Mode = detail::TagTraits<Tag>::mode> \
  host_accessor(__VA_ARGS__, Tag, const property_list& = {}) -> host_accessor<T, D, Mode>;
HEDDLE_SYCL_ACCESSOR_GUIDES(HEDDLE_SYCL_GUIDE)
#undef HEDDLE_SYCL_GUIDE

template <class T, int D, access_mode M>
struct is_property_of<property::no_init, host_accessor<T, D, M>> : std::true_type {};

}  // namespace sycl

template <class T, int D, sycl::access_mode M>
struct std::hash<sycl::host_accessor<T, D, M>> : sycl::detail::HashByIdentity {};
