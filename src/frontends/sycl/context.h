// The library's side of sycl::context.
#pragma once

#include <sycl/context.hpp>

#include "frontends/sycl/device.h"

namespace sycl::detail {

struct ContextState {
  std::vector<device> devices;
  async_handler handler;
  property_list properties;
};

}  // namespace sycl::detail

namespace heddle::sycl_runtime {

bool contains(const sycl::context& context, const sycl::device& device);

}  // namespace heddle::sycl_runtime
