// A kernel's attributes, and its occupancy.
#include <algorithm>
#include <bit>

#include "core/device/chip.h"
#include "frontends/hip/address/registration.h"
#include "frontends/hip/device/device.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

size_t dynamic_shared_room(size_t limit, const KernelAttributes& attributes) {
  return limit - std::min(limit, attributes.static_shared_bytes);
}

}  // namespace

hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void* kernel) {
  return api([&] {
    hipFuncAttributes& result = deref(attributes);
    Function& function = find_function(kernel);
    Device& device = current_device();
    const KernelAttributes found = function.kernel().attributes(device);
    const int chosen_shared_bytes = function.max_dynamic_shared_bytes;
    result = {};
    result.binaryVersion = result.ptxVersion = device.info().version_major * 10 + device.info().version_minor;
    result.constSizeBytes = found.constant_bytes;
    result.localSizeBytes = found.private_bytes;
    result.sharedSizeBytes = found.static_shared_bytes;
    result.maxThreadsPerBlock = found.max_block_threads;
    result.numRegs = found.registers;
    result.preferredShmemCarveout = function.shared_carveout;
    result.maxDynamicSharedSizeBytes = chosen_shared_bytes >= 0
                                           ? chosen_shared_bytes
                                           : dynamic_shared_room(device.info().shared_bytes_per_block, found);
  });
}

hipError_t hipFuncSetAttribute(const void* kernel, hipFuncAttribute attribute, int value) {
  return api([&] {
    Function& function = find_function(kernel);
    if (attribute == hipFuncAttributePreferredSharedMemoryCarveout) {
      need(value >= -1 && value <= 100);
      function.shared_carveout = value;
      return;
    }
    need(attribute == hipFuncAttributeMaxDynamicSharedMemorySize && value >= 0);
    Device& device = current_device();
    need(static_cast<size_t>(value) <=
         dynamic_shared_room(device.info().max_shared_bytes_per_block, function.kernel().attributes(device)));
    function.max_dynamic_shared_bytes = value;
  });
}

// These two are hints, which HIP lets a device ignore.
hipError_t hipFuncSetCacheConfig(const void* kernel, hipFuncCache_t config) {
  return api([&] {
    find_function(kernel);
    need(is_at_most(config, hipFuncCachePreferEqual));
  });
}

hipError_t hipFuncSetSharedMemConfig(const void* kernel, hipSharedMemConfig config) {
  return api([&] {
    find_function(kernel);
    need(is_at_most(config, hipSharedMemBankSizeEightByte));
  });
}

const char* hipKernelNameRefByPtr(const void* kernel, hipStream_t) {
  const char* name = nullptr;
  api([&] { name = find_function(kernel).kernel().info().name.c_str(); });
  return name;
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel, int block_size,
                                                                 size_t shared_bytes, unsigned int flags) {
  return api([&] {
    Kernel& found = find_function(kernel).kernel();
    need(blocks != nullptr && block_size > 0 && has_only(flags, hipOccupancyDisableCachingOverride));
    *blocks = found.resident_blocks(current_device(), block_size, shared_bytes);
  });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block_size,
                                                        size_t shared_bytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, block_size, shared_bytes,
                                                               hipOccupancyDefault);
}

hipError_t __heddle_best_block_size(int* grid_size, int* block_size, const void* kernel,
                                    size_t (*shared_bytes)(void*, int), void* context, int block_size_limit,
                                    unsigned int flags) {
  return api([&] {
    need(grid_size != nullptr && block_size != nullptr && kernel != nullptr && block_size_limit >= 0);
    need(has_only(flags, hipOccupancyDisableCachingOverride));
    Kernel& found = find_function(kernel).kernel();
    Device& device = current_device();
    const int warp = static_cast<int>(program_chip(device.info().warp_size).warp_size);
    const int largest = found.attributes(device).max_block_threads;
    int best_threads = 0;
    int best_blocks = 0;
    // Try the limit itself, then each multiple of the warp size below it. On a tie, the largest block wins.
    for (int threads = block_size_limit == 0 ? largest : std::min(block_size_limit, largest); threads > 0;
         threads = (threads - 1) / warp * warp) {
      const int blocks = found.resident_blocks(device, threads, shared_bytes(context, threads));
      if (blocks * threads <= best_blocks * best_threads) continue;
      best_threads = threads;
      best_blocks = blocks;
    }
    *block_size = best_threads;
    *grid_size = best_blocks * device.info().compute_units;
  });
}

hipError_t hipOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, const void* kernel, size_t shared_bytes,
                                             int block_size_limit) {
  return hipOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, kernel, shared_bytes, block_size_limit);
}

hipError_t hipOccupancyAvailableDynamicSMemPerBlock(size_t* shared_bytes, const void* kernel, int blocks,
                                                    int block_size) {
  return api([&] {
    Kernel& found = find_function(kernel).kernel();
    Device& device = current_device();
    need(shared_bytes != nullptr && blocks > 0 && block_size > 0);
    const auto fits = [&](size_t bytes) {
      return found.resident_blocks(device, block_size, bytes) >= static_cast<uint32_t>(blocks);
    };
    need(fits(0));
    size_t enough = 0;
    for (size_t step = std::bit_floor(device.info().max_shared_bytes_per_block); step > 0; step /= 2)
      if (fits(enough + step)) enough += step;
    *shared_bytes = enough;
  });
}
