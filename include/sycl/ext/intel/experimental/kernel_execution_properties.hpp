// A hint about how an Intel GPU should divide its cache. Heddle accepts and ignores it.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>

namespace sycl::ext::intel::experimental {

enum class cache_config_enum : std::uint16_t { large_slm, large_data };
inline constexpr cache_config_enum large_slm = cache_config_enum::large_slm;
inline constexpr cache_config_enum large_data = cache_config_enum::large_data;

struct cache_config : oneapi::experimental::RunTimeProperty<cache_config> {
  constexpr cache_config(cache_config_enum choice) : value(choice) {}
  cache_config_enum value;
};
using cache_config_key = cache_config;

}  // namespace sycl::ext::intel::experimental
