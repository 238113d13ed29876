#include "core/memory/sharing.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <mutex>
#include <thread>

#include "core/backend/device.h"
#include "core/device/device.h"

namespace heddle {
namespace {

constexpr size_t kPageBytes = SharedFile::kPageBytes;

/// The page that describes exported memory. Every page starts with its kind, which reads as 0 once its creator has
/// dropped the object.
struct MemoryPage {
  SharedName::Kind kind;
  Target target;
  uint64_t size;
  backend::SharingToken token;
};

/// A process may have only so many mappings, so a page's mapping can be dropped while `lifetime` keeps its contents.
struct NewPage {
  std::shared_ptr<void> mapping;
  std::shared_ptr<void> lifetime;
};

/// All of a process's pages lie in one file, and no offset is used twice.
NewPage new_page(SharedName& name) {
  static std::mutex mutex;
  static SharedFile* file = nullptr;

  const std::lock_guard lock(mutex);
  if (file == nullptr || !file->is_own()) file = new SharedFile;
  name.file = file->name();
  name.offset = file->append(kPageBytes);
  std::shared_ptr<void> mapping = file->map(name.offset, kPageBytes);
  *static_cast<SharedName::Kind*>(mapping.get()) = name.kind;
  const auto discard = [offset = name.offset](const SharedFile* owner) {
    if (owner->is_own()) owner->discard(offset, kPageBytes);
  };
  return {std::move(mapping), std::shared_ptr<SharedFile>(file, discard)};
}

std::shared_ptr<void> new_mapped_page(SharedName& name) {
  const auto page = std::make_shared<NewPage>(new_page(name));
  return {page, page->mapping.get()};
}

std::shared_ptr<void> open_page(const SharedName& name, SharedName::Kind kind) {
  require(name.version == SharedName().version && name.kind == kind && name.offset % kPageBytes == 0,
          Status::invalid_value, "that is not the name of such a shared object");
  std::shared_ptr<void> page = SharedFile(name.file).map(name.offset, kPageBytes);
  require(*static_cast<SharedName::Kind*>(page.get()) == kind, Status::invalid_value, "the shared object is gone");
  return page;
}

}  // namespace

bool SharedName::is_own() const { return file.process == getpid(); }

Export export_memory(const Allocation& allocation) {
  Device& owner = *allocation.device;
  Export exported;
  const NewPage made = new_page(exported.name);
  exported.page = made.lifetime;
  auto& page = *static_cast<MemoryPage*>(made.mapping.get());
  page.target = owner.info().target;
  page.size = allocation.size;
  exported.backing = owner.backend().allocator().export_memory(allocation.address, allocation.size, page.token);
  return exported;
}

std::shared_ptr<const Allocation> import_memory(Device& device, const SharedName& name) {
  const MemoryPage page = *static_cast<const MemoryPage*>(open_page(name, SharedName::Kind::memory).get());
  require(page.target == device.info().target, Status::invalid_device, "the memory is another kind of device's");
  const std::shared_ptr<void> storage = device.backend().allocator().import_memory(page.token, page.size);
  return adopt(
      {.address = static_cast<std::byte*>(storage.get()), .size = page.size, .device = &device, .storage = storage});
}

struct SharedEvent::Counts {
  SharedName::Kind kind;
  std::atomic<pid_t> signaller;
  std::atomic<uint64_t> begun;
  std::atomic<uint64_t> finished;

  // A page that its maker has dropped reads as zeros, and so as done.
  bool has_reached(uint64_t count) const {
    return finished >= std::min<uint64_t>(count, begun) || (kill(signaller, 0) != 0 && errno == ESRCH);
  }
};

SharedEvent::SharedEvent()
    : name_{.kind = SharedName::Kind::event}, counts_(std::static_pointer_cast<Counts>(new_mapped_page(name_))) {}

SharedEvent::SharedEvent(const SharedName& name)
    : name_(name), counts_(std::static_pointer_cast<Counts>(open_page(name, SharedName::Kind::event))) {}

HostCall SharedEvent::signal() const {
  counts_->signaller = getpid();
  return {[counts = counts_, count = ++counts_->begun] {
    for (uint64_t seen = counts->finished; seen < count && !counts->finished.compare_exchange_weak(seen, count);) {
    }
  }};
}

HostCall SharedEvent::wait() const {
  return {
      [counts = counts_, count = counts_->begun.load()] { poll_until([&] { return counts->has_reached(count); }); }};
}

bool SharedEvent::is_done() const { return counts_->has_reached(counts_->begun); }

void poll_until(const std::function<bool()>& condition) {
  constexpr std::chrono::microseconds kLongestPause{500};
  for (std::chrono::microseconds pause{1}; !condition() && !Fault::any().is_raised();
       pause = std::min(2 * pause, kLongestPause)) {
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace heddle
