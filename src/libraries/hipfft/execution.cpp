// Running plans, with their streams and callbacks.
#include <optional>

#include "libraries/hipfft/handle.h"

using namespace heddle::fft;
using namespace heddle::hipfft;
using namespace heddle::libraries;

namespace {

constexpr int kVersion[] = {hipfftVersionMajor, hipfftVersionMinor, hipfftVersionPatch};

/// Runs the plan, which must have the type if one is given. A real transform ignores `direction`.
void execute(hipfftHandle plan, std::optional<Type> type, void* input, void* output, int direction = HIPFFT_FORWARD) {
  const auto handle = look_up<Handle>(plan);
  const Problem& problem = handle->problem();
  need(!type || *type == Type(problem.kind, problem.precision), Cause::invalid_handle);
  need(is_real(problem.kind) || direction == HIPFFT_FORWARD || direction == HIPFFT_BACKWARD);
  need(input != nullptr && output != nullptr);
  (input == output ? handle->in_place : handle->out_of_place)
      ->execute({handle->stream(), {input}, {output}, direction == HIPFFT_BACKWARD, handle->load, handle->store});
}

/// The handle's callback of that type, which must suit the plan's data.
Callback& callback_of(Handle& handle, hipfftXtCallbackType type) {
  need(type >= HIPFFT_CB_LD_COMPLEX && type < HIPFFT_CB_UNDEFINED);
  const bool is_double = (type & 1) != 0, is_real = (type & 2) != 0, is_store = (type & 4) != 0;
  const Problem& problem = handle.problem();
  need(problem.precision == (is_double ? Precision::double_ : Precision::single));
  need(problem.holds_reals(is_store ? Side::output : Side::input) == is_real);
  return is_store ? handle.store : handle.load;
}

}  // namespace

hipfftResult hipfftGetVersion(int* version) {
  return api([&] { deref(version) = kVersion[0] * 10000 + kVersion[1] * 100 + kVersion[2]; });
}

hipfftResult hipfftGetProperty(hipfftLibraryPropertyType type, int* value) {
  return api([&] { deref(value) = kVersion[index_in(type, HIPFFT_MAJOR_VERSION, HIPFFT_PATCH_LEVEL)]; });
}

hipfftResult hipfftSetStream(hipfftHandle plan, hipStream_t stream) {
  return api([&] { look_up<Handle>(plan)->set_stream(stream); });
}

hipfftResult hipfftExecC2C(hipfftHandle plan, hipfftComplex* idata, hipfftComplex* odata, int direction) {
  return api([&] { execute(plan, HIPFFT_C2C, idata, odata, direction); });
}

hipfftResult hipfftExecR2C(hipfftHandle plan, hipfftReal* idata, hipfftComplex* odata) {
  return api([&] { execute(plan, HIPFFT_R2C, idata, odata); });
}

hipfftResult hipfftExecC2R(hipfftHandle plan, hipfftComplex* idata, hipfftReal* odata) {
  return api([&] { execute(plan, HIPFFT_C2R, idata, odata); });
}

hipfftResult hipfftExecZ2Z(hipfftHandle plan, hipfftDoubleComplex* idata, hipfftDoubleComplex* odata, int direction) {
  return api([&] { execute(plan, HIPFFT_Z2Z, idata, odata, direction); });
}

hipfftResult hipfftExecD2Z(hipfftHandle plan, hipfftDoubleReal* idata, hipfftDoubleComplex* odata) {
  return api([&] { execute(plan, HIPFFT_D2Z, idata, odata); });
}

hipfftResult hipfftExecZ2D(hipfftHandle plan, hipfftDoubleComplex* idata, hipfftDoubleReal* odata) {
  return api([&] { execute(plan, HIPFFT_Z2D, idata, odata); });
}

hipfftResult hipfftXtExec(hipfftHandle plan, void* input, void* output, int direction) {
  return api([&] { execute(plan, std::nullopt, input, output, direction); });
}

hipfftResult hipfftXtSetCallback(hipfftHandle plan, void** callbacks, hipfftXtCallbackType cbtype,
                                 void** callbackData) {
  return api([&] { callback_of(*look_up<Handle>(plan), cbtype) = callback_from_lists(callbacks, callbackData); });
}

hipfftResult hipfftXtClearCallback(hipfftHandle plan, hipfftXtCallbackType cbtype) {
  return api([&] { callback_of(*look_up<Handle>(plan), cbtype) = {}; });
}

// As on ROCm, callbacks get no shared memory.
hipfftResult hipfftXtSetCallbackSharedSize(hipfftHandle plan, hipfftXtCallbackType cbtype, size_t sharedSize) {
  return api([&] {
    callback_of(*look_up<Handle>(plan), cbtype);
    need(sharedSize == 0);
  });
}

#define HEDDLE_FFT_UNSUPPORTED(name, ...)             \
  hipfftResult name(__VA_ARGS__) {                    \
    return api([] { refuse(Cause::not_supported); }); \
  }
HEDDLE_FFT_UNSUPPORTED(hipfftXtSetGPUs, hipfftHandle, int, int*)
HEDDLE_FFT_UNSUPPORTED(hipfftXtMalloc, hipfftHandle, hipLibXtDesc**, hipfftXtSubFormat)
HEDDLE_FFT_UNSUPPORTED(hipfftXtMemcpy, hipfftHandle, void*, void*, hipfftXtCopyType)
HEDDLE_FFT_UNSUPPORTED(hipfftXtFree, hipLibXtDesc*)
HEDDLE_FFT_UNSUPPORTED(hipfftXtExecDescriptor, hipfftHandle, hipLibXtDesc*, hipLibXtDesc*, int)
HEDDLE_FFT_UNSUPPORTED(hipfftXtExecDescriptorC2C, hipfftHandle, hipLibXtDesc*, hipLibXtDesc*, int)
HEDDLE_FFT_UNSUPPORTED(hipfftXtExecDescriptorZ2Z, hipfftHandle, hipLibXtDesc*, hipLibXtDesc*, int)
HEDDLE_FFT_UNSUPPORTED(hipfftXtExecDescriptorR2C, hipfftHandle, hipLibXtDesc*, hipLibXtDesc*)
HEDDLE_FFT_UNSUPPORTED(hipfftXtExecDescriptorC2R, hipfftHandle, hipLibXtDesc*, hipLibXtDesc*)
HEDDLE_FFT_UNSUPPORTED(hipfftXtExecDescriptorD2Z, hipfftHandle, hipLibXtDesc*, hipLibXtDesc*)
HEDDLE_FFT_UNSUPPORTED(hipfftXtExecDescriptorZ2D, hipfftHandle, hipLibXtDesc*, hipLibXtDesc*)
