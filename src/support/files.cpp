#include "support/files.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <memory>

#include "support/error.h"

namespace heddle {
namespace {

// A pipe or a device has no size to refuse it by, and may never end.
constexpr size_t kMaxStreamBytes = size_t{256} << 20;

}  // namespace

std::string read_file(const std::string& path, size_t most_bytes) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  struct stat status{};
  std::string bytes;
  const auto check = [&](bool succeeded, size_t size) {
    if (!succeeded) fail(Status::system, "cannot read {}: {}", path, std::strerror(errno));
    if (size > most_bytes) fail(Status::system, "cannot read {}: it is larger than {} MiB", path, most_bytes >> 20);
  };
  const bool is_open = file != nullptr && fstat(fileno(file.get()), &status) == 0;
  if (!S_ISREG(status.st_mode)) most_bytes = std::min(most_bytes, kMaxStreamBytes);
  check(is_open, status.st_size);
  bytes.reserve(status.st_size);
  for (char block[1 << 14]; std::feof(file.get()) == 0;) {
    const size_t count = std::fread(block, 1, sizeof block, file.get());
    check(std::ferror(file.get()) == 0, bytes.size() + count);
    bytes.append(block, count);
  }
  return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) fail(Status::system, "cannot write {}: {}", path, std::strerror(errno));
}

}  // namespace heddle
