#include "frontends/ur/storage.h"

#include <algorithm>

#include "frontends/ur/queue.h"

namespace heddle::ur {

Storage::Storage(const Context& context, size_t size)
    : first_device_(*context.cores.front()), extent_{size}, can_move_(context.cores.size() > 1) {
  replica(&first_device_);
}

Storage::Storage(const Context& context, const ImageShape& shape)
    : first_device_(*context.cores.front()),
      extent_(shape.extent()),
      shape_(shape),
      can_move_(context.cores.size() > 1) {
  replica(&first_device_);
}

Storage::Storage(const Context& context, size_t size, void* home, const std::shared_ptr<const Allocation>& owned)
    : first_device_(*context.cores.front()), extent_{size}, owns_home_(owned != nullptr) {
  const Place place = make_place(Location::linear(home), extent_);
  home_ = {place.address, owned ? owned : place.allocation};
  can_move_ = context.cores.size() > 1 || !reaches_home(first_device_);
  replicas_[nullptr] = {.bytes = home_, .is_current = true};
}

Storage::~Storage() {
  for (const auto& [device, replica] : replicas_) {
    const Bytes& bytes = replica.bytes;
    const bool is_ours = device == nullptr ? owns_home_ : bytes.address != home_.address;
    // Pending commands hold references of their own.
    if (is_ours && bytes.memory) ignoring_faults([&] { free_now(bytes.memory); });
  }
}

std::byte* Storage::host_address() const {
  return home_.memory && home_.memory->kind == MemoryKind::device ? nullptr : home_.address;
}

Storage::Bytes Storage::bytes_on(heddle::Device& device) {
  const std::lock_guard lock(mutex_);
  return replica(&device).bytes;
}

std::shared_ptr<heddle::Image> Storage::image_on(heddle::Device& device) {
  const std::lock_guard lock(mutex_);
  return replica(&device).image;
}

void Storage::initialize(const Location& source) {
  Replica& first = replica(&first_device_);
  const auto queue = private_queue(first_device_);
  queue->submit({make_copy(first.location(), source, extent_)});
  queue->synchronize();
  first.is_current = true;
}

void Storage::bring(const std::shared_ptr<heddle::Queue>& queue, heddle::Device* device, bool writes) {
  const std::lock_guard lock(mutex_);
  Replica& wanted = replica(device);
  const auto is_rival = [&](const auto& entry) { return entry.second.is_current && &entry.second != &wanted; };
  const bool has_rivals = std::ranges::any_of(replicas_, is_rival);
  const bool is_visit = device != &queue->device();
  if ((has_rivals && (writes || !wanted.is_current)) || is_visit || wanted.has_visitor) {
    for (const auto& user : users_) {
      if (user != queue) queue->wait(user->record());
    }
    if (!wanted.is_current) refresh(*queue, wanted);
    wanted.arrival = queue->record();
    wanted.has_visitor = is_visit;
    users_.clear();
  } else if (wanted.arrival && wanted.arrival->is_done()) {
    wanted.arrival = nullptr;
  } else if (wanted.arrival) {
    queue->wait(wanted.arrival);
  }
  for (auto& entry : replicas_) entry.second.is_current &= !writes;
  wanted.is_current = true;
  if (std::ranges::count(users_, queue) != 0) return;
  std::erase_if(users_, [](const auto& user) { return user->is_idle(); });
  users_.push_back(queue);
}

void Storage::drop_handle(Context& context) {
  if (--handles_ != 0 || home_.address == nullptr) return;
  // Pending work keeps our own memory alive, but a pool would hand its block out again.
  if (owns_home_ && !home_.memory->pool) return;
  if (can_move_) {
    const std::lock_guard lock(context.migration_mutex);
    bring(private_queue(context.host_allocator), nullptr, false);
  }
  context.synchronize();
}

bool Storage::reaches_home(const heddle::Device& device) const {
  if (home_.address == nullptr) return false;
  if (host_address() == nullptr) return home_.memory->device == &device;
  return device.info().memory_is_host || (home_.memory && home_.memory->device->info().target == device.info().target);
}

Storage::Replica& Storage::replica(heddle::Device* device) {
  if (const auto found = replicas_.find(device); found != replicas_.end()) return found->second;
  Replica made;
  if (shape_) {
    made.image = std::make_shared<heddle::Image>(*device, *shape_);
  } else if (reaches_home(*device)) {
    made.bytes = home_;
  } else {
    made.bytes.memory = allocate(*device, MemoryKind::device, extent_.width);
    made.bytes.address = made.bytes.memory->address;
  }
  return replicas_[device] = std::move(made);
}

void Storage::refresh(heddle::Queue& queue, const Replica& stale) {
  const Replica* source = nullptr;
  for (const auto& [device, replica] : replicas_) {
    if (!replica.is_current) continue;
    if (!shape_ && replica.bytes.address == stale.bytes.address) return;  // Both are the home.
    source = &replica;
  }
  if (source == nullptr) return;
  Copy copy = make_copy(stale.location(), source->location(), extent_);
  // A GPU's driver may read pageable memory before the copy's turn.
  if (copy.from.kind == MemoryKind::pageable) queue.synchronize();
  queue.submit({std::move(copy)});
}

}  // namespace heddle::ur
