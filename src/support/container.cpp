#include "support/container.h"

#include <cstring>

#include "support/container_search.h"
#include "support/container_v1.h"
#include "support/encoding.h"

namespace heddle {
namespace {

constexpr std::string_view kMagic = "HEDDLEDC";
constexpr uint64_t kVersion = 2;
constexpr uint64_t kMaxBodyBytes = uint64_t{1} << 30;

struct Header {
  uint64_t version = kVersion;
  uint64_t body_bytes = 0;
  Hash body_hash;

  static void fields(auto& self, auto& visit) { visit(self.version, self.body_bytes, self.body_hash); }
};

constexpr size_t kHeaderBytes = kMagic.size() + sizeof(Header);

void check_size(uint64_t body_bytes) {
  if (body_bytes > kMaxBodyBytes)
    fail(Status::invalid_binary, "the device code has {} bytes, and a container holds at most 1 GiB", body_bytes);
}

Header read_header(std::string_view bytes) {
  require(bytes.starts_with(kMagic), Status::invalid_binary, "this is not device code that Heddle built");
  require(bytes.size() >= kHeaderBytes, Status::invalid_binary, "the device code is truncated");
  const auto header = decode<Header>(bytes.substr(kMagic.size()));
  if (header.version == 0 || header.version > kVersion) {
    fail(Status::invalid_binary, "the device code has format version {}, and this Heddle reads up to version {}",
         header.version, kVersion);
  }
  check_size(header.body_bytes);
  return header;
}

void check_traits(const KernelInfo& kernel) {
  require(kernel.traits.work_group_size.size() <= 3 && kernel.traits.work_group_size_hint.size() <= 3,
          Status::invalid_binary, "the device code has a work-group of more than three dimensions");
}

}  // namespace

std::string write_container(const std::vector<ModuleImage>& modules) {
  const std::string body = encode(modules);
  check_size(body.size());
  return std::string(kMagic) + encode(Header{.body_bytes = body.size(), .body_hash = Hash::of(body)}) + body;
}

std::vector<ModuleImage> read_container(std::string_view bytes) {
  require(!bytes.empty(), Status::invalid_binary, "the device code is empty");
  const Header header = read_header(bytes);
  const std::string_view body = bytes.substr(kHeaderBytes, header.body_bytes);
  require(body.size() == header.body_bytes, Status::invalid_binary, "the device code is truncated");
  require(Hash::of(body) == header.body_hash, Status::invalid_binary, "the device code is damaged");
  auto modules = header.version == 1 ? convert_version_1(body) : decode<std::vector<ModuleImage>>(body);
  for (const ModuleImage& module : modules) std::ranges::for_each(module.kernels, check_traits);
  return modules;
}

size_t find_container(std::string_view bytes) {
  // Skip code that merely contains the magic string, which is not followed by a plausible version number.
  constexpr uint64_t kMostLikelyVersions = 255;
  size_t at = bytes.find(kMagic);
  for (; at != std::string_view::npos; at = bytes.find(kMagic, at + 1)) {
    const std::string_view rest = bytes.substr(at + kMagic.size());
    if (at == 0 || (rest.size() >= sizeof kVersion && decode<uint64_t>(rest) - 1 < kMostLikelyVersions)) break;
  }
  return at;
}

std::string_view container_at(const void* address) {
  const auto* start = static_cast<const char*>(address);
  // strncmp stops at the first difference, so a short foreign buffer is not overrun.
  const bool is_container = std::strncmp(start, std::string(kMagic).c_str(), kMagic.size()) == 0;
  const Header header = read_header({start, is_container ? kHeaderBytes : 0});
  return {start, kHeaderBytes + header.body_bytes};
}

}  // namespace heddle
