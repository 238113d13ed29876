#include "frontends/ur/dispatch.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>

#include "frontends/ur/api.h"

namespace heddle::ur {
namespace {

using EntryPoint = void (*)();

/// The loader of DPC++ 2025.3 has a slot in one table that none of its functions uses.
ur_result_t withdrawn() { return UR_RESULT_ERROR_UNSUPPORTED_FEATURE; }

auto table_of(auto*... functions) { return std::array{reinterpret_cast<EntryPoint>(functions)...}; }

struct Tables {
#define HEDDLE_UR_TABLE(name, ...) decltype(table_of(__VA_ARGS__)) name = table_of(__VA_ARGS__);
#include "frontends/ur/dispatch_tables.inc"
#undef HEDDLE_UR_TABLE
};

const Tables& tables() {
  static const Tables instance;
  return instance;
}

ur_result_t get_table(ur_api_version_t version, const auto& table, EntryPoint* result) {
  return api([&] {
    need_pointers(result);
    need(version == UR_API_VERSION_CURRENT, UR_RESULT_ERROR_UNSUPPORTED_VERSION, "the loader is of another version");
    std::ranges::copy(table, result);
  });
}

/// Every word of every window is a handle, and all windows show the same memory. Their size lets a process issue
/// billions of handles within the system's limit on mappings.
class HandleWindows {
 public:
  Handle issue() {
    const std::lock_guard lock(mutex_);
    if (window_ == nullptr || used_ == kWords) open_window();
    return reinterpret_cast<Handle>(window_ + used_++);
  }

 private:
  static constexpr size_t kBytes = 1 << 20;
  static constexpr size_t kWords = kBytes / sizeof(void*);

  void open_window() {
    void* next = window_ != nullptr ? mremap(window_, 0, kBytes, MREMAP_MAYMOVE)
                                    : mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (next == MAP_FAILED) throw std::bad_alloc();
    if (window_ != nullptr) {
      madvise(window_, kBytes, MADV_DONTNEED);  // Or each window that was read would count as resident.
    } else {
      std::fill_n(static_cast<const Tables**>(next), kWords, &tables());
      mprotect(next, kBytes, PROT_READ);
    }
    window_ = static_cast<const Tables**>(next);
    used_ = 0;
  }

  std::mutex mutex_;
  const Tables** window_ = nullptr;
  size_t used_ = 0;
};

HandleWindows windows;

}  // namespace

Handle issue_readable_handle() { return windows.issue(); }

#define HEDDLE_UR_TABLE(name, ...)                                                                 \
  extern "C" ur_result_t urGet##name##ProcAddrTable(ur_api_version_t version, EntryPoint* table) { \
    return get_table(version, tables().name, table);                                               \
  }
#include "frontends/ur/dispatch_tables.inc"
#undef HEDDLE_UR_TABLE

}  // namespace heddle::ur
