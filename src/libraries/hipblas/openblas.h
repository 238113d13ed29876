// Runs routines on a CPU, through OpenBLAS.
#pragma once

#include <memory>
#include <string_view>

#include "core/queue/command.h"
#include "libraries/hipblas/call.h"

namespace heddle::blas {

/// Loads OpenBLAS on the first call. Throws not_found if it is not installed.
void load_openblas();

/// The command that runs `call`. Throws not_supported for a size that does not fit an int.
LibraryCall on_openblas(const std::shared_ptr<const Call>& call, Device& device);

/// The arguments for one item of a batch, in Fortran's convention: each is a pointer, and all data has the working
/// type.
struct Item {
  using Arguments = std::array<void*, kMaxArguments>;

  int integer(size_t index) const { return *static_cast<const int*>(arguments[index]); }

  /// Looks up an OpenBLAS function. `name` is a pattern as for Call::calls, including any final underscore.
  void* find(std::string_view name) const;

  const Call& call;
  Arguments arguments{};
};

}  // namespace heddle::blas
