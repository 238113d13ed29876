// All that a launch needs besides its function and arguments.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>
#include <syclcompat/defs.hpp>
#include <syclcompat/device.hpp>
#include <syclcompat/dims.hpp>
#include <syclcompat/traits.hpp>

namespace syclcompat::experimental {

namespace sycl_exp = sycl::ext::oneapi::experimental;

#define HEDDLE_PROPERTY_GROUP(name)                          \
  template <class Properties>                                \
  struct name {                                              \
    static_assert(sycl_exp::is_property_list_v<Properties>); \
    using Props = Properties;                                \
    template <class... Values>                               \
    name(Values... values) : props{values...} {}             \
    Properties props;                                        \
  };                                                         \
  template <class... Values>                                 \
  name(Values...) -> name<sycl_exp::properties<Values...>>;  \
  template <class... Values>                                 \
  name(sycl_exp::properties<Values...>) -> name<sycl_exp::properties<Values...>>;
HEDDLE_PROPERTY_GROUP(kernel_properties)
HEDDLE_PROPERTY_GROUP(launch_properties)
#undef HEDDLE_PROPERTY_GROUP

struct local_mem_size {
  local_mem_size(std::size_t bytes = 0) : size(bytes) {}
  std::size_t size;
};

namespace detail {

template <template <class> class Group, class... Options>
struct PropertiesIn : type_identity<sycl_exp::empty_properties_t> {};
template <template <class> class Group, class Other, class... Rest>
struct PropertiesIn<Group, Other, Rest...> : PropertiesIn<Group, Rest...> {};
template <template <class> class Group, class Properties, class... Rest>
struct PropertiesIn<Group, Group<Properties>, Rest...> : type_identity<Properties> {};

template <class T>
inline constexpr bool kIsNdRange = false;
template <int Dimensions>
inline constexpr bool kIsNdRange<sycl::nd_range<Dimensions>> = true;

}  // namespace detail

template <class Range, class KProps, class LProps, bool LocalMem>
class launch_policy {
  static_assert(detail::kIsNdRange<Range> || !LocalMem, "local memory needs an nd_range");

  template <class... Options>
  using if_options = sycl::detail::Requires<((std::is_same_v<Options, kernel_properties<KProps>> ||
                                              std::is_same_v<Options, launch_properties<LProps>> ||
                                              std::is_same_v<Options, local_mem_size>) &&
                                             ...)>;

 public:
  using KPropsT = KProps;
  using LPropsT = LProps;
  using RangeT = Range;
  static constexpr bool HasLocalMem = LocalMem;

  template <class... Options, if_options<Options...> = 0>
  launch_policy(Range range, Options... options) : range_(range), local_bytes_((0 + ... + bytes_in(options))) {}

  template <class... Options, if_options<Options...> = 0>
  launch_policy(dim3 items, Options... options) : launch_policy(Range(items.z, items.y, items.x), options...) {}

  template <class... Options, if_options<Options...> = 0>
  launch_policy(dim3 groups, dim3 items, Options... options) : launch_policy(nd_range_of(groups, items), options...) {}

  KProps get_kernel_properties() const { return {}; }
  LProps get_launch_properties() const { return {}; }
  std::size_t get_local_mem_size() const { return local_bytes_; }
  Range get_range() const { return range_; }

 private:
  static std::size_t bytes_in(local_mem_size memory) { return memory.size; }
  template <class Properties>
  static std::size_t bytes_in(Properties) {
    return 0;
  }

  static Range nd_range_of(dim3 groups, dim3 items) {
    using Extent = decltype(std::declval<Range>().get_local_range());
    const Extent grid = groups, block = items;
    return {grid * block, block};
  }

  Range range_;
  std::size_t local_bytes_;
};

#define HEDDLE_POLICY_FOR(Range)                                                           \
  launch_policy<Range, typename detail::PropertiesIn<kernel_properties, Options...>::type, \
                typename detail::PropertiesIn<launch_properties, Options...>::type,        \
                (std::is_same_v<Options, local_mem_size> || ...)>
template <class Range, class... Options>
launch_policy(Range, Options...)->HEDDLE_POLICY_FOR(Range);
template <int Dimensions, class... Options>
launch_policy(sycl::range<Dimensions>, sycl::range<Dimensions>, Options...)
    ->HEDDLE_POLICY_FOR(sycl::nd_range<Dimensions>);
template <class... Options>
launch_policy(dim3, Options...)->HEDDLE_POLICY_FOR(sycl::range<3>);
template <class... Options>
launch_policy(dim3, dim3, Options...)->HEDDLE_POLICY_FOR(sycl::nd_range<3>);
#undef HEDDLE_POLICY_FOR

}  // namespace syclcompat::experimental
