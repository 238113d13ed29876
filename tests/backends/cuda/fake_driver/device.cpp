// The driver's queries about GPUs.
#include "device.h"

#include <cstdio>

namespace fake_cuda {
namespace {

// By the driver's numbers, ten to a row, from 0. CUDA 12.0's end here.
// clang-format off
constexpr int kLikeH100[] = {
    0, 1024, 1024, 1024, 64, 2147483647, 65535, 65535, 49152, 65536,
    32, 2147483647, 65536, 1980000, 512, 1, 132, 0, 0, 1,
    0, 131072, 131072, 65536, 16384, 16384, 16384, 32768, 32768, 2048,
    512, 1, 1, 0, 0, 0, 2619000, 5120, 52428800, 2048,
    3, 1, 32768, 2048, 1, 32768, 32768, 8192, 8192, 32768,
    0, 32, 32768, 32768, 2046, 32768, 131072, 65536, 16384, 16384,
    16384, 32768, 2048, 32768, 32768, 2048, 32768, 32768, 2046, 268435456,
    131072, 65000, 2097120, 32768, 32768, 9, 0, 32768, 1, 1,
    1, 233472, 65536, 1, 0, 0, 0, 2, 0, 1,
    1, 1, 0, 0, 0, 1, 1, 232448, 0, 1,
    0, 0, 1, 1, 0, 0, 32, 1, 32768000, 134217728,
    1, 1024, 1, 1, 1, 1, 1, 1, 100, 1,
    1, 1, 1, 1, 1, 1, 4, 1, 0, 1,
};
// clang-format on

struct UsedBytes : std::map<cu::Device, size_t> {};

}  // namespace

Gpu::Gpu(int architecture) : name("Fake sm_" + std::to_string(architecture)) {
  for (size_t which = 1; which < std::size(kLikeH100); ++which) attributes[which] = kLikeH100[which];
  attributes[kVersionMajor] = architecture / 10;
  attributes[kVersionMinor] = architecture % 10;
}

const Gpu& gpu_at(cu::Device gpu) {
  rule(gpu >= 0 && static_cast<size_t>(gpu) < machine().gpus.size(), "the GPU must exist");
  return machine().gpus[gpu];
}

size_t attribute(cu::Device gpu, int which) {
  const auto found = gpu_at(gpu).attributes.find(which);
  need(found != gpu_at(gpu).attributes.end());
  return which == kPciBus ? found->second + gpu + 1 : found->second;
}

size_t free_bytes(cu::Device gpu) { return gpu_at(gpu).memory_bytes - lasting<UsedBytes>()[gpu]; }

Charge::Charge(cu::Device gpu, size_t bytes) : gpu_(gpu), bytes_(bytes) {
  need(bytes <= free_bytes(gpu), Result::out_of_memory);
  lasting<UsedBytes>()[gpu] += bytes;
}

Charge::~Charge() { lasting<UsedBytes>()[gpu_] -= bytes_; }

extern "C" {

Result cuDeviceGetCount(int* count) {
  return call(__func__, [&] { *count = static_cast<int>(machine().gpus.size()); });
}

Result cuDeviceGet(cu::Device* gpu, int ordinal) {
  return call(__func__, [&] {
    gpu_at(ordinal);
    *gpu = ordinal;
  });
}

Result cuDeviceGetName(char* name, int capacity, cu::Device gpu) {
  return call(__func__, [&] { std::snprintf(name, capacity, "%s", gpu_at(gpu).name.c_str()); });
}

Result cuDeviceGetAttribute(int* value, int which, cu::Device gpu) {
  return call(__func__, [&] { *value = static_cast<int>(attribute(gpu, which)); });
}

Result cuDeviceTotalMem_v2(size_t* bytes, cu::Device gpu) {
  return call(__func__, [&] { *bytes = gpu_at(gpu).memory_bytes; });
}

Result cuDeviceCanAccessPeer(int* answer, cu::Device gpu, cu::Device peer) {
  return call(__func__, [&] { *answer = &gpu_at(gpu) != &gpu_at(peer) && machine().has_peer_access; });
}

Result cuDeviceGetP2PAttribute(int* value, int which, cu::Device gpu, cu::Device peer) {
  return call(__func__, [&] {
    need(&gpu_at(gpu) != &gpu_at(peer), kInvalidDevice);
    const bool has_access = machine().has_peer_access;
    const int values[] = {machine().peer_rank, has_access, has_access && machine().has_peer_atomics, has_access};
    rule(which >= 1 && which <= 4, "the attribute must exist");
    *value = values[which - 1];
  });
}
}

static Result get_uuid(uint8_t* uuid, cu::Device gpu) {
  return call("cuDeviceGetUuid_v2", [&] {
    gpu_at(gpu);
    std::memset(uuid, gpu + 1, 16);
  });
}
EXPORT_SINCE(11040, cuDeviceGetUuid_v2, get_uuid);

}  // namespace fake_cuda
