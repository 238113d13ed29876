// What the driver needs of the system, and how to tell a user that some of it is missing.
#pragma once

#include <optional>
#include <string>

#include "driver/workspace.h"
#include "support/process.h"

namespace heddle::driver {

struct Problem {
  std::string cause;
  std::string remedy;  // A command, where one will do.
};

/// Throws the problem, if there is one, as an Error of one line.
void refuse(const std::optional<Problem>& problem);

enum class Part { compiler, linker, compiler_rt, openmp };

/// The file by which a part of LLVM is known to be there, or where it should have been.
std::string path_of(Part part);
std::optional<Problem> find_missing(Part part);

/// Asks clang whether it finds the standard libraries, given the user's `flags`. That takes a process,
/// so the driver asks only after a compilation has failed.
std::optional<Problem> probe_standard_libraries(const CommandLine& flags, Workspace& workspace);

/// Clang, with the flags that make it find the system's C++ library unless the user's `flags` choose another.
CommandLine clang_command(const CommandLine& flags);

}  // namespace heddle::driver
