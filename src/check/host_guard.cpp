#include "check/host_guard.h"

#include <sys/mman.h>

#include <algorithm>

#include "backends/cpu/executor.h"
#include "backends/cpu/signals.h"
#include "backends/cpu/x86.h"
#include "check/probe.h"

namespace heddle::check {
using cpu::kPageBytes;
namespace {

// Each guard or opening costs up to two of the 65,530 mappings that a process may have.
constexpr size_t kMostGuards = 2048;
constexpr size_t kMostOpenings = 2048;
constexpr size_t kMostGuardsAtOnce = 16;

constexpr int kOpen = PROT_READ | PROT_WRITE;

/// A range of addresses in the program's view.
struct Range {
  uintptr_t begin;
  uintptr_t end;

  bool overlaps(const Range& other) const { return begin < other.end && other.begin < end; }
  bool operator==(const Range&) const = default;
};

struct Guard {
  Range range;
  bool was_written;
  const Region* region;
  std::shared_ptr<Record> record;
};

class HostGuard {
 public:
  static HostGuard& instance() {
    static HostGuard& guard = *new HostGuard;
    return guard;
  }

  void add(Guard guard) {
    const std::lock_guard lock(mutex_);
    std::erase_if(guards_, [&](const Guard& old) {
      return old.range == guard.range && old.was_written == guard.was_written && guard.record->follows(*old.record);
    });
    const Range range = guard.range;
    guards_.push_back(std::move(guard));
    apply(range);
    if (guards_.size() <= kMostGuards) return;
    const Range oldest = guards_.front().range;
    guards_.pop_front();
    lift(oldest);
  }

  void remove_if(const std::function<bool(const Guard&)>& is_over) {
    const std::lock_guard lock(mutex_);
    std::vector<Range> ranges;
    std::erase_if(guards_, [&](const Guard& guard) {
      if (!is_over(guard)) return false;
      ranges.push_back(guard.range);
      return true;
    });
    for (const Range& range : ranges) lift(range);
  }

  /// Unprotects memory that the host should not use, until the next close(), so that the faulting access can go on.
  bool open(Range range) {
    const std::lock_guard lock(mutex_);
    if (openings_.size() >= kMostOpenings) close_openings();
    openings_.push_back(range);
    return protect(range.begin, range.end, kOpen);
  }

  void close() {
    const std::lock_guard lock(mutex_);
    close_openings();
  }

  std::atomic<uint32_t> routines = 0;

 private:
  void apply(Range range) const {
    for (const bool writes : {false, true}) {
      for (const Guard& guard : guards_) {
        if (guard.was_written != writes || !guard.range.overlaps(range)) continue;
        protect(std::max(range.begin, guard.range.begin), std::min(range.end, guard.range.end),
                writes ? PROT_NONE : PROT_READ);
      }
    }
  }

  void lift(Range range) const {
    protect(range.begin, range.end, kOpen);
    apply(range);
  }

  void close_openings() {
    for (const Range& range : std::exchange(openings_, {})) {
      // The range may have been freed, and reused for host memory, which must stay accessible.
      const std::shared_ptr<Region> region = Regions::instance().find(to_device_view(range.begin));
      if (!region || !region->is_on_host()) protect(range.begin, range.end, PROT_NONE);
    }
  }

