// sycl::vec, and the short names of scalar and vector types.
#pragma once

#include <sycl/detail/swizzle.hpp>
#include <sycl/half.hpp>

namespace sycl {
namespace detail {

template <class T, int count>
struct NativeVector {
  using Number = std::conditional_t<
      std::is_same_v<T, half>, _Float16,
      std::conditional_t<std::is_arithmetic_v<T> && !std::is_same_v<T, bool>, T, UnsignedOfSize<sizeof(T)>>>;
#ifdef __clang__
  using Vector = Number __attribute__((ext_vector_type(count)));
#else
  typedef Number Vector __attribute__((vector_size(sizeof(T) * (count == 3 ? 4 : count))));
#endif
  using type = std::conditional_t<count == 1, T, Vector>;
};

}  // namespace detail

template <class DataT, int NumElements>
class vec : public detail::VecMembers<vec<DataT, NumElements>, DataT, NumElements> {
  static_assert((NumElements >= 1 && NumElements <= 4) || NumElements == 8 || NumElements == 16,
                "a vec has 1, 2, 3, 4, 8 or 16 elements");
  static constexpr std::size_t kStored = NumElements == 3 ? 4 : NumElements;

 public:
  using vector_t = typename detail::NativeVector<DataT, NumElements>::type;

  vec() = default;
  constexpr explicit vec(const DataT& value) : vec(detail::map<vec>([&] { return value; })) {}

  template <class First, class... Rest, std::enable_if_t<detail::kMakeUp<vec, First, Rest...>, int> = 0>
  constexpr vec(const First& first, const Rest&... rest) : elements_{} {
    detail::join(elements_, first, rest...);
  }

  // These are templates, because otherwise the built-in operators of the compiler's vector types would be ambiguous
  // with SYCL's.
  template <class V, std::enable_if_t<NumElements != 1 && std::is_same_v<V, vector_t>, int> = 0>
  vec(const V& native) : vec(sycl::bit_cast<vec>(native)) {}
  template <class V, std::enable_if_t<NumElements != 1 && std::is_same_v<V, vector_t>, int> = 0>
  operator V() const {
    return sycl::bit_cast<V>(*this);
  }

  // This is a template so that `= {}` is not ambiguous: it selects copy assignment.
  template <class = void>
  constexpr vec& operator=(const DataT& value) {
    return *this = vec(value);
  }

  template <class T, int... indices, std::enable_if_t<sizeof...(indices) == NumElements, int> = 0>
  constexpr vec& operator=(const detail::Swizzle<T, indices...>& swizzle) {
    return *this = vec(swizzle);
  }

 private:
  friend class detail::VecMembers<vec, DataT, NumElements>;
  static constexpr int position(int index) { return index; }

  alignas(sizeof(DataT) * kStored < 64 ? sizeof(DataT) * kStored : 64) DataT elements_[kStored];
};

template <class T, class... Rest, std::enable_if_t<(std::is_same_v<T, Rest> && ...), int> = 0>
vec(T, Rest...) -> vec<T, 1 + sizeof...(Rest)>;
template <class T, int... indices>
vec(detail::Swizzle<T, indices...>) -> vec<std::remove_const_t<T>, sizeof...(indices)>;
template <class T, int count>
vec(vec<T, count>) -> vec<T, count>;

using byte = std::uint8_t;
using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;

#define HEDDLE_VEC_NAMES(name, T) \
  using name##2 = vec<T, 2>;      \
  using name##3 = vec<T, 3>;      \
  using name##4 = vec<T, 4>;      \
  using name##8 = vec<T, 8>;      \
  using name##16 = vec<T, 16>;
HEDDLE_VEC_NAMES(char, std::int8_t)
HEDDLE_VEC_NAMES(schar, std::int8_t)
HEDDLE_VEC_NAMES(uchar, std::uint8_t)
HEDDLE_VEC_NAMES(short, std::int16_t)
HEDDLE_VEC_NAMES(ushort, std::uint16_t)
HEDDLE_VEC_NAMES(int, std::int32_t)
HEDDLE_VEC_NAMES(uint, std::uint32_t)
HEDDLE_VEC_NAMES(long, std::int64_t)
HEDDLE_VEC_NAMES(ulong, std::uint64_t)
HEDDLE_VEC_NAMES(longlong, long long)
HEDDLE_VEC_NAMES(ulonglong, unsigned long long)
HEDDLE_VEC_NAMES(half, half)
HEDDLE_VEC_NAMES(float, float)
HEDDLE_VEC_NAMES(double, double)
#undef HEDDLE_VEC_NAMES

}  // namespace sycl
