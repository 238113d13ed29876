// Routines on a CPU.
#pragma once

#include <memory>
#include <string_view>

#include "core/queue/command.h"
#include "libraries/hipblas/call.h"

namespace heddle::blas {

/// Throws not_found if it is missing.
void load_openblas();

/// Throws not_supported for a size that does not fit an int.
LibraryCall on_openblas(const std::shared_ptr<const Call>& call, Device& device);

/// One item of a batch, as Fortran takes it: each argument is a pointer, and all numbers are of the working type.
struct Item {
  using Arguments = std::array<void*, kMaxArguments>;

  int integer(size_t index) const { return *static_cast<const int*>(arguments[index]); }

  /// `name` is as Call::calls takes it, with any final underscore.
  void* find(std::string_view name) const;

  const Call& call;
  Arguments arguments{};
};

}  // namespace heddle::blas
