// sycl::accessor, for buffers. The members that it shares with host_accessor are in detail/buffer_view.hpp.
#pragma once

#include <sycl/detail/buffer_view.hpp>

namespace sycl {

template <class DataT, int Dimensions, access_mode AccessMode, target AccessTarget, access::placeholder IsPlaceholder>
class accessor : public detail::BufferView<DataT, Dimensions, AccessMode, AccessTarget> {
  static_assert(AccessTarget != target::image_array, "Heddle has no accessors to arrays of images");
  using Base = detail::BufferView<DataT, Dimensions, AccessMode, AccessTarget>;
  using T = detail::Accessed<DataT, AccessMode>;
  static constexpr access::address_space kSpace = AccessTarget == target::constant_buffer
                                                      ? access::address_space::constant_space
                                                      : access::address_space::global_space;
  static constexpr bool kIsOnHost = AccessTarget == target::host_task || AccessTarget == target::host_buffer;

 public:
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<T, kSpace, IsDecorated>;

  using Base::Base;
  accessor() = default;

  template <class OtherT, access_mode OtherMode, access::placeholder Other,
            typename Base::template IfConverts<OtherT, OtherMode> = 0>
  accessor(const accessor<OtherT, Dimensions, OtherMode, AccessTarget, Other>& other) : Base(nullptr, other) {}

  bool is_placeholder() const { return this->binding_.is_placeholder(); }

  /// get_pointer and get_multi_ptr return the start of the buffer, whatever the accessor's offset. On a device,
  /// get_pointer's elements are not const even for a read-only accessor, because SYCL 1.2.1 programs expect that.
  auto get_pointer() const noexcept {
    if constexpr (kIsOnHost) {
      return this->__data();
    } else {
      return multi_ptr<DataT, kSpace, access::decorated::legacy>(const_cast<DataT*>(this->__data()));
    }
  }

  template <access::decorated IsDecorated>
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(this->__data());
  }

  HEDDLE_SYCL_ACCESSOR_MEMBERS(accessor)
};

#define HEDDLE_SYCL_GUIDE(...)                                                         \
  template <class T, int D, class A>                                                   \
  accessor(__VA_ARGS__, const property_list& = {}) -> accessor<T, D>;                  \
  template <class T, int D, class A, class Tag, class Traits = detail::TagTraits<Tag>, \
            access_mode Mode = Traits::mode>                                           \
  accessor(__VA_ARGS__, Tag, const property_list& = {}) -> accessor<T, D, Mode, Traits::where>;
HEDDLE_SYCL_ACCESSOR_GUIDES(HEDDLE_SYCL_GUIDE)
#undef HEDDLE_SYCL_GUIDE

template <class T, int D, access_mode M, target G, access::placeholder P>
struct is_property_of<property::no_init, accessor<T, D, M, G, P>> : std::true_type {};

}  // namespace sycl

template <class T, int D, sycl::access_mode M, sycl::target G, sycl::access::placeholder P>
struct std::hash<sycl::accessor<T, D, M, G, P>> : sycl::detail::HashByIdentity {};
