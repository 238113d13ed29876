#include "compiler/cpu/target/shared_object.h"

#include <dlfcn.h>
#include <link.h>
#include <lld/Common/Driver.h>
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
  machine.configure_code_generator(module);
  machine.target().addPassesToEmitFile(passes, stream, nullptr, type, /*DisableVerify=*/true);
  passes.run(module);
  return std::string(bytes);
}

/// The path at which the dynamic loader finds a library. Linking against that file needs no development package.
const char* system_library(const char* name) {
  link_map* library = nullptr;
  void* handle = dlopen(name, RTLD_LAZY);
  if (handle == nullptr || dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&library)) != 0) {
    fail(Status::system, "{}", dlerror());
  }
  return library->l_name;
}

/// A temporary file in memory, so that no writable folder is needed.
struct MemoryFile {
  MemoryFile() = default;
  MemoryFile(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor); }

  int descriptor = memfd_create("kernel", MFD_CLOEXEC);
  std::string path = heddle::format("/proc/self/fd/{}", descriptor);
};

// lld can write only to a folder or to standard output. So standard output is redirected to a file in memory while lld
// runs.
std::optional<std::string> run_linker(ArrayRef<const char*> arguments, std::string& errors) {
  const MemoryFile library;
  outs().flush();
  const int standard_output = dup(STDOUT_FILENO);
  dup2(library.descriptor, STDOUT_FILENO);
  errors.clear();
  raw_string_ostream error_stream(errors);
  const bool linked = lld::lldMain(arguments, outs(), error_stream, {{lld::Gnu, &lld::elf::link}}).retCode == 0;
  outs().flush();
  dup2(standard_output, STDOUT_FILENO);
  close(standard_output);
  return linked ? std::optional(read_file(library.path)) : std::nullopt;
}

}  // namespace

std::string emit_assembly(Module& module, const Machine& machine) {
  return emit(module, machine, CodeGenFileType::AssemblyFile);
}

std::string emit_shared_object(Module& module, const Machine& machine) {
  const MemoryFile object;
  write_file(object.path, emit(module, machine, CodeGenFileType::ObjectFile));
  std::vector<const char*> arguments = {"ld.lld",         "-shared",          "--threads=1", "--no-undefined",
                                        "--no-rosegment", "--eh-frame-hdr",   "-znorelro",   "-o-",
                                        "--as-needed",    object.path.c_str()};
  // Reading the libraries' symbols costs more than linking the kernel, so the first attempt links without them.
  std::string errors;
  if (std::optional<std::string> library = run_linker(arguments, errors)) return *library;
  const std::string runtime = install_prefix() + "/lib/libheddle.so.0";
  const std::string builtins = install_prefix() + "/lib/heddle/builtins.a";
  arguments.insert(arguments.end(),
                   {runtime.c_str(), system_library("libc.so.6"), system_library("libm.so.6"), builtins.c_str()});
  if (std::optional<std::string> library = run_linker(arguments, errors)) return *library;
  fail(Status::compile_failed, "{}", errors);
}

}  // namespace heddle::compiler::cpu
