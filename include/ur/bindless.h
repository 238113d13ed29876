// Bindless images and shared memory handles. Programs that name them compile, but Heddle supports neither.
#pragma once

#include "memory.h"
#include "usm.h"

typedef uintptr_t ur_exp_image_native_handle_t;
typedef uintptr_t ur_exp_image_mem_native_handle_t;

typedef enum ur_exp_image_copy_flag_t {
  UR_EXP_IMAGE_COPY_FLAG_HOST_TO_DEVICE = UR_BIT(0),
  UR_EXP_IMAGE_COPY_FLAG_DEVICE_TO_HOST = UR_BIT(1),
  UR_EXP_IMAGE_COPY_FLAG_DEVICE_TO_DEVICE = UR_BIT(2),
  UR_EXP_IMAGE_COPY_FLAG_HOST_TO_HOST = UR_BIT(3),
  UR_EXP_IMAGE_COPY_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_exp_image_copy_flag_t;
typedef uint32_t ur_exp_image_copy_flags_t;
#define UR_EXP_IMAGE_COPY_FLAGS_MASK 0xfffffff0

typedef enum ur_exp_sampler_cubemap_filter_mode_t {
  UR_EXP_SAMPLER_CUBEMAP_FILTER_MODE_DISJOINTED = 0,
  UR_EXP_SAMPLER_CUBEMAP_FILTER_MODE_SEAMLESS = 1,
  UR_EXP_SAMPLER_CUBEMAP_FILTER_MODE_FORCE_UINT32 = 0x7fffffff
} ur_exp_sampler_cubemap_filter_mode_t;

typedef enum ur_exp_external_mem_type_t {
  UR_EXP_EXTERNAL_MEM_TYPE_OPAQUE_FD = 0,
  UR_EXP_EXTERNAL_MEM_TYPE_WIN32_NT = 1,
  UR_EXP_EXTERNAL_MEM_TYPE_WIN32_NT_DX12_RESOURCE = 2,
  UR_EXP_EXTERNAL_MEM_TYPE_DMA_BUF = 3,
  UR_EXP_EXTERNAL_MEM_TYPE_WIN32_NT_DX11_RESOURCE = 4,
  UR_EXP_EXTERNAL_MEM_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_exp_external_mem_type_t;

typedef enum ur_exp_external_semaphore_type_t {
  UR_EXP_EXTERNAL_SEMAPHORE_TYPE_OPAQUE_FD = 0,
  UR_EXP_EXTERNAL_SEMAPHORE_TYPE_WIN32_NT = 1,
  UR_EXP_EXTERNAL_SEMAPHORE_TYPE_WIN32_NT_DX12_FENCE = 2,
  UR_EXP_EXTERNAL_SEMAPHORE_TYPE_TIMELINE_FD = 3,
  UR_EXP_EXTERNAL_SEMAPHORE_TYPE_TIMELINE_WIN32_NT = 4,
  UR_EXP_EXTERNAL_SEMAPHORE_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_exp_external_semaphore_type_t;

typedef enum ur_exp_image_mem_type_t {
  UR_EXP_IMAGE_MEM_TYPE_USM_POINTER = 0,
  UR_EXP_IMAGE_MEM_TYPE_OPAQUE_HANDLE = 1,
  UR_EXP_IMAGE_MEM_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_exp_image_mem_type_t;

typedef struct ur_exp_file_descriptor_t {
  ur_structure_type_t stype;
  const void* pNext;
  int fd;
} ur_exp_file_descriptor_t;

typedef struct ur_exp_win32_handle_t {
  ur_structure_type_t stype;
  const void* pNext;
  void* handle;
} ur_exp_win32_handle_t;

typedef struct ur_exp_sampler_mip_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  float minMipmapLevelClamp;
  float maxMipmapLevelClamp;
  float maxAnisotropy;
  ur_sampler_filter_mode_t mipFilterMode;
} ur_exp_sampler_mip_properties_t;

typedef struct ur_exp_sampler_addr_modes_t {
  ur_structure_type_t stype;
  void* pNext;
  ur_sampler_addressing_mode_t addrModes[3];
} ur_exp_sampler_addr_modes_t;

typedef struct ur_exp_sampler_cubemap_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  ur_exp_sampler_cubemap_filter_mode_t cubemapFilterMode;
} ur_exp_sampler_cubemap_properties_t;

typedef struct ur_exp_external_mem_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
} ur_exp_external_mem_desc_t;

typedef struct ur_exp_external_semaphore_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
} ur_exp_external_semaphore_desc_t;

