#include "jit/cache.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdlib>
#include <filesystem>

#include "support/encoding.h"
#include "support/error.h"

namespace heddle::jit {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kEntrySuffix = ".kernel";
constexpr uint64_t kFormat = 0x01'45'4c'44'44'45'48;  // "HEDDLE", and the version.

// The holder of a claim may be stopped in a debugger. After this long, a waiter compiles the kernel too.
constexpr unsigned kClaimPatienceMicroseconds = 10'000'000;
constexpr unsigned kClaimPollMicroseconds = 4'000;

/// An entry is the code, the rest of the CompiledKernel, and this.
struct Trailer {
  uint64_t code_bytes = 0;
  Hash key;
  Hash checksum;  // Of all before the trailer.
  uint64_t format = kFormat;

  static void fields(auto& self, auto& visit) { visit(self.code_bytes, self.key, self.checksum, self.format); }
};
static_assert(sizeof(Trailer) == 48);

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

/// Calls `visit(path)` for each file of the folder, and adds up the entries among them.
Cache::Usage survey(const std::string& folder, auto visit) {
  Cache::Usage usage;
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, error)) {
    const uint64_t bytes = file.file_size(error);
    if (!error && file.path().extension() == kEntrySuffix) {
      ++usage.entries;
      usage.bytes += bytes;
    }
    visit(file.path());
  }
  return usage;
}

}  // namespace

// Each key locks one byte of a single empty file. The system drops the lock when its process dies.
Cache::Claim::Claim(const std::string& lock_file, const Hash& key)
    : file_(open(lock_file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  const struct flock byte{
      .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = static_cast<off_t>(key.low >> 33), .l_len = 1};
  for (unsigned waited = 0; waited < kClaimPatienceMicroseconds; waited += kClaimPollMicroseconds) {
    if (fcntl(file_.get(), F_OFD_SETLK, &byte) == 0 || (errno != EAGAIN && errno != EACCES)) return;
    usleep(kClaimPollMicroseconds);
  }
}

// Closing would not be enough: a child forked meanwhile shares the lock.
Cache::Claim::~Claim() {
  const struct flock everything{.l_type = F_UNLCK, .l_whence = SEEK_SET};
  fcntl(file_.get(), F_OFD_SETLK, &everything);
}

Cache::Cache(const std::string& root) : folder_(root.empty() ? "" : format("{}/kernels-{}", root, geteuid())) {}

std::string Cache::path(const Hash& key) const { return format("{}/{}{}", folder_, key.hex(), kEntrySuffix); }

bool Cache::is_private() const {
  struct stat status{};
  return lstat(folder_.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

bool Cache::create() const {
  std::error_code ignored;
  fs::create_directories(fs::path(folder_).parent_path(), ignored);
  mkdir(folder_.c_str(), S_IRWXU);
  return is_private();
}

std::optional<CompiledKernel> Cache::find(const Hash& key) const {
  const Descriptor file(is_private() ? open(path(key).c_str(), O_RDONLY | O_CLOEXEC) : -1);
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) return std::nullopt;
  std::string entry(status.st_size, '\0');
  if (!read_all(file, entry.data(), entry.size())) return std::nullopt;
  try {
    return read_entry(key, entry);
  } catch (const Error&) {
    return std::nullopt;
  }
}

Cache::Claim Cache::claim(const Hash& key) const { return {create() ? folder_ + "/lock" : "", key}; }

bool Cache::store(const Hash& key, const CompiledKernel& kernel) const {
  if (!create()) return false;
  std::string draft = folder_ + "/draft-XXXXXX";
  const Descriptor file(mkostemp(draft.data(), O_CLOEXEC));
  if (!file) return false;
  if (write_all(file, write_entry(key, kernel)) && rename(draft.c_str(), path(key).c_str()) == 0) return true;
  unlink(draft.c_str());
  return false;
}

Cache::Usage Cache::usage() const {
  return is_private() ? survey(folder_, [](const fs::path&) {}) : Usage{};
}

Cache::Usage Cache::clear() const {
  if (!is_private()) return {};
  return survey(folder_, [](const fs::path& file) {
    std::error_code error;
    fs::remove(file, error);
    if (error) fail(Status::system, "cannot remove {}: {}", file.string(), error.message());
  });
}

}  // namespace heddle::jit
