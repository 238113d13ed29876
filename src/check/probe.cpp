#include "check/probe.h"

#include <sched.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include "backends/cpu/pages.h"
#include "backends/cpu/x86.h"
#include "check/host_guard.h"

namespace heddle::check {
namespace {

constexpr uint32_t kFirstReservation = 4;
constexpr uint32_t kLargestReservation = 4096;

/// A ring buffer that maps each recent epoch to its block, and says whether a fence has published it.
class EpochOwners {
 public:
  static constexpr uint64_t kPublished = uint64_t{1} << 31;

  static std::atomic<uint64_t>& of(uint32_t epoch) {
    static auto* const owners = reinterpret_cast<std::atomic<uint64_t>*>(cpu::map_pages(kCount * sizeof(uint64_t)));
    return owners[epoch % kCount];
  }

  static uint64_t entry(uint32_t epoch, uint32_t block) { return uint64_t{epoch} << 32 | (block % kPublished); }

  /// Returns the epoch's block, with kPublished set if it was published. Returns nothing if the entry was overwritten.
  static std::optional<uint32_t> find(uint32_t epoch) {
    const uint64_t found = of(epoch).load(std::memory_order_acquire);
    return found >> 32 == epoch ? std::optional<uint32_t>(found) : std::nullopt;
  }

 private:
  static constexpr size_t kCount = 1 << 21;
};

/// Locks a word's cell. Blocks may access different bytes of one word at once, and the cell must not mix one's epoch
/// with the other's bytes.
class WordLock {
 public:
  explicit WordLock(uintptr_t address) : flag_(stripe(address)) {
    while (flag_.test_and_set(std::memory_order_acquire)) sched_yield();
  }
  WordLock(const WordLock&) = delete;
  ~WordLock() { flag_.clear(std::memory_order_release); }

 private:
  static std::atomic_flag& stripe(uintptr_t address) {
    struct alignas(cpu::kCacheLineBytes) Stripe {
      std::atomic_flag flag;
    };
    static std::array<Stripe, 1021> stripes;
    return stripes[address / cpu::kPageBytes % stripes.size()].flag;
  }

