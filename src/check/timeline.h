// The happens-before order of commands. It comes from the program's own waits and graph edges, and never from timing.
//
// An *epoch* is a number for a stretch of one block's work between barriers, or for one copy. As in FastTrack (Flanagan
// and Freund), shadow memory holds an epoch in place of a whole vector clock, and the timeline maps it to its command.
// The timeline forgets a command once the host has waited for it, since it then precedes all later work.
//
// Say that a fill in stream A has epoch 5, and a kernel in stream B then reads a word that the fill wrote. The word's
// cell holds 5, which leads to the fill's record. If B waited for an event after the fill, the kernel's clock has the
// fill's serial number for A, so the two are ordered. If not, they race, even though the fill has long finished.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "check/log.h"
#include "core/geometry.h"

namespace heddle::check {

/// A vector clock: for each stream, the serial number of its latest command that comes before some point.
using Clock = std::map<uint32_t, uint64_t>;

void join(Clock& clock, const Clock& other);

/// What the checker knows about a kernel's compiled code. It is never destroyed.
struct Code {
  std::string name;
  std::string symbol;
  KernelNotes notes;
  uintptr_t begin = 0;  // The addresses of its shared object, which holds its constants.
  uintptr_t end = 0;
};

/// Describes one submitted command that accesses memory.
struct Record {
  bool follows(const Record& other) const;
  Party submission() const;

  std::string what;  // "kernel NAME", "a copy" and so on.
  const Code* code = nullptr;
  Dimensions grid{};
  Dimensions block{};
  std::shared_ptr<const HostStack> stack;
  uint32_t queue = 0;
  uint64_t graph_launch = 0;  // 0 unless it is a graph's node.
  bool is_poll = false;       // A copy with which the runtime waits for a word to change.

  uint32_t stream = 0;  // A queue, or a chain of a graph's nodes.
  uint64_t serial = 0;
  Clock clock;
  uint32_t first_epoch = 0;  // 0 until it runs.
  std::vector<uint32_t> spans;
  std::atomic<bool> has_released = false;
  // It made an atomic or volatile write to memory that the host can read.
  std::atomic<bool> has_signalled_host = false;
};

/// A range of consecutive epochs, and the command that they belong to.
struct Span {
  uint32_t first = 0;
  uint32_t count = 0;
  std::shared_ptr<Record> record;  // Null if the host has waited for whatever had these epochs.
};

class Timeline {
 public:
  static Timeline& instance();

  uint32_t new_stream() { return ++streams_; }

  /// Gives the record the next serial number on its stream, orders it after `clock`, and advances `clock` to include
  /// it.
  void add(const std::shared_ptr<Record>& record, Clock& clock);

  /// Forgets every command that the clock covers, since the host has waited for them.
  void learn(const Clock& clock);
  /// Whether every command that the clock covers has been waited for by the host, or is covered by `also`.
  bool is_known(const Clock& clock, const Clock& also = {});
  bool is_known(const Record& record) { return is_known(Clock{{record.stream, record.serial}}); }

  /// Gives the record `count` new epochs, and returns the first. Returns 0 once all 2^32 are used up.
  uint32_t reserve(const std::shared_ptr<Record>& record, uint32_t count);

  /// Returns an epoch below which every epoch precedes the record. The record must have reserved some already.
  uint32_t horizon(const Record& record);

  Span find(uint32_t epoch);

 private:
  bool has_live(uint32_t stream, uint64_t serial) const;

  std::atomic<uint32_t> streams_ = 0;
  std::mutex mutex_;
  uint64_t serials_ = 0;
  uint32_t next_epoch_ = 1;
  // The commands that the host has not waited for, by stream. No list is empty.
  std::unordered_map<uint32_t, std::deque<std::shared_ptr<Record>>> live_;
  std::map<uint32_t, Span> spans_;
};

}  // namespace heddle::check
