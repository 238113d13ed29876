#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "cli/commands.h"
#include "driver/invocation.h"
#include "driver/toolchain.h"
#include "driver/workspace.h"
#include "support/error.h"
#include "support/files.h"
#include "support/prefix.h"
#include "support/settings.h"

namespace heddle::cli {
namespace {

/// Prefixes "./" if hipcc would take the path for a flag or a response file.
std::string as_operand(const std::string& path) {
  return path.starts_with('-') || path.starts_with('@') ? "./" + path : path;
}

bool is_source(const std::string& file) {
  const driver::Invocation invocation = driver::parse_invocation({as_operand(file)}, driver::Personality::hipcc);
  return invocation.inputs.at(0).kind != driver::InputKind::linker_file;
}

bool is_sycl(const std::string& source) {
  if (!std::filesystem::is_regular_file(source)) return false;
  const std::string text = read_file(source);
  return std::ranges::any_of(std::array{"<sycl/", "\"sycl/", "<syclcompat", "\"syclcompat", "CL/sycl.hpp"},
                             [&](const char* header) { return text.find(header) != std::string::npos; });
}

std::string build_program(const std::string& source, const CommandLine& flags, driver::Workspace& workspace) {
  std::string program = workspace.new_path(std::filesystem::path(source).stem().string());
  CommandLine command = {install_prefix() + "/bin/hipcc"};
  if (is_sycl(source)) command = {install_prefix() + "/bin/heddle++", "-fsycl", "-O3"};
  driver::append(command, flags);
  driver::append(command, {as_operand(source), "-o", program});
  workspace.run(command);
  return program;
}

/// Puts this installation's libraries first. A program that was built elsewhere may name a prefix that does not exist
/// here.
void prefer_own_libraries() {
  const char* others = std::getenv("LD_LIBRARY_PATH");
  const std::string rest = others != nullptr && *others != '\0' ? format(":{}", others) : "";
  setenv("LD_LIBRARY_PATH", format("{}/lib{}", install_prefix(), rest).c_str(), 1);
}

/// Whether `file` is a source file. This also reads the HEDDLE_* variables, so that a mistake in one is reported before
/// a slow build.
bool needs_building(const std::string& file) {
  require(!file.empty(), Status::invalid_value, "the file's name is empty");
  settings();
  return is_source(file);
}

std::string find_program(const std::string& file) {
  prefer_own_libraries();
  if (std::filesystem::is_directory(file)) fail(Status::invalid_value, "{} is a folder", file);
  if (!std::filesystem::exists(file)) return file;
  if (access(file.c_str(), X_OK) != 0) {
    fail(Status::invalid_value, "{} is not executable, and is not named like a source file (.hip, .cu, .cpp)", file);
  }
  return file.find('/') == std::string::npos ? "./" + file : file;
}

/// Builds the program and returns a descriptor of it. The file is already deleted, so nothing is left behind however
/// the program ends.
int build_unnamed_program(const std::string& source) {
  driver::Workspace workspace({});
  const int descriptor = open(build_program(source, {}, workspace).c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail(Status::system, "cannot open the program built from {}: {}", source, std::strerror(errno));
  return descriptor;
}

}  // namespace

CommandLine prepare_program(const std::string& file, const CommandLine& arguments, const CommandLine& flags,
                            driver::Workspace& workspace) {
  CommandLine command = {needs_building(file) ? build_program(file, flags, workspace) : find_program(file)};
  driver::append(command, arguments);
  return command;
}

void run_file(const std::string& file, const CommandLine& arguments) {
  CommandLine command = {file};
  driver::append(command, arguments);
  if (needs_building(file)) replace_process(build_unnamed_program(file), command);
  command[0] = find_program(file);
  replace_process(command);
}

}  // namespace heddle::cli
