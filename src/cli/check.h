// `heddle check`, which runs a program under the checker and reports the findings.
#pragma once

#include "abi/findings.h"
#include "support/process.h"

namespace heddle::cli {

struct CheckRequest {
  check::Options options;
  std::vector<std::string> suppression_files;
  std::vector<std::string> kernels;  // Patterns of the kernels to report on. Empty means all.
  std::string sarif_file;
};

/// Runs the program, prints what was found, and returns the exit status.
int check_program(const std::string& file, const CommandLine& arguments, const CheckRequest& request);

}  // namespace heddle::cli
