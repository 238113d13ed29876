// Shared libraries of kernels. Each is loaded from a temporary copy, so that two loads of one file share no state.
#include <dlfcn.h>
#include <elf.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <syclcompat/kernel.hpp>

#include "support/descriptor.h"
#include "support/error.h"
#include "support/files.h"

namespace syclcompat {
namespace {

using heddle::Status;

kernel_library load_copy(std::string_view image) {
  std::string path = std::filesystem::temp_directory_path() / "heddle-kernels-XXXXXX";
  const heddle::StandardStreamsReserved reserved;
  const int file = mkstemp(path.data());
  if (file < 0) heddle::fail(Status::system, "cannot create {}: {}", path, std::strerror(errno));
  close(file);
  const std::unique_ptr<const char, int (*)(const char*)> remove_later(path.c_str(), unlink);
  heddle::write_file(path, image);
  void* handle = dlopen(path.c_str(), RTLD_LAZY);
  if (handle == nullptr) heddle::fail(Status::invalid_binary, "cannot load the kernel library: {}", dlerror());
  return handle;
}

}  // namespace

kernel_library load_kernel_library(const std::string& path) { return load_copy(heddle::read_file(path)); }

kernel_library load_kernel_library_mem(const char* image) {
  const bool is_elf = image != nullptr && std::strncmp(image, ELFMAG, SELFMAG) == 0 && image[EI_CLASS] == ELFCLASS64;
  heddle::require(is_elf, Status::invalid_binary, "the kernel library is not a 64-bit ELF file");
  Elf64_Ehdr header;
  std::memcpy(&header, image, sizeof header);
  // The caller gives no size. Linkers put the section header table last, so its end is the end of the file.
  return load_copy({image, header.e_shoff + size_t{header.e_shnum} * header.e_shentsize});
}

void unload_kernel_library(const kernel_library& library) {
  if (library != nullptr) dlclose(library);
}

kernel_function get_kernel_function(kernel_library& library, const std::string& name) {
  void* wrapper = dlsym(library, (name + "_wrapper").c_str());
  if (wrapper == nullptr) heddle::fail(Status::not_found, "the kernel library has no {}_wrapper", name);
  return reinterpret_cast<kernel_functor>(wrapper);
}

}  // namespace syclcompat
