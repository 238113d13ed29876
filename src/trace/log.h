// Writes records to the log (log_format.h), from inside a traced process.
#pragma once

#include <string_view>

#include "trace/log_format.h"

namespace heddle::trace {

/// Returns null unless this process runs under `heddle trace`. The first call opens the log.
Log* log();

// The functions below may be called only if log() is not null.

/// Returns a zeroed record, for the caller to fill and publish. Once the log is full, it returns a dummy that nobody
/// reads.
Record& new_record();

inline Record& publish(Record& record, Kind kind) {
  record.kind.store(kind, std::memory_order_release);
  return record;
}

/// Publishes a record of an interval that lasts from now until finish().
Record& start(Kind kind, std::string_view name);

inline void finish(Record& record) { record.end_ns.store(now_ns(), std::memory_order_release); }

/// As start and finish, for intervals that nest within a thread. pop() returns null if none is open.
void push(Kind kind, std::string_view name);
Record* pop();

/// Writes a text to the log unless it is there already, and returns its reference. It is cut at kMaxTextBytes.
Reference intern(std::string_view text);

/// Returns 0 for the dummy record of a full log.
Reference reference_to(const Record& record);

}  // namespace heddle::trace
