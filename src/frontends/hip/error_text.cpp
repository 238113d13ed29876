#include "frontends/hip/error_text.h"

namespace heddle::hip {
namespace {

// These are HIP's standard messages, because programs and log parsers match on them.
#define ERROR(name, text) {hipError##name, "hipError" #name, text}
constexpr ErrorText kErrors[] = {
    {hipSuccess, "hipSuccess", "no error"},
    ERROR(InvalidValue, "invalid argument"),
    ERROR(OutOfMemory, "out of memory"),
    ERROR(NotInitialized, "initialization error"),
    ERROR(Deinitialized, "driver shutting down"),
    ERROR(ProfilerDisabled, "profiler disabled while using external profiling tool"),
    ERROR(ProfilerNotInitialized, "profiler is not initialized"),
    ERROR(ProfilerAlreadyStarted, "profiler already started"),
    ERROR(ProfilerAlreadyStopped, "profiler already stopped"),
    ERROR(InvalidConfiguration, "invalid configuration argument"),
    ERROR(InvalidPitchValue, "invalid pitch argument"),
    ERROR(InvalidSymbol, "invalid device symbol"),
    ERROR(InvalidDevicePointer, "invalid device pointer"),
    ERROR(InvalidMemcpyDirection, "invalid copy direction for memcpy"),
    ERROR(InsufficientDriver, "driver version is insufficient for runtime version"),
    ERROR(MissingConfiguration, "__global__ function call is not configured"),
    ERROR(PriorLaunchFailure, "unspecified launch failure in prior launch"),
    ERROR(InvalidDeviceFunction, "invalid device function"),
    ERROR(NoDevice, "no ROCm-capable device is detected"),
    ERROR(InvalidDevice, "invalid device ordinal"),
    ERROR(InvalidImage, "device kernel image is invalid"),
    ERROR(InvalidContext, "invalid device context"),
    ERROR(ContextAlreadyCurrent, "context is already current context"),
    ERROR(MapFailed, "mapping of buffer object failed"),
    ERROR(UnmapFailed, "unmapping of buffer object failed"),
    ERROR(ArrayIsMapped, "array is mapped"),
    ERROR(AlreadyMapped, "resource already mapped"),
    ERROR(NoBinaryForGpu, "no kernel image is available for execution on the device"),
    ERROR(AlreadyAcquired, "resource already acquired"),
    ERROR(NotMapped, "resource not mapped"),
    ERROR(NotMappedAsArray, "resource not mapped as array"),
    ERROR(NotMappedAsPointer, "resource not mapped as pointer"),
    ERROR(ECCNotCorrectable, "uncorrectable ECC error encountered"),
    ERROR(UnsupportedLimit, "limit is not supported on this architecture"),
    ERROR(ContextAlreadyInUse, "exclusive-thread device already in use by a different thread"),
    ERROR(PeerAccessUnsupported, "peer access is not supported between these two devices"),
    ERROR(InvalidKernelFile, "invalid kernel file"),
    ERROR(InvalidGraphicsContext, "invalid OpenGL or DirectX context"),
    ERROR(InvalidSource, "device kernel image is invalid"),
    ERROR(FileNotFound, "file not found"),
    ERROR(SharedObjectSymbolNotFound, "shared object symbol not found"),
    ERROR(SharedObjectInitFailed, "shared object initialization failed"),
    ERROR(OperatingSystem, "OS call failed or operation not supported on this OS"),
    ERROR(InvalidHandle, "invalid resource handle"),
    ERROR(IllegalState, "the operation cannot be performed in the present state"),
    ERROR(NotFound, "named symbol not found"),
    ERROR(NotReady, "device not ready"),
    ERROR(IllegalAddress, "an illegal memory access was encountered"),
    ERROR(LaunchOutOfResources, "too many resources requested for launch"),
    ERROR(LaunchTimeOut, "the launch timed out and was terminated"),
    ERROR(PeerAccessAlreadyEnabled, "peer access is already enabled"),
    ERROR(PeerAccessNotEnabled, "peer access has not been enabled"),
    ERROR(SetOnActiveProcess, "cannot set while device is active in this process"),
    ERROR(ContextIsDestroyed, "context is destroyed"),
    ERROR(Assert, "device-side assert triggered"),
    ERROR(HostMemoryAlreadyRegistered, "part or all of the requested memory range is already mapped"),
    ERROR(HostMemoryNotRegistered, "pointer does not correspond to a registered memory region"),
    ERROR(LaunchFailure, "unspecified launch failure"),
    ERROR(CooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
    ERROR(NotSupported, "operation not supported"),
    ERROR(StreamCaptureUnsupported, "operation not permitted when stream is capturing"),
    ERROR(StreamCaptureInvalidated, "operation failed due to a previous error during capture"),
    ERROR(StreamCaptureMerge, "operation would result in a merge of separate capture sequences"),
    ERROR(StreamCaptureUnmatched, "capture was not ended in the same stream as it began"),
    ERROR(StreamCaptureUnjoined, "capturing stream has unjoined work"),
    ERROR(StreamCaptureIsolation, "dependency created on uncaptured work in another stream"),
    ERROR(StreamCaptureImplicit, "operation would make the legacy stream depend on a capturing blocking stream"),
    ERROR(CapturedEvent, "operation not permitted on an event last recorded in a capturing stream"),
    ERROR(StreamCaptureWrongThread, "attempt to terminate a thread-local capture sequence from another thread"),
    ERROR(GraphExecUpdateFailure,
          "the graph update was not performed because it included changes which violated constraints specific to "
          "instantiated graph update"),
    ERROR(InvalidChannelDescriptor, "invalid channel descriptor"),
    ERROR(InvalidTexture, "invalid texture reference"),
    ERROR(Unknown, "unknown error"),
    ERROR(RuntimeMemory, "runtime memory call returned error"),
    ERROR(RuntimeOther, "runtime call other than memory returned error"),
    ERROR(Tbd, "unknown error"),
};
#undef ERROR

}  // namespace

const ErrorText& describe(hipError_t code) {
  for (const ErrorText& error : kErrors)
    if (error.code == code) return error;
  return describe(hipErrorUnknown);
}

}  // namespace heddle::hip
