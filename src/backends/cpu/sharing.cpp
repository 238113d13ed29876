// Memory is private until it is exported. Its pages then move into a shared file, and keep their addresses.
#include <cstring>
#include <set>

#include "backends/cpu/allocator.h"
#include "backends/cpu/x86.h"
#include "core/geometry.h"
#include "core/memory/shared_file.h"

namespace heddle::cpu {
namespace {

struct Token {
  SharedFile::Name file;
  uint64_t offset;
};
static_assert(sizeof(Token) <= sizeof(backend::SharingToken));

/// Small allocations share pages, so each page moves only once, and all into one file.
std::shared_ptr<SharedFile> share_slab_pages(std::byte* first, const std::byte* end) {
  struct Slabs {
    std::shared_ptr<SharedFile> file = std::make_shared<SharedFile>();
    std::set<std::byte*> moved;
  };
  static std::mutex mutex;
  static Slabs* slabs = nullptr;

  const std::lock_guard lock(mutex);
  if (slabs == nullptr || !slabs->file->is_own()) slabs = new Slabs;
  for (std::byte* page = first; page < end; page += kPageBytes) {
    if (slabs->moved.contains(page)) continue;
    slabs->file->take_over(page, kPageBytes);
    slabs->moved.insert(page);
  }
  return slabs->file;
}

}  // namespace

std::shared_ptr<void> Allocator::export_memory(std::byte* address, size_t size, backend::SharingToken& token) {
  const auto offset = reinterpret_cast<uintptr_t>(address);
  std::byte* first = address - offset % kPageBytes;
  std::shared_ptr<SharedFile> file;
  if (size <= kLargestSmall) {
    file = share_slab_pages(first, address + size);
  } else {
    file = std::make_shared<SharedFile>();
    file->take_over(first, checked_round_up(address + size - first, kPageBytes));
  }
  const Token written{file->name(), offset};
  std::memcpy(token.data(), &written, sizeof written);
  return file;
}

std::shared_ptr<void> Allocator::import_memory(const backend::SharingToken& token, size_t size) {
  Token read{};
  std::memcpy(static_cast<void*>(&read), token.data(), sizeof read);
  return SharedFile(read.file).map(read.offset, size);
}

}  // namespace heddle::cpu
