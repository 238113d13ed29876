// The entry points that Heddle does not implement. urDeviceGetInfo reports the same features as unsupported.
#include "frontends/ur/api.h"

namespace heddle::ur {
namespace {

ur_result_t unsupported(const char* function) {
  return api([&] { refuse(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, format("Heddle does not support {}", function)); });
}

}  // namespace

#define HEDDLE_UR_UNSUPPORTED(name, ...) \
  extern "C" ur_result_t name(__VA_ARGS__) { return unsupported(#name); }

HEDDLE_UR_UNSUPPORTED(urBindlessImagesFreeMappedLinearMemoryExp, ur_context_handle_t, ur_device_handle_t, void*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesGetImageMemoryHandleTypeSupportExp, ur_context_handle_t, ur_device_handle_t,
                      const ur_image_desc_t*, const ur_image_format_t*, ur_exp_image_mem_type_t, ur_bool_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesGetImageSampledHandleSupportExp, ur_context_handle_t, ur_device_handle_t,
                      const ur_image_desc_t*, const ur_image_format_t*, ur_exp_image_mem_type_t, ur_bool_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesGetImageUnsampledHandleSupportExp, ur_context_handle_t, ur_device_handle_t,
                      const ur_image_desc_t*, const ur_image_format_t*, ur_exp_image_mem_type_t, ur_bool_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesImageAllocateExp, ur_context_handle_t, ur_device_handle_t,
                      const ur_image_format_t*, const ur_image_desc_t*, ur_exp_image_mem_native_handle_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesImageCopyExp, ur_queue_handle_t, const void*, void*, const ur_image_desc_t*,
                      const ur_image_desc_t*, const ur_image_format_t*, const ur_image_format_t*,
                      ur_exp_image_copy_region_t*, ur_exp_image_copy_flags_t, uint32_t, const ur_event_handle_t*,
                      ur_event_handle_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesImageFreeExp, ur_context_handle_t, ur_device_handle_t,
                      ur_exp_image_mem_native_handle_t)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesImageGetInfoExp, ur_context_handle_t, ur_exp_image_mem_native_handle_t,
                      ur_image_info_t, void*, size_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesImportExternalMemoryExp, ur_context_handle_t, ur_device_handle_t, size_t,
                      ur_exp_external_mem_type_t, ur_exp_external_mem_desc_t*, ur_exp_external_mem_handle_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesImportExternalSemaphoreExp, ur_context_handle_t, ur_device_handle_t,
                      ur_exp_external_semaphore_type_t, ur_exp_external_semaphore_desc_t*,
                      ur_exp_external_semaphore_handle_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesMapExternalArrayExp, ur_context_handle_t, ur_device_handle_t,
                      const ur_image_format_t*, const ur_image_desc_t*, ur_exp_external_mem_handle_t,
                      ur_exp_image_mem_native_handle_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesMapExternalLinearMemoryExp, ur_context_handle_t, ur_device_handle_t, uint64_t,
                      uint64_t, ur_exp_external_mem_handle_t, void**)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesMipmapFreeExp, ur_context_handle_t, ur_device_handle_t,
                      ur_exp_image_mem_native_handle_t)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesMipmapGetLevelExp, ur_context_handle_t, ur_device_handle_t,
                      ur_exp_image_mem_native_handle_t, uint32_t, ur_exp_image_mem_native_handle_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesReleaseExternalMemoryExp, ur_context_handle_t, ur_device_handle_t,
                      ur_exp_external_mem_handle_t)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesReleaseExternalSemaphoreExp, ur_context_handle_t, ur_device_handle_t,
                      ur_exp_external_semaphore_handle_t)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesSampledImageCreateExp, ur_context_handle_t, ur_device_handle_t,
                      ur_exp_image_mem_native_handle_t, const ur_image_format_t*, const ur_image_desc_t*,
                      const ur_sampler_desc_t*, ur_exp_image_native_handle_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesSampledImageHandleDestroyExp, ur_context_handle_t, ur_device_handle_t,
                      ur_exp_image_native_handle_t)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesSignalExternalSemaphoreExp, ur_queue_handle_t, ur_exp_external_semaphore_handle_t,
                      bool, uint64_t, uint32_t, const ur_event_handle_t*, ur_event_handle_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesSupportsImportingHandleTypeExp, ur_device_handle_t, ur_exp_external_mem_type_t,
                      ur_bool_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesUnsampledImageCreateExp, ur_context_handle_t, ur_device_handle_t,
                      ur_exp_image_mem_native_handle_t, const ur_image_format_t*, const ur_image_desc_t*,
                      ur_exp_image_native_handle_t*)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesUnsampledImageHandleDestroyExp, ur_context_handle_t, ur_device_handle_t,
                      ur_exp_image_native_handle_t)
