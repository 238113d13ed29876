// Finding, choosing and configuring devices.
#pragma once

#include <hip/detail/device_attributes.h>
#include <hip/detail/device_properties.h>
#include <hip/detail/error_api.h>
#include <hip/detail/handles.h>
#include <hip/driver_types.h>

#define hipDeviceScheduleAuto 0x0
#define hipDeviceScheduleSpin 0x1
#define hipDeviceScheduleYield 0x2
#define hipDeviceScheduleBlockingSync 0x4
#define hipDeviceScheduleMask 0x7
#define hipDeviceMapHost 0x8
#define hipDeviceLmemResizeToMax 0x10

#define hipCpuDeviceId ((int)-1)
#define hipInvalidDeviceId ((int)-2)

typedef enum hipLimit_t {
  hipLimitStackSize = 0x0,
  hipLimitPrintfFifoSize = 0x01,
  hipLimitMallocHeapSize = 0x02,
  hipExtLimitScratchMin = 0x1000,  // No device has these three limits.
  hipExtLimitScratchMax = 0x1001,
  hipExtLimitScratchCurrent = 0x1002,
  hipLimitRange,
} hipLimit_t;

typedef enum hipFuncCache_t {
  hipFuncCachePreferNone,
  hipFuncCachePreferShared,
  hipFuncCachePreferL1,
  hipFuncCachePreferEqual,
} hipFuncCache_t;

typedef enum hipSharedMemConfig {
  hipSharedMemBankSizeDefault,
  hipSharedMemBankSizeFourByte,
  hipSharedMemBankSizeEightByte,
} hipSharedMemConfig;

typedef enum hipDeviceP2PAttr {
  hipDevP2PAttrPerformanceRank = 0,
  hipDevP2PAttrAccessSupported,
  hipDevP2PAttrNativeAtomicSupported,
  hipDevP2PAttrHipArrayAccessSupported,
} hipDeviceP2PAttr;

__HEDDLE_API hipError_t hipInit(unsigned int flags);
__HEDDLE_API hipError_t hipDriverGetVersion(int* version);
__HEDDLE_API hipError_t hipRuntimeGetVersion(int* version);

__HEDDLE_API hipError_t hipGetDeviceCount(int* count);
__HEDDLE_API hipError_t hipGetDevice(int* device);
__HEDDLE_API hipError_t hipSetDevice(int device);
__HEDDLE_API hipError_t hipSetValidDevices(int* devices, int count);
__HEDDLE_API hipError_t hipChooseDevice(int* device, const hipDeviceProp_t* wanted);
__HEDDLE_API hipError_t hipDeviceGet(hipDevice_t* device, int ordinal);
__HEDDLE_API hipError_t hipDeviceGetByPCIBusId(int* device, const char* bus_id);

__HEDDLE_API hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device);
// The symbols that ROCm's headers turn hipChooseDevice and hipGetDeviceProperties into, and that bindings look up.
__HEDDLE_API hipError_t hipChooseDeviceR0600(int* device, const hipDeviceProp_t* wanted);
__HEDDLE_API hipError_t hipGetDevicePropertiesR0600(hipDeviceProp_t* properties, int device);
__HEDDLE_API hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device);
__HEDDLE_API hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device);
__HEDDLE_API hipError_t hipDeviceGetName(char* name, int capacity, hipDevice_t device);
__HEDDLE_API hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device);
__HEDDLE_API hipError_t hipDeviceGetPCIBusId(char* bus_id, int capacity, int device);
__HEDDLE_API hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t device);
__HEDDLE_API hipError_t hipDeviceGetTexture1DLinearMaxWidth(size_t* width, const hipChannelFormatDesc* format,
                                                            int device);

// These act on the calling thread's current device.
__HEDDLE_API hipError_t hipDeviceSynchronize(void);
__HEDDLE_API hipError_t hipDeviceReset(void);
__HEDDLE_API hipError_t hipGetDeviceFlags(unsigned int* flags);
__HEDDLE_API hipError_t hipSetDeviceFlags(unsigned int flags);
__HEDDLE_API hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit);
__HEDDLE_API hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value);
__HEDDLE_API hipError_t hipDeviceGetCacheConfig(hipFuncCache_t* config);
__HEDDLE_API hipError_t hipDeviceSetCacheConfig(hipFuncCache_t config);
__HEDDLE_API hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig* config);
__HEDDLE_API hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig config);
__HEDDLE_API hipError_t hipDeviceEnablePeerAccess(int peer, unsigned int flags);
__HEDDLE_API hipError_t hipDeviceDisablePeerAccess(int peer);

__HEDDLE_API hipError_t hipDeviceCanAccessPeer(int* can_access, int device, int peer);
__HEDDLE_API hipError_t hipDeviceGetP2PAttribute(int* value, hipDeviceP2PAttr attribute, int device, int peer);
