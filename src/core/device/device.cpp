#include "core/device/device.h"

#include <atomic>
#include <optional>

#include "core/backend/device.h"
#include "core/graph/allocations.h"
#include "core/memory/deferred_frees.h"
#include "core/memory/memory.h"
#include "core/memory/pool.h"
#include "core/module/module.h"
#include "core/observer.h"
#include "core/queue/command_stream.h"
#include "core/queue/task.h"

namespace heddle {
namespace {

constinit std::atomic<const std::vector<Device*>*> opened = nullptr;

struct Discovery {
  Discovery() {
    try {
      for (auto& backend : observer ? observer->open_devices() : discover_devices())
        found.push_back(new Device(found.size(), std::move(backend)));
      opened = &found;
    } catch (const Error& error) {
      failure = error;
    }
  }

  std::vector<Device*> found;
  std::optional<Error> failure;
};

}  // namespace

std::span<Device* const> devices() {
  static const Discovery& discovery = *new Discovery;
  if (discovery.failure) throw Error(*discovery.failure);
  return discovery.found;
}

std::span<Device* const> opened_devices() {
  const std::vector<Device*>* found = opened;
  return found ? *found : std::span<Device* const>();
}

Device::Device(uint32_t index, std::unique_ptr<backend::Device> backend)
    : index_(index),
      backend_(std::move(backend)),
      info_(backend_->info()),
      streams_(std::make_unique<ActiveStreams>()) {}

Fault& Device::fault() const { return backend_->fault(); }
size_t Device::available_bytes() const {
  finish_deferred_frees(*this);
  return backend_->allocator().available_bytes();
}

uint64_t Device::now_ns() const { return backend_->now_ns(); }
PriorityRange Device::priority_range() const { return backend_->priority_range(); }
size_t Device::limit(Limit which) const { return backend_->limit(which); }
void Device::set_limit(Limit which, size_t value) { backend_->set_limit(which, value); }

const std::shared_ptr<Queue>& Device::default_queue() {
  default_queue_made_.run([&] { default_queue_ = std::make_shared<Queue>(*this, QueueKind::device_default); });
  return default_queue_;
}

const std::shared_ptr<MemoryPool>& Device::default_pool() {
  default_pool_made_.run([&] { default_pool_ = std::make_shared<MemoryPool>(*this); });
  return default_pool_;
}

void Device::synchronize() {
  issue_deferred_tasks(*this);
  for (const auto& stream : streams_->all()) stream->synchronize();
  fault().check();
  MemoryPool::trim_all(*this);
}

PeerLink Device::link_to(const Device& peer) const {
  return &peer != this && peer.info_.target == info_.target ? backend_->link_to(*peer.backend_) : PeerLink();
}

bool Device::has_access(const Device& peer) const {
  const std::lock_guard lock(peers_mutex_);
  return peers_.contains(&peer);
}

void Device::set_peer_access(const Device& peer, bool enabled) {
  require(can_access(peer), Status::invalid_device, "the device cannot access that peer");
  const std::lock_guard lock(peers_mutex_);
  if (enabled) {
    require(!peers_.contains(&peer), Status::peer_already_enabled, "peer access is enabled already");
    backend_->set_peer_access(*peer.backend_, true);
    peers_.insert(&peer);
  } else {
    require(peers_.contains(&peer), Status::peer_not_enabled, "peer access is not enabled");
    backend_->set_peer_access(*peer.backend_, false);
    peers_.erase(&peer);
  }
}

void Device::reset() {
  synchronize();
  if (observer) observer->resetting(*this);
  GraphAllocation::free_all(*this);
  release_all(*this);
  synchronize();
  default_pool()->set_release_threshold(0);
  MemoryCache::release_all_unused(*this);
  Module::reset_variables(*this);
  const std::lock_guard lock(peers_mutex_);
  for (const Device* peer : peers_) backend_->set_peer_access(*peer->backend_, false);
  peers_.clear();
}

}  // namespace heddle
