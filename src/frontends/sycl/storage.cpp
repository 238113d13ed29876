#include "frontends/sycl/storage.h"

#include <algorithm>
#include <cstring>
#include <sycl/buffer.hpp>

#include "core/device/device.h"
#include "frontends/sycl/memory.h"

namespace heddle::sycl_runtime {
namespace {

constinit std::mutex order_mutex;

std::shared_ptr<void> allocate_on_host(size_t bytes) {
  constexpr std::align_val_t kAlignment{sycl::detail::kBufferAlignment};
  void* memory = operator new(bytes, kAlignment, std::nothrow);
  need(memory != nullptr, errc::memory_allocation, "the host has no memory for the buffer");
  return {memory, [](void* address) { operator delete(address, kAlignment); }};
}

/// Carries copies from a device to the host. It is called under order_mutex.
const std::shared_ptr<Channel>& channel_to_host(Device& device) {
  static auto& channels = *new std::map<Device*, std::shared_ptr<Channel>>;
  std::shared_ptr<Channel>& channel = channels[&device];
  if (channel == nullptr) channel = std::make_shared<Channel>(device, nullptr, false);
  return channel;
}

/// A device's fault ends its tasks too. Those who use the results hear of it.
bool has_ended(const TaskPointer& task) {
  try {
    return task->is_complete();
  } catch (const sycl::exception&) {
    return true;
  }
}

void wait_for_end(const TaskPointer& task) {
  try {
    task->wait();
  } catch (const sycl::exception&) {  // NOLINT(bugprone-empty-catch): as in has_ended.
  }
}

}  // namespace

void declare_uses(std::span<const Use> uses, const TaskPointer& task, Device* place,
                  const std::shared_ptr<Channel>& channel) {
  if (uses.empty()) return;
  for (const Use& use : uses) use.storage->address(place);

  // A copy that was planned is sound by itself, so it is scheduled even if a later one cannot be made.
  struct Copies {
    ~Copies() {
      for (const TaskPointer& copy : tasks) copy->schedule(false);
    }
    Tasks tasks;
  } copies;
  const std::lock_guard lock(order_mutex);
  for (const Use& use : uses) {
    if (use.needs_contents) use.storage->fetch(use, place, channel, copies.tasks);
  }
  for (const Use& use : uses) use.storage->record(use, place, task);
}

Storage::Storage(size_t bytes) : bytes_(bytes) {
  if (bytes != 0) segments_[0].end = bytes;
}

Storage::~Storage() {
  const Tasks uses = all_uses();
  if (std::ranges::all_of(uses, &Task::is_released)) {
    std::ranges::for_each(uses, wait_for_end);
    return;
  }
  // Waiting could take for ever: this very thread may hold the host accessor that a task is waiting for.
  const auto disposal = std::make_shared<Task>(nullptr, [memory = std::move(memory_)] {});
  for (const TaskPointer& use : uses) disposal->depend_on(use);
  disposal->schedule(false);
}

std::byte* Storage::address(Device* place) {
  if (bytes_ == 0) return nullptr;
  const std::lock_guard lock(memory_mutex_);
  std::shared_ptr<void>& memory = memory_[place];
  if (memory == nullptr)
    memory = place != nullptr ? allocate_owned(*place, MemoryKind::device, bytes_) : allocate_on_host(bytes_);
  return static_cast<std::byte*>(memory.get());
}

std::byte* Storage::start_on_host(std::shared_ptr<void> memory) {
  memory_[nullptr] = std::move(memory);
  for (auto& [begin, segment] : segments_) segment.versions = {{nullptr, nullptr}};
  return address(nullptr);
}

void Storage::leave_host_memory() {
  const std::shared_ptr<void> own = allocate_on_host(bytes_);
  std::copy_n(address(nullptr), bytes_, static_cast<std::byte*>(own.get()));
  const std::lock_guard lock(memory_mutex_);
  memory_[nullptr] = own;
}

void Storage::wait_for_all_uses() { std::ranges::for_each(all_uses(), wait_for_end); }

Tasks Storage::all_uses() const {
  Tasks uses;
  const std::lock_guard lock(order_mutex);
  for (const auto& [begin, segment] : segments_) {
    std::ranges::copy(segment.writers, std::back_inserter(uses));
    std::ranges::copy(segment.readers.tasks(), std::back_inserter(uses));
  }
  return uses;
}

Storage::Segments::iterator Storage::split_at(size_t offset) {
  if (offset == bytes_) return segments_.end();
  const auto holder = std::prev(segments_.upper_bound(offset));
  if (holder->first == offset) return holder;
  const auto added = segments_.emplace(offset, holder->second).first;
  holder->second.end = offset;
  return added;
}

void Storage::fetch(const Use& use, Device* place, const std::shared_ptr<Channel>& channel, Tasks& copies) {
  const auto last = split_at(use.end);
  for (auto at = split_at(use.begin); at != last; ++at) {
    auto& [begin, segment] = *at;
    if (segment.versions.empty() || std::ranges::count(segment.versions, place, &Version::place) != 0) continue;
    const Version source = segment.versions.front();
    const Location to = Location::linear(address(place) + begin);
    const Location from = Location::linear(address(source.place) + begin);
    const Command command{guarded([&] { return make_copy(to, from, {segment.end - begin}); })};

    const auto copy =
        std::make_shared<Task>(place != nullptr ? channel : channel_to_host(*source.place), std::vector{command});
    copy->depend_on(source.arrival);
    for (const TaskPointer& writer : segment.writers) copy->depend_on(writer);
    segment.versions.push_back({place, copy});
    segment.readers.add(copy, has_ended);
    copies.push_back(copy);
  }
}

void Storage::record(const Use& use, Device* place, const TaskPointer& task) {
  const auto last = split_at(use.end);
  for (auto at = split_at(use.begin); at != last; ++at) {
    Segment& segment = at->second;
    // A thread may have several host accessors at once. It would wait for ever for one of its own to go.
    Tasks holds;
    const auto follow = [&](const TaskPointer& earlier) {
      if (task->is_held_by_this_thread() && earlier->is_held_by_this_thread()) return holds.push_back(earlier);
      task->depend_on(earlier);
    };

    std::ranges::for_each(segment.writers, follow);
    for (const Version& version : segment.versions) {
      if (version.place == place) task->depend_on(version.arrival);
    }
    if (!use.writes) {
      segment.readers.add(task, has_ended);
      continue;
    }
    std::ranges::for_each(segment.readers.tasks(), follow);
    segment.readers = {};
    segment.writers = std::move(holds);
    segment.writers.push_back(task);
    segment.versions = {{place, nullptr}};
    was_written_ = true;
  }
}

}  // namespace heddle::sycl_runtime
