#include "compiler/cpu/shared_object.h"

#include <dlfcn.h>
#include <link.h>
#include <lld/Common/Driver.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Target/TargetMachine.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/error.h"
#include "support/files.h"
#include "support/prefix.h"

LLD_HAS_DRIVER(elf)

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

std::string emit(Module& module, const Machine& machine, CodeGenFileType type) {
  SmallString<0> bytes;
  raw_svector_ostream stream(bytes);
  legacy::PassManager passes;
  machine.target().addPassesToEmitFile(passes, stream, nullptr, type, /*DisableVerify=*/true);
  passes.run(module);
  return std::string(bytes);
}

/// Where the dynamic loader finds a library. No development files need be installed.
const char* system_library(const char* name) {
  link_map* library = nullptr;
  void* handle = dlopen(name, RTLD_LAZY);
  if (handle == nullptr || dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&library)) != 0) {
    fail(Status::system, "{}", dlerror());
  }
  return library->l_name;
}

}  // namespace

std::string emit_assembly(Module& module, const Machine& machine) {
  return emit(module, machine, CodeGenFileType::AssemblyFile);
}

std::string emit_shared_object(Module& module, const Machine& machine) {
  const int object = memfd_create("kernel.o", MFD_CLOEXEC);
  const scope_exit close_object([&] { close(object); });
  const std::string object_path = heddle::format("/proc/self/fd/{}", object);
  write_file(object_path, emit(module, machine, CodeGenFileType::ObjectFile));

  const std::string runtime = install_prefix() + "/lib/libheddle.so.0";
  std::vector<const char*> arguments = {"ld.lld",         "-shared",          "--threads=1", "--no-undefined",
                                        "--no-rosegment", "--eh-frame-hdr",   "-znorelro",   "-o-",
                                        "--as-needed",    object_path.c_str()};
  // Reading a library's symbols costs more than linking the kernel, so each is offered only when something is missing.
  std::string library;
  std::string errors;
  for (const bool with_libraries : {false, true}) {
    if (with_libraries) {
      arguments.insert(arguments.end(), {runtime.c_str(), system_library("libc.so.6"), system_library("libm.so.6"),
                                         system_library("libgcc_s.so.1")});
    }
    errors.clear();
    raw_string_ostream output(library);
    raw_string_ostream error_output(errors);
    if (lld::lldMain(arguments, output, error_output, {{lld::Gnu, &lld::elf::link}}).retCode == 0) return library;
  }
  fail(Status::compile_failed, "{}", errors);
}

}  // namespace heddle::compiler::cpu
