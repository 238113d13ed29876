// The log that `heddle trace` shares with the program, and with every process that the program starts.
//
// It is an in-memory file that all of them map. So what was written survives even a crash, and writing a record takes
// neither a lock nor a system call. Each thread fills a page of its own with records.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include "support/hash.h"

namespace heddle::trace {

/// The environment variable that holds the log's path.
inline constexpr char kLogVariable[] = "HEDDLE_TRACE_LOG";
inline constexpr uint64_t kLogFormat = 0x02'45'43'41'52'54'48;  // "HTRACE", and the version.

/// The index of a record. It names a text or a queue in every process, and 0 names nothing.
using Reference = uint32_t;

inline constexpr uint32_t kReferenceBits = 23;
inline constexpr uint32_t kMaxRecords = 1 << kReferenceBits;
inline constexpr uint32_t kPageRecords = 64;

enum class Kind : uint8_t {
  unused,      // Ends a page.
  thread,      // Starts a page. `details` are the process and the thread.
  text,        // `code` bytes follow, in whole records.
  queue,       // `name` is the device's, `details` are its index and the QueueKind.
  call,        // An API call, with its result in `code`.
  compile,     // The compilation of the kernel `name`. `code` is 1 if it was in the cache.
  range,       // A range that the program marked, which nests with calls.
  open_range,  // A range that the program marked, which need not nest.
  mark,
  submission,  // Command number `sequence` of `queue`, counting from 1.
  execution,   // The execution of that command, or of one of its nodes if it is a graph.
  wait,        // That command waits for another queue. `details` are that queue and the number of its command.
};

/// What a submission or an execution does. For a kernel, `details` are the grid and the block, and `code` is the
/// dynamic shared bytes. For a copy or a fill, the first two `details` are the size in bytes, low word first.
enum class Work : uint8_t { kernel, copy, fill, library, host_call, graph };

struct Record {
  std::atomic<Kind> kind;  // Written last.
  Work work;
  Reference name;
  Reference queue;
  int32_t code;
  uint64_t sequence;
  uint64_t begin_ns;
  std::atomic<uint64_t> end_ns;  // 0 until it ends.
  uint32_t details[6];
};
static_assert(sizeof(Record) == 64);

inline constexpr size_t kMaxTextBytes = (kPageRecords - 2) * sizeof(Record);

/// A kernel's text starts with the bytes of its KernelIdentity::hash, and its short name follows. In a compile record
/// that is followed in turn by a line feed and the full name.
inline constexpr size_t kKernelHashBytes = sizeof(Hash);

struct Log {
  uint64_t format;
  char graph_folder[4096];  // Where graphs are written for Graphviz, or empty.
  std::atomic<uint32_t> graphs;
  std::atomic<uint32_t> pages;  // Pages taken so far. It exceeds the limit if the log is full.
  /// A hash table of the texts in the log, so that each is written once. An entry holds the top bits of a text's hash,
  /// and the text's Reference in the low bits.
  std::atomic<uint64_t> texts[1 << 16];
  alignas(4096) Record records[kMaxRecords];
};

inline uint64_t now_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace heddle::trace
