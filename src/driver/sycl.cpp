#include "driver/sycl.h"

#include <cstdlib>
#include <unordered_set>

#include "driver/linkage.h"
#include "support/container.h"
#include "support/demangle.h"
#include "support/error.h"

namespace heddle::driver {
namespace {

/// Assembly for a table with the host address and the device name of each device_global. Those are the only variables
/// that are not constant in SYCL's device code.
std::string device_global_table(const ModuleImage& module, const std::string& unit_id) {
  std::string entries;
  for (const VariableInfo& variable : module.variables) {
    if (variable.is_constant) continue;
    // Clang may add a suffix to a static variable's device name, to keep it distinct from other files' variables.
    const std::string host_name = variable.name.substr(0, variable.name.find(".static."));
    entries += format(".quad \"{}\", 1f\n.pushsection .rodata.heddle_sycl,\"a\"\n1: .asciz {}\n.popsection\n",
                      host_name, quote_for_assembler(variable.name));
  }
  return format(
      ".pushsection .data.rel.ro.heddle_sycl,\"aw\"\n.balign 8\n.weak {0}\n.hidden {0}\n{0}:\n{1}.quad 0, "
      "0\n.popsection\n",
      "__heddle_sycl_globals_" + unit_id, entries);
}

}  // namespace

std::string sycl_container_assembly(std::string_view container, const std::string& unit_id) {
  return device_global_table(read_container(container).at(0), unit_id) +
         format(
             ".pushsection .rodata.heddle_sycl,\"a\"\n.balign 16\n.weak {0}\n.hidden {0}\n{0}: .ascii "
             "{1}\n.popsection\n",
             "__heddle_sycl_container_" + unit_id, quote_for_assembler(container));
}

std::string sycl_registration(const std::string& unit_id) {
  // Priority 101 registers the container before the program's own constructors, and unregisters it after its
  // destructors. Either may launch kernels.
  return format(
      "extern \"C\" void __heddle_sycl_register(const void*);\n"
      "extern \"C\" void __heddle_sycl_unregister(const void*);\n"
      "extern \"C\" void __heddle_sycl_register_globals(const void*, const void*);\n"
      "extern \"C\" __attribute__((visibility(\"hidden\"))) const char {0}[], {1}[];\n"
      "__attribute__((constructor(101))) static void __heddle_sycl_load() {{\n"
      "  __heddle_sycl_register({0});\n"
      "  __heddle_sycl_register_globals({0}, {1});\n"
      "}}\n"
      "__attribute__((destructor(101))) static void __heddle_sycl_unload() {{ __heddle_sycl_unregister({0}); }}\n",
      "__heddle_sycl_container_" + unit_id, "__heddle_sycl_globals_" + unit_id);
}

void check_sycl_kernels(std::string_view object, std::string_view container, const std::string& source_path) {
  const size_t start = object.find(container);
  if (start == std::string_view::npos) return;  // Assembly or bitcode. The launch will report a missing kernel.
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
