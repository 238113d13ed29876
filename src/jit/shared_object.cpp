#include "jit/shared_object.h"

#include <dlfcn.h>
#include <sys/mman.h>

#include <atomic>
#include <cstring>
#include <filesystem>

#include "jit/descriptor.h"
#include "support/error.h"

namespace heddle::jit {
namespace {

constexpr int kLoadMode = RTLD_NOW | RTLD_LOCAL;

/// dlopen returns a loaded library whose name matches, and descriptors' numbers come round again. So each path gets a
/// spelling of its own: a serial number's bits, as steps that go nowhere.
std::string unique_path(const Descriptor& file) {
  static std::atomic<uint64_t> count = 0;
  // A debugger opens the path too, so it must not say "self".
  std::error_code error;
  const std::string thread = std::filesystem::read_symlink("/proc/thread-self", error);
  std::string path = format("/proc/{}/fd/", error ? "thread-self" : thread);
  for (uint64_t bits = ++count; bits != 0; bits >>= 1) path += (bits & 1) != 0 ? "./" : "/";
  return path + std::to_string(file.get());
}

}  // namespace

void* load_shared_object(const std::string& path, std::string_view code) {
  if (void* library = path.empty() ? nullptr : dlopen(path.c_str(), kLoadMode)) return library;
  const Descriptor file(memfd_create("heddle-kernel", MFD_CLOEXEC));
  if (!file || !write_all(file, code)) fail(Status::compile_failed, "cannot load a kernel: {}", std::strerror(errno));
  void* library = dlopen(unique_path(file).c_str(), kLoadMode);
  if (library == nullptr) fail(Status::compile_failed, "cannot load a kernel: {}", dlerror());
  return library;
}

}  // namespace heddle::jit
