#include <sycl/local_accessor.hpp>

#include "frontends/sycl/command_group.h"

namespace sycl::detail {
using namespace heddle;
using namespace heddle::sycl_runtime;

Binding::Binding(const BufferBase& buffer, const AccessRequest& request, handler* group,
                 const property_list& properties) {
  for (int at = 0; at < 3; ++at) {
    need(request.offset[at] <= request.whole[at] && request.extent[at] <= request.whole[at] - request.offset[at],
         errc::invalid, "the accessor reaches beyond its buffer");
  }
  const bool writes = request.mode != access_mode::read;
  const bool discards = properties.has_property<property::no_init>() || request.mode == access_mode::discard_write ||
                        request.mode == access_mode::discard_read_write;
  need(writes || !discards, errc::invalid, "no_init needs an accessor that can write");

  const std::shared_ptr<BufferState>& source = Access::state(buffer);
  const auto made = std::make_shared<AccessorState>();
  made->request = request;
  made->use = {source->storage, nullptr, source->begin,
               source->end,     writes,  !discards || request.extent != request.whole};
  made->properties = properties;
  made->buffer = source;
  if (group != nullptr) {
    first = group->__require(made);
  } else if (request.where == target::host_buffer) {
    made->held_buffer = source;
    made->hold.emplace(made->use);
    first = made->first_element(nullptr);
  } else {
    made->is_placeholder = true;
  }
  state = made;
}

Binding::Binding(const Binding& other) : first(other.first), state(other.state) {
  const CommandGroup* group = CommandGroup::capturing;
  if (group != nullptr && state.get() != nullptr && !state.get()->hold) first = group->address_of(*state.get());
}

bool Binding::is_placeholder() const { return state.get() != nullptr && state.get()->is_placeholder; }

const property_list& Binding::properties() const {
  static const property_list& none = *new property_list;
  return state.get() != nullptr ? state.get()->properties : none;
}

LocalPlace::LocalPlace(handler& group, const range<3>& count, size_t element_bytes, size_t alignment)
    : offset(Access::state(group)->allocate_local(count, element_bytes, alignment)) {
  static std::atomic<uint32_t> last_serial = 0;
  serial = (last_serial++ << 1) | 1;
}

LocalPlace::LocalPlace(const LocalPlace& other) : offset(other.offset), serial(other.serial) {
  const CommandGroup* group = CommandGroup::capturing;
  need(group == nullptr || serial == 0 || group->action() == ActionKind::work_group_kernel, errc::kernel_argument,
       "only an nd_range or hierarchical kernel can use a local accessor");
}

}  // namespace sycl::detail
