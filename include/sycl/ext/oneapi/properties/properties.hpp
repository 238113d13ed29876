// DPC++'s compile-time property lists. A list's type says which properties it holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

template <class Key, std::size_t... values>
struct property_value {
  using key_t = Key;
};

/// The base of a property whose value is known only at run time. Such a property is its own key.
template <class Self>
struct RunTimeProperty {
  using key_t = Self;
};

template <class T>
struct is_property_value : std::is_base_of<RunTimeProperty<T>, T> {};
template <class Key, std::size_t... values>
struct is_property_value<property_value<Key, values...>> : std::true_type {};
template <class T>
inline constexpr bool is_property_value_v = is_property_value<T>::value;

template <class... Values>
class properties : Values... {
  static_assert((is_property_value_v<Values> && ...), "a property list holds only properties");

 public:
  constexpr properties() = default;
  template <std::size_t count = sizeof...(Values), std::enable_if_t<count != 0, int> = 0>
  constexpr properties(Values... values) : Values(values)... {}

  template <class Key>
  static constexpr bool has_property() {
    return (std::is_same_v<Key, typename Values::key_t> || ...);
  }

  template <class Key>
  constexpr auto get_property() const {
    return find<Key>(static_cast<const Values&>(*this)...);
  }

 private:
  template <class Key, class First, class... Rest>
  static constexpr auto find(const First& first, const Rest&... rest) {
    if constexpr (std::is_same_v<Key, typename First::key_t>) {
      return first;
    } else {
      return find<Key>(rest...);
    }
  }
};

template <class... Values>
properties(Values...) -> properties<Values...>;

using empty_properties_t = properties<>;

template <class T>
struct is_property_list : std::false_type {};
template <class... Values>
struct is_property_list<properties<Values...>> : std::true_type {};
template <class T>
inline constexpr bool is_property_list_v = is_property_list<T>::value;

}  // namespace sycl::ext::oneapi::experimental
