// sycl::property_list, and the traits and base classes of properties.
#pragma once

#include <memory>
#include <sycl/exception.hpp>
#include <vector>

namespace sycl {
namespace detail {

// These values are compiled into programs, so add new ones only at the end.
enum class PropertyKey {
  in_order,
  enable_profiling,
  no_init,
  use_host_ptr,
  use_mutex,
  context_bound,
  initialize_to_identity,
  priority_low,
  priority_normal,
  priority_high,
  no_cycle_check,
  buffer_outlives_graph,
  updatable,
  depends_on,
  depends_on_all_leaves,
  immediate_command_list,
  no_immediate_command_list,
  discard_events,
  device_read_only
};

struct AnyProperty {};

template <PropertyKey Key>
struct Property : AnyProperty {
  static constexpr PropertyKey __key = Key;
};

}  // namespace detail

template <class Property>
struct is_property : std::is_base_of<detail::AnyProperty, Property> {};
template <class Property>
inline constexpr bool is_property_v = is_property<Property>::value;

template <class Property, class SyclObject>
struct is_property_of : std::false_type {};
template <class Property, class SyclObject>
inline constexpr bool is_property_of_v = is_property_of<Property, SyclObject>::value;

class property_list {
 public:
  property_list() = default;

  template <class... Properties, detail::Requires<(is_property_v<Properties> && ...)> = 0>
  property_list(Properties... props) {
    (add(Properties::__key, hold(props)), ...);
  }

  template <class Property>
  bool has_property() const noexcept {
    return contains(Property::__key);
  }

  template <class Property>
  Property get_property() const {
    [[maybe_unused]] const void* value = find(Property::__key);
    if constexpr (std::is_empty_v<Property>) {
      return {};
    } else {
      return *static_cast<const Property*>(value);
    }
  }

 private:
  struct Entry {
    detail::PropertyKey key;
    std::shared_ptr<const void> value;  // Null for a property that holds no data.
  };

  template <class Property>
  static std::shared_ptr<const void> hold(const Property& property) {
    if constexpr (std::is_empty_v<Property>) {
      return nullptr;
    } else {
      return std::make_shared<Property>(property);
    }
  }

  void add(detail::PropertyKey key, std::shared_ptr<const void> value);
  bool contains(detail::PropertyKey key) const noexcept;
  /// Throws errc::invalid if the property is absent.
  const void* find(detail::PropertyKey key) const;

  std::vector<Entry> entries_;
};

namespace detail {

/// Gives has_property and get_property to a class that provides __properties().
template <class Derived>
class HasProperties {
 public:
  template <class Property>
  bool has_property() const noexcept {
    return static_cast<const Derived*>(this)->__properties().template has_property<Property>();
  }

  template <class Property>
  Property get_property() const {
    return static_cast<const Derived*>(this)->__properties().template get_property<Property>();
  }
};

}  // namespace detail
}  // namespace sycl
