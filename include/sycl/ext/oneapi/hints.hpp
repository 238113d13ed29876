// DPC++'s properties that only tune Intel's drivers. They can be set and queried, but have no effect.
#pragma once

#include <sycl/property_list.hpp>

#define HEDDLE_HINT(where, name)                                            \
  namespace sycl::ext::where {                                              \
  struct name : sycl::detail::Property<sycl::detail::PropertyKey::name> {}; \
  }
HEDDLE_HINT(intel::property::queue, immediate_command_list)
HEDDLE_HINT(intel::property::queue, no_immediate_command_list)
HEDDLE_HINT(oneapi::property::queue, discard_events)
HEDDLE_HINT(oneapi::property::usm, device_read_only)
#undef HEDDLE_HINT
