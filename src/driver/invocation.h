// The driver's command line, parsed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/chip.h"
#include "support/process.h"

namespace heddle::driver {

/// The two programs differ only in their defaults: hipcc treats C++ files as HIP, and optimises.
enum class Personality { heddlexx, hipcc };

/// The last step to run. If the flags name several, the earliest wins.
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
  std::string path;      // For a linker_flag, the flag itself.
  std::string language;  // The value for -x. If empty, clang infers the language from the file's name.
  bool is_sycl = false;  // Clang still compiles a SYCL source as HIP.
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
  bool for_host = true;  // The host's flags go to the link too.
  bool for_device = true;
};

/// hipRTC's source lies in a temporary folder, whose name must not end up in the code.
struct RtcUnit {
  std::string unit_id;  // Takes the place of the one that is computed from the path.
  std::string lowered_names_file;
};

struct Invocation {
  Stage stage = Stage::link;
  Sides sides = Sides::both;
  std::vector<Input> inputs;
  std::string output;
  std::vector<Flag> flags;
  DependencyRequest dependencies;
  std::optional<RtcUnit> rtc;

  bool sycl = false;  // -fsycl: compile C++ files as SYCL.
  bool relocatable_device_code = false;
  ChipChoice chip;              // For HIP sources.
  unsigned sycl_warp_size = 0;  // 0 lets the device choose.
  bool device_debug_info = false;
  bool device_unoptimised = false;
  bool emit_llvm = false;
  bool uses_openmp = false;
  bool links_runtime = true;

  bool show_help = false;
  bool show_version = false;
  bool asks_clang = false;  // -dumpversion and the like.
  bool verbose = false;
  bool shows_commands = false;  // Like `verbose`, but the tools stay quiet.
  bool dry_run = false;
};

/// Throws invalid_value or not_supported with a message that names the argument. Response files must already be
/// expanded.
Invocation parse_invocation(const CommandLine& arguments, Personality personality);

}  // namespace heddle::driver
