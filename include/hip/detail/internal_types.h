// ROCm's stand-ins for <cstdint> and <type_traits>. A hipRTC source gets no standard header, so every header that it
// does get must use these.
#pragma once

#ifdef __cplusplus
extern "C++" {

namespace __hip_internal {

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned int;
using uint64_t = unsigned long long;
using size_t = __SIZE_TYPE__;

template <class T, T constant>
struct integral_constant {
  using value_type = T;
  using type = integral_constant;
  static constexpr T value = constant;
  constexpr operator T() const { return constant; }
  constexpr T operator()() const { return constant; }
};

template <bool truth>
using bool_constant = integral_constant<bool, truth>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <class T>
struct type_identity {
  using type = T;
};

template <bool condition, class T = void>
struct enable_if {};
template <class T>
struct enable_if<true, T> : type_identity<T> {};

template <bool condition, class Then, class Else>
struct conditional : type_identity<Then> {};
template <class Then, class Else>
struct conditional<false, Then, Else> : type_identity<Else> {};

template <class T>
struct remove_cv : type_identity<T> {};
template <class T>
struct remove_cv<const T> : type_identity<T> {};
template <class T>
struct remove_cv<volatile T> : type_identity<T> {};
template <class T>
struct remove_cv<const volatile T> : type_identity<T> {};

template <class T, class U>
struct is_same : false_type {};
template <class T>
struct is_same<T, T> : true_type {};

// Whether T, without const and volatile, is in the list.
template <class T, class... List>
struct __is_among : false_type {};
template <class T, class First, class... Rest>
struct __is_among<T, First, Rest...>
    : conditional<is_same<typename remove_cv<T>::type, First>::value, true_type, __is_among<T, Rest...>>::type {};

template <class T>
struct is_void : __is_among<T, void> {};
template <class T>
struct is_floating_point : __is_among<T, float, double, long double> {};
template <class T>
struct is_integral
    : __is_among<T, int, unsigned, long, unsigned long, long long, unsigned long long, short, unsigned short, char,
                 signed char, unsigned char, bool, wchar_t, char16_t, char32_t, __int128_t, __uint128_t> {};
template <class T>
struct is_arithmetic : bool_constant<is_floating_point<T>::value || is_integral<T>::value> {};

template <class T, bool = is_arithmetic<T>::value>
struct is_signed : false_type {};
template <class T>
struct is_signed<T, true> : bool_constant<(T(-1) < T(1))> {};

template <class T>
struct is_standard_layout : bool_constant<__is_standard_layout(T)> {};
template <class T>
struct is_trivial : bool_constant<__is_trivial(T)> {};
template <class T>
struct alignment_of : integral_constant<size_t, alignof(T)> {};

template <class T, bool = is_void<T>::value>
struct add_lvalue_reference : type_identity<T&> {};
template <class T>
struct add_lvalue_reference<T, true> : type_identity<T> {};
template <class T, bool = is_void<T>::value>
struct add_rvalue_reference : type_identity<T&&> {};
template <class T>
struct add_rvalue_reference<T, true> : type_identity<T> {};

template <class T>
typename add_rvalue_reference<T>::type declval() noexcept;

template <class From, class To, class = void>
struct is_convertible : bool_constant<is_void<From>::value && is_void<To>::value> {};
template <class From, class To>
struct is_convertible<From, To, decltype(declval<void (*)(To)>()(declval<From>()))> : true_type {};

template <class T, T... values>
struct integer_sequence {
  using value_type = T;
  static constexpr size_t size() noexcept { return sizeof...(values); }
};

template <size_t... indices>
using index_sequence = integer_sequence<size_t, indices...>;

#ifdef __clang__
template <size_t count>
using make_index_sequence = __make_integer_seq<integer_sequence, size_t, count>;
#else
template <size_t count>
using make_index_sequence = index_sequence<__integer_pack(count)...>;
#endif

}  // namespace __hip_internal

using __hip_int8_t = __hip_internal::int8_t;
using __hip_int16_t = __hip_internal::int16_t;
using __hip_int32_t = __hip_internal::int32_t;
using __hip_int64_t = __hip_internal::int64_t;
using __hip_uint8_t = __hip_internal::uint8_t;
using __hip_uint16_t = __hip_internal::uint16_t;
using __hip_uint32_t = __hip_internal::uint32_t;
using __hip_uint64_t = __hip_internal::uint64_t;
using __hip_size_t = __hip_internal::size_t;
}
#endif
