#include "backends/cpu/sharing.h"

#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <deque>
#include <utility>
#include <vector>

#include "backends/cpu/write_hold.h"
#include "backends/cpu/x86.h"
#include "core/memory/shared_file.h"

namespace heddle::cpu {
namespace {

struct Token {
  SharedFile::Name file;
  uint64_t offset;
};
static_assert(sizeof(Token) <= sizeof(backend::SharingToken));

/// Pages move in steps, so that writers wait only briefly, and little memory exists twice.
constexpr size_t kStepBytes = 2 * kHugePageBytes;

/// The process's shared runs, which all lie in one file.
class SharedRuns {
 public:
  /// Null until something is shared. A forked child starts afresh.
  static inline std::atomic<SharedRuns*> current = nullptr;

  static SharedRuns& instance() {
    [[maybe_unused]] static const int registered = pthread_atfork(before_fork, in_parent, in_child);
    if (SharedRuns* runs = current) return *runs;
    auto made = std::make_unique<SharedRuns>();
    SharedRuns* other = nullptr;
    return current.compare_exchange_strong(other, made.get()) ? *made.release() : *other;
  }

  Token share(Pages pages, const std::byte* address) {
    const std::lock_guard lock(mutex_);
    discard_unmapped();
    auto found = runs_.find(pages.data());
    if (found == runs_.end()) found = runs_.emplace(pages.data(), Run{file_.append(pages.size())}).first;
    Run& run = found->second;
    while (run.moved < pages.size()) {
      const Pages step = pages.subspan(run.moved, std::min(kStepBytes, pages.size() - run.moved));
      const WriteHold hold(step);
      file_.take_over(step, run.offset + run.moved);
      run.moved += step.size();
    }
    return {file_.name(), run.offset + (address - pages.data())};
  }

  bool unshare(Pages pages, const PageHeap& heap) {
    const std::lock_guard lock(mutex_);
    const auto run = runs_.extract(pages.data());
    if (!run) return true;
    freed_.push_front({run.mapped().offset, pages.size()});
    discard_unmapped();
    constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED;
    if (mmap(pages.data(), pages.size(), PROT_READ | PROT_WRITE, kFlags, -1, 0) == MAP_FAILED) return false;
    heap.advise(pages);
    return true;
  }

 private:
  struct Run {
    size_t offset = 0;
    size_t moved = 0;                 // Less than the run's size only after a failure.
    std::vector<std::byte> snapshot;  // From just before the latest fork.
  };
  struct Range {
    size_t offset;
    size_t size;
  };

  /// Discards the contents of freed ranges that no other process has mapped. Each call checks only a few.
  void discard_unmapped() {
    constexpr size_t kLooks = 4;
    for (size_t looks = std::min(kLooks, freed_.size()); looks != 0; --looks) {
      const Range range = freed_.front();
      freed_.pop_front();
      if (file_.is_mapped_elsewhere(range.offset, range.size)) {
        freed_.push_back(range);
      } else {
        file_.discard(range.offset, range.size);
      }
    }
  }

  static void before_fork() {
    SharedRuns* self = current;
    if (self == nullptr) return;
    const std::lock_guard lock(self->mutex_);
    size_t end = 0;
    for (auto& [start, run] : self->runs_) {
      end = std::max(end, run.offset + run.moved);
      // A single page may be a slab, which also holds allocations that were never exported. The child must see those as
      // they were at the fork, whatever the parent writes later.
      if (run.moved != kPageBytes) continue;
      run.snapshot.resize(kPageBytes);
      if (!self->file_.read(run.snapshot, run.offset)) run.snapshot.clear();
    }
    if (end == 0) return;
    try {
      childs_file = new SharedFile(self->file_.name());
      childs_file->announce_mapping(0, end);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the child then makes do with the parent's descriptor.
    }
  }

  static void in_parent() { delete std::exchange(childs_file, nullptr); }

  /// Remaps the shared runs copy-on-write, so that the child's writes do not reach the parent.
  static void in_child() {
    const std::unique_ptr<SharedFile> opened(std::exchange(childs_file, nullptr));
    SharedRuns* inherited = current.exchange(nullptr);
    // If another thread had the lock, it was in a call, and the child cannot use the runtime.
    if (inherited == nullptr || !inherited->mutex_.try_lock()) return;
    for (const auto& [start, run] : inherited->runs_) {
      (opened ? *opened : inherited->file_).map_privately({start, run.moved}, run.offset);
      std::ranges::copy(run.snapshot, start);
    }
    inherited->mutex_.unlock();
    delete inherited;
  }

  /// During a fork, the file opened as an importer would open it, so that the parent does not discard pages that the
  /// child still maps.
  static inline thread_local SharedFile* childs_file = nullptr;

  std::mutex mutex_;
  SharedFile file_;
  std::map<std::byte*, Run> runs_;
  std::deque<Range> freed_;
};

}  // namespace

backend::SharingToken share_pages(Pages run, const std::byte* address) {
  const Token written = SharedRuns::instance().share(run, address);
  backend::SharingToken token{};
  std::memcpy(token.data(), &written, sizeof written);
  return token;
}

bool unshare_pages(Pages run, const PageHeap& heap) noexcept {
  SharedRuns* runs = SharedRuns::current;
  return runs == nullptr || runs->unshare(run, heap);
}

std::shared_ptr<void> open_shared_pages(const backend::SharingToken& token, size_t size) {
  Token read{};
  std::memcpy(static_cast<void*>(&read), token.data(), sizeof read);
  const SharedFile file(read.file);
  file.announce_mapping(read.offset, size);
  return file.map(read.offset, size);
}

}  // namespace heddle::cpu
