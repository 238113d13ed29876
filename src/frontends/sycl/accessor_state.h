// The library's side of a buffer accessor, which all copies of the accessor share.
#pragma once

#include <optional>
#include <sycl/detail/buffer_view.hpp>

#include "frontends/sycl/buffer.h"

namespace sycl::detail {

struct AccessorState {
  /// The address of the accessor's first element on the device `place`, or on the host if `place` is null.
  std::byte* first_element(heddle::Device* place) const {
    std::byte* const start = heddle::sycl_runtime::guarded([&] { return use.storage->address(place); });
    return start + use.begin + linearize(request.offset, request.whole) * request.element_bytes;
  }

  AccessRequest request;
  heddle::StorageUse use;  // Its device is null (the host). A command group fills in its own device in a copy.
  property_list properties;
  bool is_placeholder = false;
  std::weak_ptr<BufferState> buffer;

  // Only for a host accessor. `hold` is declared last so that it is destroyed first: the buffer's destructor waits for
  // it.
  std::shared_ptr<BufferState> held_buffer;
  std::optional<heddle::sycl_runtime::HostHold> hold;
};

}  // namespace sycl::detail
