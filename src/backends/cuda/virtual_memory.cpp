#include <map>
#include <span>
#include <vector>

#include "backends/cuda/allocator.h"
#include "core/geometry.h"

namespace heddle::cuda {
namespace {

class GpuMemory : public backend::PhysicalMemory {
 public:
  explicit GpuMemory(Context& context) : context_(context) {}

  void set_access(std::byte* address, size_t size, Access access) final {
    cu::AccessRule rule{{.gpu = context_.gpu()}, cu::Protection::none};
    if (access != Access::none)
      rule.protection = access == Access::read ? cu::Protection::read : cu::Protection::read_write;
    context_.call(cu::cuMemSetAccess, address, size, &rule, 1);
  }

 protected:
  Context& context_;
};

/// Memory that can be mapped in parts. The driver maps and unmaps only whole allocations, so each granule is a separate
/// one.
class Granules final : public GpuMemory {
 public:
  Granules(Context& context, size_t granularity) : GpuMemory(context), granularity_(granularity) {}

  ~Granules() override {
    for (const cu::Physical granule : granules_) context_.release(cu::cuMemRelease, granule);
  }

  void grow_to(size_t size) {
    const cu::PhysicalProperties properties{.location = {.gpu = context_.gpu()}};
    granules_.reserve(size / granularity_);
    while (granules_.size() < size / granularity_) {
      granules_.push_back(context_.get(cu::cuMemCreate, granularity_, &properties, 0));
    }
  }

  void map(std::byte* address, size_t size, size_t offset) override {
    for (size_t done = 0; done < size; done += granularity_) {
      const cu::Physical granule = granules_[(offset + done) / granularity_];
      const cu::Result result = context_.attempt(cu::cuMemMap, address + done, granularity_, 0, granule, 0);
      if (result != cu::Result::success) unmap(address, done);
      context_.check(cu::cuMemMap.name, result);
    }
  }

  void unmap(std::byte* address, size_t size) noexcept override {
    for (size_t done = 0; done < size; done += granularity_) {
      context_.attempt(cu::cuMemUnmap, address + done, granularity_);
    }
  }

 private:
  const size_t granularity_;
  std::vector<cu::Physical> granules_;
};

/// Memory that can be exported. It is a single driver allocation, since a descriptor names only one.
class Exportable final : public GpuMemory {
 public:
  Exportable(Context& context, cu::Physical memory) : GpuMemory(context), memory_(memory) {}
  ~Exportable() override { context_.release(cu::cuMemRelease, memory_); }

  void map(std::byte* address, size_t size, size_t offset) override {
    context_.call(cu::cuMemMap, address, size, offset, memory_, 0);
  }

  void unmap(std::byte* address, size_t size) noexcept override { context_.attempt(cu::cuMemUnmap, address, size); }

  int new_descriptor() override {
    return context_.get(cu::cuMemExportToShareableHandle, memory_, cu::kAsFileDescriptor, 0);
  }

 private:
  const cu::Physical memory_;
};

/// Starts as Exportable, and becomes Granules if its first use is to map only a part of it.
class Undecided final : public GpuMemory {
 public:
  Undecided(Context& context, Allocator& allocator, cu::Physical whole, size_t size)
      : GpuMemory(context), allocator_(allocator), memory_(std::make_unique<Exportable>(context, whole)), size_(size) {}

  void map(std::byte* address, size_t size, size_t offset) override {
    if (!is_used_ && size != size_) memory_ = allocator_.create_physical(size_);
    is_used_ = true;
    memory_->map(address, size, offset);
  }

  void unmap(std::byte* address, size_t size) noexcept override { memory_->unmap(address, size); }

  int new_descriptor() override {
    is_used_ = true;
    return memory_->new_descriptor();
  }

 private:
  Allocator& allocator_;
  std::unique_ptr<backend::PhysicalMemory> memory_;
  const size_t size_;
  bool is_used_ = false;
};

/// A Reservation in which each commit maps one more driver allocation after the earlier ones.
class LazyMemory final : public backend::Reservation {
 public:
  LazyMemory(Context& context, Allocator& allocator, size_t capacity)
      : context_(context),
        allocator_(allocator),
        granularity_(allocator.granularity()),
        capacity_(checked_round_up(capacity, granularity_)),
        address_(allocator.reserve(nullptr, capacity_)) {}

  // Unmapping may wait for the whole GPU.
  ~LazyMemory() override {
    context_.activity().release_when_idle(
        [&context = context_, mappings = mappings_, start = address_, size = capacity_] {
          unmap(context, mappings);
          context.attempt(cu::cuMemAddressFree, start, size);
        });
  }

  std::byte* address() const override { return address_; }

