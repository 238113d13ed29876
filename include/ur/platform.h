// The loader, its one adapter and that adapter's one platform.
#pragma once

#include "common.h"

typedef enum ur_device_init_flag_t {
  UR_DEVICE_INIT_FLAG_GPU = UR_BIT(0),
  UR_DEVICE_INIT_FLAG_CPU = UR_BIT(1),
  UR_DEVICE_INIT_FLAG_FPGA = UR_BIT(2),
  UR_DEVICE_INIT_FLAG_MCA = UR_BIT(3),
  UR_DEVICE_INIT_FLAG_VPU = UR_BIT(4),
  UR_DEVICE_INIT_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_device_init_flag_t;
typedef uint32_t ur_device_init_flags_t;
#define UR_DEVICE_INIT_FLAGS_MASK 0xffffffe0

typedef enum ur_loader_config_info_t {
  UR_LOADER_CONFIG_INFO_AVAILABLE_LAYERS = 0,
  UR_LOADER_CONFIG_INFO_REFERENCE_COUNT = 1,
  UR_LOADER_CONFIG_INFO_FORCE_UINT32 = 0x7fffffff
} ur_loader_config_info_t;

typedef struct ur_code_location_t {
  const char* functionName;
  const char* sourceFile;
  uint32_t lineNumber;
  uint32_t columnNumber;
} ur_code_location_t;

typedef ur_code_location_t (*ur_code_location_callback_t)(void* user_data);

typedef enum ur_adapter_info_t {
  UR_ADAPTER_INFO_BACKEND = 0,
  UR_ADAPTER_INFO_REFERENCE_COUNT = 1,
  UR_ADAPTER_INFO_VERSION = 2,
  UR_ADAPTER_INFO_FORCE_UINT32 = 0x7fffffff
} ur_adapter_info_t;

typedef enum ur_logger_level_t {
  UR_LOGGER_LEVEL_DEBUG = 0,
  UR_LOGGER_LEVEL_INFO = 1,
  UR_LOGGER_LEVEL_WARN = 2,
  UR_LOGGER_LEVEL_ERROR = 3,
  UR_LOGGER_LEVEL_QUIET = 4,
  UR_LOGGER_LEVEL_FORCE_UINT32 = 0x7fffffff
} ur_logger_level_t;

typedef void (*ur_logger_callback_t)(ur_logger_level_t level, const char* logger_msg, void* user_data);

typedef enum ur_platform_info_t {
  UR_PLATFORM_INFO_NAME = 1,
  UR_PLATFORM_INFO_VENDOR_NAME = 2,
  UR_PLATFORM_INFO_VERSION = 3,
  UR_PLATFORM_INFO_EXTENSIONS = 4,
  UR_PLATFORM_INFO_PROFILE = 5,
  UR_PLATFORM_INFO_BACKEND = 6,
  UR_PLATFORM_INFO_ADAPTER = 7,
  UR_PLATFORM_INFO_FORCE_UINT32 = 0x7fffffff
} ur_platform_info_t;

typedef enum ur_api_version_t {
  UR_API_VERSION_0_6 = UR_MAKE_VERSION(0, 6),
  UR_API_VERSION_0_7 = UR_MAKE_VERSION(0, 7),
  UR_API_VERSION_0_8 = UR_MAKE_VERSION(0, 8),
  UR_API_VERSION_0_9 = UR_MAKE_VERSION(0, 9),
  UR_API_VERSION_0_10 = UR_MAKE_VERSION(0, 10),
  UR_API_VERSION_0_11 = UR_MAKE_VERSION(0, 11),
  UR_API_VERSION_0_12 = UR_MAKE_VERSION(0, 12),
  UR_API_VERSION_CURRENT = UR_MAKE_VERSION(0, 12),
  UR_API_VERSION_FORCE_UINT32 = 0x7fffffff
} ur_api_version_t;

typedef struct ur_platform_native_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  bool isNativeHandleOwned;
} ur_platform_native_properties_t;

ur_result_t urLoaderConfigCreate(ur_loader_config_handle_t* loader_config);
ur_result_t urLoaderConfigRetain(ur_loader_config_handle_t loader_config);
ur_result_t urLoaderConfigRelease(ur_loader_config_handle_t loader_config);
ur_result_t urLoaderConfigGetInfo(ur_loader_config_handle_t loader_config, ur_loader_config_info_t query,
                                  size_t capacity, void* value, size_t* value_size);
ur_result_t urLoaderConfigEnableLayer(ur_loader_config_handle_t loader_config, const char* layer_name);
ur_result_t urLoaderConfigSetCodeLocationCallback(ur_loader_config_handle_t loader_config,
                                                  ur_code_location_callback_t codeloc, void* user_data);
ur_result_t urLoaderConfigSetMockingEnabled(ur_loader_config_handle_t loader_config, ur_bool_t enable);
ur_result_t urLoaderInit(ur_device_init_flags_t device_flags, ur_loader_config_handle_t loader_config);
ur_result_t urLoaderTearDown(void);

ur_result_t urAdapterGet(uint32_t capacity, ur_adapter_handle_t* adapters, uint32_t* num_adapters);
ur_result_t urAdapterRelease(ur_adapter_handle_t adapter);
ur_result_t urAdapterRetain(ur_adapter_handle_t adapter);
ur_result_t urAdapterGetLastError(ur_adapter_handle_t adapter, const char** message, int32_t* error);
ur_result_t urAdapterGetInfo(ur_adapter_handle_t adapter, ur_adapter_info_t query, size_t capacity, void* value,
                             size_t* value_size);
ur_result_t urAdapterSetLoggerCallback(ur_adapter_handle_t adapter, ur_logger_callback_t logger_callback,
                                       void* user_data, ur_logger_level_t level);
ur_result_t urAdapterSetLoggerCallbackLevel(ur_adapter_handle_t adapter, ur_logger_level_t level);

ur_result_t urPlatformGet(ur_adapter_handle_t adapter, uint32_t capacity, ur_platform_handle_t* platforms,
                          uint32_t* num_platforms);
ur_result_t urPlatformGetInfo(ur_platform_handle_t platform, ur_platform_info_t query, size_t capacity, void* value,
                              size_t* value_size);
ur_result_t urPlatformGetApiVersion(ur_platform_handle_t platform, ur_api_version_t* version);
ur_result_t urPlatformGetNativeHandle(ur_platform_handle_t platform, ur_native_handle_t* native_platform);
ur_result_t urPlatformCreateWithNativeHandle(ur_native_handle_t native_platform, ur_adapter_handle_t adapter,
                                             const ur_platform_native_properties_t* properties,
                                             ur_platform_handle_t* platform);
ur_result_t urPlatformGetBackendOption(ur_platform_handle_t platform, const char* frontend_option,
                                       const char** platform_option);
