// The dispatch tables that Intel's loader asks an adapter for. The order of the tables, and of the functions in each,
// is part of the loader's ABI.
HEDDLE_UR_TABLE(Adapter, urAdapterGet, urAdapterRelease, urAdapterRetain, urAdapterGetLastError, urAdapterGetInfo,
                urAdapterSetLoggerCallback, urAdapterSetLoggerCallbackLevel)
HEDDLE_UR_TABLE(Platform, urPlatformGet, urPlatformGetInfo, urPlatformGetNativeHandle, urPlatformCreateWithNativeHandle,
                urPlatformGetApiVersion, urPlatformGetBackendOption)
HEDDLE_UR_TABLE(Context, urContextCreate, urContextRetain, urContextRelease, urContextGetInfo, urContextGetNativeHandle,
                urContextCreateWithNativeHandle, urContextSetExtendedDeleter)
HEDDLE_UR_TABLE(Event, urEventGetInfo, urEventGetProfilingInfo, urEventWait, urEventRetain, urEventRelease,
                urEventGetNativeHandle, urEventCreateWithNativeHandle, urEventSetCallback)
HEDDLE_UR_TABLE(Program, urProgramCreateWithIL, urProgramCreateWithBinary, urProgramBuild, urProgramCompile,
                urProgramLink, urProgramRetain, urProgramRelease, urProgramGetFunctionPointer,
                urProgramGetGlobalVariablePointer, urProgramGetInfo, urProgramGetBuildInfo,
                urProgramSetSpecializationConstants, urProgramGetNativeHandle, urProgramCreateWithNativeHandle)
HEDDLE_UR_TABLE(ProgramExp, urProgramBuildExp, urProgramCompileExp, urProgramLinkExp)
HEDDLE_UR_TABLE(Kernel, urKernelCreate, urKernelGetInfo, urKernelGetGroupInfo, urKernelGetSubGroupInfo, urKernelRetain,
                urKernelRelease, urKernelGetNativeHandle, urKernelCreateWithNativeHandle,
                urKernelGetSuggestedLocalWorkSize, urKernelSetArgValue, urKernelSetArgLocal, urKernelSetArgPointer,
                urKernelSetExecInfo, urKernelSetArgSampler, urKernelSetArgMemObj, urKernelSetSpecializationConstants,
                urKernelSuggestMaxCooperativeGroupCount)
HEDDLE_UR_TABLE(Queue, urQueueGetInfo, urQueueCreate, urQueueRetain, urQueueRelease, urQueueGetNativeHandle,
                urQueueCreateWithNativeHandle, urQueueFinish, urQueueFlush)
HEDDLE_UR_TABLE(Sampler, urSamplerCreate, urSamplerRetain, urSamplerRelease, urSamplerGetInfo, urSamplerGetNativeHandle,
                urSamplerCreateWithNativeHandle)
HEDDLE_UR_TABLE(Mem, urMemImageCreate, urMemBufferCreate, urMemRetain, urMemRelease, urMemBufferPartition,
                urMemGetNativeHandle, urMemBufferCreateWithNativeHandle, urMemImageCreateWithNativeHandle, urMemGetInfo,
                urMemImageGetInfo)
HEDDLE_UR_TABLE(PhysicalMem, urPhysicalMemCreate, urPhysicalMemRetain, urPhysicalMemRelease, urPhysicalMemGetInfo)
HEDDLE_UR_TABLE(Enqueue, urEnqueueKernelLaunch, urEnqueueEventsWait, urEnqueueEventsWaitWithBarrier,
                urEnqueueMemBufferRead, urEnqueueMemBufferWrite, urEnqueueMemBufferReadRect,
                urEnqueueMemBufferWriteRect, urEnqueueMemBufferCopy, urEnqueueMemBufferCopyRect, urEnqueueMemBufferFill,
                urEnqueueMemImageRead, urEnqueueMemImageWrite, urEnqueueMemImageCopy, urEnqueueMemBufferMap,
                urEnqueueMemUnmap, urEnqueueUSMFill, urEnqueueUSMMemcpy, urEnqueueUSMPrefetch, urEnqueueUSMAdvise,
                urEnqueueUSMFill2D, urEnqueueUSMMemcpy2D, urEnqueueDeviceGlobalVariableWrite,
                urEnqueueDeviceGlobalVariableRead, urEnqueueReadHostPipe, urEnqueueWriteHostPipe,
                urEnqueueEventsWaitWithBarrierExt)
