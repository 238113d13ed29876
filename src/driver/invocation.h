// A command line, understood.
#pragma once

#include <string>
#include <vector>

#include "support/process.h"

namespace heddle::driver {

/// The two programs differ only in their defaults: hipcc takes C++ files for HIP, and optimises.
enum class Personality { heddlexx, hipcc };

/// The last step to take. Of several, the earliest wins.
enum class Stage { list_dependencies, preprocess, check_syntax, assembly, object, link };

enum class Sides { both, host_only, device_only };

enum class InputKind {
  single_source,  // Holds host and device code, so clang reads it twice.
  host_source,
  linker_file,
  linker_flag,
};

struct Input {
  InputKind kind = InputKind::linker_file;
  std::string path;      // Or the flag.
  std::string language;  // As for -x. When empty, clang goes by the file's name.
  bool is_sycl = false;  // Clang reads it as HIP all the same.
};

/// What the -M flags ask for.
struct DependencyRequest {
  bool wanted = false;
  bool with_system_headers = false;
  bool with_phony_targets = false;
  std::string file;
  std::vector<std::string> targets;  // Quoted for make.
};

/// One flag with its value, if that is a separate argument.
struct Flag {
  CommandLine words;
  bool for_host = true;  // And for the link.
  bool for_device = true;
};

struct Invocation {
  Stage stage = Stage::link;
  Sides sides = Sides::both;
  std::vector<Input> inputs;
  std::string output;
  std::vector<Flag> flags;
  DependencyRequest dependencies;

  bool sycl = false;  // C++ files are SYCL.
  bool relocatable_device_code = false;
  unsigned warp_size = 0;  // 0 leaves it to the device.
  bool device_debug_info = false;
  bool device_unoptimised = false;
  bool emit_llvm = false;
  bool uses_openmp = false;
  bool links_runtime = true;

  bool show_help = false;
  bool show_version = false;
  bool asks_clang = false;  // -dumpversion and the like.
  bool verbose = false;
  bool dry_run = false;
};

/// Throws invalid_value or not_supported, naming the argument. Response files must be expanded already.
Invocation parse_invocation(const CommandLine& arguments, Personality personality);

}  // namespace heddle::driver
