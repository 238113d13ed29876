#include "driver/sycl.h"

#include <cstdlib>
#include <unordered_set>

#include "driver/linkage.h"
#include "support/container.h"
#include "support/demangle.h"
#include "support/error.h"

namespace heddle::driver {

std::string sycl_container_assembly(std::string_view container, const std::string& unit_id) {
  return format(
      ".pushsection .rodata.heddle_sycl,\"a\"\n.balign 16\n.weak {0}\n.hidden {0}\n{0}: .ascii {1}\n.popsection\n",
      "__heddle_sycl_container_" + unit_id, quote_for_assembler(container));
}

std::string sycl_registration(const std::string& unit_id) {
  // The priority puts these outside the program's own constructors and destructors, which may launch kernels.
  return format(
      "extern \"C\" void __heddle_sycl_register(const void*);\n"
      "extern \"C\" void __heddle_sycl_unregister(const void*);\n"
      "extern \"C\" __attribute__((visibility(\"hidden\"))) const char {0}[];\n"
      "__attribute__((constructor(101))) static void __heddle_sycl_load() {{ __heddle_sycl_register({0}); }}\n"
      "__attribute__((destructor(101))) static void __heddle_sycl_unload() {{ __heddle_sycl_unregister({0}); }}\n",
      "__heddle_sycl_container_" + unit_id);
}

void check_sycl_kernels(std::string_view object, std::string_view container, const std::string& source_path) {
  const size_t start = object.find(container);
  if (start == std::string_view::npos) return;  // It is assembly or bitcode, so the launch will tell.
  const ModuleImage module = read_container(container).at(0);
  std::unordered_set<std::string_view> known;
  for (const KernelInfo& kernel : module.kernels) known.insert(kernel.name);

  for (const std::string_view part : {object.substr(0, start), object.substr(start + container.size())}) {
    for (size_t at = part.find(kSyclKernelPrefix); at != std::string_view::npos;
         at = part.find(kSyclKernelPrefix, at + 1)) {
      const std::string name(part.substr(at, part.find('\0', at) - at));
      if (known.contains(name)) continue;
      const long line = std::strtol(name.c_str() + kSyclKernelPrefix.size(), nullptr, 10);
      fail(Status::compile_failed,
           "{}: the host and the device disagree about {}. A lambda, a launch or a capture that depends on "
           "__SYCL_DEVICE_ONLY__ does that\nnote: the host expects {}",
           source_path, line != 0 ? format("the kernel on line {}", line) : "a kernel", demangle(name));
    }
  }
}

}  // namespace heddle::driver
