#pragma once

#include <cstdio>

#include "trace/timeline.h"

namespace heddle::trace {

/// Writes the Trace Event format's JSON, one event to a line. `program` names the processes.
void write_trace_events(const Timeline& timeline, const std::string& program, std::FILE* file);

}  // namespace heddle::trace
