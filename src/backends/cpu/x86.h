// All that the back end knows about the processor. Another architecture needs only its own version of this.
#pragma once

#include <ucontext.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>

#include "abi/compile_request.h"

namespace heddle::cpu {

inline constexpr char kArchitecture[] = "x86-64";
inline constexpr size_t kPageBytes = 4096;
inline constexpr size_t kHugePageBytes = 2 << 20;
inline constexpr size_t kCacheLineBytes = 64;

/// One iteration of a spin loop.
inline void relax() { __builtin_ia32_pause(); }

// What a SIGSEGV handler can learn about the fault.
inline void* interrupted_instruction(const ucontext_t& state) {
  return std::bit_cast<void*>(state.uc_mcontext.gregs[REG_RIP]);
}
inline bool was_writing(const ucontext_t& state) { return (state.uc_mcontext.gregs[REG_ERR] & 2) != 0; }

/// Once the handler returns, its thread calls `function(first, second)` on the stack below `stack_top`.
inline void call_after_handler(ucontext_t& state, void* stack_top, void (*function)(void*, int), void* first,
                               int second) {
  constexpr greg_t kAlignment = 16;
  constexpr greg_t kReturnAddressBytes = 8;
  auto& registers = state.uc_mcontext.gregs;
  registers[REG_RSP] = (std::bit_cast<greg_t>(stack_top) & -kAlignment) - kReturnAddressBytes;
  registers[REG_RIP] = std::bit_cast<greg_t>(function);
  registers[REG_RDI] = std::bit_cast<greg_t>(first);
  registers[REG_RSI] = second;
}

std::string processor_name();
std::string processor_vendor();

/// Throws invalid_setting if the processor lacks the instruction set.
void check_isa(CpuIsa isa);

/// A memcpy with non-temporal stores, for data too large to cache. Call finish_streaming before another thread may read
/// it.
void stream_copy(std::byte* to, const std::byte* from, size_t size);
inline void finish_streaming() { __builtin_ia32_sfence(); }

}  // namespace heddle::cpu
