#include "jit/shared_object.h"

#include <dlfcn.h>
#include <link.h>
#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statfs.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <filesystem>
#include <map>
#include <mutex>
#include <vector>

#include "support/error.h"

namespace heddle::jit {
namespace {

constexpr int kLoadMode = RTLD_NOW | RTLD_LOCAL;
constexpr size_t kPageBytes = 4096;
constexpr int kDescriptorsForDebugger = 64;  // Few, since the program needs the rest.

void* open_library(const std::string& path) {
  return above_standard_streams([&] { return dlopen(path.c_str(), kLoadMode); });
}

/// Returns a path to the descriptor that has not been used before. dlopen returns an already loaded library whose name
/// matches, and descriptor numbers are reused. So a serial number is encoded in the path in binary, with "./" for 1 and
/// "/" for 0.
std::string unique_path(const Descriptor& file) {
  static std::atomic<uint64_t> count = 0;
  // A debugger opens the path too, so it must not say "self".
  std::error_code error;
  const std::string thread = std::filesystem::read_symlink("/proc/thread-self", error);
  std::string path = format("/proc/{}/fd/", error ? "thread-self" : thread);
  for (uint64_t bits = ++count; bits != 0; bits >>= 1) path += (bits & 1) != 0 ? "./" : "/";
  return path + std::to_string(file.get());
}

bool has_line_numbers(std::string_view code) { return code.find(".debug_line") != std::string_view::npos; }

[[noreturn]] void fail_to_load(const char* cause) { fail(Status::system, "cannot load code from memory: {}", cause); }

/// Replaces a library's file-backed pages with an anonymous copy. On NFS, a file that one machine deletes takes another
/// machine's mapped pages with it.
///
/// perf records mmap and mprotect but not mremap, so it goes on reading the code's symbols from the file. The copy is
/// made from the pages and not from the file, since a debugger has put its breakpoints there.
void detach_from_file(char* base) {
  const auto& header = *reinterpret_cast<const Elf64_Ehdr*>(base);
  const auto* first = reinterpret_cast<const Elf64_Phdr*>(base + header.e_phoff);
  std::vector<Elf64_Phdr> segments(first, first + header.e_phnum);
  std::erase_if(segments, [](const Elf64_Phdr& segment) { return segment.p_type != PT_LOAD; });
  const size_t size = segments.back().p_vaddr + segments.back().p_memsz;
  void* copy = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  if (copy == MAP_FAILED) return;
  for (const Elf64_Phdr& segment : segments)
    std::memcpy(static_cast<char*>(copy) + segment.p_vaddr, base + segment.p_vaddr, segment.p_memsz);
  if (mprotect(copy, size, PROT_READ | PROT_EXEC) != 0 ||
      mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, base) == MAP_FAILED) {
    munmap(copy, size);
    return;
  }
  for (const Elf64_Phdr& segment : segments) {
    const size_t start = segment.p_vaddr / kPageBytes * kPageBytes;
    if ((segment.p_flags & PF_W) != 0)
      mprotect(base + start, segment.p_vaddr + segment.p_memsz - start, PROT_READ | PROT_WRITE);
  }
}

/// Whether to skip detach_from_file for code with line numbers. A profiler that attaches to a running process finds
/// only code that is mapped from its file. That is safe on a local disk, where a deleted file lasts as long as its
/// mappings.
bool stays_mapped(const Descriptor& file, std::string_view code) {
  constexpr long kLocalDisks[] = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, TMPFS_MAGIC,
                                  OVERLAYFS_SUPER_MAGIC};
  struct statfs disk{};
  return has_line_numbers(code) && fstatfs(file.get(), &disk) == 0 && std::ranges::count(kLocalDisks, disk.f_type) != 0;
}

/// The libraries that were loaded from files. dlopen returns the same handle for the same file, whose code may be
/// running, so each must be detached only once. Nothing takes the dynamic loader's lock under the mutex, since
/// libraries' constructors launch kernels while they hold that lock.
class LoadedFiles {
 public:
  static LoadedFiles& get() {
    static auto& files = *new LoadedFiles;
    return files;
  }

  /// Null if it will not load.
  Library load(const std::string& path, std::string_view code) {
    const Descriptor file = Descriptor::open(path.c_str(), O_RDONLY | O_NONBLOCK);
    Library opened(file ? open_library(path) : nullptr, [](void* handle) {
      if (handle != nullptr) dlclose(handle);
    });
    link_map* object = nullptr;
    if (!opened || dlinfo(opened.get(), RTLD_DI_LINKMAP, static_cast<void*>(&object)) != 0) return nullptr;
    // The loader also matches files by inode number, which a file server reuses, so it may have returned another
    // library.
    if (object->l_name != path) return nullptr;

    const std::lock_guard lock(mutex_);
    if (Library known = libraries_[path].lock()) return known;
    // Keeping one page of the file mapped stops a local disk from reusing its inode number for a library of the
    // program's.
    void* pin = mmap(nullptr, kPageBytes, PROT_NONE, MAP_PRIVATE, file.get(), 0);
    if (!stays_mapped(file, code)) detach_from_file(std::bit_cast<char*>(object->l_addr));
    Library library(opened.get(), [opened, pin](void*) mutable {
      opened = nullptr;
      if (pin != MAP_FAILED) munmap(pin, kPageBytes);
    });
    libraries_[path] = library;
    return library;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<void>> libraries_;
};

}  // namespace

Descriptor copy_to_memory(std::string_view code) {
  rlimit largest_file{};
  getrlimit(RLIMIT_FSIZE, &largest_file);
  if (code.size() > largest_file.rlim_cur) fail_to_load(std::strerror(EFBIG));  // Writing would raise SIGXFSZ.
  Descriptor file = Descriptor::in_memory("heddle-code");
  if (!file || !write_all(file, code)) fail_to_load(std::strerror(errno));
  return file;
}

Library load_from_memory(const Descriptor& file) {
  void* library = open_library(unique_path(file));
  if (library == nullptr) fail_to_load(dlerror());
  return {library, dlclose};
}

Library load_shared_object(const std::string& path, std::string_view code) {
  if (Library library = path.empty() ? nullptr : LoadedFiles::get().load(path, code)) return library;
  Descriptor file = copy_to_memory(code);
  Library library = load_from_memory(file);
  // gdb opens the file again whenever it needs more of it.
  if (has_line_numbers(code) && file.get() < kDescriptorsForDebugger) file.release();
  return library;
}

}  // namespace heddle::jit
