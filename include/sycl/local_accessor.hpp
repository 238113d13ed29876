// sycl::local_accessor, which is an offset into the launch's dynamic local memory.
#pragma once

#include <sycl/accessor.hpp>

namespace sycl {
namespace detail {

/// A local accessor's offset in its work-group's local memory.
struct LocalPlace {
  LocalPlace() = default;
  LocalPlace(handler& group, const range<3>& count, size_t element_bytes, size_t alignment);
#ifndef __SYCL_DEVICE_ONLY__
  /// Throws errc::kernel_argument if the accessor is copied into a kernel that has no work-groups.
  LocalPlace(const LocalPlace& other);
  LocalPlace& operator=(const LocalPlace&) = default;
#endif

  std::uint32_t offset = 0;
  std::uint32_t serial = 0;  // The accessor's identity, for == and hashing. 0 if default-constructed.
};

template <class T, int Dimensions, access_mode Mode>
class LocalView : public View<LocalView<T, Dimensions, Mode>, T, Dimensions, Mode, access::address_space::local_space>,
                  public HasProperties<LocalView<T, Dimensions, Mode>> {
  static_assert(alignof(T) <= kLocalAlignment, "local memory may be aligned to at most 128 bytes");

  using Base = View<LocalView, T, Dimensions, Mode, access::address_space::local_space>;
  using Range = range<at_least_one(Dimensions)>;

 public:
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<T, access::address_space::local_space, IsDecorated>;

  LocalView() = default;

  template <int D = Dimensions, Requires<D == 0> = 0>
  LocalView(handler& commandGroupHandlerRef, const property_list& = {}) : LocalView(Range(1), commandGroupHandlerRef) {}

  // Programs cast local memory to wider types, so every allocation is aligned at least as a float4 is.
  LocalView(Range allocationSize, handler& commandGroupHandlerRef, const property_list& = {})
      : Base(allocationSize), place_(commandGroupHandlerRef, widen(allocationSize, 1), sizeof(T), kAlignment) {}

  template <access::decorated IsDecorated>
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(__first());
  }
  auto get_pointer() const noexcept { return get_multi_ptr<access::decorated::legacy>(); }

  T* __first() const {
    return static_cast<T*>(__builtin_assume_aligned(dynamic_local_memory() + place_.offset, kAlignment));
  }
  T* __data() const { return __first(); }
  Range __whole() const { return this->get_range(); }
  property_list __properties() const { return {}; }
  const void* __identity() const { return reinterpret_cast<const void*>(size_t{place_.serial}); }

 protected:
  template <class, int, access_mode>
  friend class LocalView;

  template <class Other, access_mode OtherMode>
  LocalView(std::nullptr_t, const LocalView<Other, Dimensions, OtherMode>& other)
      : Base(other.get_range()), place_(other.place_) {}

 private:
  static constexpr size_t kAlignment = alignof(T) > 16 ? alignof(T) : 16;

  LocalPlace place_;
};

}  // namespace detail

template <class DataT, int Dimensions>
class local_accessor : public detail::LocalView<DataT, Dimensions, access_mode::read_write> {
  using Base = detail::LocalView<DataT, Dimensions, access_mode::read_write>;

 public:
  using Base::Base;
  local_accessor() = default;

  template <class Other, detail::Requires<std::is_same_v<const Other, DataT>> = 0>
  local_accessor(const local_accessor<Other, Dimensions>& other) : Base(nullptr, other) {}

  HEDDLE_SYCL_ACCESSOR_MEMBERS(local_accessor)
};

/// SYCL 1.2.1's form of local_accessor.
template <class DataT, int Dimensions, access_mode AccessMode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, AccessMode, target::local, IsPlaceholder>
    : public detail::LocalView<DataT, Dimensions, AccessMode> {
 public:
  using detail::LocalView<DataT, Dimensions, AccessMode>::LocalView;

  HEDDLE_SYCL_ACCESSOR_MEMBERS(accessor)
};

}  // namespace sycl

template <class T, int D>
struct std::hash<sycl::local_accessor<T, D>> : sycl::detail::HashByIdentity {};
