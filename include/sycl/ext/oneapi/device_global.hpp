// device_global: a namespace-scope variable of which each device has its own copy. The host can access it only through
// a queue's copy and memcpy.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/queue.hpp>

#define SYCL_EXT_ONEAPI_DEVICE_GLOBAL 1

namespace sycl::ext::oneapi::experimental {

// Other compilers use these properties to choose cheaper storage. Heddle ignores them, and always allows full access.
enum class host_access_enum { read, write, read_write, none };
struct device_image_scope_key {
  using value_t = property_value<device_image_scope_key>;
};
struct host_access_key {
  template <host_access_enum Access>
  using value_t = property_value<host_access_key, static_cast<size_t>(Access)>;
};
inline constexpr device_image_scope_key::value_t device_image_scope{};
template <host_access_enum Access>
inline constexpr host_access_key::value_t<Access> host_access{};
inline constexpr auto host_access_read = host_access<host_access_enum::read>;
inline constexpr auto host_access_write = host_access<host_access_enum::write>;
inline constexpr auto host_access_read_write = host_access<host_access_enum::read_write>;
inline constexpr auto host_access_none = host_access<host_access_enum::none>;

// The clang plug-in recognises this class by its name, and makes each of its objects a device variable.
template <class T, class PropertyListT = empty_properties_t>
class device_global {
  static_assert(std::is_trivially_destructible_v<T>, "a device_global is never destroyed");
  using Value = std::remove_const_t<T>;

 public:
  using element_type = std::remove_extent_t<T>;

  constexpr device_global() : value_{} {}
  template <class First, class... Rest>
  constexpr explicit device_global(const First& first, const Rest&... rest)
      : value_{converted(first), converted(rest)...} {}
  device_global(const device_global&) = delete;
  device_global& operator=(const device_global&) = delete;

  T& get() { return *address(); }
  const T& get() const { return *address(); }
  operator T&() { return get(); }
  operator const T&() const { return get(); }

  device_global& operator=(const T& newValue) {
    get() = newValue;
    return *this;
  }

  template <class Self = T>
  auto operator[](std::ptrdiff_t index) -> decltype(std::declval<Self&>()[index]) {
    return get()[index];
  }
  template <class Self = T>
  auto operator[](std::ptrdiff_t index) const -> decltype(std::declval<const Self&>()[index]) {
    return get()[index];
  }
  T& operator->() { return get(); }
  const T& operator->() const { return get(); }

  template <access::decorated IsDecorated>
  auto get_multi_ptr() {
    return multi_ptr<T, access::address_space::global_space, IsDecorated>(address());
  }
  template <access::decorated IsDecorated>
  auto get_multi_ptr() const {
    return multi_ptr<const T, access::address_space::global_space, IsDecorated>(address());
  }

  template <class Key>
  static constexpr bool has_property() {
    return PropertyListT::template has_property<Key>();
  }
  template <class Key>
  static constexpr auto get_property() {
    return PropertyListT().template get_property<Key>();
  }

 private:
  /// Casts an initialiser to the element type. Braces accept a narrowing constant, but a parameter is not a constant.
  template <class Given>
  static constexpr auto converted(const Given& given) {
    using Scalar = std::remove_all_extents_t<Value>;
    return static_cast<std::conditional_t<std::is_arithmetic_v<Scalar>, Scalar, Given>>(given);
  }

  T* address() const {
#ifdef __SYCL_DEVICE_ONLY__
    return &value_;
#else
    sycl::detail::throw_error(errc::invalid, "the host reaches a device_global only through memcpy and copy");
#endif
  }

  mutable Value value_;  // Mutable, because a copy from the host may change even a const device_global.
};

}  // namespace sycl::ext::oneapi::experimental
