// The contract between a kernel that was compiled for `heddle check` and the checker's library.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace heddle::check {

// With full checking, the memory that the runtime allocates is mapped twice. The program is given addresses in the
// first view, which the checker protects as it needs. Kernels and copies use the second, kArenaBytes further on.
inline constexpr uint64_t kArenaAddress = uint64_t{0x2000} << 32;
inline constexpr uint64_t kArenaBytes = uint64_t{1} << 41;

/// A place in the source. A frame of the host has only its module and offset until it is symbolised.
struct Frame {
  std::string function;
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string module;
  uint64_t offset = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.function, self.file, self.line, self.column, self.module, self.offset);
  }
};

enum class Action : uint8_t {
  read,
  write,
  update,   // An atomic one.
  release,  // Before an atomic operation that publishes.
  fence,
  arrive,  // At a barrier.
  resume,  // After one.
  rejoin,  // At a write that follows a barrier, and that a thread can reach by going round it.
  warp,    // After a warp operation. Its value is the mask.
};

enum class Space : uint8_t {
  unknown,
  shared,
  dynamic_shared,
  // The kernel tests these two itself, and calls only for a bad access. Its value is the offset.
  local,
  constant,
};

/// A place where a kernel calls the checker.
struct Site {
  Action action = Action::read;
  Space space = Space::unknown;
  bool synchronizes = false;  // Atomic or volatile, or a first look at what an atomic operation then updates.
  bool acquires = false;      // It also reads, and the thread uses what it read.
  bool has_value = false;     // A write whose value is given. The checker may store it, unless it synchronizes.
  bool may_be_unset = false;  // What it reads need not matter: padding, or the rest of a bit-field's word.
  uint32_t bytes = 0;         // 0 if the value is the length.
  uint32_t alignment = 1;
  uint32_t barrier = 0;       // The site that a `rejoin` follows.
  uint64_t object_bytes = 0;  // Of a variable, if the space says which.
  std::string object;
  std::vector<Frame> frames;  // Innermost first.

  static void fields(auto& self, auto& visit) {
    visit(self.action, self.space, self.synchronizes, self.acquires, self.has_value, self.may_be_unset, self.bytes,
          self.alignment, self.barrier, self.object_bytes, self.object, self.frames);
  }
};

/// What CompiledKernel::check_notes encodes.
struct KernelNotes {
  std::vector<Site> sites;
  bool may_wait = false;  // For another block, or for the host.

  static void fields(auto& self, auto& visit) { visit(self.sites, self.may_wait); }
};

}  // namespace heddle::check

// An access comes with its base: the pointer that its address was computed from. Both are in the second view.
// Vector code calls once for each row of a chunk. `slot` counts the block's lanes, padding included, up to that row.
// A value is as long as its site's write if it is one, and else has 8 bytes.
extern "C" {

void heddle_check_thread(uint32_t site, uint32_t thread, uintptr_t base, uintptr_t address, uint64_t value);

void heddle_check_strided(uint32_t site, uint32_t slot, uint64_t lanes, uintptr_t base, uintptr_t first, int64_t stride,
                          const void* values);

/// `bases` is null if all lanes have `base`.
void heddle_check_lanes(uint32_t site, uint32_t slot, uint64_t lanes, uintptr_t base, const uintptr_t* bases,
                        const uintptr_t* addresses, const void* values);

/// The object that `base` points into. These give the same throughout a block. A size of 0 leaves it to the above.
uintptr_t heddle_check_begin(uint32_t site, uintptr_t base);
uint64_t heddle_check_size(uint32_t site, uintptr_t base);

void* heddle_check_malloc(size_t bytes);
void heddle_check_free(void* address);
}
