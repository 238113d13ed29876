#include "core/memory/shared_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "core/geometry.h"

namespace heddle {
namespace {

constexpr size_t kFileBytes = size_t{1} << 47;

[[noreturn]] void fail_to(const char* action, int error = errno) {
  fail(Status::system, "cannot {} memory that processes share: {}", action, std::generic_category().message(error));
}

uint64_t inode_of(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 ? status.st_ino : 0;
}

}  // namespace

SharedFile::SharedFile() : descriptor_(memfd_create("heddle-shared", MFD_CLOEXEC)) {
  if (descriptor_ < 0) fail_to("make");
  if (ftruncate(descriptor_, kFileBytes) != 0) {
    const int error = errno;
    close(descriptor_);
    fail_to("make", error);
  }
  name_ = {getpid(), descriptor_, inode_of(descriptor_)};
}

SharedFile::SharedFile(const Name& name) : name_(name) {
  constexpr const char* kGone = "the shared memory is gone, or is another user's";
  const std::string path = format("/proc/{}/fd/{}", name.process, name.descriptor);
  // A stale name may by now be some other file's, which must not even be opened.
  std::error_code ignored;
  require(std::filesystem::read_symlink(path, ignored).native().starts_with("/memfd:heddle-shared"),
          Status::invalid_value, kGone);
  descriptor_ = open(path.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor_ < 0) fail_to("open");
  if (inode_of(descriptor_) == name.inode) return;
  close(descriptor_);
  throw Error(Status::invalid_value, kGone);
}

SharedFile::~SharedFile() { close(descriptor_); }

bool SharedFile::is_own() const { return name_.process == getpid(); }

std::shared_ptr<void> SharedFile::map(size_t offset, size_t size) const {
  require(checked_add(offset, size) <= kFileBytes, Status::invalid_value, "the range leaves the shared memory");
  const size_t lead = offset % kPageBytes;
  void* pages = mmap(nullptr, lead + size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_, offset - lead);
  if (pages == MAP_FAILED) fail_to("map");
  return {static_cast<std::byte*>(pages) + lead, [=](void*) { munmap(pages, lead + size); }};
}

void SharedFile::take_over(std::byte* address, size_t size) const {
  const auto offset = reinterpret_cast<off_t>(address);
  for (size_t done = 0; done < size;) {
    const ssize_t written = pwrite(descriptor_, address + done, size - done, offset + done);
    if (written < 0) fail_to("fill");
    done += written;
  }
  if (mmap(address, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, descriptor_, offset) == MAP_FAILED)
    fail_to("map");
}

void SharedFile::discard(size_t offset, size_t size) const noexcept {
  fallocate(descriptor_, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset, size);
}

}  // namespace heddle
