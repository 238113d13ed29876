#include "frontends/hip/module/rtc_compile.h"

#include "core/device/chip.h"
#include "core/module/module.h"
#include "jit/hidden_process.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/prefix.h"
#include "support/settings.h"

namespace heddle::hip {

RtcResult compile_source(const RtcSource& source, const std::vector<std::string>& options) {
  const ChipTarget target = program_chip(settings().warp_size);
  const RtcRequest request{
      source, options, target.device_name(), target.warp_size, settings().cache_folder, settings().cache_bytes};
  const jit::HiddenProcess compiler({install_prefix() + "/bin/hipcc", kServeRtcFlag});
  const std::optional<std::string> reply = compiler.send(encode(request)) ? compiler.receive() : std::nullopt;
  RtcResult result = reply ? decode<RtcResult>(*reply) : RtcResult();
  if (result.code.empty()) {
    if (result.log.empty()) result.log = "error: the compiler ended without writing any code\n";
    return result;
  }
  try {
    const auto module = Module::load(result.code);
    if (!module->images().front().is_relocatable) module->check_imports();
  } catch (const Error& error) {
    return {.log = format("{}error: {}\n", result.log, error.what())};
  }
  return result;
}

}  // namespace heddle::hip
