// The contract between a kernel's PTX and the CUDA back end. Kernels live only in the cache, whose key covers the
// compiler's build, so this may change freely. The device library includes it too: keep it free of libstdc++.
//
// The module has one entry. Its parameters are the kernel's and then, if CompiledKernel::uses_global_offset, the three
// 64-bit global offsets and the address of the GridState, which is null unless the launch is cooperative.
#pragma once

#include <stdint.h>

namespace heddle::cuda {

inline constexpr uint32_t kWarpSize = 32;

/// Volta. Older GPUs cannot leave threads that have returned out of a barrier.
inline constexpr uint32_t kMinArchitecture = 70;
inline constexpr uint32_t kMinDriverVersion = 12000;
/// PTX 8.4 has atomics on 16 bytes in every scope.
inline constexpr uint32_t kDriverForPtx84 = 12040;

/// A .const array of the addresses of CompiledKernel::variables, if there are any. The back end fills it in.
inline constexpr char kVariableTable[] = "heddle_variable_table";

/// The driver's limit on static shared memory. A kernel that has more keeps all of it at the start of the dynamic
/// shared memory, so its launch must ask for CompiledKernel::static_shared_bytes extra.
inline constexpr uint64_t kMaxStaticSharedBytes = 48 * 1024;

/// Set in a surface's handle, so that it never equals a texture's handle.
inline constexpr uint64_t kSurfaceTag = uint64_t{1} << 62;

/// How many iterations a waiting loop spins before the warp's other lanes may overtake it (abi/sites.h). The loop may
/// be waiting for another block or for the host, and the warp must then stay in lockstep. So the counts are high: they
/// take milliseconds and seconds.
inline constexpr uint32_t kSpinsBeforeOvertaking = 1 << 14;
inline constexpr uint32_t kSpinsBeforeOvertakingLate = 1 << 23;

/// Turns a kernel's symbol into the name of its PTX entry, which profilers show. PTX allows fewer characters in a name.
template <class String>
String entry_name(String name) {
  for (char& letter : name) {
    const char lower = static_cast<char>(letter | 0x20);
    if ((lower < 'a' || lower > 'z') && (letter < '0' || letter > '9')) letter = '_';
  }
  return name;
}

}  // namespace heddle::cuda
