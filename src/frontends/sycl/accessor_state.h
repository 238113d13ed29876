#pragma once

#include <optional>
#include <sycl/detail/buffer_view.hpp>

#include "frontends/sycl/buffer.h"

namespace sycl::detail {

struct AccessorState {
  /// On a device, or with null on the host.
  std::byte* first_element(heddle::Device* place) const {
    std::byte* const start = heddle::sycl_runtime::guarded([&] { return use.storage->address(place); });
    return start + use.begin + linearize(request.offset, request.whole) * request.element_bytes;
  }

  AccessRequest request;
  heddle::StorageUse use;  // On the host, until a command group says otherwise.
  property_list properties;
  bool is_placeholder = false;
  std::weak_ptr<BufferState> buffer;

  // Only for a host accessor. The hold goes first, since the buffer waits for it.
  std::shared_ptr<BufferState> held_buffer;
  std::optional<heddle::sycl_runtime::HostHold> hold;
};

}  // namespace sycl::detail