HEDDLE_UR_UNSUPPORTED(urBindlessImagesWaitExternalSemaphoreExp, ur_queue_handle_t, ur_exp_external_semaphore_handle_t,
                      bool, uint64_t, uint32_t, const ur_event_handle_t*, ur_event_handle_t*)
HEDDLE_UR_UNSUPPORTED(urCommandBufferAppendNativeCommandExp, ur_exp_command_buffer_handle_t,
                      ur_exp_command_buffer_native_command_function_t, void*, ur_exp_command_buffer_handle_t, uint32_t,
                      const ur_exp_command_buffer_sync_point_t*, ur_exp_command_buffer_sync_point_t*)
HEDDLE_UR_UNSUPPORTED(urCommandBufferGetNativeHandleExp, ur_exp_command_buffer_handle_t, ur_native_handle_t*)
HEDDLE_UR_UNSUPPORTED(urCommandBufferUpdateSignalEventExp, ur_exp_command_buffer_command_handle_t, ur_event_handle_t*)
HEDDLE_UR_UNSUPPORTED(urCommandBufferUpdateWaitEventsExp, ur_exp_command_buffer_command_handle_t, uint32_t,
                      const ur_event_handle_t*)
HEDDLE_UR_UNSUPPORTED(urEnqueueNativeCommandExp, ur_queue_handle_t, ur_exp_enqueue_native_command_function_t, void*,
                      uint32_t, const ur_mem_handle_t*, const ur_exp_enqueue_native_command_properties_t*, uint32_t,
                      const ur_event_handle_t*, ur_event_handle_t*)
HEDDLE_UR_UNSUPPORTED(urMemoryExportAllocExportableMemoryExp, ur_context_handle_t, ur_device_handle_t, size_t, size_t,
                      ur_exp_external_mem_type_t, void**)
HEDDLE_UR_UNSUPPORTED(urMemoryExportExportMemoryHandleExp, ur_context_handle_t, ur_device_handle_t,
                      ur_exp_external_mem_type_t, void*, void*)
HEDDLE_UR_UNSUPPORTED(urMemoryExportFreeExportableMemoryExp, ur_context_handle_t, ur_device_handle_t, void*)
HEDDLE_UR_UNSUPPORTED(urProgramBuildExp, ur_program_handle_t, uint32_t, ur_device_handle_t*, const char*)
HEDDLE_UR_UNSUPPORTED(urProgramCompileExp, ur_program_handle_t, uint32_t, ur_device_handle_t*, const char*)
HEDDLE_UR_UNSUPPORTED(urProgramLinkExp, ur_context_handle_t, uint32_t, ur_device_handle_t*, uint32_t,
                      const ur_program_handle_t*, const char*, ur_program_handle_t*)
HEDDLE_UR_UNSUPPORTED(urUSMContextMemcpyExp, ur_context_handle_t, void*, const void*, size_t)
HEDDLE_UR_UNSUPPORTED(urUSMImportExp, ur_context_handle_t, void*, size_t)
HEDDLE_UR_UNSUPPORTED(urUSMPitchedAllocExp, ur_context_handle_t, ur_device_handle_t, const ur_usm_desc_t*,
                      ur_usm_pool_handle_t, size_t, size_t, size_t, void**, size_t*)
HEDDLE_UR_UNSUPPORTED(urUSMReleaseExp, ur_context_handle_t, void*)

}  // namespace heddle::ur
