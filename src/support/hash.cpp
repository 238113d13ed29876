#include "support/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "support/format.h"

namespace heddle {

Hash Hash::of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.low64, hash.high64};
}

std::string Hash::hex() const { return format("{:016x}{:016x}", high, low); }

}  // namespace heddle
