#include "driver/linkage.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/MD5.h>

#include "support/format.h"

namespace heddle::driver {
namespace {

// Linkers demangle this form in their messages, as "f(int) (.heddle_device)".
std::string marker(const std::string& symbol) { return format("\"{}.heddle_device\"", symbol); }

/// The symbols are weak, because without -fgpu-rdc several files may each define the same name.
std::string define_exports(const ModuleImage& module) {
  std::string text = ".pushsection .rodata.heddle_exports,\"a\"\n";
  for (const std::string& symbol : module.exports) {
    text += format(".weak {0}\n.type {0},@object\n.size {0},1\n{0}: .byte 0\n", marker(symbol));
  }
  return text + ".popsection\n";
}

/// Nothing refers to this section, so its R flag keeps --gc-sections from dropping it.
std::string refer_to_imports(const ModuleImage& module) {
  std::string text = ".pushsection .data.rel.ro.heddle_imports,\"awR\"\n.balign 8\n";
  for (const std::string& symbol : module.imports) text += format(".quad {}\n", marker(symbol));
  return text + ".popsection\n";
}

/// Defines the variable that holds the registered container's handle. With -fgpu-rdc, clang expects a device link step
/// to define it.
std::string define_registration_handle(const std::string& unit_id) {
  return format(".local __hip_gpubin_handle_{0:x}\n.comm __hip_gpubin_handle_{0:x},8,8\n", llvm::MD5Hash(unit_id));
}

}  // namespace

std::string marker_assembly(const ModuleImage& module) { return define_exports(module) + refer_to_imports(module); }

std::string linkage_assembly(const ModuleImage& module, const std::string& unit_id) {
  return marker_assembly(module) + (module.is_relocatable ? define_registration_handle(unit_id) : "");
}

std::string quote_for_assembler(std::string_view bytes) {
  std::string quoted = "\"";
  for (const unsigned char byte : bytes) {
    quoted += {'\\', char('0' + byte / 64), char('0' + byte / 8 % 8), char('0' + byte % 8)};
  }
  return quoted + '"';
}

std::string assembly_from_file(const std::string& path) { return format(".include {}\n", quote_for_assembler(path)); }

std::string linkage_header(const std::string& assembly, const std::string& registration) {
  // The made-up file name keeps this temporary file's path out of the debug information.
  return format("#pragma clang system_header\n#line 1 \"<heddle>\"\n__asm__(R\"heddle({})heddle\");\n{}", assembly,
                registration);
}

}  // namespace heddle::driver
