#include "core/memory/shared_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>
#include <utility>

#include "core/geometry.h"
#include "support/descriptor.h"

namespace heddle {
namespace {

[[noreturn]] void fail_to(const char* action, int error = errno) {
  fail(error == ENOMEM || error == ENOSPC ? Status::out_of_memory : Status::system,
       "cannot {} memory that processes share: {}", action, std::generic_category().message(error));
}

/// Zeros if the descriptor is not open.
struct stat status_of(int descriptor) {
  struct stat status{};
  fstat(descriptor, &status);
  return status;
}

uint64_t inode_of(int descriptor) { return status_of(descriptor).st_ino; }

struct flock lock_on(short type, size_t offset, size_t size) {
  return {
      .l_type = type, .l_whence = SEEK_SET, .l_start = static_cast<off_t>(offset), .l_len = static_cast<off_t>(size)};
}

// ThreadSanitizer cannot know that writers are blocked while take_over moves their pages, and would report its reads
// and its mmap as races. So this function is not instrumented, and the functions below make raw system calls.
[[gnu::no_sanitize("thread")]] bool is_zero_page(const std::byte* page) {
  const auto* words = reinterpret_cast<const uint64_t*>(page);
  for (size_t index = 0; index < SharedFile::kPageBytes / sizeof *words; ++index) {
    if (words[index] != 0) return false;
  }
  return true;
}

bool map_over(std::span<std::byte> pages, int sharing, int descriptor, size_t offset) {
  const long flags = sharing | MAP_FIXED | MAP_NORESERVE;
  return syscall(SYS_mmap, pages.data(), pages.size(), long{PROT_READ | PROT_WRITE}, flags, long{descriptor}, offset) !=
         -1;
}

}  // namespace

SharedFile::SharedFile() : descriptor_(Descriptor::in_memory("heddle-shared").release()) {
  if (descriptor_ < 0) fail_to("make");
  name_ = {getpid(), descriptor_, inode_of(descriptor_)};
}

SharedFile::SharedFile(const Name& name) : name_(name) {
  constexpr const char* kGone = "the shared memory is gone, or is another user's";
  const std::string path = format("/proc/{}/fd/{}", name.process, name.descriptor);
  // A stale name may refer to an unrelated file by now, which must not even be opened.
  std::error_code ignored;
  require(std::filesystem::read_symlink(path, ignored).native().starts_with("/memfd:heddle-shared"),
          Status::invalid_value, kGone);
  descriptor_ = Descriptor::open(path.c_str(), O_RDWR).release();
  if (descriptor_ < 0) fail_to("open");
  if (inode_of(descriptor_) == name.inode) return;
  close(descriptor_);
  throw Error(Status::invalid_value, kGone);
}

SharedFile::~SharedFile() {
  if (inode_of(descriptor_) == name_.inode) close(descriptor_);
}

bool SharedFile::is_own() const { return name_.process == getpid(); }

size_t SharedFile::append(size_t size) {
  const size_t grown = checked_add(size_, size, Status::out_of_memory);
  // Exceeding RLIMIT_FSIZE would end the process with SIGXFSZ.
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && grown > limit.rlim_cur) fail_to("make", EFBIG);
  if (ftruncate(descriptor_, static_cast<off_t>(grown)) != 0) fail_to("make");
  return std::exchange(size_, grown);
}

std::shared_ptr<void> SharedFile::map(size_t offset, size_t size) const {
  require(checked_add(offset, size) <= static_cast<size_t>(status_of(descriptor_).st_size), Status::invalid_value,
          "the range leaves the shared memory");
  const size_t lead = offset % kPageBytes;
  void* pages = mmap(nullptr, lead + size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_, offset - lead);
  if (pages == MAP_FAILED) fail_to("map");
  return {static_cast<std::byte*>(pages) + lead, [=](void*) { munmap(pages, lead + size); }};
}

// An OFD lock belongs to the open file description, which a mapping keeps alive after the descriptor is closed.
void SharedFile::announce_mapping(size_t offset, size_t size) const {
  struct flock lock = lock_on(F_RDLCK, offset, size);
  fcntl(descriptor_, F_OFD_SETLK, &lock);
}

bool SharedFile::is_mapped_elsewhere(size_t offset, size_t size) const {
  struct flock lock = lock_on(F_WRLCK, offset, size);
  return fcntl(descriptor_, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void SharedFile::write(std::span<const std::byte> from, size_t offset) const {
  for (size_t done = 0; done < from.size();) {
    const long written = syscall(SYS_pwrite64, descriptor_, &from[done], from.size() - done, offset + done);
    if (written < 0 && errno != EINTR) fail_to("fill");
    if (written > 0) done += written;
  }
}

void SharedFile::take_over(std::span<std::byte> pages, size_t offset) const {
  try {
    // Pages of zeros are left out, so that untouched memory still costs nothing.
    for (size_t begin = 0, end = 0; begin < pages.size(); begin = end + kPageBytes) {
      for (end = begin; end < pages.size() && !is_zero_page(&pages[end]);) end += kPageBytes;
      write(pages.subspan(begin, end - begin), offset + begin);
    }
    if (!map_over(pages, MAP_SHARED, descriptor_, offset)) fail_to("map");
  } catch (const Error&) {
    discard(offset, pages.size());
    throw;
  }
}

void SharedFile::map_privately(std::span<std::byte> pages, size_t offset) const noexcept {
  // The program may have closed the descriptor, and opened another file under its number.
  if (inode_of(descriptor_) == name_.inode) map_over(pages, MAP_PRIVATE, descriptor_, offset);
}

bool SharedFile::read(std::span<std::byte> to, size_t offset) const noexcept {
  return inode_of(descriptor_) == name_.inode &&
         std::cmp_equal(pread(descriptor_, to.data(), to.size(), static_cast<off_t>(offset)), to.size());
}

void SharedFile::discard(size_t offset, size_t size) const noexcept {
  fallocate(descriptor_, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset, size);
}

}  // namespace heddle
