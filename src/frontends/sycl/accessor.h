#pragma once

#include <optional>
#include <sycl/detail/buffer_view.hpp>

#include "frontends/sycl/buffer.h"

namespace sycl::detail {

struct AccessorState {
  /// On a device, or with null on the host.
  std::byte* first_element(heddle::Device* place) const;

  AccessRequest request;
  heddle::sycl_runtime::Use use;
  property_list properties;
  bool is_placeholder = false;
  std::weak_ptr<BufferState> buffer;

  // Only for a host accessor. The hold goes first, since the buffer waits for it.
  std::shared_ptr<BufferState> held_buffer;
  std::optional<heddle::sycl_runtime::HostHold> hold;
};

}  // namespace sycl::detail
