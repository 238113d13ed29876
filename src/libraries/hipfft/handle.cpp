#include "libraries/hipfft/handle.h"

namespace heddle::hipfft {

using libraries::Cause;

hipfftResult status_for(Cause cause) {
  switch (cause) {
    case Cause::invalid_handle:
      return HIPFFT_INVALID_PLAN;
    case Cause::invalid_size:
      return HIPFFT_INVALID_SIZE;
    case Cause::invalid_enum:
      return HIPFFT_INVALID_TYPE;
    case Cause::invalid_pointer:
    case Cause::invalid_value:
      return HIPFFT_INVALID_VALUE;
    case Cause::not_supported:
      return HIPFFT_NOT_SUPPORTED;
    case Cause::not_initialized:
      return HIPFFT_SETUP_FAILED;
    case Cause::out_of_memory:
      return HIPFFT_ALLOC_FAILED;
    case Cause::execution_failed:
      return HIPFFT_EXEC_FAILED;
    default:
      return HIPFFT_INTERNAL_ERROR;
  }
}

const char* name_of(hipfftResult status) {
  static constexpr const char* kNames[] = {"HIPFFT_SUCCESS",      "HIPFFT_INVALID_PLAN",  "HIPFFT_ALLOC_FAILED",
                                           "HIPFFT_INVALID_TYPE", "HIPFFT_INVALID_VALUE", "HIPFFT_INTERNAL_ERROR",
                                           "HIPFFT_EXEC_FAILED",  "HIPFFT_SETUP_FAILED",  "HIPFFT_INVALID_SIZE"};
  return status <= HIPFFT_INVALID_SIZE ? kNames[status] : "HIPFFT_NOT_SUPPORTED";  // status_for gives no others.
}

Type::Type(hipfftType type) {
  const bool is_forward = type == HIPFFT_R2C || type == HIPFFT_D2Z;
  const bool is_inverse = type == HIPFFT_C2R || type == HIPFFT_Z2D;
  libraries::need(is_forward || is_inverse || type == HIPFFT_C2C || type == HIPFFT_Z2Z, Cause::invalid_enum);
  if (is_forward || is_inverse) kind = is_forward ? fft::Kind::real_forward : fft::Kind::real_inverse;
  if (type == HIPFFT_D2Z || type == HIPFFT_Z2D || type == HIPFFT_Z2Z) precision = fft::Precision::double_;
}

}  // namespace heddle::hipfft
