// Buffers, images and samplers.
#pragma once

#include "common.h"

typedef enum ur_mem_flag_t {
  UR_MEM_FLAG_READ_WRITE = UR_BIT(0),
  UR_MEM_FLAG_WRITE_ONLY = UR_BIT(1),
  UR_MEM_FLAG_READ_ONLY = UR_BIT(2),
  UR_MEM_FLAG_USE_HOST_POINTER = UR_BIT(3),
  UR_MEM_FLAG_ALLOC_HOST_POINTER = UR_BIT(4),
  UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER = UR_BIT(5),
  UR_MEM_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_mem_flag_t;
typedef uint32_t ur_mem_flags_t;
#define UR_MEM_FLAGS_MASK 0xffffffc0

typedef enum ur_mem_type_t {
  UR_MEM_TYPE_IMAGE2D = 0,
  UR_MEM_TYPE_IMAGE3D = 1,
  UR_MEM_TYPE_IMAGE2D_ARRAY = 2,
  UR_MEM_TYPE_IMAGE1D = 3,
  UR_MEM_TYPE_IMAGE1D_ARRAY = 4,
  UR_MEM_TYPE_IMAGE_CUBEMAP_EXP = 0x2000,
  UR_MEM_TYPE_IMAGE_GATHER_EXP = 0x2001,
  UR_MEM_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_mem_type_t;

typedef enum ur_mem_info_t {
  UR_MEM_INFO_SIZE = 0,
  UR_MEM_INFO_CONTEXT = 1,
  UR_MEM_INFO_REFERENCE_COUNT = 2,
  UR_MEM_INFO_FORCE_UINT32 = 0x7fffffff
} ur_mem_info_t;

typedef enum ur_image_channel_order_t {
  UR_IMAGE_CHANNEL_ORDER_A = 0,
  UR_IMAGE_CHANNEL_ORDER_R = 1,
  UR_IMAGE_CHANNEL_ORDER_RG = 2,
  UR_IMAGE_CHANNEL_ORDER_RA = 3,
  UR_IMAGE_CHANNEL_ORDER_RGB = 4,
  UR_IMAGE_CHANNEL_ORDER_RGBA = 5,
  UR_IMAGE_CHANNEL_ORDER_BGRA = 6,
  UR_IMAGE_CHANNEL_ORDER_ARGB = 7,
  UR_IMAGE_CHANNEL_ORDER_ABGR = 8,
  UR_IMAGE_CHANNEL_ORDER_INTENSITY = 9,
  UR_IMAGE_CHANNEL_ORDER_LUMINANCE = 10,
  UR_IMAGE_CHANNEL_ORDER_RX = 11,
  UR_IMAGE_CHANNEL_ORDER_RGX = 12,
  UR_IMAGE_CHANNEL_ORDER_RGBX = 13,
  UR_IMAGE_CHANNEL_ORDER_SRGBA = 14,
  UR_IMAGE_CHANNEL_ORDER_FORCE_UINT32 = 0x7fffffff
} ur_image_channel_order_t;

typedef enum ur_image_channel_type_t {
  UR_IMAGE_CHANNEL_TYPE_SNORM_INT8 = 0,
  UR_IMAGE_CHANNEL_TYPE_SNORM_INT16 = 1,
  UR_IMAGE_CHANNEL_TYPE_UNORM_INT8 = 2,
  UR_IMAGE_CHANNEL_TYPE_UNORM_INT16 = 3,
  UR_IMAGE_CHANNEL_TYPE_UNORM_SHORT_565 = 4,
  UR_IMAGE_CHANNEL_TYPE_UNORM_SHORT_555 = 5,
  UR_IMAGE_CHANNEL_TYPE_INT_101010 = 6,
  UR_IMAGE_CHANNEL_TYPE_SIGNED_INT8 = 7,
  UR_IMAGE_CHANNEL_TYPE_SIGNED_INT16 = 8,
  UR_IMAGE_CHANNEL_TYPE_SIGNED_INT32 = 9,
  UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8 = 10,
  UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT16 = 11,
  UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT32 = 12,
  UR_IMAGE_CHANNEL_TYPE_HALF_FLOAT = 13,
  UR_IMAGE_CHANNEL_TYPE_FLOAT = 14,
  UR_IMAGE_CHANNEL_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_image_channel_type_t;

typedef enum ur_image_info_t {
  UR_IMAGE_INFO_FORMAT = 0,
  UR_IMAGE_INFO_ELEMENT_SIZE = 1,
  UR_IMAGE_INFO_ROW_PITCH = 2,
  UR_IMAGE_INFO_SLICE_PITCH = 3,
  UR_IMAGE_INFO_WIDTH = 4,
  UR_IMAGE_INFO_HEIGHT = 5,
  UR_IMAGE_INFO_DEPTH = 6,
  UR_IMAGE_INFO_ARRAY_SIZE = 7,
  UR_IMAGE_INFO_NUM_MIP_LEVELS = 8,
  UR_IMAGE_INFO_NUM_SAMPLES = 9,
  UR_IMAGE_INFO_FORCE_UINT32 = 0x7fffffff
} ur_image_info_t;

typedef struct ur_image_format_t {
  ur_image_channel_order_t channelOrder;
  ur_image_channel_type_t channelType;
} ur_image_format_t;

typedef struct ur_image_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  ur_mem_type_t type;
  size_t width;
  size_t height;
  size_t depth;
  size_t arraySize;
  size_t rowPitch;
  size_t slicePitch;
  uint32_t numMipLevel;
  uint32_t numSamples;
} ur_image_desc_t;

typedef struct ur_buffer_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  void* pHost;
} ur_buffer_properties_t;

typedef struct ur_buffer_channel_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  uint32_t channel;
} ur_buffer_channel_properties_t;

