// Memory, semaphores and resources that belong to graphics APIs. Importing is not supported, so no handle is valid.
#include <hip/hip_gl_interop.h>

#include "frontends/hip/api.h"

using namespace heddle::hip;

namespace {

hipError_t not_supported() {
  return api([] { return hipErrorNotSupported; });
}

hipError_t no_such_object() {
  return api([] { return hipErrorInvalidValue; });
}

}  // namespace

hipError_t hipImportExternalMemory(hipExternalMemory_t* memory, const hipExternalMemoryHandleDesc* description) {
  return api([&] { return memory == nullptr || description == nullptr ? hipErrorInvalidValue : hipErrorNotSupported; });
}

hipError_t hipExternalMemoryGetMappedBuffer(void**, hipExternalMemory_t, const hipExternalMemoryBufferDesc*) {
  return no_such_object();
}

hipError_t hipExternalMemoryGetMappedMipmappedArray(hipMipmappedArray_t*, hipExternalMemory_t,
                                                    const hipExternalMemoryMipmappedArrayDesc*) {
  return no_such_object();
}

hipError_t hipDestroyExternalMemory(hipExternalMemory_t) { return no_such_object(); }

hipError_t hipImportExternalSemaphore(hipExternalSemaphore_t* semaphore,
                                      const hipExternalSemaphoreHandleDesc* description) {
  return api(
      [&] { return semaphore == nullptr || description == nullptr ? hipErrorInvalidValue : hipErrorNotSupported; });
}

hipError_t hipSignalExternalSemaphoresAsync(const hipExternalSemaphore_t*, const hipExternalSemaphoreSignalParams*,
                                            unsigned int, hipStream_t) {
  return no_such_object();
}

hipError_t hipWaitExternalSemaphoresAsync(const hipExternalSemaphore_t*, const hipExternalSemaphoreWaitParams*,
                                          unsigned int, hipStream_t) {
  return no_such_object();
}

hipError_t hipDestroyExternalSemaphore(hipExternalSemaphore_t) { return no_such_object(); }

hipError_t hipGraphAddExternalSemaphoresSignalNode(hipGraphNode_t*, hipGraph_t, const hipGraphNode_t*, size_t,
                                                   const hipExternalSemaphoreSignalNodeParams*) {
  return no_such_object();
}

hipError_t hipGraphExternalSemaphoresSignalNodeGetParams(hipGraphNode_t, hipExternalSemaphoreSignalNodeParams*) {
  return no_such_object();
}

hipError_t hipGraphExternalSemaphoresSignalNodeSetParams(hipGraphNode_t, const hipExternalSemaphoreSignalNodeParams*) {
  return no_such_object();
}

hipError_t hipGraphExecExternalSemaphoresSignalNodeSetParams(hipGraphExec_t, hipGraphNode_t,
                                                             const hipExternalSemaphoreSignalNodeParams*) {
  return no_such_object();
}

hipError_t hipGraphAddExternalSemaphoresWaitNode(hipGraphNode_t*, hipGraph_t, const hipGraphNode_t*, size_t,
                                                 const hipExternalSemaphoreWaitNodeParams*) {
  return no_such_object();
}

hipError_t hipGraphExternalSemaphoresWaitNodeGetParams(hipGraphNode_t, hipExternalSemaphoreWaitNodeParams*) {
  return no_such_object();
}

hipError_t hipGraphExternalSemaphoresWaitNodeSetParams(hipGraphNode_t, const hipExternalSemaphoreWaitNodeParams*) {
  return no_such_object();
}

hipError_t hipGraphExecExternalSemaphoresWaitNodeSetParams(hipGraphExec_t, hipGraphNode_t,
                                                           const hipExternalSemaphoreWaitNodeParams*) {
  return no_such_object();
}

hipError_t hipGraphicsMapResources(int, hipGraphicsResource_t*, hipStream_t) { return no_such_object(); }

hipError_t hipGraphicsUnmapResources(int, hipGraphicsResource_t*, hipStream_t) { return no_such_object(); }

hipError_t hipGraphicsResourceGetMappedPointer(void**, size_t*, hipGraphicsResource_t) { return no_such_object(); }

hipError_t hipGraphicsSubResourceGetMappedArray(hipArray_t*, hipGraphicsResource_t, unsigned int, unsigned int) {
  return no_such_object();
}

hipError_t hipGraphicsUnregisterResource(hipGraphicsResource_t) { return no_such_object(); }

hipError_t hipGLGetDevices(unsigned int*, int*, unsigned int, hipGLDeviceList) { return not_supported(); }

hipError_t hipGraphicsGLRegisterBuffer(hipGraphicsResource**, GLuint, unsigned int) { return not_supported(); }

hipError_t hipGraphicsGLRegisterImage(hipGraphicsResource**, GLuint, GLenum, unsigned int) { return not_supported(); }

hipError_t hipMemGetHandleForAddressRange(void*, hipDeviceptr_t, size_t, hipMemRangeHandleType, unsigned long long) {
  return not_supported();
}
