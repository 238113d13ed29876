// Narrowing to int, the type in which syclcompat reports sizes and counts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace syclcompat {

/// Saturates at the largest int.
inline int clamped(size_t figure) { return static_cast<int>(std::min<size_t>(figure, INT32_MAX)); }

}  // namespace syclcompat
