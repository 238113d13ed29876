#include "driver/link.h"

#include "driver/configuration.h"
#include "driver/passes.h"
#include "driver/toolchain.h"
#include "support/format.h"
#include "support/prefix.h"

namespace heddle::driver {

CommandLine link_command(const Invocation& invocation, const CommandLine& inputs) {
  // These come first so that the user's flags override them. GCC 12's runtime lacks the conversions for __bf16.
  CommandLine command = {kClang, "-Qunused-arguments", "-fuse-ld=lld", "--rtlib=compiler-rt", "--unwindlib=libgcc"};
  if (invocation.verbose && !invocation.dry_run) command.emplace_back("-v");
  append(command, user_flags(invocation, Side::host));
  append(command, inputs);
  if (invocation.uses_openmp) {
    command.push_back(format("-L{}/../..", kOpenMpResourceFolder));
    command.push_back(install_prefix() + "/lib/heddle/libold_openmp.a");
  }

  if (invocation.links_runtime) {
    const std::string libraries = install_prefix() + "/lib";
    append(command, {"-L" + libraries, "-Wl,--push-state,-Bdynamic,--as-needed", "-lheddle_hip"});
    if (invocation.sycl) command.emplace_back("-lheddle_sycl");
    command.emplace_back("-Wl,--pop-state");
    if (*kRuntimeSanitizers != '\0') command.push_back(format("-fsanitize={}", kRuntimeSanitizers));
    append(command, {"-Xlinker", "-rpath", "-Xlinker", libraries});  // -Wl would split a path at its commas.
  }
  if (!invocation.output.empty()) append(command, {"-o", invocation.output});
  return command;
}

}  // namespace heddle::driver
