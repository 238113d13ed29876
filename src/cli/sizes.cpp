#include "cli/sizes.h"

#include "support/format.h"

namespace heddle::cli {

std::string readable_size(uint64_t bytes) {
  std::string text = format("{} bytes", bytes);
  auto amount = static_cast<double>(bytes);
  for (const char* unit : {"KiB", "MiB", "GiB", "TiB"}) {
    if (amount < 1024) break;
    amount /= 1024;
    text = format("{:.1f} {}", amount, unit);
  }
  return text;
}

}  // namespace heddle::cli
