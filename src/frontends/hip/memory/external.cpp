// External memory and semaphores, which belong to graphics APIs. Importing is not supported, so no handle is valid.
#include <hip/detail/external_api.h>

#include "frontends/hip/api.h"

using namespace heddle::hip;

hipError_t hipImportExternalMemory(hipExternalMemory_t* memory, const hipExternalMemoryHandleDesc* description) {
  return api([&] { return memory == nullptr || description == nullptr ? hipErrorInvalidValue : hipErrorNotSupported; });
}

hipError_t hipExternalMemoryGetMappedBuffer(void**, hipExternalMemory_t, const hipExternalMemoryBufferDesc*) {
  return api([] { return hipErrorInvalidValue; });
}

hipError_t hipExternalMemoryGetMappedMipmappedArray(hipMipmappedArray_t*, hipExternalMemory_t,
                                                    const hipExternalMemoryMipmappedArrayDesc*) {
  return api([] { return hipErrorInvalidValue; });
}

hipError_t hipDestroyExternalMemory(hipExternalMemory_t) {
  return api([] { return hipErrorInvalidValue; });
}

hipError_t hipImportExternalSemaphore(hipExternalSemaphore_t* semaphore,
                                      const hipExternalSemaphoreHandleDesc* description) {
  return api(
      [&] { return semaphore == nullptr || description == nullptr ? hipErrorInvalidValue : hipErrorNotSupported; });
}

hipError_t hipSignalExternalSemaphoresAsync(const hipExternalSemaphore_t*, const hipExternalSemaphoreSignalParams*,
                                            unsigned int, hipStream_t) {
  return api([] { return hipErrorInvalidValue; });
}

hipError_t hipWaitExternalSemaphoresAsync(const hipExternalSemaphore_t*, const hipExternalSemaphoreWaitParams*,
                                          unsigned int, hipStream_t) {
  return api([] { return hipErrorInvalidValue; });
}

hipError_t hipDestroyExternalSemaphore(hipExternalSemaphore_t) {
  return api([] { return hipErrorInvalidValue; });
}