  std::mutex mutex_;
  std::deque<Guard> guards_;
  std::vector<Range> openings_;
};

Party host_party(const cpu::BadAccess& access) {
  return {access.is_write ? "write by the host" : "read by the host", HostStack::capture(access.instruction).frames()};
}

/// Reports a race between the host's access and the word's last write or read. A kernel that has fenced and set a flag
/// in host memory may have told the host that its results are ready, so it is exempt.
void look_for_race(const cpu::BadAccess& access, const Region& region) {
  const uintptr_t address = to_device_view(number(access.address));
  const size_t word = (address - region.begin) / kWordBytes;
  const Cells& cells = region.shadow.cells();
  for (const bool was_written : {true, false}) {
    if (!was_written && !access.is_write) return;
    const Access other{was_written ? cells.write_epochs[word] : cells.read_epochs[word],
                       was_written ? cells.write_details[word] : cells.read_details[word], was_written};
    const std::shared_ptr<Record> record = Timeline::instance().find(other.epoch).record;
    const bool overlaps = ((other.details >> (kBytesShift + address % kWordBytes)) & 1) != 0;
    if (!record || !overlaps || (other.details & kSynchronizing) != 0) continue;
    if (record->has_released && record->has_signalled_host) continue;
    report(Kind::host_race, {number(access.instruction), place_of(other, *record)}, [&](Finding& finding) {
      finding.message =
          format("the host {} memory that {} may still be {}, at offset {} in {}", access.is_write ? "writes" : "reads",
                 record->what, was_written ? "writing" : "reading", address - region.begin, region.describe());
      finding.parties = {host_party(access), describe_access(other, *record)};
      if (record->code) finding.parties.push_back(record->submission());
      region.explain(finding);
    });
    return;
  }
}

bool on_bad_access(const cpu::BadAccess& access) {
  const uintptr_t address = number(access.address);
  if (!is_in_first_view(address)) return false;
  HostGuard& guard = HostGuard::instance();
  const std::shared_ptr<Region> region = Regions::instance().find_even_if_freed(to_device_view(address));
  // A kernel's printf reads its strings with the program's addresses.
  const bool is_the_device = cpu::Executor::running() || guard.routines != 0;
  if (region && region->touches) {
    if (!is_the_device) look_for_race(access, *region);
    const uintptr_t begin = to_program_view(region->begin);
    return protect(address, address + 1, kOpen) || protect(begin, begin + region->size, kOpen);
  }
  if (!is_the_device) {
    const Kind kind = !region ? Kind::invalid_address : region->is_freed ? Kind::use_after_free : Kind::host_access;
    report(kind, {number(access.instruction)}, [&](Finding& finding) {
      const char* verb = access.is_write ? "writes" : "reads";
      finding.parties = {host_party(access)};
      if (!region) {
        finding.message = format("the host {} {}, which is between the runtime's allocations", verb, access.address);
        return;
      }
      finding.message = format("the host {} at offset {} in {}{}", verb, to_device_view(address) - region->begin,
                               region->describe(), region->is_freed ? " that was freed" : "");
      region->explain(finding);
    });
  }
  // A write through an opened page does not reach shadow memory, so stop reporting uninitialised reads of this region.
  // A library's routine is the exception, since it declares its writes.
  if (region && (is_the_device ? guard.routines == 0 : access.is_write)) region->starts_unset = false;
  if (!is_the_device || !region || region->is_freed) return guard.open({address, address + 1});
  return guard.open({to_program_view(region->begin), to_program_view(region->begin) + region->size});
}

}  // namespace

void arm_host_guard() {
  if (options().bounds_only) return;
  cpu::set_bad_access_filter(on_bad_access);
  cpu::recheck_signal_handlers();
  const cpu::FaultTrap installed;
  HostGuard::instance().close();
}

void guard_touched_pages(const std::shared_ptr<Region>& region, const std::shared_ptr<Record>& record) {
  const size_t pages = (region->size + kPageBytes - 1) / kPageBytes;
  const uintptr_t begin = to_program_view(region->begin);
  const auto touch_of = [&](size_t page) { return region->touches[page].load(std::memory_order_relaxed); };
  std::vector<Guard> guards;
  for (size_t first = 0, end = 0; first < pages; first = end) {
    const Region::Touch touch = touch_of(first);
    for (end = first; end < pages && (end == first || touch_of(end) == touch); ++end) {
      if (touch != Region::untouched) region->touches[end].store(Region::untouched, std::memory_order_relaxed);
    }
    if (touch == Region::untouched || region->is_freed) continue;
    const Range range{begin + first * kPageBytes, begin + end * kPageBytes};
    if (guards.size() < kMostGuardsAtOnce) {
      guards.push_back({range, touch == Region::written, region.get(), record});
    } else {
      // A guard that is too wide costs only time, since shadow memory decides whether an access is a race.
      guards.back().range.end = range.end;
      guards.back().was_written |= touch == Region::written;
    }
  }
  for (Guard& guard : guards) HostGuard::instance().add(std::move(guard));
}

void host_learns(const Clock& clock) {
  Timeline::instance().learn(clock);
  HostGuard::instance().remove_if([](const Guard& guard) { return Timeline::instance().is_known(*guard.record); });
}

void drop_guards(const Region& region) {
  if (region.touches) HostGuard::instance().remove_if([&](const Guard& guard) { return guard.region == &region; });
}

void run_unguarded(const std::function<void()>& routine) {
  ++HostGuard::instance().routines;
  routine();
  --HostGuard::instance().routines;
  HostGuard::instance().close();
}

}  // namespace heddle::check
