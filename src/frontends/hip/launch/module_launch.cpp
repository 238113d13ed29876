// Launches and queries of the driver API, which names a kernel by a hipFunction_t.
#include <algorithm>
#include <vector>

#include "frontends/hip/address/registration.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/launch/launch.h"
#include "frontends/hip/launch/multi_device.h"
#include "frontends/hip/recode.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

/// Validates a hipFunction_t and returns it as a kernel address. The two are interchangeable, except that a bad
/// hipFunction_t gives a different error code.
void* checked(hipFunction_t function, hipError_t code = hipErrorInvalidHandle) {
  find_function(function, code);
  return function;
}

void submit(hipStream_t stream, const LaunchRequest& request, hipEvent_t start = nullptr, hipEvent_t stop = nullptr) {
  recoding(Status::invalid_launch_shape, hipErrorInvalidValue, [&] { submit_launch(stream, request, start, stop); });
}

int read_attribute(hipFunction_t function, hipFunction_attribute attribute) {
  hipFuncAttributes all{};
  pass_on(hipFuncGetAttributes(&all, checked(function)));
  const int in_order[] = {all.maxThreadsPerBlock,
                          static_cast<int>(all.sharedSizeBytes),
                          static_cast<int>(all.constSizeBytes),
                          static_cast<int>(all.localSizeBytes),
                          all.numRegs,
                          all.ptxVersion,
                          all.binaryVersion,
                          all.cacheModeCA,
                          all.maxDynamicSharedSizeBytes,
                          all.preferredShmemCarveout};
  need(is_at_most(attribute, HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT));
  return in_order[attribute];
}

}  // namespace

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned int grid_x, unsigned int grid_y, unsigned int grid_z,
                                 unsigned int block_x, unsigned int block_y, unsigned int block_z,
                                 unsigned int shared_bytes, hipStream_t stream, void** arguments, void** extra) {
  return api([&] {
    submit(stream,
           {checked(function), {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, arguments, extra});
  });
}

hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t function, unsigned int grid_x, unsigned int grid_y,
                                            unsigned int grid_z, unsigned int block_x, unsigned int block_y,
                                            unsigned int block_z, unsigned int shared_bytes, hipStream_t stream,
                                            void** arguments) {
  return api([&] {
    LaunchRequest request{
        checked(function), {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, arguments};
    request.is_cooperative = true;
    submit(stream, request);
  });
}

hipError_t hipDrvLaunchKernelEx(const HIP_LAUNCH_CONFIG* config, hipFunction_t function, void** arguments,
                                void** extra) {
  return api([&] {
    const auto& [grid_x, grid_y, grid_z, block_x, block_y, block_z, shared_bytes, stream, attributes, count] =
        deref(config);
    const dim3 grid(grid_x, grid_y, grid_z);
    const dim3 block(block_x, block_y, block_z);
    submit(stream, {checked(function), grid, block, shared_bytes, arguments, extra,
                    to_hints(attributes, count).is_cooperative()});
  });
}

hipError_t hipExtModuleLaunchKernel(hipFunction_t function, uint32_t threads_x, uint32_t threads_y, uint32_t threads_z,
                                    uint32_t block_x, uint32_t block_y, uint32_t block_z, size_t shared_bytes,
                                    hipStream_t stream, void** arguments, void** extra, hipEvent_t start,
                                    hipEvent_t stop, uint32_t flags) {
  return api([&] {
    LaunchRequest request{checked(function), {}, {}, shared_bytes, arguments, extra};
    need(has_only(flags, hipExtAnyOrderLaunch));
    need(1.0 * block_x * block_y * block_z <= current_device().info().max_block_threads);
    // This call gives the grid in threads. A block that is larger than the grid shrinks to fit.
    const auto divide = [&](uint32_t dim3::* axis, uint32_t threads, uint32_t block) {
      block = std::min(block, threads);
      need(block != 0 && threads % block == 0);
      request.grid.*axis = threads / block;
      request.block.*axis = block;
    };
    divide(&dim3::x, threads_x, block_x);
    divide(&dim3::y, threads_y, block_y);
    divide(&dim3::z, threads_z, block_z);
    submit(stream, request, start, stop);
  });
}

hipError_t hipHccModuleLaunchKernel(hipFunction_t function, uint32_t threads_x, uint32_t threads_y, uint32_t threads_z,
                                    uint32_t block_x, uint32_t block_y, uint32_t block_z, size_t shared_bytes,
                                    hipStream_t stream, void** arguments, void** extra, hipEvent_t start,
                                    hipEvent_t stop) {
  return hipExtModuleLaunchKernel(function, threads_x, threads_y, threads_z, block_x, block_y, block_z, shared_bytes,
                                  stream, arguments, extra, start, stop);
}

hipError_t hipModuleLaunchCooperativeKernelMultiDevice(hipFunctionLaunchParams* launches, unsigned int count,
                                                       unsigned int flags) {
  return api([&] {
    need(launches != nullptr && count <= devices().size());
    std::vector<hipLaunchParams> converted;
    for (const hipFunctionLaunchParams& one : std::span(launches, count)) {
      converted.push_back({checked(one.function), dim3(one.gridDimX, one.gridDimY, one.gridDimZ),
                           dim3(one.blockDimX, one.blockDimY, one.blockDimZ), one.kernelParams, one.sharedMemBytes,
                           one.hStream});
    }
    launch_on_several(converted, flags, true);
  });
}

hipError_t hipGetFuncBySymbol(hipFunction_t* function, const void* kernel) {
  return api([&] {
    find_function(kernel);
    deref(function) = to_opaque<hipFunction_t>(to_handle(kernel));
  });
}

hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t function) {
  return api([&] { deref(value) = read_attribute(function, attribute); });
}

hipError_t hipKernelGetAttribute(int* value, hipFunction_attribute attribute, hipKernel_t kernel, hipDevice_t device) {
  return api([&] {
    const DeviceScope scope(device_at(device));
    deref(value) = read_attribute(reinterpret_cast<hipFunction_t>(kernel), attribute);
  });
}

const char* hipKernelNameRef(hipFunction_t function) { return hipKernelNameRefByPtr(function, nullptr); }

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, hipFunction_t function,
                                                                       int block_size, size_t shared_bytes,
                                                                       unsigned int flags) {
  return api([&] {
    return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, checked(function, hipErrorInvalidValue),
                                                                 block_size, shared_bytes, flags);
  });
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, hipFunction_t function, int block_size,
                                                              size_t shared_bytes) {
  return hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, block_size, shared_bytes,
                                                                     hipOccupancyDefault);
}

hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int* grid_size, int* block_size, hipFunction_t function,
                                                            size_t shared_bytes, int block_size_limit,
                                                            unsigned int flags) {
  return hipOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, function, shared_bytes, block_size_limit,
                                                    flags);
}

hipError_t hipModuleOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, hipFunction_t function,
                                                   size_t shared_bytes, int block_size_limit) {
  return hipOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, function, shared_bytes, block_size_limit);
}
