#include "libraries/common/private_library.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <bit>
#include <cstring>
#include <memory>
#include <span>

#include "support/descriptor.h"
#include "support/error.h"

namespace heddle::libraries {
namespace {

constexpr size_t kPageBytes = 4096;

std::span<const Elf64_Phdr> segments_of(const char* image) {
  const auto& header = *reinterpret_cast<const Elf64_Ehdr*>(image);
  return {reinterpret_cast<const Elf64_Phdr*>(image + header.e_phoff), header.e_phnum};
}

const link_map& object_of(const jit::Library& library) {
  link_map* object = nullptr;
  dlinfo(library.get(), RTLD_DI_LINKMAP, static_cast<void*>(&object));
  return *object;
}

/// Replaces the image's DT_SONAME with DT_SYMBOLIC. With its soname, the loader would hand the copy to anyone who asks
/// for the original. DT_SYMBOLIC makes the copy's references bind to its own symbols first.
void make_private(char* image) {
  for (const Elf64_Phdr& segment : segments_of(image)) {
    if (segment.p_type != PT_DYNAMIC) continue;
    for (auto* entry = reinterpret_cast<Elf64_Dyn*>(image + segment.p_offset); entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == DT_SONAME) *entry = {.d_tag = DT_SYMBOLIC};
    }
  }
}

/// Maps the copy's code, which is most of its size, from the original file. Those pages are then shared with other
/// processes, and profilers can find their symbols.
void share_instructions(const char* image, uintptr_t base, const Descriptor& original, const Descriptor& copy) {
  for (const Elf64_Phdr& segment : segments_of(image)) {
    if (segment.p_type != PT_LOAD || segment.p_flags != (PF_R | PF_X)) continue;
    const size_t head = -segment.p_offset % kPageBytes;
    if (segment.p_filesz < head + kPageBytes) continue;
    const size_t size = (segment.p_filesz - head) / kPageBytes * kPageBytes;
    const auto offset = static_cast<off_t>(segment.p_offset + head);
    const bool is_shared = mmap(std::bit_cast<void*>(base + segment.p_vaddr + head), size, PROT_READ | PROT_EXEC,
                                MAP_PRIVATE | MAP_FIXED, original.get(), offset) != MAP_FAILED;
    // Free the copy's duplicate pages, except in a first segment. Some linkers put the headers and symbols there, and a
    // debugger reads those from the copy.
    if (is_shared && segment.p_offset != 0)
      fallocate(copy.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset, static_cast<off_t>(size));
  }
}

}  // namespace

// dlmopen would need no copy, but it loads a second C library, whose fork handlers would not run.
jit::Library load_private_copy(const char* name) {
  const jit::Library original(above_standard_streams([&] { return dlopen(name, RTLD_LAZY | RTLD_LOCAL); }),
                              [](void* handle) {
                                if (handle != nullptr) dlclose(handle);
                              });
  if (!original) return nullptr;
  const char* path = object_of(original).l_name;

  const Descriptor file = Descriptor::open(path, O_RDONLY);
  struct stat status{};
  const bool is_open = file && fstat(file.get(), &status) == 0;
  const size_t size = status.st_size;
  void* image = is_open ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file.get(), 0) : MAP_FAILED;
  if (image == MAP_FAILED) fail(Status::system, "cannot read {}: {}", path, std::strerror(errno));
  const std::shared_ptr<void> unmap_later(image, [&](void* pages) { munmap(pages, size); });
  make_private(static_cast<char*>(image));
  Descriptor copy = jit::copy_to_memory({static_cast<const char*>(image), size});
  jit::Library library = jit::load_from_memory(copy);
  share_instructions(static_cast<const char*>(image), object_of(library).l_addr, file, copy);
  copy.release();  // Leave the descriptor open, because a debugger reopens the file through it.
  return library;
}

}  // namespace heddle::libraries