typedef struct ur_buffer_alloc_location_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  uint32_t location;
} ur_buffer_alloc_location_properties_t;

typedef struct ur_buffer_region_t {
  ur_structure_type_t stype;
  const void* pNext;
  size_t origin;
  size_t size;
} ur_buffer_region_t;

typedef enum ur_buffer_create_type_t {
  UR_BUFFER_CREATE_TYPE_REGION = 0,
  UR_BUFFER_CREATE_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_buffer_create_type_t;

typedef struct ur_mem_native_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  bool isNativeHandleOwned;
} ur_mem_native_properties_t;

typedef enum ur_sampler_filter_mode_t {
  UR_SAMPLER_FILTER_MODE_NEAREST = 0,
  UR_SAMPLER_FILTER_MODE_LINEAR = 1,
  UR_SAMPLER_FILTER_MODE_FORCE_UINT32 = 0x7fffffff
} ur_sampler_filter_mode_t;

typedef enum ur_sampler_addressing_mode_t {
  UR_SAMPLER_ADDRESSING_MODE_NONE = 0,
  UR_SAMPLER_ADDRESSING_MODE_CLAMP_TO_EDGE = 1,
  UR_SAMPLER_ADDRESSING_MODE_CLAMP = 2,
  UR_SAMPLER_ADDRESSING_MODE_REPEAT = 3,
  UR_SAMPLER_ADDRESSING_MODE_MIRRORED_REPEAT = 4,
  UR_SAMPLER_ADDRESSING_MODE_FORCE_UINT32 = 0x7fffffff
} ur_sampler_addressing_mode_t;

typedef enum ur_sampler_info_t {
  UR_SAMPLER_INFO_REFERENCE_COUNT = 0,
  UR_SAMPLER_INFO_CONTEXT = 1,
  UR_SAMPLER_INFO_NORMALIZED_COORDS = 2,
  UR_SAMPLER_INFO_ADDRESSING_MODE = 3,
  UR_SAMPLER_INFO_FILTER_MODE = 4,
  UR_SAMPLER_INFO_FORCE_UINT32 = 0x7fffffff
} ur_sampler_info_t;

typedef struct ur_sampler_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  bool normalizedCoords;
  ur_sampler_addressing_mode_t addressingMode;
  ur_sampler_filter_mode_t filterMode;
} ur_sampler_desc_t;

typedef struct ur_sampler_native_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  bool isNativeHandleOwned;
} ur_sampler_native_properties_t;

ur_result_t urMemImageCreate(ur_context_handle_t context, ur_mem_flags_t flags, const ur_image_format_t* image_format,
                             const ur_image_desc_t* image_desc, void* host, ur_mem_handle_t* mem);
ur_result_t urMemBufferCreate(ur_context_handle_t context, ur_mem_flags_t flags, size_t size,
                              const ur_buffer_properties_t* properties, ur_mem_handle_t* buffer);
ur_result_t urMemRetain(ur_mem_handle_t mem);
ur_result_t urMemRelease(ur_mem_handle_t mem);
ur_result_t urMemBufferPartition(ur_mem_handle_t buffer, ur_mem_flags_t flags,
                                 ur_buffer_create_type_t buffer_create_type, const ur_buffer_region_t* region,
                                 ur_mem_handle_t* mem);
ur_result_t urMemGetNativeHandle(ur_mem_handle_t mem, ur_device_handle_t device, ur_native_handle_t* native_mem);
ur_result_t urMemBufferCreateWithNativeHandle(ur_native_handle_t native_mem, ur_context_handle_t context,
                                              const ur_mem_native_properties_t* properties, ur_mem_handle_t* mem);
ur_result_t urMemImageCreateWithNativeHandle(ur_native_handle_t native_mem, ur_context_handle_t context,
                                             const ur_image_format_t* image_format, const ur_image_desc_t* image_desc,
                                             const ur_mem_native_properties_t* properties, ur_mem_handle_t* mem);
ur_result_t urMemGetInfo(ur_mem_handle_t memory, ur_mem_info_t query, size_t capacity, void* value, size_t* value_size);
ur_result_t urMemImageGetInfo(ur_mem_handle_t memory, ur_image_info_t query, size_t capacity, void* value,
                              size_t* value_size);

ur_result_t urSamplerCreate(ur_context_handle_t context, const ur_sampler_desc_t* desc, ur_sampler_handle_t* sampler);
ur_result_t urSamplerRetain(ur_sampler_handle_t sampler);
ur_result_t urSamplerRelease(ur_sampler_handle_t sampler);
ur_result_t urSamplerGetInfo(ur_sampler_handle_t sampler, ur_sampler_info_t query, size_t capacity, void* value,
                             size_t* value_size);
ur_result_t urSamplerGetNativeHandle(ur_sampler_handle_t sampler, ur_native_handle_t* native_sampler);
ur_result_t urSamplerCreateWithNativeHandle(ur_native_handle_t native_sampler, ur_context_handle_t context,
                                            const ur_sampler_native_properties_t* properties,
                                            ur_sampler_handle_t* sampler);
