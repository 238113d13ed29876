// syclcompat's type traits.
#pragma once

#include <cstddef>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <type_traits>

namespace syclcompat {

template <class T>
struct type_identity {
  using type = T;
};
template <class T>
using type_identity_t = typename type_identity<T>::type;

/// The type that can be added to a T: ptrdiff_t for a pointer, and otherwise T.
template <class T>
struct arith : std::conditional<std::is_pointer_v<T>, std::ptrdiff_t, T> {};
template <class T>
using arith_t = typename arith<T>::type;

template <auto F, class... Args>
struct device_fn_invocable : std::is_invocable<decltype(F), Args...> {};
template <auto F, class... Args>
struct device_fn_lmem_invocable : std::is_invocable<decltype(F), Args..., char*> {};

template <class LaunchPolicy, auto F, class... Args>
inline constexpr bool args_compatible =
    LaunchPolicy::HasLocalMem ? device_fn_lmem_invocable<F, Args...>::value : device_fn_invocable<F, Args...>::value;

/// Unlike the standard trait, this is true for half and bfloat16 too.
template <class T>
struct is_floating_point : std::bool_constant<sycl::detail::kIsReal<std::remove_cv_t<T>>> {};
template <class T>
inline constexpr bool is_floating_point_v = is_floating_point<T>::value;

}  // namespace syclcompat

// syclcompat defines the common type of bfloat16 and any other type to be bfloat16.
template <class T>
struct std::common_type<sycl::ext::oneapi::bfloat16, T> : syclcompat::type_identity<sycl::ext::oneapi::bfloat16> {};
template <class T>
struct std::common_type<T, sycl::ext::oneapi::bfloat16> : syclcompat::type_identity<sycl::ext::oneapi::bfloat16> {};
template <>
struct std::common_type<sycl::ext::oneapi::bfloat16, sycl::ext::oneapi::bfloat16>
    : syclcompat::type_identity<sycl::ext::oneapi::bfloat16> {};
