// Swizzles, and the members that they share with vec.
#pragma once

#include <sycl/detail/elementwise.hpp>
#include <sycl/rounding_mode.hpp>

namespace sycl {

struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3;
  static constexpr int r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4, s5 = 5, s6 = 6, s7 = 7;
  static constexpr int s8 = 8, s9 = 9, sA = 10, sB = 11, sC = 12, sD = 13, sE = 14, sF = 15;
};

namespace detail {

// The members that vec and Swizzle share. `Self` provides `elements_`, and `position(index)`, which maps an element's
// index to its place in `elements_`.
template <class Self, class T, int count>
class VecMembers : public operators::Enable {
  static constexpr int kHalf = (count + 1) / 2;

 public:
  using element_type = T;
  using value_type = T;

  static constexpr std::size_t size() noexcept { return count; }
  static constexpr std::size_t byte_size() noexcept { return sizeof(T) * (count == 3 ? 4 : count); }
  static constexpr std::size_t get_count() { return size(); }
  static constexpr std::size_t get_size() { return byte_size(); }

  constexpr auto& operator[](int index) { return self().elements_[Self::position(index)]; }
  constexpr auto& operator[](int index) const { return self().elements_[Self::position(index)]; }

  constexpr operator ScalarIfAlone<T, count>() const { return (*this)[0]; }

  template <class ConvertT, rounding_mode RoundingMode = rounding_mode::automatic>
  vec<ConvertT, count> convert() const {
    return detail::map<vec<ConvertT, count>>([](T x) { return convert_scalar<ConvertT, RoundingMode>(x); }, self());
  }

  template <class AsT>
  AsT as() const {
    return __heddle::bit_cast<AsT>(vec<T, count>(self()));
  }

  template <class Pointer>
  void load(std::size_t offset, Pointer source) {
    for (int index = 0; index < count; ++index) (*this)[index] = source[offset * count + index];
  }

  template <class Pointer>
  void store(std::size_t offset, Pointer target) const {
    const vec<T, count> value = self();
    for (int index = 0; index < count; ++index) target[offset * count + index] = value[index];
  }

#define HEDDLE_VEC_MEMBER(Result, name, value) \
  constexpr Result name() { return value; }    \
  constexpr Result name() const { return value; }

  template <int... indices>
  constexpr auto swizzle() {
    static_assert(((indices >= 0 && indices < count) && ...), "the vec has no such element");
    return pick<indices...>(self().elements_);
  }
  template <int... indices>
  constexpr auto swizzle() const {
    static_assert(((indices >= 0 && indices < count) && ...), "the vec has no such element");
    return pick<indices...>(self().elements_);
  }

