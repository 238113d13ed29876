#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "abi/grid_state.h"
#include "core/geometry.h"

namespace heddle {

class Device;
class Kernel;
namespace backend {
class Executable;
}

struct LaunchShape {
  Dimensions grid{1, 1, 1};  // In blocks.
  Dimensions block{1, 1, 1};
  size_t shared_bytes = 0;  // Dynamic shared memory for each block.
  std::array<uint64_t, 3> global_offset{};
  uint32_t max_units = UINT32_MAX;  // A CPU runs the blocks on no more threads than this.
  bool is_cooperative = false;      // All blocks run at once, and may use heddle/grid_primitives.h.
};

/// A kernel's arguments, packed as its KernelInfo says and aligned to 16. Most need no allocation.
class Arguments {
 public:
  Arguments() = default;
  /// All zero.
  explicit Arguments(size_t size) : size_(size), large_(size > kInlineBytes ? size : 0) {}

  std::byte* data() { return large_.empty() ? small_ : large_.data(); }
  const std::byte* data() const { return large_.empty() ? small_ : large_.data(); }
  size_t size() const { return size_; }

 private:
  static constexpr size_t kInlineBytes = 128;

  alignas(16) std::byte small_[kInlineBytes]{};
  size_t size_ = 0;
  std::vector<std::byte> large_;
};

/// Made by Kernel::launch, for one device.
struct Launch {
  Arguments arguments;
  LaunchShape shape;
  std::shared_ptr<Kernel> kernel;
  Device* device = nullptr;
  const backend::Executable* executable = nullptr;  // `kernel` keeps it alive.
  std::shared_ptr<const GridState> team;            // Set by form_team.

  /// The offset and length of each array in dynamic shared memory. Filled in only if there is an observer.
  std::vector<std::pair<size_t, size_t>> shared_parts;
};

/// Joins cooperative launches, one for each device, into a multi-device launch whose grids can wait at a common
/// barrier. The result owns the barrier's memory, so keep it until all of the launches have run.
std::shared_ptr<const void> form_team(const std::vector<Launch*>& launches);

/// For the back ends: the GridState with which a cooperative launch begins.
GridState initial_grid_state(const Launch& launch);

struct KernelAttributes {
  uint32_t max_block_threads = 0;
  uint32_t registers = 0;
  size_t static_shared_bytes = 0;
  size_t private_bytes = 0;
  size_t constant_bytes = 0;
};

}  // namespace heddle
