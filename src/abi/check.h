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

/// A place in the source. A frame of host code has only `module` and `offset` until it is symbolised.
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

/// What a kernel is doing when it calls the checker.
enum class Action : uint8_t {
  read,
  write,
  update,   // An atomic read-modify-write.
  release,  // Before an atomic operation with release order or stronger.
  fence,
  arrive,  // Before a barrier.
  resume,  // After a barrier.
  rejoin,  // At a write after a barrier, which a thread can also reach by skipping the barrier.
  warp,    // After a warp operation. The call's value is the operation's mask.
};

/// Which memory an access is to, as far as the compiler can tell.
enum class Space : uint8_t {
  unknown,
  shared,
  dynamic_shared,
  // The kernel tests the bounds of these two itself, and calls the checker only for a bad access. The call's value is
  // then the offset into the object.
  local,
  constant,
};

/// A place where a kernel calls the checker.
struct Site {
  Action action = Action::read;
  Space space = Space::unknown;
  /// The access is atomic or volatile, or is a plain load of an address that an atomic operation goes on to update.
  bool synchronizes = false;
  bool acquires = false;  // It synchronizes and reads, and the thread uses the result.
  /// A write whose call passes the value. The checker may store that value itself, unless the write synchronizes.
  bool has_value = false;
  /// Reading uninitialised bytes is no error here: they may be padding, or the rest of a bit-field's word.
  bool may_be_unset = false;
  uint32_t bytes = 0;  // 0 if the size is not a constant. The call's value is then the size.
  uint32_t alignment = 1;
  uint32_t barrier = 0;       // For a `rejoin`: the barrier's `arrive` site.
  uint64_t object_bytes = 0;  // The size of the variable `object`, if the compiler knows the variable.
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
  bool may_wait = false;  // A loop may wait for another block, or for the host.

  static void fields(auto& self, auto& visit) { visit(self.sites, self.may_wait); }
};

}  // namespace heddle::check

// The checker's entry points. `site` indexes KernelNotes::sites. `base` is the pointer that the address was computed
// from, and both are in the arena's second view. A value has the size of the write if the site has `has_value`, and
// otherwise 8 bytes.
//
// Vector code makes one call for each row of a chunk, with a mask of the active `lanes`. `slot` is the index of the
// row's first lane among all the block's lanes, padding included.
extern "C" {

void heddle_check_thread(uint32_t site, uint32_t thread, uintptr_t base, uintptr_t address, uint64_t value);

void heddle_check_strided(uint32_t site, uint32_t slot, uint64_t lanes, uintptr_t base, uintptr_t first, int64_t stride,
                          const void* values);

/// `bases` is null if all lanes have `base`.
void heddle_check_lanes(uint32_t site, uint32_t slot, uint64_t lanes, uintptr_t base, const uintptr_t* bases,
                        const uintptr_t* addresses, const void* values);

/// The start and size of the object that `base` points into, so that vector code can test bounds inline. The results do
/// not change during a block. A size of 0 makes that test fail, so the access is reported to the functions above.
uintptr_t heddle_check_begin(uint32_t site, uintptr_t base);
uint64_t heddle_check_size(uint32_t site, uintptr_t base);

void* heddle_check_malloc(size_t bytes);
void heddle_check_free(void* address);
}
