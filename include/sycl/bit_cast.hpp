// sycl::bit_cast, which is std::bit_cast for C++17.
#pragma once

#include <type_traits>

namespace sycl {

template <class To, class From>
constexpr std::enable_if_t<
    sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To> && std::is_trivially_copyable_v<From>, To>
bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}

}  // namespace sycl
