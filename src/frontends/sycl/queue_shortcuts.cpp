// The queue's shortcuts that are not templates.
#include <sycl/queue.hpp>

namespace sycl {

event queue::memcpy(void* dest, const void* src, size_t numBytes) {
  return after(NoEvents(), [&](handler& group) { group.memcpy(dest, src, numBytes); });
}

event queue::memcpy(void* dest, const void* src, size_t numBytes, const event& depEvent) {
  return after(depEvent, [&](handler& group) { group.memcpy(dest, src, numBytes); });
}

event queue::memcpy(void* dest, const void* src, size_t numBytes, const std::vector<event>& depEvents) {
  return after(depEvents, [&](handler& group) { group.memcpy(dest, src, numBytes); });
}

event queue::memset(void* ptr, int value, size_t numBytes) {
  return after(NoEvents(), [&](handler& group) { group.memset(ptr, value, numBytes); });
}

event queue::memset(void* ptr, int value, size_t numBytes, const event& depEvent) {
  return after(depEvent, [&](handler& group) { group.memset(ptr, value, numBytes); });
}

event queue::memset(void* ptr, int value, size_t numBytes, const std::vector<event>& depEvents) {
  return after(depEvents, [&](handler& group) { group.memset(ptr, value, numBytes); });
}

event queue::prefetch(const void* ptr, size_t numBytes) {
  return after(NoEvents(), [&](handler& group) { group.prefetch(ptr, numBytes); });
}

event queue::prefetch(const void* ptr, size_t numBytes, const event& depEvent) {
  return after(depEvent, [&](handler& group) { group.prefetch(ptr, numBytes); });
}

event queue::prefetch(const void* ptr, size_t numBytes, const std::vector<event>& depEvents) {
  return after(depEvents, [&](handler& group) { group.prefetch(ptr, numBytes); });
}

event queue::mem_advise(const void* ptr, size_t numBytes, int advice) {
  return after(NoEvents(), [&](handler& group) { group.mem_advise(ptr, numBytes, advice); });
}

event queue::mem_advise(const void* ptr, size_t numBytes, int advice, const event& depEvent) {
  return after(depEvent, [&](handler& group) { group.mem_advise(ptr, numBytes, advice); });
}

event queue::mem_advise(const void* ptr, size_t numBytes, int advice, const std::vector<event>& depEvents) {
  return after(depEvents, [&](handler& group) { group.mem_advise(ptr, numBytes, advice); });
}

event queue::ext_oneapi_submit_barrier() {
  return submit([](handler& group) { group.ext_oneapi_barrier(); });
}

event queue::ext_oneapi_submit_barrier(const std::vector<event>& waitList) {
  return submit([&](handler& group) { group.ext_oneapi_barrier(waitList); });
}

}  // namespace sycl
