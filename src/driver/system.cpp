#include "driver/system.h"

#include <cstdlib>
#include <filesystem>

#include "driver/configuration.h"
#include "driver/toolchain.h"
#include "support/error.h"
#include "support/files.h"
#include "support/prefix.h"

namespace heddle::driver {
namespace {

namespace fs = std::filesystem;

constexpr const char* kProbe = R"(
#if !__has_include(<stdio.h>)
lacks_c
#elif !__has_include(<cstddef>)
lacks_cxx
#endif
)";

bool is_present(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

const char* command_that_installs_gxx() {
  if (is_present("/usr/bin/dnf")) return "sudo dnf install gcc-c++";
  if (is_present("/usr/bin/zypper")) return "sudo zypper install gcc-c++";
  if (is_present("/usr/bin/pacman")) return "sudo pacman -S gcc";
  return "sudo apt-get install g++";
}

std::string package_of(Part part) {
  constexpr const char* kPatterns[] = {"clang-{}", "lld-{}", "libclang-rt-{}-dev", "libomp-{}-dev"};
  return heddle::format(fmt::runtime(kPatterns[static_cast<int>(part)]), kLlvmRelease);
}

/// Clang takes the newest GCC that it finds, even one that came with gfortran and has no C++ headers. In that case this
/// gives the folder of the newest GCC that has them, and otherwise nothing.
std::string gcc_folder_that_clang_would_miss() {
  int newest = 0;
  int newest_with_cxx = 0;
  const fs::path root = "/usr/lib/gcc/x86_64-linux-gnu";
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(root, none)) {
    const std::string name = entry.path().filename();
    const int release = std::atoi(name.c_str());  // NOLINT(bugprone-unchecked-string-to-number-conversion)
    if (name != std::to_string(release) || !is_present(entry.path() / "crtbegin.o")) continue;
    newest = std::max(newest, release);
    if (is_present("/usr/include/c++/" + name + "/cstddef")) newest_with_cxx = std::max(newest_with_cxx, release);
  }
  return newest_with_cxx == 0 || newest_with_cxx == newest ? "" : root / std::to_string(newest_with_cxx);
}

}  // namespace

void refuse(const std::optional<Problem>& problem) {
  if (problem) fail(Status::not_found, "{}. To mend it: {}", problem->cause, problem->remedy);
}

std::string path_of(Part part) {
  const std::string resources = clang_resource_folder();
  switch (part) {
    case Part::compiler:
      return clang();
    case Part::linker:
      return linker();
    case Part::compiler_rt:
      return resources + "/lib";
    case Part::openmp:
      break;
  }
  const std::string own_header = resources + "/include/omp.h";
  return is_present(own_header) ? own_header : openmp_header_folder() + "/omp.h";
}

std::optional<Problem> find_missing(Part part) {
  const std::string path = path_of(part);
  if (is_present(path)) return std::nullopt;
  const bool is_the_systems = fs::is_symlink(install_prefix() + "/lib/heddle/llvm");
  return Problem{path + " is missing",
                 is_the_systems ? "sudo apt-get install " + package_of(part) : "unpack Heddle's archive again"};
}

std::optional<Problem> probe_standard_libraries(const CommandLine& flags, Workspace& workspace) {
  if (has_flag(flags, {"-nostd", "-ffreestanding", "-stdlib=", "--sysroot", "-isysroot", "--gcc-"}))
    return std::nullopt;
  const std::string answer = workspace.new_file("answer", "");
  CommandLine command = clang_command(flags);
  append(command, {"-E", "-P", workspace.new_file("probe.cpp", kProbe)});
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    // The libraries may lie in folders that the user names, with the folder in the same word or in the next.
    if (!flag->starts_with("-I") && !flag->starts_with("-isystem")) continue;
    command.push_back(*flag);
    if ((*flag == "-I" || *flag == "-isystem") && flag + 1 != flags.end()) command.push_back(*++flag);
  }
  if (workspace.start(command, {.output = answer, .error = "/dev/null"}).wait() != 0) return std::nullopt;

  const std::string text = read_file(answer);
  if (text.find("lacks_") == std::string::npos) return std::nullopt;
  const char* library = text.find("lacks_cxx") != std::string::npos ? "C++" : "C";
  return Problem{format("the {} library's headers are missing", library), command_that_installs_gxx()};
}

CommandLine clang_command(const CommandLine& flags) {
  CommandLine command = {clang(), "-Qunused-arguments"};
  if (has_flag(flags, {"--gcc-", "--sysroot", "-isysroot", "--target", "-target"})) return command;
  static const std::string folder = gcc_folder_that_clang_would_miss();
  if (!folder.empty()) command.push_back("--gcc-install-dir=" + folder);
  return command;
}

}  // namespace heddle::driver
