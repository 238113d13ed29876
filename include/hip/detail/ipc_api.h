// Sharing device memory and events between processes of one user. A handle is valid for as long as the process that
// made it keeps the object.
#pragma once

#include <hip/detail/error_api.h>
#include <hip/detail/handles.h>

#define HIP_IPC_HANDLE_SIZE 64
#define hipIpcMemLazyEnablePeerAccess 0x1

typedef struct hipIpcMemHandle_st {
  char reserved[HIP_IPC_HANDLE_SIZE];
} hipIpcMemHandle_t;

typedef struct hipIpcEventHandle_st {
  char reserved[HIP_IPC_HANDLE_SIZE];
} hipIpcEventHandle_t;

__HEDDLE_API hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t* handle, void* address);
__HEDDLE_API hipError_t hipIpcOpenMemHandle(void** address, hipIpcMemHandle_t handle, unsigned int flags);
__HEDDLE_API hipError_t hipIpcCloseMemHandle(void* address);
/// The event must have been created with hipEventInterprocess.
__HEDDLE_API hipError_t hipIpcGetEventHandle(hipIpcEventHandle_t* handle, hipEvent_t event);
__HEDDLE_API hipError_t hipIpcOpenEventHandle(hipEvent_t* event, hipIpcEventHandle_t handle);