  HEDDLE_VEC_MEMBER(auto, lo, (pick_half<0, 1>(self().elements_, std::make_integer_sequence<int, kHalf>())))
  HEDDLE_VEC_MEMBER(auto, hi, (pick_half<kHalf, 1>(self().elements_, std::make_integer_sequence<int, kHalf>())))
  HEDDLE_VEC_MEMBER(auto, even, (pick_half<0, 2>(self().elements_, std::make_integer_sequence<int, kHalf>())))
  HEDDLE_VEC_MEMBER(auto, odd, (pick_half<1, 2>(self().elements_, std::make_integer_sequence<int, kHalf>())))

#define HEDDLE_ELEMENT(name) HEDDLE_VEC_MEMBER(auto&, name, (*this)[checked<elem::name>()])
#define HEDDLE_ELEMENTS(a, b, c, d) HEDDLE_ELEMENT(a) HEDDLE_ELEMENT(b) HEDDLE_ELEMENT(c) HEDDLE_ELEMENT(d)
  HEDDLE_ELEMENTS(x, y, z, w)
  HEDDLE_ELEMENTS(r, g, b, a)
  HEDDLE_ELEMENTS(s0, s1, s2, s3)
  HEDDLE_ELEMENTS(s4, s5, s6, s7)
  HEDDLE_ELEMENTS(s8, s9, sA, sB)
  HEDDLE_ELEMENTS(sC, sD, sE, sF)
#undef HEDDLE_ELEMENTS
#undef HEDDLE_ELEMENT

#ifdef SYCL_SIMPLE_SWIZZLES
// Defines every swizzle name of two to four letters, such as xy and wzyx. Each level of macros appends one of the
// letters `p`, `q`, `r` and `s`.
#define HEDDLE_WORD(name, ...) HEDDLE_VEC_MEMBER(auto, name, (swizzle<__VA_ARGS__>()))
#define HEDDLE_FOURTH(p, q, r, s, name, ...) \
  HEDDLE_WORD(name, __VA_ARGS__)             \
  HEDDLE_WORD(name##p, __VA_ARGS__, 0)       \
  HEDDLE_WORD(name##q, __VA_ARGS__, 1) HEDDLE_WORD(name##r, __VA_ARGS__, 2) HEDDLE_WORD(name##s, __VA_ARGS__, 3)
#define HEDDLE_THIRD(p, q, r, s, name, ...)          \
  HEDDLE_WORD(name, __VA_ARGS__)                     \
  HEDDLE_FOURTH(p, q, r, s, name##p, __VA_ARGS__, 0) \
  HEDDLE_FOURTH(p, q, r, s, name##q, __VA_ARGS__, 1) \
  HEDDLE_FOURTH(p, q, r, s, name##r, __VA_ARGS__, 2) HEDDLE_FOURTH(p, q, r, s, name##s, __VA_ARGS__, 3)
#define HEDDLE_SECOND(p, q, r, s, name, first) \
  HEDDLE_THIRD(p, q, r, s, name##p, first, 0)  \
  HEDDLE_THIRD(p, q, r, s, name##q, first, 1)  \
  HEDDLE_THIRD(p, q, r, s, name##r, first, 2) HEDDLE_THIRD(p, q, r, s, name##s, first, 3)
#define HEDDLE_FIRST(p, q, r, s)  \
  HEDDLE_SECOND(p, q, r, s, p, 0) \
  HEDDLE_SECOND(p, q, r, s, q, 1) HEDDLE_SECOND(p, q, r, s, r, 2) HEDDLE_SECOND(p, q, r, s, s, 3)
  HEDDLE_FIRST(x, y, z, w)
  HEDDLE_FIRST(r, g, b, a)
#undef HEDDLE_FIRST
#undef HEDDLE_SECOND
#undef HEDDLE_THIRD
#undef HEDDLE_FOURTH
#undef HEDDLE_WORD
#endif
#undef HEDDLE_VEC_MEMBER

 private:
  constexpr Self& self() { return static_cast<Self&>(*this); }
  constexpr const Self& self() const { return static_cast<const Self&>(*this); }

  template <int index>
  static constexpr int checked() {
    static_assert(index < count, "the vec has no such element");
    return index;
  }

  template <int... indices, class Element>
  static constexpr auto pick(Element* elements) {
    return Swizzle<Element, Self::position(indices)...>(elements);
  }

  template <int first, int step, class Element, int... indices>
  static constexpr auto pick_half(Element* elements, std::integer_sequence<int, indices...>) {
    static_assert(count > 1, "a vec of one element has no halves");
    return pick<(first + step * indices)...>(elements);
  }
};

// A reference to selected elements of a vec. T is const if the vec is.
template <class T, int... indices>
class Swizzle : public VecMembers<Swizzle<T, indices...>, std::remove_const_t<T>, sizeof...(indices)> {
  using Value = vec<std::remove_const_t<T>, sizeof...(indices)>;

 public:
  constexpr explicit Swizzle(T* elements) : elements_(elements) {}
  Swizzle(const Swizzle&) = default;

  // The source is copied first, because it may refer to the same elements.
  template <class Source,
            std::enable_if_t<std::is_same_v<ValueOf<Source>, Value> || kSpreadsOver<Source, Value>, int> = 0>
  constexpr const Swizzle& operator=(const Source& source) const {
    static_assert(!std::is_const_v<T>, "the vec is const");
    static_assert(((1 << indices) | ...) == ((1 << indices) + ...), "a swizzle that repeats an element is read-only");
    const Value value(source);
    int next = 0;
    ((elements_[indices] = value[next++]), ...);
    return *this;
  }
  constexpr const Swizzle& operator=(const Value& source) const { return operator= <Value>(source); }
  constexpr const Swizzle& operator=(const Swizzle& source) const { return operator= <Swizzle>(source); }

 private:
  friend class VecMembers<Swizzle, std::remove_const_t<T>, sizeof...(indices)>;

  // The indices are packed into one constant, four bits each. A table would cost a kernel a memory access.
  static constexpr int position(int index) {
    std::uint64_t packed = 0;
    int shift = -4;
    ((packed |= std::uint64_t{indices} << (shift += 4)), ...);
    return static_cast<int>(packed >> 4 * index & 15);
  }

  T* elements_;
};

}  // namespace detail
}  // namespace sycl
