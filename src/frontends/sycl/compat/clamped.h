#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace syclcompat {

/// Its figures are ints.
inline int clamped(size_t figure) { return static_cast<int>(std::min<size_t>(figure, INT32_MAX)); }

}  // namespace syclcompat
