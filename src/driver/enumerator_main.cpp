// rocm_agent_enumerator, amdgpu-arch and offload-arch: tell build systems which chip to compile for.

#include <cstdio>
#include <exception>
#include <string_view>

#include "support/error.h"
#include "support/settings.h"

int main(int count, char** arguments) try {
  bool with_features = false;
  bool lists_gpus = true;
  for (int at = 1; at < count; ++at) {
    const std::string_view flag = arguments[at];
    if (flag == "-name") {
      with_features = true;
    } else if (flag == "-t" && at + 1 < count) {
      lists_gpus = std::string_view(arguments[++at]) != "CPU";
    } else if (flag == "-h" || flag == "--help") {
      std::puts("Prints the chip that hipcc compiles for by default. With -name, the chip's features follow.");
      return 0;
    } else {
      heddle::fail(heddle::Status::invalid_value, "unknown argument '{}'", flag);
    }
  }
  const heddle::ChipTarget target = heddle::chip_from_environment();
  if (lists_gpus) std::puts((with_features ? target.device_name() : std::string(target.chip->name)).c_str());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "rocm_agent_enumerator: error: %s\n", error.what());
  return 1;
}