HEDDLE_UR_TABLE(EnqueueExp, urEnqueueUSMDeviceAllocExp, urEnqueueUSMSharedAllocExp, urEnqueueUSMHostAllocExp,
                urEnqueueUSMFreeExp, urEnqueueCommandBufferExp, urEnqueueTimestampRecordingExp, withdrawn,
                urEnqueueNativeCommandExp)
HEDDLE_UR_TABLE(USM, urUSMHostAlloc, urUSMDeviceAlloc, urUSMSharedAlloc, urUSMFree, urUSMGetMemAllocInfo,
                urUSMPoolCreate, urUSMPoolRetain, urUSMPoolRelease, urUSMPoolGetInfo)
HEDDLE_UR_TABLE(USMExp, urUSMPoolCreateExp, urUSMPoolDestroyExp, urUSMPoolGetDefaultDevicePoolExp, urUSMPoolGetInfoExp,
                urUSMPoolSetInfoExp, urUSMPoolSetDevicePoolExp, urUSMPoolGetDevicePoolExp, urUSMPoolTrimToExp,
                urUSMPitchedAllocExp, urUSMContextMemcpyExp, urUSMImportExp, urUSMReleaseExp)
HEDDLE_UR_TABLE(BindlessImagesExp, urBindlessImagesUnsampledImageHandleDestroyExp,
                urBindlessImagesSampledImageHandleDestroyExp, urBindlessImagesImageAllocateExp,
                urBindlessImagesImageFreeExp, urBindlessImagesUnsampledImageCreateExp,
                urBindlessImagesSampledImageCreateExp, urBindlessImagesImageCopyExp, urBindlessImagesImageGetInfoExp,
                urBindlessImagesGetImageMemoryHandleTypeSupportExp, urBindlessImagesGetImageUnsampledHandleSupportExp,
                urBindlessImagesGetImageSampledHandleSupportExp, urBindlessImagesMipmapGetLevelExp,
                urBindlessImagesMipmapFreeExp, urBindlessImagesImportExternalMemoryExp,
                urBindlessImagesMapExternalArrayExp, urBindlessImagesMapExternalLinearMemoryExp,
                urBindlessImagesReleaseExternalMemoryExp, urBindlessImagesFreeMappedLinearMemoryExp,
                urBindlessImagesSupportsImportingHandleTypeExp, urBindlessImagesImportExternalSemaphoreExp,
                urBindlessImagesReleaseExternalSemaphoreExp, urBindlessImagesWaitExternalSemaphoreExp,
                urBindlessImagesSignalExternalSemaphoreExp)
HEDDLE_UR_TABLE(CommandBufferExp, urCommandBufferCreateExp, urCommandBufferRetainExp, urCommandBufferReleaseExp,
                urCommandBufferFinalizeExp, urCommandBufferAppendKernelLaunchExp, urCommandBufferAppendUSMMemcpyExp,
                urCommandBufferAppendUSMFillExp, urCommandBufferAppendMemBufferCopyExp,
                urCommandBufferAppendMemBufferWriteExp, urCommandBufferAppendMemBufferReadExp,
                urCommandBufferAppendMemBufferCopyRectExp, urCommandBufferAppendMemBufferWriteRectExp,
                urCommandBufferAppendMemBufferReadRectExp, urCommandBufferAppendMemBufferFillExp,
                urCommandBufferAppendUSMPrefetchExp, urCommandBufferAppendUSMAdviseExp,
                urCommandBufferAppendNativeCommandExp, urCommandBufferUpdateKernelLaunchExp,
                urCommandBufferUpdateSignalEventExp, urCommandBufferUpdateWaitEventsExp, urCommandBufferGetInfoExp,
                urCommandBufferGetNativeHandleExp)
HEDDLE_UR_TABLE(MemoryExportExp, urMemoryExportAllocExportableMemoryExp, urMemoryExportFreeExportableMemoryExp,
                urMemoryExportExportMemoryHandleExp)
HEDDLE_UR_TABLE(UsmP2PExp, urUsmP2PEnablePeerAccessExp, urUsmP2PDisablePeerAccessExp, urUsmP2PPeerAccessGetInfoExp)
HEDDLE_UR_TABLE(VirtualMem, urVirtualMemGranularityGetInfo, urVirtualMemReserve, urVirtualMemFree, urVirtualMemMap,
                urVirtualMemUnmap, urVirtualMemSetAccess, urVirtualMemGetInfo)
HEDDLE_UR_TABLE(Device, urDeviceGet, urDeviceGetInfo, urDeviceRetain, urDeviceRelease, urDevicePartition,
                urDeviceSelectBinary, urDeviceGetNativeHandle, urDeviceCreateWithNativeHandle,
                urDeviceGetGlobalTimestamps)
