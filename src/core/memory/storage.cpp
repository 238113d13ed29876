#include "core/memory/storage.h"

#include <algorithm>
#include <new>

#include "core/device/device.h"
#include "core/queue/task_queue.h"

namespace heddle {
namespace {

constinit std::mutex order_mutex;

/// The total size of destroyed storages whose tasks have not finished.
std::atomic<size_t> lingering_bytes = 0;

std::shared_ptr<std::byte> allocate_on_host(size_t bytes) {
  constexpr std::align_val_t kAlignment{256};
  auto* memory = static_cast<std::byte*>(operator new(bytes, kAlignment, std::nothrow));
  require(memory != nullptr, Status::out_of_memory, "the host has no memory for the buffer");
  return {memory, [](std::byte* address) { operator delete(address, kAlignment); }};
}

/// The queue for copies between replicas. It is out of order, so a copy waits only for its own dependencies. The caller
/// holds order_mutex.
const std::shared_ptr<TaskQueue>& transfer_queue(Device& device) {
  static auto& queues = *new std::map<Device*, std::shared_ptr<TaskQueue>>;
  std::shared_ptr<TaskQueue>& queue = queues[&device];
  if (queue == nullptr)
    queue =
        std::make_shared<TaskQueue>(device, TaskQueueOptions{.is_out_of_order = true, .kernels_use_pageable = true});
  return queue;
}

void wait_for_end(const TaskPointer& task) {
  try {
    task->wait();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): those who use the results hear of it.
  }
}

}  // namespace

std::shared_ptr<std::byte> allocate_owned(Device& device, MemoryKind kind, size_t bytes) {
  const auto allocation = allocate(device, kind, bytes);
  return {allocation->address, [held = allocation](std::byte*) mutable {
            // A reset of the device may have released it already.
            if (find_allocation(held->address) == held) release(*held);
            held.reset();
          }};
}

std::vector<StorageUse> merge_uses(std::span<const StorageUse> uses) {
  std::map<std::tuple<Storage*, size_t, size_t>, size_t> indices;
  std::vector<StorageUse> distinct;
  for (const StorageUse& use : uses) {
    const auto [entry, is_new] = indices.try_emplace({use.storage.get(), use.begin, use.end}, distinct.size());
    if (is_new) distinct.push_back(use);
    distinct[entry->second].writes |= use.writes;
    distinct[entry->second].needs_contents |= use.needs_contents;
  }
  return distinct;
}

void declare_uses(std::span<const StorageUse> uses, const TaskPointer& task) {
  if (uses.empty()) return;
  for (const StorageUse& use : uses) use.storage->replica(use.storage->place_for(use.device));

  // Added copies are already recorded in their segments, so they must be scheduled even if a later step throws.
  struct Added {
    ~Added() {
      for (const TaskPointer& each : tasks) each->schedule();
    }
    Tasks tasks;
  } added;
  const std::lock_guard lock(order_mutex);
  for (const StorageUse& use : uses) {
    if (use.needs_contents) use.storage->fetch(use, added.tasks);
  }
  for (const StorageUse& use : uses) use.storage->record(use, task, added.tasks);
}

Storage::Storage(size_t bytes, Ordering ordering) : size_(bytes), ordering_(ordering) {
  if (size_ != 0) segments_[0].end = size_;
}

Storage::Storage(const ImageShape& shape, Ordering ordering)
    : size_(shape.extent().width * shape.extent().height * shape.extent().depth), shape_(shape), ordering_(ordering) {
  segments_[0].end = size_;
}

Storage::~Storage() {
  Tasks uses = all_uses();
  std::erase_if(uses, std::mem_fn(&Task::has_passed));
  if (uses.empty()) return;
  // Waiting for a task that is held back could deadlock: the task may depend on a hold that this very thread has.
  const bool can_wait = std::ranges::all_of(uses, &Task::is_released);
  const bool may_linger = !has_given_owner_ && lingering_bytes + size_ <= devices().front()->info().memory_bytes / 16;
  std::shared_ptr<decltype(replicas_)> replicas;  // Should the disposal fail, this keeps them until the wait is over.
  if (!can_wait || may_linger) {
    lingering_bytes += size_;
    try {
      replicas = std::make_shared<decltype(replicas_)>();
      const auto disposal = std::make_shared<Task>(nullptr, [replicas, bytes = size_] {
        replicas->clear();
        lingering_bytes -= bytes;
      });
      *replicas = std::move(replicas_);
      for (const TaskPointer& use : uses) disposal->depend_on(use);
      disposal->schedule();
      return;
    } catch (const std::exception&) {
      lingering_bytes -= size_;  // No other thread can do the waiting, so this one does.
    }
  }
  std::ranges::for_each(uses, wait_for_end);
}

std::byte* Storage::start_at(Home home) {
  home_is_used_in_place_ = home.is_used_in_place;
  if (home.address != nullptr) {
    has_given_owner_ = home.owner != nullptr;
    home_allocation_ = find_allocation(home.address);
    replicas_[nullptr] = {home.address, std::move(home.owner)};
  }
  for (auto& [begin, segment] : segments_) segment.versions = {{nullptr, nullptr}};
  return address(nullptr);
}

void Storage::initialize(Device& device, const Location& source) {
  Device* place = place_for(&device);
  Queue queue(device, QueueKind::non_blocking);
  queue.submit({make_copy(location(place, 0), source, shape_ ? shape_->extent() : Extent{size_})});
  queue.synchronize();
  for (auto& [begin, segment] : segments_) segment.versions = {{place, nullptr}};
}

