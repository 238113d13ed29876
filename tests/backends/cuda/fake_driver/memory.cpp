// The table of the address ranges that the driver knows, and the checks of accesses to them.
#include "memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

namespace fake_cuda {
namespace {

constexpr size_t kLitterBytes = 64 << 10;

using Regions = std::map<const std::byte*, std::shared_ptr<Region>>;

const char* name_of(Kind kind) {
  constexpr const char* kNames[] = {"device memory",  "imported memory", "reservation",
                                    "managed memory", "pinned memory",   "registration"};
  return kNames[static_cast<size_t>(kind)];
}

bool allows(const Mapping& mapping, cu::Device gpu, Use use) {
  const auto found = mapping.access.find(gpu);
  const cu::Protection protection = found == mapping.access.end() ? cu::Protection::none : found->second;
  return protection == cu::Protection::read_write || (protection == cu::Protection::read && use == Use::read);
}

/// Calls `visit` for each mapping in the range, which must have no gap.
void for_each_mapping(const Region& region, std::byte* address, size_t size, auto visit) {
  for (std::byte* at = address; at < address + size;) {
    auto found = region.mappings.upper_bound(at);
    rule(found != region.mappings.begin(), "reserved addresses must be mapped");
    --found;
    rule(at < found->first + found->second.size, "reserved addresses must be mapped");
    visit(found->second);
    at = found->first + found->second.size;
  }
}

}  // namespace

Pages::Pages(size_t size, int protection, int descriptor, const void* hint) : size_(size) {
  const int flags = descriptor >= 0 ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void* pages = mmap(const_cast<void*>(hint), size, protection, flags, descriptor, 0);
  need(pages != MAP_FAILED, Result::out_of_memory);
  begin_ = static_cast<std::byte*>(pages);
}

Pages::~Pages() { munmap(begin_, size_); }

Region::~Region() {
  if (exported_descriptor >= 0) close(exported_descriptor);
}

void add_region(const std::shared_ptr<Region>& region) {
  const auto next = lasting<Regions>().lower_bound(region->address);
  need(region_at(region->address) == nullptr &&
           (next == lasting<Regions>().end() || next->first >= region->address + region->size),
       Result::host_memory_already_registered);
  lasting<Regions>().emplace(region->address, region);
  count_object(name_of(region->kind), 1);
}

void remove_region(Region& region) {
  rule(region.is_live, "memory must be freed only once");
  region.is_live = false;
  region.charge.reset();
  count_object(name_of(region.kind), -1);
  lasting<Regions>().erase(region.address);
}

std::shared_ptr<Region> region_at(const void* address) {
  const auto* byte = static_cast<const std::byte*>(address);
  auto found = lasting<Regions>().upper_bound(byte);
  if (found == lasting<Regions>().begin()) return nullptr;
  --found;
  return byte < found->first + found->second->size ? found->second : nullptr;
}

std::shared_ptr<Region> new_device_memory(Context& context, size_t size) {
  auto region = std::make_shared<Region>(Kind::device, &context, size);
  region->charge.emplace(context.gpu, size);
  region->address = region->addresses.emplace(size, PROT_NONE).begin();
  region->bytes = region->contents.emplace(size, PROT_READ | PROT_WRITE).begin();
  std::memset(region->bytes, 0xcd, std::min(size, kLitterBytes));
  return region;
}

Range::Range(const Context& context, const void* address, size_t size, Use use)
    : context_(&context),
      region_(region_at(address)),
      address_(static_cast<std::byte*>(const_cast<void*>(address))),
      size_(size),
      use_(use) {
  rule(address != nullptr, "the address must not be null");
  if (region_ != nullptr && !region_->is_portable && region_->context != context_) region_ = nullptr;
  if (region_ == nullptr) return;
  const bool fits = size <= region_->size - (address_ - region_->address);
  need(fits || region_->kind != Kind::registered);
  rule(fits, "the bytes must lie within one allocation");
  need(use == Use::read || !region_->is_read_only);
  if (region_->kind != Kind::reserved) return;
  for_each_mapping(*region_, address_, size_, [&](const Mapping& mapping) {
    need(std::ranges::any_of(mapping.access, [&](const auto& each) { return allows(mapping, each.first, use); }));
  });
}

void Range::require_direct_access() const {
  if (region_ == nullptr) {
    rule(attribute(context_->gpu, kPageableAccess) != 0, "the GPU must know the memory");
  } else if (region_->kind == Kind::reserved) {
    for_each_mapping(*region_, address_, size_, [&](const Mapping& mapping) {
      rule(allows(mapping, context_->gpu, use_), "the GPU must have been given access to the mapping");
    });
  } else if (region_->kind == Kind::device || region_->kind == Kind::imported) {
    rule(region_->context->gpu == context_->gpu || context_->peers.contains(region_->context),
         "another GPU's memory needs peer access");
  }
}

std::byte* Range::bytes() const {
  if (region_ == nullptr) return address_;
  rule(region_->is_live, "memory must outlive the work that uses it");
  if (region_->kind == Kind::reserved) for_each_mapping(*region_, address_, size_, [](const Mapping&) {});
  return region_->bytes + (address_ - region_->address);
}

}  // namespace fake_cuda
