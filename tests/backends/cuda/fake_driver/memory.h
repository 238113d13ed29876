// The memory that the driver knows. The addresses of device memory are protected, so that the host faults if it touches
// them, and the contents are kept at a second address.
#pragma once

#include <optional>

#include "context.h"

namespace fake_cuda {

/// Owns a mapping from mmap. If mmap fails, the driver call fails with out_of_memory.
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

/// Makes a region that is not yet in the table. Its contents are garbage, as a GPU's may be.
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

  /// Checks that the context can access the memory itself. All work but copies needs that.
  void require_direct_access() const;

  /// Returns the contents at the time when the work runs. The memory must still be allocated then.
  std::byte* bytes() const;

 private:
  const Context* context_;
  std::shared_ptr<Region> region_;
  std::byte* address_;
  size_t size_;
  Use use_;
};

}  // namespace fake_cuda