typedef struct ur_exp_image_copy_region_t {
  ur_structure_type_t stype;
  const void* pNext;
  ur_rect_offset_t srcOffset;
  ur_rect_offset_t dstOffset;
  ur_rect_region_t copyExtent;
} ur_exp_image_copy_region_t;

ur_result_t urUSMPitchedAllocExp(ur_context_handle_t context, ur_device_handle_t device, const ur_usm_desc_t* desc,
                                 ur_usm_pool_handle_t pool, size_t width_in_bytes, size_t height,
                                 size_t element_size_bytes, void** mem, size_t* result_pitch);

ur_result_t urBindlessImagesUnsampledImageHandleDestroyExp(ur_context_handle_t context, ur_device_handle_t device,
                                                           ur_exp_image_native_handle_t image);
ur_result_t urBindlessImagesSampledImageHandleDestroyExp(ur_context_handle_t context, ur_device_handle_t device,
                                                         ur_exp_image_native_handle_t image);
ur_result_t urBindlessImagesImageAllocateExp(ur_context_handle_t context, ur_device_handle_t device,
                                             const ur_image_format_t* image_format, const ur_image_desc_t* image_desc,
                                             ur_exp_image_mem_native_handle_t* image_mem);
ur_result_t urBindlessImagesImageFreeExp(ur_context_handle_t context, ur_device_handle_t device,
                                         ur_exp_image_mem_native_handle_t image_mem);
ur_result_t urBindlessImagesUnsampledImageCreateExp(ur_context_handle_t context, ur_device_handle_t device,
                                                    ur_exp_image_mem_native_handle_t image_mem,
                                                    const ur_image_format_t* image_format,
                                                    const ur_image_desc_t* image_desc,
                                                    ur_exp_image_native_handle_t* image);
ur_result_t urBindlessImagesSampledImageCreateExp(ur_context_handle_t context, ur_device_handle_t device,
                                                  ur_exp_image_mem_native_handle_t image_mem,
                                                  const ur_image_format_t* image_format,
                                                  const ur_image_desc_t* image_desc,
                                                  const ur_sampler_desc_t* sampler_desc,
                                                  ur_exp_image_native_handle_t* image);
