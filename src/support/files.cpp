#include "support/files.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "support/descriptor.h"
#include "support/error.h"

namespace heddle {
namespace {

// The limit for a pipe or a device, whose size is not known in advance and which may never end.
constexpr size_t kMaxStreamBytes = size_t{256} << 20;

}  // namespace

std::string read_file(const std::string& path, size_t most_bytes) {
  const Descriptor file = Descriptor::open(path.c_str(), O_RDONLY);
  struct stat status{};
  std::string bytes;
  const auto check = [&](bool succeeded, size_t size) {
    if (!succeeded) fail(Status::system, "cannot read {}: {}", path, std::strerror(errno));
    if (size > most_bytes) fail(Status::system, "cannot read {}: it is larger than {} MiB", path, most_bytes >> 20);
  };
  const bool is_open = file && fstat(file.get(), &status) == 0;
  if (!S_ISREG(status.st_mode)) most_bytes = std::min(most_bytes, kMaxStreamBytes);
  check(is_open, status.st_size);
  bytes.reserve(status.st_size);
  for (char block[1 << 14];;) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(file.get(), block, sizeof block));
    check(count >= 0, bytes.size() + count);
    if (count == 0) return bytes;
    bytes.append(block, count);
  }
}

void write_file(const std::string& path, std::string_view bytes) {
  Descriptor file = Descriptor::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
  if (!file || !write_all(file, bytes) || close(file.release()) != 0)
    fail(Status::system, "cannot write {}: {}", path, std::strerror(errno));
}

}  // namespace heddle
