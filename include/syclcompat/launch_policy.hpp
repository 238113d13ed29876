// launch_policy, which holds a launch's range, properties and local memory size, and the launch function that takes
// one.
#pragma once

#include <sycl/ext/intel/experimental/kernel_execution_properties.hpp>
#include <sycl/ext/oneapi/experimental/cluster_group_prop.hpp>
#include <sycl/ext/oneapi/experimental/root_group.hpp>
#include <sycl/ext/oneapi/free_function_queries.hpp>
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
  launch_policy(Range range, Options... options)
      : range_(range),
        kernel_properties_(pick<kernel_properties<KProps>>(options...).props),
        launch_properties_(pick<launch_properties<LProps>>(options...).props),
        local_bytes_(pick<local_mem_size>(options...).size) {}

  template <class... Options, if_options<Options...> = 0>
  launch_policy(dim3 items, Options... options) : launch_policy(Range(items.z, items.y, items.x), options...) {}

  template <class... Options, if_options<Options...> = 0>
  launch_policy(dim3 groups, dim3 items, Options... options) : launch_policy(nd_range_of(groups, items), options...) {}

  KProps get_kernel_properties() const { return kernel_properties_; }
  LProps get_launch_properties() const { return launch_properties_; }
  std::size_t get_local_mem_size() const { return local_bytes_; }
  Range get_range() const { return range_; }

 private:
  template <class Option>
  static Option pick() {
    return {};
  }
  template <class Option, class First, class... Rest>
  static Option pick(const First& first, const Rest&... rest) {
    if constexpr (std::is_same_v<Option, First>) {
      return first;
    } else {
      return pick<Option>(rest...);
    }
  }

  static Range nd_range_of(dim3 groups, dim3 items) {
    using Extent = decltype(std::declval<Range>().get_local_range());
    const Extent grid = groups, block = items;
    return {grid * block, block};
  }

  Range range_;
  KProps kernel_properties_;
  LProps launch_properties_;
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

namespace detail {

/// Returns the kernel with the properties of both lists.
template <class... First, class... Second, class Function>
auto with_properties([[maybe_unused]] sycl_exp::properties<First...> kernel,
                     [[maybe_unused]] sycl_exp::properties<Second...> launch, const Function& function) {
  const sycl_exp::properties<First..., Second...> both{kernel.template get_property<typename First::key_t>()...,
                                                       launch.template get_property<typename Second::key_t>()...};
  return sycl::detail::with_properties(both, function);
}

}  // namespace detail

/// If the policy has a local_mem_size, F's last parameter must be a char*, which receives that memory.
template <auto F, class Policy, class... Args>
sycl::event launch(Policy policy, sycl::queue queue, Args... args) {
  static_assert(args_compatible<Policy, F, Args...>,
                "the function takes other arguments, or has no char* for local memory");
  return queue.submit([&](sycl::handler& handler) {
    const auto run = [&](const auto& kernel) {
      handler.parallel_for(policy.get_range(), detail::with_properties(policy.get_kernel_properties(),
                                                                       policy.get_launch_properties(), kernel));
    };
    if constexpr (Policy::HasLocalMem) {
      const sycl::local_accessor<char> memory(policy.get_local_mem_size(), handler);
      run([=](auto) { F(args..., memory.get_multi_ptr<sycl::access::decorated::no>().get()); });
    } else {
      run([=](auto) { F(args...); });
    }
  });
}

template <auto F, class Policy, class... Args>
sycl::event launch(Policy policy, Args... args) {
  return experimental::launch<F>(policy, get_default_queue(), args...);
}

}  // namespace syclcompat::experimental
