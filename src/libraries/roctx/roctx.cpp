#include <roctracer/roctx.h>

#include <atomic>
#include <mutex>
#include <unordered_map>

#include "trace/log.h"

namespace {

using namespace heddle::trace;

thread_local int depth = 0;

struct OpenRanges {
  std::mutex mutex;
  std::unordered_map<roctx_range_id_t, Record*> records;
};

OpenRanges& open_ranges() {
  static auto* const ranges = new OpenRanges;
  return *ranges;
}

const char* text_of(const char* message) { return message != nullptr ? message : ""; }

}  // namespace

uint32_t roctx_version_major() { return ROCTX_VERSION_MAJOR; }
uint32_t roctx_version_minor() { return ROCTX_VERSION_MINOR; }

void roctxMarkA(const char* message) {
  if (log() != nullptr) start(Kind::mark, text_of(message));
}

int roctxRangePushA(const char* message) {
  if (log() != nullptr) push(Kind::range, text_of(message));
  return depth++;
}

int roctxRangePop() {
  if (depth == 0) return -1;
  pop();
  return --depth;
}

roctx_range_id_t roctxRangeStartA(const char* message) {
  static std::atomic<roctx_range_id_t> last = 0;
  const roctx_range_id_t id = ++last;
  if (log() != nullptr) {
    const std::lock_guard lock(open_ranges().mutex);
    open_ranges().records[id] = &start(Kind::open_range, text_of(message));
  }
  return id;
}

void roctxRangeStop(roctx_range_id_t id) {
  if (log() == nullptr) return;
  const std::lock_guard lock(open_ranges().mutex);
  if (const auto range = open_ranges().records.extract(id)) finish(*range.mapped());
}
