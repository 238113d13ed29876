#include <vector>

#include "backends/cuda/allocator.h"

namespace heddle::cuda {
namespace {

/// The driver maps and unmaps only whole allocations, so each granule is one.
class Granules final : public backend::PhysicalMemory {
 public:
  Granules(Context& context, size_t granularity) : context_(context), granularity_(granularity) {}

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

  void set_access(std::byte* address, size_t size, Access access) override {
    cu::AccessRule rule{{.gpu = context_.gpu()}, cu::Protection::none};
    if (access != Access::none)
      rule.protection = access == Access::read ? cu::Protection::read : cu::Protection::read_write;
    context_.call(cu::cuMemSetAccess, address, size, &rule, 1);
  }

 private:
  Context& context_;
  const size_t granularity_;
  std::vector<cu::Physical> granules_;
};

}  // namespace

size_t Allocator::granularity() {
  const cu::PhysicalProperties properties{.location = {.gpu = context_.gpu()}};
  return context_.get(cu::cuMemGetAllocationGranularity, &properties, 0);
}

std::byte* Allocator::reserve(const void* hint, size_t size) {
  if (reinterpret_cast<uintptr_t>(hint) % granularity() != 0) hint = nullptr;
  return static_cast<std::byte*>(context_.get(cu::cuMemAddressReserve, size, 0, hint, 0));
}

void Allocator::unreserve(std::byte* address, size_t size) noexcept {
  context_.attempt(cu::cuMemAddressFree, address, size);
}

std::unique_ptr<backend::PhysicalMemory> Allocator::create_physical(size_t size) {
  require(size <= available_bytes(), Status::out_of_memory, "the GPU has too little free memory");
  auto memory = std::make_unique<Granules>(context_, granularity());
  memory->grow_to(size);
  return memory;
}

}  // namespace heddle::cuda