  std::atomic_flag& flag_;
};

// Details are stored before their epoch and loaded after it, so a new epoch never comes with old details.
Access load(const uint32_t* epochs, const uint32_t* details, size_t word, bool is_write) {
  const uint32_t epoch = __atomic_load_n(epochs + word, __ATOMIC_ACQUIRE);
  return {epoch, __atomic_load_n(details + word, __ATOMIC_RELAXED), is_write};
}

// NOLINTNEXTLINE(readability-non-const-parameter): the builtins write them.
void store(uint32_t* epochs, uint32_t* details, size_t word, uint32_t epoch, uint32_t detail) {
  __atomic_store_n(details + word, detail, __ATOMIC_RELAXED);
  __atomic_store_n(epochs + word, epoch, __ATOMIC_RELEASE);
}

const Site* site_of(const Access& access, const Record& record) {
  const uint32_t index = access.details >> kSiteShift;
  return record.code && index < std::min<size_t>(kUnknownSite, record.code->notes.sites.size())
             ? &record.code->notes.sites[index]
             : nullptr;
}

Party describe(const Site* site, bool is_write, const Record& record, const std::string& who) {
  const char* action = site && site->action == Action::update ? "atomic update" : is_write ? "write" : "read";
  if (!record.code) return {format("{} by {} in queue {}", action, record.what, record.queue), record.stack->frames()};
  const bool is_access = !site || site->action <= Action::update;
  return {is_access ? format("{} by {} in {}", action, who, record.what) : format("{} in {}", who, record.what),
          site ? site->frames : std::vector<Frame>(), record.code->name, record.code->symbol};
}

}  // namespace

std::string coordinates(uint64_t index, const Dimensions& size) {
  return format("({}, {}, {})", index % size[0], index / size[0] % size[1], index / size[0] / size[1]);
}

Party describe_access(const Access& access, const Record& record) {
  if (!record.code) return describe(nullptr, access.is_write, record, "");
  std::string who = "thread " + coordinates(access.details & kThreadBits, record.block);
  if (const std::optional<uint32_t> owner = EpochOwners::find(access.epoch))
    who += " of block " + coordinates(*owner % EpochOwners::kPublished, record.grid);
  if (!access.is_write && (access.details & kAlsoElsewhere) != 0) who += ", and by others,";
  return describe(site_of(access, record), access.is_write, record, who);
}

uint64_t place_of(const Access& access, const Record& record) {
  return record.code ? number(site_of(access, record)) : record.stack->hash();
}

Target target_of(std::shared_ptr<Region> region) {
  return {.begin = region->begin,
          .size = region->size,
          .origin = region->begin / kWordBytes * kWordBytes,
          .cells = region->shadow.cells(),
          .assumed_set = region->starts_unset ? 0 : kAllSet,
          .region = std::move(region)};
}

std::string describe_place(const Target& target, const Site* site, uintptr_t address) {
  const Space space = site ? site->space : Space::unknown;
  std::string object = target.region              ? target.region->describe()
                       : space == Space::local    ? "a private variable"
                       : space == Space::constant ? "a constant"
                       : space == Space::shared   ? "a shared variable"
                                                  : "shared memory";
  if (!target.region) object += " of " + count_bytes(target.size);
  if (site && !site->object.empty()) object = format("{}, {}", site->object, object);
  return format("at offset {} in {}", static_cast<int64_t>(address - target.begin), object);
}

Execution::Execution(std::shared_ptr<Record> command)
    : record(std::move(command)),
      first_epoch(options().bounds_only ? 0 : Timeline::instance().reserve(record, 1)),
      horizon(first_epoch != 0 ? Timeline::instance().horizon(*record) : 0) {}

Execution::~Execution() {
  for (const std::shared_ptr<Region>& region : touched_) guard_touched_pages(region, record);
}

void Execution::touch(const std::shared_ptr<Region>& region, uintptr_t address, uint64_t bytes, bool is_write) {
  const Region::Touch touch = is_write ? Region::written : Region::read;
  const uint64_t offset = address - region->begin;
  for (size_t page = offset / cpu::kPageBytes; page <= (offset + bytes - 1) / cpu::kPageBytes; ++page) {
    if (region->touches[page].load(std::memory_order_relaxed) >= touch) continue;
    const std::lock_guard lock(mutex_);
    region->touches[page] = std::max(touch, region->touches[page].load());
    if (std::find(touched_.rbegin(), touched_.rend(), region) == touched_.rend()) touched_.push_back(region);
  }
}

void Probe::begin_command(Execution& execution, uint32_t warp_size) {
  execution_ = &execution;
  warp_shift_ = std::countr_zero(warp_size);
  warp_bits_ = kThreadBits & ~(warp_size - 1);
  overlaps_others_ = execution.horizon < execution.first_epoch;
  epoch_ = reserved_end_ = 0;
  reservation_ = kFirstReservation;
  ordered_ = latest_ = {};
}

void Probe::next_epoch() {
  if (epoch_ != 0) ++epoch_;
  if (epoch_ == 0 || epoch_ == reserved_end_) {
    epoch_ = execution_->first_epoch != 0 ? Timeline::instance().reserve(execution_->record, reservation_) : 0;
    if (epoch_ == 0) return;
    reserved_end_ = epoch_ + reservation_;
    reservation_ = std::min(2 * reservation_, kLargestReservation);
    range_start_ = range_interval_ = epoch_;
  }
  EpochOwners::of(epoch_).store(EpochOwners::entry(epoch_, block_), std::memory_order_release);
  unpublished_.push_back(epoch_);
  has_used_epoch_ = false;
}

void Probe::begin_block(uint32_t block) {
  block_ = block;
  has_acquired_ = false;
  unpublished_.clear();
  next_epoch();
  block_start_ = interval_start_ = range_start_ = range_interval_ = epoch_;
}

void Probe::pass_barrier() {
  next_epoch();
  interval_start_ = range_interval_ = epoch_;
}

void Probe::synchronize_warp(uint32_t thread) {
  if (has_used_epoch_) next_epoch();
  warp_epochs_[thread >> warp_shift_] = epoch_;
}

void Probe::release() {
  if (!execution_->record->has_released) execution_->record->has_released = true;
  for (const uint32_t epoch : unpublished_) {
    uint64_t entry = EpochOwners::entry(epoch, block_);
    EpochOwners::of(epoch).compare_exchange_strong(entry, entry | EpochOwners::kPublished);
  }
  unpublished_.clear();
}

Party Probe::describe_own(const Site* site, uint32_t details, bool is_write) const {
  const Record& record = *execution_->record;
  if (!record.code) return describe(nullptr, is_write, record, "");
  return describe(site, is_write, record,
                  format("thread {} of block {}", coordinates(details & kThreadBits, record.block),
                         coordinates(block_, record.grid)));
}

bool Probe::is_own_block(const Target& target, uint32_t epoch) const {
  if (epoch < block_start_) return false;
  if (target.is_shared || epoch - range_start_ <= epoch_ - range_start_) return true;
  const std::optional<uint32_t> owner = EpochOwners::find(epoch);
  return !owner || (*owner ^ block_) % EpochOwners::kPublished == 0;
}

bool Probe::is_ordered_in_launch(const Target& target, uint32_t details, const Access& other) const {
  const uint32_t also = other.is_write ? 0 : other.details & kAlsoElsewhere;
  if (has_acquired_ && execution_->record->has_released) {
    const std::optional<uint32_t> owner = EpochOwners::find(other.epoch);
    if (!owner || *owner >= EpochOwners::kPublished || (also & kAlsoInGrid) != 0) return true;
  }
  if ((also & kAlsoInGrid) != 0 || !is_own_block(target, other.epoch)) return false;
  if (other.epoch < interval_start_) return true;
  const uint32_t differences = other.details ^ details;
  if ((also & kAlsoInBlock) != 0 || (differences & warp_bits_) != 0) return false;
  // An atomic or volatile access shows that the code relies on its warp's lockstep, which orders the two.
  if (((other.details | details) & kSynchronizing) != 0) return true;
  return other.epoch < warp_epoch(details) || ((differences & kThreadBits) | also) == 0;
}

/// Whether the epoch belongs to a command that precedes this one. Leaves the epoch's span in `latest_`.
bool Probe::is_of_earlier_command(uint32_t epoch) {
  const Record& own = *execution_->record;
  if (epoch - latest_.first >= latest_.count) latest_ = Timeline::instance().find(epoch);
  if (latest_.record && (latest_.record.get() == &own || !own.follows(*latest_.record))) return false;
  ordered_ = {latest_.first, latest_.count};
  return true;
}

void Probe::compare(const Use& use, size_t word, uint32_t details, const Access& other) {
  const uint32_t common = details & other.details;
  if ((common & kAllBytes) == 0 || (common & kSynchronizing) != 0 || is_of_earlier_command(other.epoch)) return;
  // A fence orders two commands only if this kernel may spin, since otherwise it cannot have waited for the other.
  const bool is_ordered = latest_.record == execution_->record
                              ? is_ordered_in_launch(use.target, details, other)
                              : has_acquired_ && latest_.record->has_released && record().code->notes.may_wait;
  if (!is_ordered) report_race(use, word, details, other);
}

/// A cell holds one read, but a write must be checked against the reads of every unordered command. So a read saves the
/// one that it displaces, unless that precedes this command, and a write checks the saved one.
void Probe::mind_other_readers(const Use& use, uintptr_t address, uint64_t bytes, uint32_t thread, uint32_t shift) {
  const Target& target = use.target;
  const Cells& cells = target.cells;
  if (target.is_shared) return;
  const size_t first = (address - target.origin) / kWordBytes;
  for (size_t word = first; word < first + bytes / kWordBytes; ++word) {
    const Access other = use.writes ? load(cells.displaced_epochs, cells.displaced_details, word, false)
                                    : load(cells.read_epochs, cells.read_details, word, false);
    if (other.epoch >= execution_->first_epoch || is_plainly_earlier(target, other.epoch)) continue;
    if (use.writes) {
      compare(use, word, use.details | (thread + ((word - first) >> shift)) | kAllBytes, other);
    } else if (!is_of_earlier_command(other.epoch)) {
      store(cells.displaced_epochs, cells.displaced_details, word, other.epoch, other.details);
    }
  }
}

void Probe::report_race(const Use& use, size_t word, uint32_t details, const Access& other) const {
  const Record& own = *execution_->record;
  const Record& record = *latest_.record;
  const bool is_one_graph = own.graph_launch != 0 && own.graph_launch == record.graph_launch;
  const Kind kind = &record == &own ? (use.target.is_shared ? Kind::shared_race : Kind::global_race)
                    : is_one_graph  ? Kind::graph_race
                                    : Kind::stream_race;
  report(kind, {use.site ? number(use.site) : own.stack->hash(), place_of(other, record)}, [&](Finding& finding) {
    finding.message = format("a {} races with {} {} {}", use.writes ? "write" : "read",
                             use.writes && other.is_write ? "another" : "a", other.is_write ? "write" : "read",
                             describe_place(use.target, use.site, use.target.origin + word * kWordBytes));
    finding.parties = {describe_own(use.site, details, use.writes), describe_access(other, record)};
    for (const Record* side : {&own, &record}) {
      if (kind == Kind::stream_race && side->code) finding.parties.push_back(side->submission());
    }
    if (use.target.region) use.target.region->explain(finding);
  });
}

void Probe::report_unset(const Use& use, size_t word, uint32_t details) const {
  report(Kind::uninitialized, {number(use.site)}, [&](Finding& finding) {
    finding.message = format("a read of memory that nothing has written, {}",
                             describe_place(use.target, use.site, use.target.origin + word * kWordBytes));
    finding.parties = {describe_own(use.site, details, false)};
    if (use.target.region) use.target.region->explain(finding);
  });
}

void Probe::read_word(const Use& use, size_t word, uint32_t details) {
  const Target& target = use.target;
  const Access write = load(target.cells.write_epochs, target.cells.write_details, word, true);
  const bool is_stale = target.is_shared && write.epoch < block_start_;
  const uint32_t set = ((is_stale ? 0 : write.details) | target.assumed_set) >> (kSetShift - kBytesShift);
  if (use.needs_contents && (set & details & kAllBytes) == 0) report_unset(use, word, details);
  if (use.writes) return;
  const bool is_own = write.epoch == epoch_ && ((write.details ^ details) & kThreadBits) == 0;
  if (!is_own && !is_plainly_earlier(target, write.epoch) && !is_before_barrier(write.epoch))
    compare(use, word, details & ~kAlsoElsewhere, write);
  if ((details & kSynchronizing) == 0) note_read(use, word, details);
}

/// Records a read. A cell holds only one, so if this read is not ordered after the recorded one, that stays, and gets a
/// flag that says whether the other reader is in its warp, its block or its grid.
void Probe::note_read(const Use& use, size_t word, uint32_t details) {
  const Cells& cells = use.target.cells;
  const Access old = load(cells.read_epochs, cells.read_details, word, false);
  const uint32_t differences = old.details ^ details;
  const auto put = [&](uint32_t epoch, uint32_t detail) {
    if (epoch != old.epoch || detail != old.details) store(cells.read_epochs, cells.read_details, word, epoch, detail);
  };
  if (old.epoch < (use.target.is_shared ? block_start_ : execution_->first_epoch)) return put(epoch_, details);
  if ((old.details & ~details & kAllBytes) != 0) {
    const bool is_own =
        old.epoch == epoch_ && ((differences & kThreadBits) | ((old.details | details) & kAlsoElsewhere)) == 0;
    return put(epoch_, is_own ? details | (old.details & kAllBytes) : details);
  }
  if ((old.details & kAlsoInGrid) != 0) return;
  if (!is_own_block(use.target, old.epoch)) return put(old.epoch, old.details | kAlsoInGrid);
  if (old.epoch < interval_start_) return put(epoch_, details);
  if (((differences & warp_bits_) | (details & kAlsoInBlock)) != 0) return put(old.epoch, old.details | kAlsoInBlock);
  if (old.epoch < warp_epoch(details) && (old.details & kAlsoInBlock) == 0) return put(epoch_, details);
  put(old.epoch, old.details | (details & kAlsoElsewhere) | ((differences & kThreadBits) != 0 ? kAlsoInWarp : 0));
}

void Probe::write_word(const Use& use, size_t word, uint32_t details, const Rewrite& rewrite) {
  const Target& target = use.target;
  const Cells& cells = target.cells;
  const Access write = load(cells.write_epochs, cells.write_details, word, true);
  const Access read = load(cells.read_epochs, cells.read_details, word, false);
  const bool is_own = write.epoch == epoch_ && ((write.details ^ details) & kThreadBits) == 0;
  if (!is_own && rewrite.may_differ_from(write) && !is_plainly_earlier(target, write.epoch) &&
      !is_before_barrier(write.epoch))
    compare(use, word, details, write);
  const bool is_own_read = read.epoch == epoch_ && ((read.details ^ details) & (kThreadBits | kAlsoElsewhere)) == 0;
  if (!is_own_read && !is_plainly_earlier(target, read.epoch) &&
      !(is_before_barrier(read.epoch) && (read.details & kAlsoInGrid) == 0)) {
    compare(use, word, details, read);
  }
  if (is_own && ((write.details ^ details) & kSynchronizing) == 0) details |= write.details & kAllBytes;
  details |= (details & kAllBytes) << (kSetShift - kBytesShift);
  if (!target.is_shared || write.epoch >= block_start_) details |= write.details & kAllSet;
  store(cells.write_epochs, cells.write_details, word, epoch_, details);
}

/// Checks an access of any size and alignment, word by word. A write's value is stored here, before the cell is, so
/// that another block that sees the cell also sees the value (see Rewrite).
void Probe::visit_bytes(const Use& use, uintptr_t address, uint64_t bytes, uint32_t details, const std::byte* value) {
  has_used_epoch_ = true;
  const uint64_t first = address - use.target.origin;
  const uint64_t end = first + bytes;
  // A value has at most 8 bytes, so it lies in these words.
  std::array<std::optional<uint32_t>, 3> last_epochs;
  for (uint64_t word = first / kWordBytes; value && word * kWordBytes < end; ++word)
    last_epochs[word - first / kWordBytes] = __atomic_load_n(use.target.cells.write_epochs + word, __ATOMIC_ACQUIRE);
  const bool changes_nothing = value && std::memcmp(pointer_to(address), value, bytes) == 0;
  if (value && (details & kSynchronizing) == 0) std::memcpy(pointer_to(address), value, bytes);
  for (uint64_t at = first, count = 0; at < end; at += count) {
    count = std::min(kWordBytes - at % kWordBytes, end - at);
    const uint32_t own = details | ((1U << count) - 1) << (kBytesShift + at % kWordBytes);
    std::optional<WordLock> lock;
    if (count != kWordBytes && !use.target.is_shared) lock.emplace(use.target.origin + at);
    // Only the first word must be initialised, since the rest of a struct may be padding.
    if (use.reads)
      read_word({use.target, use.site, 0, true, use.writes, use.needs_contents && at == first}, at / kWordBytes, own);
    if (use.writes)
      write_word(use, at / kWordBytes, own,
                 {changes_nothing, value ? last_epochs[at / kWordBytes - first / kWordBytes] : std::nullopt});
  }
}

void Probe::visit(const Use& use, uintptr_t address, uint64_t bytes, uint32_t thread, const std::byte* value) {
  if (overlaps_others_ && address % kWordBytes == 0) mind_other_readers(use, address, bytes, thread, kOneThread);
  if (bytes != kWordBytes || address % kWordBytes != 0 || use.writes)
    return visit_bytes(use, address, bytes, use.details | thread, value);
  has_used_epoch_ = true;
  read_word(use, (address - use.target.origin) / kWordBytes, use.details | thread | kAllBytes);
}

void Probe::visit_together(const Use& use, uintptr_t address, uint64_t bytes, uint32_t first, uint32_t last) {
  const Target& target = use.target;
  const uintptr_t end = address + bytes;
  const uint32_t also = ((first ^ last) & warp_bits_) != 0 ? kAlsoInBlock : first != last ? kAlsoInWarp : 0;
  const bool is_usual = (address | bytes) % kWordBytes == 0 && (target.is_shared || !overlaps_others_);
  has_used_epoch_ = true;
  uintptr_t next = address;
  for (; is_usual && next != end; next += kWordBytes) {
    const size_t word = (next - target.origin) / kWordBytes;
    const uint32_t epoch = target.cells.write_epochs[word];
    const bool is_set = ((target.cells.write_details[word] | target.assumed_set) & kAllSet) == kAllSet;
    const bool is_earlier = target.is_shared ? epoch - block_start_ < interval_start_ - block_start_
                                             : is_plainly_earlier(target, epoch) || is_before_barrier(epoch);
    if (!is_set || !is_earlier) break;
    const bool says_more =
        target.cells.read_epochs[word] != epoch_ || (target.cells.read_details[word] & kAlsoInBlock) == 0;
    if (says_more) note_read(use, word, use.details | first | also | kAllBytes);
  }
  if (next == end) return;
  visit(use, address, bytes, first, nullptr);
  if (last != first) visit(use, address, bytes, last, nullptr);
}

}  // namespace heddle::check
