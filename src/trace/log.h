// A traced process's end of the log.
#pragma once

#include <string_view>

#include "trace/log_format.h"

namespace heddle::trace {

/// Null unless `heddle trace` runs this process. The first call opens it.
Log* log();

// The rest needs the log.

/// A record of zeros, for the caller to fill and publish. Once the log is full, it is one that nobody reads.
Record& new_record();

inline Record& publish(Record& record, Kind kind) {
  record.kind.store(kind, std::memory_order_release);
  return record;
}

/// Publishes something that lasts from now until finish().
Record& start(Kind kind, std::string_view name);

inline void finish(Record& record) { record.end_ns.store(now_ns(), std::memory_order_release); }

/// As start and finish, for what nests within a thread. pop() gives null if nothing is open.
void push(Kind kind, std::string_view name);
Record* pop();

/// A long text is cut at kMaxTextBytes.
Reference intern(std::string_view text);

/// 0 for a record that nobody reads.
Reference reference_to(const Record& record);

}  // namespace heddle::trace
