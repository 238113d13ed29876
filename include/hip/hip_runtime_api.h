// HIP's host interface, for any C or C++ compiler. Link with -lheddle_hip.
#pragma once
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H

// The headers below need these even in a hipRTC source.
#include <stddef.h>
#include <stdint.h>

// The interface, by subject.
#include <hip/detail/batch_copy_api.h>
#include <hip/detail/context_api.h>
#include <hip/detail/copy_api.h>
#include <hip/detail/device_api.h>
#include <hip/detail/error_api.h>
#include <hip/detail/external_api.h>
#include <hip/detail/fill_api.h>
#include <hip/detail/graph_api.h>
#include <hip/detail/graph_memory_api.h>
#include <hip/detail/graph_node_api.h>
#include <hip/detail/graphics_api.h>
#include <hip/detail/host_defines.h>
#include <hip/detail/ipc_api.h>
#include <hip/detail/launch_api.h>
#include <hip/detail/memory_api.h>
#include <hip/detail/module_api.h>
#include <hip/detail/pool_api.h>
#include <hip/detail/stream_api.h>
#include <hip/detail/stream_memory_api.h>
#include <hip/detail/texture_api.h>
#include <hip/detail/texture_reference_api.h>
#include <hip/detail/virtual_memory_api.h>
#include <hip/hip_common.h>
#include <hip/hip_version.h>

// Programs rely on HIP's headers to include these.
#include <limits.h>
#include <string.h>

#ifdef __cplusplus
#include <hip/detail/cpp_overloads.h>
#endif
