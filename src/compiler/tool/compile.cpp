#include "compiler/tool/compile.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/PrettyStackTrace.h>

#include <cstdlib>

#include "compiler/link/link.h"
#include "compiler/pipelines.h"
#include "support/demangle.h"
#include "support/error.h"
#include "support/files.h"
#include "support/hash.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

constexpr const char* kHowToReport =
    "To report it, run again with HEDDLE_SAVE_IR=FOLDER, and send the newest file from there.";

void save(const Module& module, const std::string& folder) {
  std::string text;
  raw_string_ostream(text) << module;
  std::ignore = sys::fs::create_directories(folder);  // If this fails, so does the write, which names the cause.
  write_file(folder + "/" + Hash::of(text).hex() + ".ll", text);
}

}  // namespace

CompiledKernel compile_kernel(Program& program, const CompileOptions& options, Compilation::Output output,
                              const Observer& observer) {
  std::string step;
  const std::string where = heddle::format("Compiling the kernel {}\n{}", kernel_label(options.kernel), kHowToReport);
  const PrettyStackTraceString crash_note(where.c_str());
  const auto begin = [&](StringRef name) {
    step = name;
    if (observer.before) observer.before(name);
  };
  try {
    begin("link");
    LLVMContext context;
    const std::unique_ptr<Module> module = link_kernel(program, options, context);
    if (const char* folder = std::getenv("HEDDLE_SAVE_IR"); folder != nullptr && *folder != '\0') save(*module, folder);
    Compilation compilation(*module, {begin, observer.after});
    run_pipeline(compilation);
    return compilation.emit(output);
  } catch (const heddle::Error& error) {
    if (error.status() != Status::internal) throw;
    throw heddle::Error(Status::internal, describe_fault(options.kernel, step, error.what()));
  }
}

std::string describe_fault(const std::string& kernel, StringRef step, StringRef cause) {
  return heddle::format("a fault in Heddle's compiler, in the pass {} on the kernel {}: {}\n{}", step.str(),
                        kernel_label(kernel), cause.rtrim().str(), kHowToReport);
}

}  // namespace heddle::compiler
