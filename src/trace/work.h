// Describes commands for the trace.
#pragma once

#include <string>

#include "core/module/kernel_identity.h"
#include "core/queue/command.h"
#include "trace/log_format.h"

namespace heddle::trace {

/// The text that names a kernel in the log.
std::string kernel_text(const KernelIdentity& kernel);

/// Sets the record's work, name and details. The command is one that a back end runs, or a marker for a graph.
void describe(const Command& command, Record& record);

/// Publishes a submission or execution record, with the work that describe() put in `description`.
Record& publish_work(const Record& description, Kind kind, Reference queue, uint64_t sequence, uint64_t begin_ns);

/// The label of a graph's node for Graphviz. It may have several lines.
std::string label_of(const Command& command);

}  // namespace heddle::trace