void Storage::leave_home() {
  const std::shared_ptr<std::byte> own = allocate_on_host(size_);
  std::copy_n(address(nullptr), size_, own.get());
  const std::lock_guard lock(replicas_mutex_);
  replicas_[nullptr] = {own.get(), own};
}

std::byte* Storage::address(Device* device) { return replica(place_for(device)).address; }

std::shared_ptr<Image> Storage::image(Device& device) { return replica(&device).image; }

bool Storage::is_at_home(const Device& device) const {
  if (!home_is_used_in_place_) return false;
  if (home_allocation_ == nullptr) return device.info().memory_is_host;
  const Device& owner = *home_allocation_->device;
  if (home_allocation_->kind == MemoryKind::device) return &owner == &device;
  return device.info().memory_is_host || owner.info().target == device.info().target;
}

Storage::Replica Storage::replica(Device* place) {
  if (size_ == 0) return {};
  const std::lock_guard lock(replicas_mutex_);
  auto found = replicas_.find(place);
  if (found == replicas_.end() && shape_) {
    found = replicas_.emplace(place, Replica{.image = std::make_shared<Image>(*place, *shape_)}).first;
  } else if (found == replicas_.end()) {
    const auto memory = place != nullptr ? allocate_owned(*place, MemoryKind::device, size_) : allocate_on_host(size_);
    found = replicas_.emplace(place, Replica{memory.get(), memory}).first;
  }
  return {.address = found->second.address, .image = found->second.image};
}

Location Storage::location(Device* place, size_t offset) {
  const Replica there = replica(place);
  return there.image ? Location::in_image(there.image) : Location::linear(there.address + offset);
}

void Storage::wait_for_all_uses() { std::ranges::for_each(all_uses(), wait_for_end); }

Tasks Storage::all_uses() const {
  Tasks uses;
  const std::lock_guard lock(order_mutex);
  for (const auto& [begin, segment] : segments_) std::ranges::copy(segment.group.tasks(), std::back_inserter(uses));
  return uses;
}

Storage::Segments::iterator Storage::split_at(size_t offset) {
  if (offset == size_) return segments_.end();
  const auto holder = std::prev(segments_.upper_bound(offset));
  if (holder->first == offset) return holder;
  const auto added = segments_.emplace(offset, holder->second).first;
  holder->second.end = offset;
  return added;
}

void Storage::fetch(const StorageUse& use, Tasks& added) {
  Device* const place = place_for(use.device);
  const auto last = split_at(use.end);
  for (auto at = split_at(use.begin); at != last; ++at) {
    auto& [begin, segment] = *at;
    if (segment.versions.empty() || std::ranges::count(segment.versions, place, &Version::place) != 0) continue;
    const Version source = segment.versions.front();
    const Extent extent = shape_ ? shape_->extent() : Extent{segment.end - begin};
    DeviceWork work{{{make_copy(location(place, begin), location(source.place, begin), extent)}}};
    const auto copy =
        std::make_shared<Task>(transfer_queue(place != nullptr ? *place : *source.place), std::move(work));
    copy->depend_on(source.arrival);
    join(segment, copy, false, nullptr, added);
    segment.versions.push_back({place, copy});
    added.push_back(copy);
  }
}

void Storage::record(const StorageUse& use, const TaskPointer& task, Tasks& added) {
  Device* const place = place_for(use.device);
  const bool is_own = task->is_for_device() && &task->queue()->device() == use.device;
  const auto last = split_at(use.end);
  for (auto at = split_at(use.begin); at != last; ++at) {
    Segment& segment = at->second;
    for (Version& version : segment.versions) {
      if (version.place != place || version.arrival == nullptr) continue;
      if (version.arrival->has_passed() && version.arrival->is_released() && !version.arrival->has_failed())
        version.arrival = nullptr;
      task->depend_on(version.arrival);
    }
    join(segment, task, use.writes, is_own ? use.device : nullptr, added);
    if (use.writes) segment.versions = {{place, nullptr}};
  }
  if (use.writes) was_written_ = true;
}

/// Adds the task to the segment's group, or starts the next group with it.
void Storage::join(Segment& segment, const TaskPointer& task, bool writes, Device* device, Tasks& added) const {
  // A thread may have several holds (such as host accessors) at once. Waiting for one of its own would deadlock.
  const auto is_own_hold = [&](const TaskPointer& other) {
    return task->is_held_by_this_thread() && other->is_held_by_this_thread();
  };
  const bool is_left_to_program =
      ordering_ == Ordering::across_devices && device != nullptr && device == segment.group_device;
  if (!is_left_to_program && (writes || segment.group_writes)) {
    segment.before = std::exchange(segment.group, {}).tasks();
    for (const TaskPointer& earlier : segment.before) {
      if (is_own_hold(earlier)) segment.group.add(earlier);
    }
    // Both groups can be large, so an empty task between them replaces M * N dependencies with M + N.
    if (ordering_ == Ordering::across_devices && segment.before.size() > 1 && task->is_for_device()) {
      const auto marker = std::make_shared<Task>(transfer_queue(task->queue()->device()), DeviceWork{});
      for (const TaskPointer& earlier : std::exchange(segment.before, {marker})) {
        if (earlier != task) marker->depend_on(earlier);
      }
      added.push_back(marker);
    }
    segment.group_writes = false;
    segment.group_device = device;
  } else if (segment.group.tasks().empty()) {
    segment.group_device = device;
  }
  for (const TaskPointer& earlier : segment.before) {
    if (!is_own_hold(earlier)) task->depend_on(earlier);
  }
  segment.group.add(task);
  segment.group_writes |= writes;
  if (segment.group_device != device) segment.group_device = nullptr;
}

}  // namespace heddle
