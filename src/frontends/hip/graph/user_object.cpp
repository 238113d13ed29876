// User objects. Each is a shared_ptr whose deleter calls the program's destructor function. The program and each graph
// hold one copy of the pointer for as long as their own reference count is above 0.
#include <algorithm>
#include <map>
#include <mutex>

#include "frontends/hip/graph/graph.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

struct UserObjects {
  struct Entry {
    std::weak_ptr<const void> object;
    std::shared_ptr<const void> programs_hold;
    uint64_t programs_count = 0;
  };

  std::mutex mutex;
  std::map<Handle, Entry> entries;
};

UserObjects& objects() { return immortal<UserObjects>(); }

/// Calls `body(object, entry)` under the lock. `object` is declared before the lock, so that the program's destructor
/// function runs after the lock is released. As on AMD's platform, releasing a destroyed object does nothing.
hipError_t with_object(hipUserObject_t handle, unsigned count, bool is_release, const auto& body) {
  return api([&] {
    need(handle != nullptr && count != 0 && count <= INT_MAX);
    std::shared_ptr<const void> object;
    const std::lock_guard lock(objects().mutex);
    const auto found = objects().entries.find(to_handle(handle));
    if (found != objects().entries.end()) object = found->second.object.lock();
    need(object != nullptr || is_release);
    if (object != nullptr) body(object, found->second);
  });
}

void drop(UserObjects::Entry& entry, uint64_t count) {
  entry.programs_count -= count;
  if (entry.programs_count == 0) entry.programs_hold = nullptr;
}

}  // namespace

hipError_t hipUserObjectCreate(hipUserObject_t* object, void* data, hipHostFn_t destroy, unsigned int count,
                               unsigned int flags) {
  return api([&] {
    need(object != nullptr && destroy != nullptr && count != 0 && count <= INT_MAX &&
         flags == hipUserObjectNoDestructorSync);
    const Handle handle = issue_handle();
    const std::shared_ptr<const void> created(to_opaque<void*>(handle), [=](const void*) {
      destroy(data);
      const std::lock_guard lock(objects().mutex);
      objects().entries.erase(handle);
    });
    const std::lock_guard lock(objects().mutex);
    objects().entries[handle] = {created, created, count};
    *object = to_opaque<hipUserObject_t>(handle);
  });
}

hipError_t hipUserObjectRetain(hipUserObject_t object, unsigned int count) {
  return with_object(object, count, false, [&](const auto& found, UserObjects::Entry& entry) {
    entry.programs_hold = found;
    entry.programs_count += count;
  });
}

hipError_t hipUserObjectRelease(hipUserObject_t object, unsigned int count) {
  return with_object(object, count, true, [&](const auto&, UserObjects::Entry& entry) {
    if (count <= entry.programs_count) drop(entry, count);
  });
}

hipError_t hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t object, unsigned int count, unsigned int flags) {
  return with_object(object, count, false, [&](const auto& found, UserObjects::Entry& entry) {
    need(has_only(flags, hipGraphUserObjectMove));
    find_graph(graph)->retained()[found] += count;
    if (flags == hipGraphUserObjectMove) drop(entry, std::min<uint64_t>(count, entry.programs_count));
  });
}

hipError_t hipGraphReleaseUserObject(hipGraph_t graph, hipUserObject_t object, unsigned int count) {
  return with_object(object, count, true, [&](const auto& found, UserObjects::Entry&) {
    const auto holder = find_graph(graph);
    uint64_t& held = holder->retained()[found];
    held -= std::min<uint64_t>(count, held);
    if (held == 0) holder->retained().erase(found);
  });
}
