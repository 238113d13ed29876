// The addresses that the driver knows. A GPU's own memory faults if the host touches it, and keeps its bytes elsewhere.
#pragma once

#include <optional>

#include "context.h"

namespace fake_cuda {

/// An mmap that ends with the object. Refuses with out_of_memory.
class Pages {
 public:
  /// With no descriptor, the pages are the process's own.
  Pages(size_t size, int protection, int descriptor = -1, const void* hint = nullptr);
  Pages(const Pages&) = delete;
  ~Pages();

  std::byte* begin() const { return begin_; }

 private:
  std::byte* begin_;
  size_t size_;
};

enum class Kind : uint8_t { device, imported, reserved, managed, pinned, registered };

/// A piece of physical memory in a reservation.
struct Mapping {
  size_t size = 0;
  std::shared_ptr<void> memory;
  std::map<cu::Device, cu::Protection> access;
};

struct Region {
  Region(Kind what, Context* owner, size_t byte_count) : kind(what), context(owner), size(byte_count) {}
  ~Region();

  const Kind kind;
  Context* const context;  // Null for a reservation.
  const size_t size;
  std::byte* address = nullptr;
  std::byte* bytes = nullptr;  // Where the host can touch it.
  bool is_live = true;
  bool is_portable = true;
  bool is_read_only = false;
  bool is_stream_ordered = false;
  int exported_descriptor = -1;
  std::map<std::byte*, Mapping> mappings;
  std::optional<Charge> charge;
  std::optional<Pages> addresses, contents;

  bool is_host() const { return kind == Kind::pinned || kind == Kind::registered; }
};

void add_region(const std::shared_ptr<Region>& region);
void remove_region(Region& region);

/// Null for pageable memory.
std::shared_ptr<Region> region_at(const void* address);

/// Not yet added. Its contents are litter, as a GPU's may be.
std::shared_ptr<Region> new_device_memory(Context& context, size_t size);

enum class Use : uint8_t { read, write };

/// Bytes that queued work will touch.
class Range {
 public:
  /// The bytes must lie in one region, or start in none.
  Range(const Context& context, const void* address, size_t size, Use use);

  /// Null for pageable memory.
  const Region* region() const { return region_.get(); }
  bool is_host() const { return region_ == nullptr || region_->is_host(); }

  /// Copies reach any context's memory. All other work needs this.
  void require_direct_access() const;

  /// For when the work runs. The memory must still be there.
  std::byte* bytes() const;

 private:
  const Context* context_;
  std::shared_ptr<Region> region_;
  std::byte* address_;
  size_t size_;
  Use use_;
};

}  // namespace fake_cuda
