// Kernel properties, which do the job of kernel attributes. A function object can provide its own with
// get(properties_tag).
#pragma once

#include <sycl/detail/defines.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <utility>

#define SYCL_EXT_ONEAPI_KERNEL_PROPERTIES 1

namespace sycl {
namespace ext::oneapi::experimental {

struct properties_tag {};

// Each property is an annotation on an empty function. A kernel inherits the annotations of the functions it calls.
#define HEDDLE_KERNEL_PROPERTY(name)                             \
  struct name##_key {                                            \
    template <std::size_t... values>                             \
    using value_t = property_value<name##_key, values...>;       \
  };                                                             \
  template <std::size_t... values>                               \
  inline constexpr property_value<name##_key, values...> name{}; \
  template <std::size_t... values>                               \
  HEDDLE_SYCL_ANNOTATE("sycl_" #name, values...)                 \
  void __annotate_kernel(const property_value<name##_key, values...>*) {}
HEDDLE_KERNEL_PROPERTY(sub_group_size)
HEDDLE_KERNEL_PROPERTY(work_group_size)
HEDDLE_KERNEL_PROPERTY(work_group_size_hint)
#undef HEDDLE_KERNEL_PROPERTY

inline void __annotate_kernel(const void*) {}

template <class... Values>
void __annotate_kernel(const properties<Values...>*) {
  (__annotate_kernel(static_cast<const Values*>(nullptr)), ...);
}

struct use_root_sync_key {
  using value_t = property_value<use_root_sync_key>;
};
inline constexpr use_root_sync_key::value_t use_root_sync;

}  // namespace ext::oneapi::experimental

namespace detail {

using ext::oneapi::experimental::is_property_list_v;
using ext::oneapi::experimental::properties;
using ext::oneapi::experimental::properties_tag;

template <class Function, class = void>
inline constexpr bool kHasProperties = false;
template <class Function>
using PropertiesOf = std::decay_t<decltype(std::declval<Function&>().get(properties_tag()))>;
template <class Function>
inline constexpr bool kHasProperties<Function, std::enable_if_t<is_property_list_v<PropertiesOf<Function>>>> = true;

template <class Function>
constexpr bool synchronises_root_group() {
  using Key = ext::oneapi::experimental::use_root_sync_key;
  if constexpr (kHasProperties<Function>) return PropertiesOf<Function>::template has_property<Key>();
  return false;
}

/// Wraps a kernel together with the properties that were passed as a separate argument.
template <class Properties, class Function>
struct WithProperties {
  Function function;

  Properties get(properties_tag) const;

  template <class... Arguments>
  auto operator()(Arguments&&... arguments) const -> decltype(function(arguments...)) {
    function(arguments...);
  }
};

/// Throws if Heddle cannot honour a property's run-time value. Such a property's header overloads this.
inline void check_supported(const void*) {}

template <class... Values, class Function>
auto with_properties([[maybe_unused]] const properties<Values...>& list, const Function& function) {
  (check_supported(&static_cast<const Values&>(list.template get_property<typename Values::key_t>())), ...);
  return WithProperties<properties<Values...>, Function>{function};
}

}  // namespace detail
}  // namespace sycl
