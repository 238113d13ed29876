// What AMD's assembly and builtins can see of the hardware itself: its id registers, and addresses of 32 bits.
#include <heddle/service_primitives.h>

#include "devicelib/common/amd.h"

extern "C" {

extern __attribute__((address_space(3))) char __heddle_shared_anchor[];

// Programs get the address for a ds instruction by cutting a pointer down to 32 bits. The rest of the pointer follows
// from any address in the block's shared memory.
void* __heddle_amd_shared_pointer(uint32_t address) {
  constexpr uint32_t kReach = 256 << 10;
  auto* start = __heddle_shared_anchor;  // In one constant expression, clang would drop the cast to a generic pointer.
  const auto anchor = reinterpret_cast<uintptr_t>((char*)start);
  const uint32_t distance = address - static_cast<uint32_t>(anchor);
  if (distance + kReach >= 2 * kReach)
    __heddle_assert_fail("the address comes from a pointer to shared memory", "AMD's assembly", 0, "ds");
  return reinterpret_cast<void*>(anchor + static_cast<int32_t>(distance));
}

// `field` has the register's number, the first bit and one less than the width. The ids describe a chip of one die
// that deals the blocks out to 64 compute units in turn, and each block's warps to a unit's 4 SIMDs.
unsigned BUILTIN(s_getreg)(unsigned field) {
  const unsigned warp = heddle::devicelib::thread_in_block() / __heddle_warp_size();
  const unsigned block =
      (__heddle_block_id_z() * __heddle_grid_size_y() + __heddle_block_id_y()) * __heddle_grid_size_x() +
      __heddle_block_id_x();
  unsigned value = 0;
  switch (field % 64) {
    case 4:  // HW_ID, before gfx10.
      value = warp / 4 | warp % 4 << 4 | block % 16 << 8 | block / 16 % 4 << 13;
      break;
    case 20:  // XCC_ID.
      break;
    case 23:  // HW_ID1.
      value = warp / 4 | warp % 4 << 8 | block % 8 << 10 | block / 8 % 2 << 16 | block / 16 % 4 << 18;
      break;
    case 29:  // SHADER_CYCLES.
      value = static_cast<unsigned>(__heddle_clock());
      break;
    default:
      __heddle_assert_fail("the register is HW_ID, HW_ID1, XCC_ID or SHADER_CYCLES", "AMD's builtins", 0, "s_getreg");
  }
  return value >> field / 64 % 32 & ~0U >> (31 - field / 2048 % 32);
}
}