ur_result_t urBindlessImagesImageCopyExp(ur_queue_handle_t queue, const void* from, void* to,
                                         const ur_image_desc_t* src_image_desc, const ur_image_desc_t* dst_image_desc,
                                         const ur_image_format_t* src_image_format,
                                         const ur_image_format_t* dst_image_format,
                                         ur_exp_image_copy_region_t* copy_region,
                                         ur_exp_image_copy_flags_t image_copy_flags, uint32_t wait_count,
                                         const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urBindlessImagesImageGetInfoExp(ur_context_handle_t context, ur_exp_image_mem_native_handle_t image_mem,
                                            ur_image_info_t query, void* value, size_t* value_size);
ur_result_t urBindlessImagesGetImageMemoryHandleTypeSupportExp(ur_context_handle_t context, ur_device_handle_t device,
                                                               const ur_image_desc_t* image_desc,
                                                               const ur_image_format_t* image_format,
                                                               ur_exp_image_mem_type_t image_mem_handle_type,
                                                               ur_bool_t* supported_ret);
ur_result_t urBindlessImagesGetImageUnsampledHandleSupportExp(ur_context_handle_t context, ur_device_handle_t device,
                                                              const ur_image_desc_t* image_desc,
                                                              const ur_image_format_t* image_format,
                                                              ur_exp_image_mem_type_t image_mem_handle_type,
                                                              ur_bool_t* supported_ret);
ur_result_t urBindlessImagesGetImageSampledHandleSupportExp(ur_context_handle_t context, ur_device_handle_t device,
                                                            const ur_image_desc_t* image_desc,
                                                            const ur_image_format_t* image_format,
                                                            ur_exp_image_mem_type_t image_mem_handle_type,
                                                            ur_bool_t* supported_ret);
ur_result_t urBindlessImagesMipmapGetLevelExp(ur_context_handle_t context, ur_device_handle_t device,
                                              ur_exp_image_mem_native_handle_t image_mem, uint32_t mipmap_level,
                                              ur_exp_image_mem_native_handle_t* level_mem);
ur_result_t urBindlessImagesMipmapFreeExp(ur_context_handle_t context, ur_device_handle_t device,
                                          ur_exp_image_mem_native_handle_t mem);
ur_result_t urBindlessImagesImportExternalMemoryExp(ur_context_handle_t context, ur_device_handle_t device, size_t size,
                                                    ur_exp_external_mem_type_t mem_handle_type,
                                                    ur_exp_external_mem_desc_t* external_mem_desc,
                                                    ur_exp_external_mem_handle_t* external_mem);
ur_result_t urBindlessImagesMapExternalArrayExp(ur_context_handle_t context, ur_device_handle_t device,
                                                const ur_image_format_t* image_format,
                                                const ur_image_desc_t* image_desc,
                                                ur_exp_external_mem_handle_t external_mem,
                                                ur_exp_image_mem_native_handle_t* image_mem);
ur_result_t urBindlessImagesMapExternalLinearMemoryExp(ur_context_handle_t context, ur_device_handle_t device,
                                                       uint64_t offset, uint64_t size,
                                                       ur_exp_external_mem_handle_t external_mem, void** ret_mem);
ur_result_t urBindlessImagesReleaseExternalMemoryExp(ur_context_handle_t context, ur_device_handle_t device,
                                                     ur_exp_external_mem_handle_t external_mem);
ur_result_t urBindlessImagesFreeMappedLinearMemoryExp(ur_context_handle_t context, ur_device_handle_t device,
                                                      void* mem);
ur_result_t urBindlessImagesSupportsImportingHandleTypeExp(ur_device_handle_t device,
                                                           ur_exp_external_mem_type_t mem_handle_type,
                                                           ur_bool_t* supported_ret);
ur_result_t urBindlessImagesImportExternalSemaphoreExp(ur_context_handle_t context, ur_device_handle_t device,
                                                       ur_exp_external_semaphore_type_t sem_handle_type,
                                                       ur_exp_external_semaphore_desc_t* external_semaphore_desc,
                                                       ur_exp_external_semaphore_handle_t* external_semaphore);
ur_result_t urBindlessImagesReleaseExternalSemaphoreExp(ur_context_handle_t context, ur_device_handle_t device,
                                                        ur_exp_external_semaphore_handle_t external_semaphore);
ur_result_t urBindlessImagesWaitExternalSemaphoreExp(ur_queue_handle_t queue,
                                                     ur_exp_external_semaphore_handle_t semaphore, bool has_wait_value,
                                                     uint64_t wait_value, uint32_t wait_count,
                                                     const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urBindlessImagesSignalExternalSemaphoreExp(ur_queue_handle_t queue,
                                                       ur_exp_external_semaphore_handle_t semaphore,
                                                       bool has_signal_value, uint64_t signal_value,
                                                       uint32_t wait_count, const ur_event_handle_t* wait_list,
                                                       ur_event_handle_t* event);

ur_result_t urMemoryExportAllocExportableMemoryExp(ur_context_handle_t context, ur_device_handle_t device,
                                                   size_t alignment, size_t size,
                                                   ur_exp_external_mem_type_t handle_type_to_export, void** mem);
ur_result_t urMemoryExportFreeExportableMemoryExp(ur_context_handle_t context, ur_device_handle_t device, void* mem);
ur_result_t urMemoryExportExportMemoryHandleExp(ur_context_handle_t context, ur_device_handle_t device,
                                                ur_exp_external_mem_type_t handle_type_to_export, void* mem,
                                                void* mem_handle_ret);
