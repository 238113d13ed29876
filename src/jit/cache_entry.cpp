#include "jit/cache_entry.h"

#include <utility>

#include "support/encoding.h"
#include "support/error.h"

namespace heddle::jit {
namespace {

constexpr uint64_t kFormat = 0x01'45'4c'44'44'45'48;  // "HEDDLE", and the version.

/// An entry consists of the code, then the rest of the CompiledKernel, then this trailer.
struct Trailer {
  uint64_t code_bytes = 0;
  Hash key;
  Hash checksum;  // Of all before the trailer.
  uint64_t format = kFormat;

  static void fields(auto& self, auto& visit) { visit(self.code_bytes, self.key, self.checksum, self.format); }
};
static_assert(sizeof(Trailer) == 48);

}  // namespace

std::string write_entry(const Hash& key, CompiledKernel kernel) {
  std::string entry = std::exchange(kernel.code, {});
  const uint64_t code_bytes = entry.size();
  entry += encode(kernel);
  return entry + encode(Trailer{code_bytes, key, Hash::of(entry)});
}

CompiledKernel read_entry(const Hash& key, std::string_view entry) {
  require(entry.size() >= sizeof(Trailer), Status::invalid_binary, "the entry is cut short");
  const std::string_view body = entry.substr(0, entry.size() - sizeof(Trailer));
  const auto trailer = decode<Trailer>(entry.substr(body.size()));
  require(trailer.format == kFormat && trailer.key == key && trailer.checksum == Hash::of(body) &&
              trailer.code_bytes <= body.size(),
          Status::invalid_binary, "the entry is damaged");
  auto kernel = decode<CompiledKernel>(body.substr(trailer.code_bytes));
  kernel.code = body.substr(0, trailer.code_bytes);
  return kernel;
}

}  // namespace heddle::jit
