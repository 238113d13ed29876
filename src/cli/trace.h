// `heddle trace`, which records a timeline of a program's calls, kernels and copies.
#pragma once

#include <string>

#include "support/process.h"

namespace heddle::cli {

struct TraceOptions {
  std::string output = "heddle-trace.json";
  std::string graph_folder;  // Where to write each instantiated graph. If empty, none is written.
};

/// Runs the program and returns its exit status. The trace and the summary are written however the program ends.
int trace_program(const TraceOptions& options, const std::string& file, const CommandLine& arguments);

}  // namespace heddle::cli
