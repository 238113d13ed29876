// The dot product of four bytes, added to an accumulator.
#pragma once

#include <sycl/vec.hpp>

#define SYCL_EXT_ONEAPI_DOT_ACCUMULATE 1

namespace sycl::ext::oneapi {

template <class A, class B, std::enable_if_t<sizeof(A) == 1 && sizeof(B) == 1, int> = 0>
std::int32_t dot_acc(vec<A, 4> a, vec<B, 4> b, std::int32_t c) {
  return static_cast<std::uint32_t>(c) + (a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]);
}

// Each argument packs four bytes, which have the signedness of its type.
template <class A, class B, std::enable_if_t<std::is_integral_v<A> && std::is_integral_v<B>, int> = 0>
std::int32_t dot_acc(A a, B b, std::int32_t c) {
  return oneapi::dot_acc(sycl::bit_cast<std::conditional_t<std::is_signed_v<A>, char4, uchar4>>(a),
                         sycl::bit_cast<std::conditional_t<std::is_signed_v<B>, char4, uchar4>>(b), c);
}

}  // namespace sycl::ext::oneapi
