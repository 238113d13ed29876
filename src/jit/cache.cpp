#include "jit/cache.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <vector>

#include "jit/cache_entry.h"
#include "support/error.h"
#include "support/files.h"

namespace heddle::jit {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kEntrySuffix = ".kernel";
constexpr std::string_view kDraftPrefix = "draft-";
constexpr mode_t kPrivateFile = S_IRUSR | S_IWUSR;
constexpr off_t kLedgerSlot = 0;

// A draft is the temporary file of an entry being written. One older than this was left by a process that was killed.
constexpr time_t kDraftLifeSeconds = 3600;

// The holder of a claim may be stopped in a debugger. After this long, a waiter goes on without the claim.
constexpr std::chrono::seconds kClaimPatience{10};
constexpr unsigned kClaimPollMicroseconds = 4'000;

/// The content of the lock file: an upper bound on the entries' total size, so that most stores need not list the
/// folder.
struct Ledger {
  uint64_t bytes = 0;
  uint64_t complement = 0;  // The complement of `bytes`, to detect damage.
};

struct File {
  std::string name;
  uint64_t bytes;
  std::pair<time_t, long> last_use;

  bool is_entry() const { return name.ends_with(kEntrySuffix); }
};

std::string entry_name(const Hash& key) { return format("{}{}", key.hex(), kEntrySuffix); }

bool others_can_write(const struct stat& status) { return (status.st_mode & (S_IWGRP | S_IWOTH)) != 0; }

bool is_private(const Descriptor& file, struct stat& status) {
  return fstat(file.get(), &status) == 0 && status.st_uid == geteuid() && !others_can_write(status);
}

/// The files of the open folder at `path`.
std::vector<File> list(const Descriptor& folder, const std::string& path) {
  const StandardStreamsReserved reserved;
  std::vector<File> files;
  std::error_code error;
  for (fs::directory_iterator each(folder ? path : "", error); each != fs::directory_iterator();
       each.increment(error)) {
    std::string name = each->path().filename();
    struct stat status{};
    if (fstatat(folder.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    files.push_back({std::move(name), uint64_t(status.st_size), {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
  }
  return files;
}

Cache::Usage usage_of(const std::vector<File>& files) {
  Cache::Usage usage;
  for (const File& file : files) {
    if (!file.is_entry()) continue;
    ++usage.entries;
    usage.bytes += file.bytes;
  }
  return usage;
}

/// Writing past this would raise SIGXFSZ.
uint64_t largest_file() {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  return limit.rlim_cur;
}

}  // namespace

// Each slot is one byte of a single file. The system drops the lock when its process dies.
Cache::Claim::Claim(const Descriptor& folder, off_t slot)
    : file_(Descriptor::open("lock", O_RDWR | O_CREAT | O_NOFOLLOW, kPrivateFile, folder.get())) {
  const struct flock byte{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = slot, .l_len = 1};
  using Clock = std::chrono::steady_clock;
  for (const auto deadline = Clock::now() + kClaimPatience; Clock::now() < deadline;) {
    if (fcntl(file_.get(), F_OFD_SETLK, &byte) == 0 || (errno != EAGAIN && errno != EACCES)) return;
    usleep(kClaimPollMicroseconds);
  }
}

// Closing would not be enough: a child forked meanwhile shares the lock.
Cache::Claim::~Claim() {
  const struct flock everything{.l_type = F_UNLCK, .l_whence = SEEK_SET};
  fcntl(file_.get(), F_OFD_SETLK, &everything);
}

Cache::Cache(const std::string& root, uint64_t limit_bytes)
    : folder_(root.empty() ? "" : format("{}/kernels-{}", root, geteuid())), limit_bytes_(limit_bytes) {}

std::string Cache::path(const Hash& key) const { return format("{}/{}", folder_, entry_name(key)); }

std::string Cache::trusted_path(const Hash& key) const {
  std::error_code error;
  const fs::path real = fs::canonical(path(key), error);
  fs::path ancestor;
  for (const fs::path& name : real.parent_path()) {
    struct stat status{};
    if (lstat((ancestor /= name).c_str(), &status) != 0 || (status.st_uid != 0 && status.st_uid != geteuid()) ||
        (others_can_write(status) && (status.st_mode & S_ISVTX) == 0))
      return "";
    // Other users cannot enter this folder, so the rest is safe.
    if ((status.st_mode & (S_IXGRP | S_IXOTH)) == 0) break;
  }
  return real;
}

// Files are reached through this descriptor, so the folder cannot be swapped once it has been checked.
Descriptor Cache::open_folder() const {
  Descriptor folder = Descriptor::open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  struct stat status{};
  return folder && !is_private(folder, status) ? Descriptor() : std::move(folder);
}

Descriptor Cache::create_folder() const {
  if (Descriptor folder = open_folder()) return folder;
  fs::path ancestor;
  for (const fs::path& name : fs::path(folder_)) mkdir((ancestor /= name).c_str(), S_IRWXU);
  return open_folder();
}

std::string Cache::obstacle() const {
  if (folder_.empty()) return "none of HEDDLE_CACHE_DIR, XDG_CACHE_HOME and HOME is set";
  if (limit_bytes_ == 0) return "HEDDLE_CACHE_SIZE is 0";
  if (!create_folder()) {
    if (access(folder_.c_str(), F_OK) == 0) return format("{} is not a folder that only this user can write", folder_);
    mkdir(folder_.c_str(), S_IRWXU);  // Only to set errno.
    return format("cannot make {}: {}", folder_, std::strerror(errno));
  }
  if (access(folder_.c_str(), W_OK) != 0) return format("cannot write in {}: {}", folder_, std::strerror(errno));
  std::error_code unknown;
  return fs::space(folder_, unknown).available == 0 ? format("the disk that holds {} is full", folder_) : "";
}

std::optional<CompiledKernel> Cache::find(const Hash& key) const {
  // Opening a pipe must not wait for a writer.
  const Descriptor file = Descriptor::open(entry_name(key).c_str(), O_RDONLY | O_NONBLOCK, 0, open_folder().get());
  struct stat status{};
  if (!is_private(file, status) || static_cast<size_t>(status.st_size) > kMaxFileBytes) return std::nullopt;
  std::string entry(status.st_size, '\0');
  if (!read_all(file, entry.data(), entry.size())) return std::nullopt;
  futimens(file.get(), nullptr);
  try {
    return read_entry(key, entry);
  } catch (const Error&) {
    return std::nullopt;
  }
}

Cache::Claim Cache::claim(const Hash& key) const {
  return {create_folder(), kLedgerSlot + 1 + static_cast<off_t>(key.low >> 34)};
}

void Cache::make_room(const Descriptor& folder, const Descriptor& ledger_file, uint64_t bytes) const {
  Ledger ledger;
  const bool is_known = pread(ledger_file.get(), &ledger, sizeof ledger, 0) == sizeof ledger &&
                        ledger.complement == ~ledger.bytes && ledger.bytes <= limit_bytes_ - bytes;
  if (!is_known) {
    std::vector<File> files = list(folder, folder_);
    std::ranges::sort(files, {}, &File::last_use);
    ledger.bytes = usage_of(files).bytes;
    // A tenth is left free, so that a full cache is seldom listed.
    const uint64_t goal = ledger.bytes + bytes <= limit_bytes_ ? limit_bytes_ : limit_bytes_ - limit_bytes_ / 10;
    for (const File& file : files) {
      if (file.is_entry() && ledger.bytes + bytes > goal) {
        unlinkat(folder.get(), file.name.c_str(), 0);
        ledger.bytes -= file.bytes;
      } else if (file.name.starts_with(kDraftPrefix) && file.last_use.first + kDraftLifeSeconds < std::time(nullptr)) {
        unlinkat(folder.get(), file.name.c_str(), 0);
      }
    }
  }
  ledger = {ledger.bytes + bytes, ~(ledger.bytes + bytes)};
  write_all(ledger_file, {reinterpret_cast<const char*>(&ledger), sizeof ledger});
}

bool Cache::store(const Hash& key, const CompiledKernel& kernel) const {
  const std::string entry = write_entry(key, kernel);
  const Descriptor folder = create_folder();
  if (!folder || entry.size() > std::min(limit_bytes_, largest_file())) return false;

  const std::string draft =
      format("{}{}-{}", kDraftPrefix, gettid(), std::chrono::system_clock::now().time_since_epoch().count());
  const Descriptor file = Descriptor::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL, kPrivateFile, folder.get());
  if (!file) return false;
  if (write_all(file, entry)) {
    const Claim ledger(folder, kLedgerSlot);
    make_room(folder, ledger.file_, entry.size());
    if (renameat(folder.get(), draft.c_str(), folder.get(), entry_name(key).c_str()) == 0) return true;
  }
  unlinkat(folder.get(), draft.c_str(), 0);
  return false;
}

Cache::Usage Cache::usage() const { return usage_of(list(open_folder(), folder_)); }

Cache::Usage Cache::clear() const {
  const Descriptor folder = open_folder();
  const std::vector<File> files = list(folder, folder_);
  for (const File& file : files) {
    if (unlinkat(folder.get(), file.name.c_str(), 0) != 0 && errno != ENOENT)
      fail(Status::system, "cannot remove {}/{}: {}", folder_, file.name, std::strerror(errno));
  }
  return usage_of(files);
}

}  // namespace heddle::jit
