// hipFFT's handle, and what its entry points share.
#pragma once

#include <hipfft/hipfftXt.h>

#include <memory>

#include "libraries/common/context.h"
#include "libraries/fft/plan.h"

namespace heddle::hipfft {

hipfftResult status_for(libraries::Cause cause);
const char* name_of(hipfftResult status);
inline constexpr libraries::Api<hipfftResult, status_for, name_of> api;

struct Handle : libraries::Context {
  /// Refuses a handle that has no plan yet.
  const fft::Problem& problem() const {
    libraries::need(out_of_place != nullptr, libraries::Cause::invalid_handle);
    return out_of_place->problem();
  }

  // Only a call tells whether a transform is in place. The plans differ if that changes the default layout.
  std::shared_ptr<fft::Plan> in_place, out_of_place;
  double scale = 1;
  fft::Callback load, store;
};

/// The type of a transform. A complex one has the kind `forward`.
struct Type {
  /// Refuses an unknown value.
  Type(hipfftType type);
  Type(fft::Kind direction, fft::Precision numbers) : kind(direction), precision(numbers) {}

  bool operator==(const Type&) const = default;

  fft::Kind kind = fft::Kind::forward;
  fft::Precision precision = fft::Precision::single;
};

}  // namespace heddle::hipfft
