#include "frontends/hip/address/shareable_pages.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/descriptor.h"
#include "support/error.h"

namespace heddle::hip {
namespace {

/// Sealing the size stops one process from truncating pages that another has mapped.
constexpr int kSeals = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL;

int checked_descriptor(int descriptor) {
  require(descriptor >= 0, Status::system, "cannot share memory: the process may open no more files");
  return descriptor;
}

}  // namespace

std::unique_ptr<ShareablePages> ShareablePages::create(size_t size) {
  auto pages = std::make_unique<ShareablePages>(Descriptor::in_memory("heddle-shareable", MFD_ALLOW_SEALING).release());
  require(ftruncate(pages->descriptor_, static_cast<off_t>(size)) == 0 &&
              fcntl(pages->descriptor_, F_ADD_SEALS, kSeals) == 0,
          Status::system, "cannot share memory: it is larger than a file may be");
  return pages;
}

std::unique_ptr<ShareablePages> ShareablePages::open(int descriptor) {
  const int seals = fcntl(descriptor, F_GET_SEALS);
  require(seals >= 0 && (seals & kSeals) == kSeals, Status::invalid_value, "the descriptor is not of exported memory");
  return std::make_unique<ShareablePages>(fcntl(descriptor, F_DUPFD_CLOEXEC, kFirstOwnDescriptor));
}

ShareablePages::ShareablePages(int descriptor) : descriptor_(checked_descriptor(descriptor)) {}

ShareablePages::~ShareablePages() { close(descriptor_); }

size_t ShareablePages::size() const { return static_cast<size_t>(lseek(descriptor_, 0, SEEK_END)); }

int ShareablePages::new_descriptor() const {
  return checked_descriptor(fcntl(descriptor_, F_DUPFD, kFirstOwnDescriptor));
}

bool ShareablePages::map(void* address, size_t size, size_t offset) const {
  return mmap(address, size, PROT_NONE, MAP_SHARED | MAP_FIXED, descriptor_, static_cast<off_t>(offset)) != MAP_FAILED;
}

}  // namespace heddle::hip
