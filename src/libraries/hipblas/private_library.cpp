#include "libraries/hipblas/private_library.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cstring>
#include <memory>
#include <span>

#include "support/descriptor.h"
#include "support/error.h"

namespace heddle::blas {
namespace {

/// The loader would give a library with the same DT_SONAME to whoever asks for that name. DT_SYMBOLIC takes its place,
/// and binds the copy's references to its own symbols before the original's.
void make_private(char* image) {
  const auto& header = *reinterpret_cast<const Elf64_Ehdr*>(image);
  for (const Elf64_Phdr& segment : std::span(reinterpret_cast<Elf64_Phdr*>(image + header.e_phoff), header.e_phnum)) {
    if (segment.p_type != PT_DYNAMIC) continue;
    for (auto* entry = reinterpret_cast<Elf64_Dyn*>(image + segment.p_offset); entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == DT_SONAME) *entry = {.d_tag = DT_SYMBOLIC};
    }
  }
}

}  // namespace

// dlmopen would need no copy, but it brings a second C library, whose handlers fork does not run.
jit::Library load_private_copy(const char* name) {
  const jit::Library original(above_standard_streams([&] { return dlopen(name, RTLD_LAZY | RTLD_LOCAL); }),
                              [](void* handle) {
                                if (handle != nullptr) dlclose(handle);
                              });
  link_map* object = nullptr;
  if (!original || dlinfo(original.get(), RTLD_DI_LINKMAP, static_cast<void*>(&object)) != 0) return nullptr;

  const Descriptor file = Descriptor::open(object->l_name, O_RDONLY);
  struct stat status{};
  const bool is_open = file && fstat(file.get(), &status) == 0;
  const size_t size = status.st_size;
  void* image = is_open ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file.get(), 0) : MAP_FAILED;
  if (image == MAP_FAILED) fail(Status::system, "cannot read {}: {}", object->l_name, std::strerror(errno));
  const std::shared_ptr<void> unmap_later(image, [&](void* pages) { munmap(pages, size); });
  make_private(static_cast<char*>(image));
  return jit::load_shared_object("", {static_cast<const char*>(image), size});
}

}  // namespace heddle::blas
