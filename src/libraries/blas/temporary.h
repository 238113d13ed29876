// Memory for the converted copy of an operand.
#pragma once

#include <cstddef>
#include <memory>

namespace heddle::blas {

struct FreeTemporary {
  void operator()(void* memory) const noexcept;

  size_t bytes;
};

using Temporary = std::unique_ptr<void, FreeTemporary>;

/// The memory is not initialised. Throws if there is none.
Temporary allocate_temporary(size_t bytes);

}  // namespace heddle::blas
