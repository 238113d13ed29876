#pragma once

#include <string>

#include "support/process.h"

namespace heddle::cli {

struct TraceOptions {
  std::string output = "heddle-trace.json";
  std::string graph_folder;  // Empty for no graphs.
};

/// Runs the program, writes its trace and summary however it ends, and gives its exit status.
int trace_program(const TraceOptions& options, const std::string& file, const CommandLine& arguments);

}  // namespace heddle::cli
