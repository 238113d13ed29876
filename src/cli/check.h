// `heddle check`.
#pragma once

#include "abi/findings.h"
#include "support/process.h"

namespace heddle::cli {

struct CheckRequest {
  check::Options options;
  std::vector<std::string> suppression_files;
  std::vector<std::string> kernels;  // Patterns. With none, all kernels are reported.
  std::string sarif_file;
};

/// Runs the program, prints what was found, and returns the exit status.
int check_program(const std::string& file, const CommandLine& arguments, const CheckRequest& request);

}  // namespace heddle::cli
