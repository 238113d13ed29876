#include "driver/link.h"

#include "driver/configuration.h"
#include "driver/passes.h"
#include "driver/system.h"
#include "driver/toolchain.h"
#include "support/format.h"
#include "support/prefix.h"

namespace heddle::driver {
namespace {

/// Makes the linker, and later the program, look in `folder`. -Wl would split a path at its commas.
CommandLine library_folder_flags(const std::string& folder) {
  return {"-L" + folder, "-Xlinker", "-rpath", "-Xlinker", folder};
}

}  // namespace

CommandLine link_command(const Invocation& invocation, const CommandLine& inputs) {
  CommandLine command = clang_command(user_flags(invocation, Side::host));
  // These come first so that the user's flags override them. GCC 12's runtime lacks the conversions for __bf16.
  append(command, {"-fuse-ld=lld", "--rtlib=compiler-rt", "--unwindlib=libgcc"});
  if (invocation.verbose && !invocation.dry_run) command.emplace_back("-v");
  append(command, user_flags(invocation, Side::host));
  append(command, inputs);
  if (invocation.uses_openmp) {
    append(command, library_folder_flags(openmp_library_folder()));
    command.push_back(install_prefix() + "/lib/heddle/libold_openmp.a");
  }

  if (invocation.links_runtime) {
    append(command, library_folder_flags(install_prefix() + "/lib"));
    append(command, {"-Wl,--push-state,-Bdynamic,--as-needed", "-lheddle_hip"});
    if (invocation.sycl) command.emplace_back("-lheddle_sycl");
    command.emplace_back("-Wl,--pop-state");
    if (*kRuntimeSanitizers != '\0') command.push_back(format("-fsanitize={}", kRuntimeSanitizers));
  }
  if (!invocation.output.empty()) append(command, {"-o", invocation.output});
  return command;
}

}  // namespace heddle::driver
