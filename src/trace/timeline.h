// Reads a finished log, and joins its records into what happened on each thread and stream.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "support/kernel_name.h"
#include "trace/log_format.h"

namespace heddle::trace {

struct Thread {
  uint32_t process = 0;
  uint32_t id = 0;

  auto operator<=>(const Thread&) const = default;
};

/// An interval, with times from the start of the trace. One that never ended lasts to the end of the trace.
struct Span {
  const Record* record = nullptr;
  const std::string* name = nullptr;
  uint64_t begin_ns = 0;
  uint64_t end_ns = 0;
  bool is_finished = false;
  std::string_view full_name;  // Of the kernel that a compilation is for.
};

struct TracedCommand {
  Span span;  // Its record is the submission.
  Thread submitter;
  uint64_t submitted_ns = 0;
  bool has_started = false;
  std::vector<Span> nodes;
};

struct Stream {
  std::string name;
  uint32_t rank = 0;  // Display order: by process, with default streams first and the rest as they were created.
  uint32_t process = 0;
  uint32_t device = 0;
  const std::string* device_name = nullptr;
  std::map<uint64_t, TracedCommand> commands;  // By their numbers.
};

/// A command that waited for one of another stream.
struct Dependency {
  Reference from_stream = 0;
  const Span* from = nullptr;
  Reference to_stream = 0;
  const Span* to = nullptr;
};

/// It points into the log, which must outlive it. A buggy program may have overwritten the log, so every reference in
/// it is checked.
class Timeline {
 public:
  Timeline(const Log& log, uint64_t begin_ns, uint64_t end_ns);
  Timeline(const Timeline&) = delete;

  std::map<Thread, std::vector<Span>> threads;
  std::map<Reference, Stream> streams;
  std::vector<Dependency> dependencies;
  uint64_t duration_ns;
  bool is_cut_short = false;

 private:
  void visit_records(const auto& visit) const;
  void add(const Record& record, Thread thread);
  void add_execution(const Record& record);
  void add_dependencies(const std::vector<const Record*>& waits);
  void name_streams();
  Span span_of(const Record& record);
  std::string_view bytes_at(Reference reference) const;
  const std::string& text(Reference reference);
  void name_kernel(Span& span);
  uint64_t since_begin(uint64_t time_ns) const;

  const Log& log_;
  const uint32_t records_;
  const uint64_t begin_ns_;
  std::unordered_map<Reference, std::string> texts_;
  KernelNames kernel_names_;  // Each process has named its own kernels, but two may have chosen the same name.
};

/// The size of a copy or a fill.
inline uint64_t bytes_of(const Record& record) { return uint64_t{record.details[1]} << 32 | record.details[0]; }

}  // namespace heddle::trace
