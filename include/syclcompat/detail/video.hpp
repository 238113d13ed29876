// PTX's video instructions. The operands are widened by a bit and combined. The result may then be saturated, and may
// be combined with a third operand.
#pragma once

#include <cstdint>
#include <functional>
#include <syclcompat/detail/packed.hpp>

namespace syclcompat {
namespace detail {

inline std::int64_t keep_signed_bits(std::uint64_t value, int bits) {
  return static_cast<std::int64_t>(value << (64 - bits)) >> (64 - bits);
}

template <class Result, bool saturates>
std::int64_t limited(std::int64_t value) {
  return saturates ? sycl::detail::saturated<Result>(value) : value;
}

template <class Result, bool saturates, class Operation>
Result extended(Operation operation, std::int64_t a, std::int64_t b) {
  return static_cast<Result>(limited<Result, saturates>(operation(a, b)));
}

template <class Result, bool saturates, class Operation, class Second>
Result extended(Operation operation, std::int64_t a, std::int64_t b, std::int64_t c, Second second) {
  return static_cast<Result>(second(limited<Result, saturates>(keep_signed_bits(operation(a, b), 34)), c));
}

// `how` is the suffix of the name: `clamp` limits the shift amount to 32, and `wrap` takes it modulo 32.
#define HEDDLE_SHIFT(name, shifted, how, amount)                                                  \
  struct name##_##how {                                                                           \
    std::int64_t operator()(std::int64_t x, std::uint32_t count) const { return shifted amount; } \
  };
HEDDLE_SHIFT(shift_left, static_cast<std::uint64_t>(x) <<, clamp, sycl::min(count, 32U))
HEDDLE_SHIFT(shift_left, static_cast<std::uint64_t>(x) <<, wrap, count % 32)
HEDDLE_SHIFT(shift_right, x >>, clamp, sycl::min(count, 32U))
HEDDLE_SHIFT(shift_right, x >>, wrap, count % 32)
#undef HEDDLE_SHIFT

// A result that ends in .5 rounds away from zero.
struct average {
  int operator()(int x, int y) const { return (x + y + (x + y >= 0)) >> 1; }
};

enum class Ending { pack, saturate, add };

template <class Result, int count, Ending ending, class A, class B, class Operation>
Result extended_parts(A a, B b, Result c, Operation operation) {
  using Packed = Parts<Result, count>;
  const auto results = map<sycl::vec<int, count>>(operation, widened_parts<count>(a), widened_parts<count>(b));
  if (ending == Ending::add) return c + sum_of(results);
  return sycl::bit_cast<Result>(map<Packed>(limited<ElementOf<Packed>, ending == Ending::saturate>, results));
}

}  // namespace detail

// `second` is optional: a third operand, and the operation that combines it with the result.
#define HEDDLE_WHOLE(name, Operation, saturates)                            \
  template <class RetT, class A, class B, class... Second>                  \
  RetT extend_##name(A a, B b, Second... second) {                          \
    return detail::extended<RetT, saturates>(Operation(), a, b, second...); \
  }

#define HEDDLE_PARTS(name, Operation, count, ending)                                          \
  template <class RetT, class A, class B>                                                     \
  RetT extend_v##name(A a, B b, RetT c) {                                                     \
    return detail::extended_parts<RetT, count, detail::Ending::ending>(a, b, c, Operation()); \
  }

#define HEDDLE_EVERY_ENDING(name, Operation, count)           \
  HEDDLE_PARTS(name##count, Operation, count, pack)           \
  HEDDLE_PARTS(name##count##_sat, Operation, count, saturate) \
  HEDDLE_PARTS(name##count##_add, Operation, count, add)

#define HEDDLE_EVERY_WIDTH(name, Operation) \
  HEDDLE_WHOLE(name, Operation, false)      \
  HEDDLE_WHOLE(name##_sat, Operation, true) \
  HEDDLE_EVERY_ENDING(name, Operation, 2)   \
  HEDDLE_EVERY_ENDING(name, Operation, 4)

#define HEDDLE_SHIFTS(name, direction, how)                            \
  HEDDLE_WHOLE(name##_##how, detail::shift_##direction##_##how, false) \
  HEDDLE_WHOLE(name##_sat_##how, detail::shift_##direction##_##how, true)

#define HEDDLE_COMPARISONS(count)                                                              \
  template <class A, class B, class Comparison>                                                \
  unsigned extend_vcompare##count(A a, B b, Comparison comparison) {                           \
    return detail::extended_parts<unsigned, count, detail::Ending::pack>(a, b, 0, comparison); \
  }                                                                                            \
  template <class A, class B, class Comparison>                                                \
  unsigned extend_vcompare##count##_add(A a, B b, unsigned c, Comparison comparison) {         \
    return detail::extended_parts<unsigned, count, detail::Ending::add>(a, b, c, comparison);  \
  }

HEDDLE_EVERY_WIDTH(add, std::plus<>)
HEDDLE_EVERY_WIDTH(sub, std::minus<>)
HEDDLE_EVERY_WIDTH(absdiff, abs_diff)
HEDDLE_EVERY_WIDTH(min, minimum)
HEDDLE_EVERY_WIDTH(max, maximum)
HEDDLE_EVERY_ENDING(avrg, detail::average, 2)
HEDDLE_EVERY_ENDING(avrg, detail::average, 4)
HEDDLE_SHIFTS(shl, left, clamp)
HEDDLE_SHIFTS(shl, left, wrap)
HEDDLE_SHIFTS(shr, right, clamp)
HEDDLE_SHIFTS(shr, right, wrap)
HEDDLE_COMPARISONS(2)
HEDDLE_COMPARISONS(4)

#undef HEDDLE_COMPARISONS
#undef HEDDLE_SHIFTS
#undef HEDDLE_EVERY_WIDTH
#undef HEDDLE_EVERY_ENDING
#undef HEDDLE_PARTS
#undef HEDDLE_WHOLE

}  // namespace syclcompat
