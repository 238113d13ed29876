#include "libraries/common/openblas.h"

#include <dlfcn.h>

#include <algorithm>
#include <mutex>
#include <string>
#include <string_view>

#include "libraries/common/parallel.h"
#include "libraries/common/private_library.h"
#include "support/error.h"
#include "support/neutral_thread.h"
#include "support/prefix.h"
#include "support/settings.h"
#include "support/thread.h"

namespace heddle::libraries::openblas {
namespace {

void set_threads(void* library, uint32_t count) {
  static const auto function = reinterpret_cast<void (*)(int)>(dlsym(library, "openblas_set_num_threads"));
  function(static_cast<int>(count));
}

void* library() {
  static const jit::Library& loaded = *new jit::Library([] {
    // OpenBLAS starts up to one thread for each CPU as it loads, and ends the process if it cannot.
    const NeutralThread inherited;
    require(can_start_threads(std::max(settings().threads, CpuSet::of_process().count()) - 1), Status::system,
            "the system cannot start OpenBLAS's threads");
    jit::Library found = load_private_copy("libopenblas.so.0");
    const std::string cause = found == nullptr ? dlerror() : "";
    // The self-contained archive has a copy. The system's comes first, since it may know newer processors.
    if (found == nullptr)
      found = load_private_copy((install_prefix() + "/lib/heddle/openblas/lib/libopenblas.so.0").c_str());
    if (found == nullptr) {
      fail(Status::not_found, "on a CPU, {} needs OpenBLAS: {}. To mend it: sudo apt-get install libopenblas0-pthread",
           current_call(), cause);
    }
    set_threads(found.get(), settings().threads);
    return found;
  }());
  return loaded.get();
}

/// While one of these lives, OpenBLAS runs each new call on its caller's thread alone. The setting is the process's,
/// but a routine that starts on another stream meanwhile would find no idle core anyway.
class SingleThreaded {
 public:
  SingleThreaded() {
    const std::lock_guard lock(mutex_);
    if (count_++ == 0) set_threads(library_, 1);
  }
  SingleThreaded(const SingleThreaded&) = delete;
  ~SingleThreaded() {
    const std::lock_guard lock(mutex_);
    if (--count_ == 0) set_threads(library_, settings().threads);
  }

 private:
  static inline std::mutex mutex_;
  static inline int count_ = 0;
  void* const library_ = library();
};

}  // namespace

void load() { library(); }

void* find(const char* pattern, hipDataType precision) {
  std::string symbol;
  for (const char letter : std::string_view(pattern)) {
    if (letter == '?') {
      symbol += "sdcz"[2 * is_complex(precision) + is_double(precision)];
    } else if (letter != '#') {
      symbol += letter;
    } else if (is_complex(precision)) {
      symbol += "sd"[is_double(precision)];
    }
  }
  void* function = dlsym(library(), symbol.c_str());
  if (function == nullptr) fail(Status::not_found, "OpenBLAS lacks {}", symbol);
  return function;
}

void* Symbol::in(hipDataType precision) const {
  const bool complex = precision == HIP_C_32F || precision == HIP_C_64F;
  std::atomic<void*>& known = addresses_[2 * complex + is_double(precision)];
  void* address = known.load(std::memory_order_acquire);
  if (address == nullptr) known = address = find(patterns_[complex], precision);
  return address;
}

void for_each_item(int64_t count, double operations, const std::function<void(int64_t)>& body) {
  constexpr double kWorkPerThread = 1 << 21;  // OpenBLAS keeps about one thread busy with this much of an item.
  constexpr double kCallCost = 1 << 8;        // What a call costs, counted in multiplications.
  constexpr double kSmallestPart = 1 << 16;
  const auto run_items = [&](int64_t begin, int64_t end) {
    for (int64_t item = begin; item < end && !is_exiting(); ++item) body(item);
  };
  const auto grain = static_cast<int64_t>(kSmallestPart / (operations + kCallCost)) + 1;
  // With few items, some threads would have none, or one fewer than the others.
  const double threads_for_one = std::min<double>(operations / kWorkPerThread, thread_count());
  const bool runs_in_turn =
      count < 4 * int64_t{thread_count()} && threads_for_one >= std::min<double>(count, thread_count());
  if (count <= grain || runs_in_turn) return run_items(0, count);
  const SingleThreaded mode;
  parallel_for(count, grain, run_items);
}

}  // namespace heddle::libraries::openblas
