// The property of a kernel whose work-groups wait for each other.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>

namespace sycl::ext::oneapi::experimental {

struct use_root_sync_key {
  using value_t = property_value<use_root_sync_key>;
};
inline constexpr use_root_sync_key::value_t use_root_sync;

}  // namespace sycl::ext::oneapi::experimental