  void commit(size_t size) override {
    const size_t added = checked_round_up(size, granularity_) - committed_;
    if (added == 0) return;
    Exportable memory(context_, create(added));  // The mapping keeps the memory once this has released it.
    memory.map(address_ + committed_, added, 0);
    try {
      memory.set_access(address_ + committed_, added, Exportable::Access::read_write);
    } catch (const Error&) {
      memory.unmap(address_ + committed_, added);
      throw;
    }
    mappings_.emplace_back(address_ + committed_, added);
    committed_ += added;
  }

  void decommit() noexcept override {
    unmap(context_, mappings_);
    mappings_.clear();
    committed_ = 0;
  }

 private:
  using Mappings = std::vector<std::span<std::byte>>;

  static void unmap(Context& context, const Mappings& mappings) noexcept {
    for (const std::span<std::byte> mapping : mappings) context.attempt(cu::cuMemUnmap, mapping.data(), mapping.size());
  }

  cu::Physical create(size_t size) {
    const cu::PhysicalProperties properties{.location = {.gpu = context_.gpu()}};
    try {
      return context_.get(cu::cuMemCreate, size, &properties, 0);
    } catch (const Error& error) {
      if (!allocator_.wait_for_room(error)) throw;
      return context_.get(cu::cuMemCreate, size, &properties, 0);
    }
  }

  Context& context_;
  Allocator& allocator_;
  const size_t granularity_;
  const size_t capacity_;
  std::byte* const address_;
  size_t committed_ = 0;
  Mappings mappings_;
};

/// The reserved ranges of all GPUs, since one GPU's memory may be mapped into addresses that another has reserved.
struct Reservations {
  std::mutex mutex;
  std::map<const void*, const void*> starts_by_end;
};

Reservations& reservations() {
  static Reservations& instance = *new Reservations;
  return instance;
}

}  // namespace

bool Allocator::is_reserved(const void* address) {
  const std::lock_guard lock(reservations().mutex);
  const auto found = reservations().starts_by_end.upper_bound(address);
  return found != reservations().starts_by_end.end() && found->second <= address;
}

std::unique_ptr<backend::Reservation> Allocator::create_reservation(size_t capacity) {
  constexpr size_t kLeastCapacity = 16 << 20;  // For less, rounding up to the granularity would waste too much.
  if (capacity < kLeastCapacity) return nullptr;
  try {
    return std::make_unique<LazyMemory>(context_, *this, capacity);
  } catch (const Error&) {
    return nullptr;  // Not every GPU has virtual memory.
  }
}

size_t Allocator::granularity() {
  require(context_.device().info().features.virtual_memory, Status::not_supported,
          "the GPU has no virtual memory management");
  const cu::PhysicalProperties properties{.location = {.gpu = context_.gpu()}};
  return context_.get(cu::cuMemGetAllocationGranularity, &properties, 0);
}

std::byte* Allocator::reserve(const void* hint, size_t size) {
  if (reinterpret_cast<uintptr_t>(hint) % granularity() != 0) hint = nullptr;
  auto* start = static_cast<std::byte*>(context_.get(cu::cuMemAddressReserve, size, 0, hint, 0));
  const std::lock_guard lock(reservations().mutex);
  reservations().starts_by_end[start + size] = start;
  return start;
}

void Allocator::unreserve(std::byte* address, size_t size) noexcept {
  const std::lock_guard lock(reservations().mutex);
  reservations().starts_by_end.erase(address + size);
  context_.attempt(cu::cuMemAddressFree, address, size);
}

std::unique_ptr<backend::PhysicalMemory> Allocator::create_physical(size_t size) {
  require(size <= available_bytes(), Status::out_of_memory, "the GPU has too little free memory");
  auto memory = std::make_unique<Granules>(context_, granularity());
  memory->grow_to(size);
  return memory;
}

std::unique_ptr<backend::PhysicalMemory> Allocator::create_exportable(size_t size) {
  const cu::PhysicalProperties properties{.exports = cu::kAsFileDescriptor, .location = {.gpu = context_.gpu()}};
  return std::make_unique<Undecided>(context_, *this, context_.get(cu::cuMemCreate, size, &properties, 0), size);
}

std::unique_ptr<backend::PhysicalMemory> Allocator::import_physical(int descriptor) {
  cu::Physical memory = 0;
  require(context_.attempt(cu::cuMemImportFromShareableHandle, &memory, descriptor, cu::kAsFileDescriptor) ==
              cu::Result::success,
          Status::invalid_value, "the descriptor is not of a GPU's exported memory");
  return std::make_unique<Exportable>(context_, memory);
}

}  // namespace heddle::cuda
