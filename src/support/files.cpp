#include "support/files.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "support/error.h"

namespace heddle {

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) fail(Status::system, "cannot read {}: {}", path, std::strerror(errno));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

void write_file(const std::string& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) fail(Status::system, "cannot write {}: {}", path, std::strerror(errno));
}

}  // namespace heddle
