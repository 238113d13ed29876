// heddle-kernelc: the only program of Heddle's that links LLVM.
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/raw_ostream.h>

#include "compiler/pack.h"
#include "compiler/serve.h"
#include "support/error.h"
#include "support/files.h"

namespace {
namespace cl = llvm::cl;

cl::OptionCategory category("Options");
cl::SubCommand pack_command("pack", "Turn the bitcode of clang's device pass into a container");
cl::SubCommand serve_command("serve", "Compile kernels for the runtime, over the standard streams");

cl::opt<std::string> input(cl::Positional, cl::Required, cl::desc("INPUT"), cl::sub(pack_command));
cl::opt<std::string> output("o", cl::Required, cl::desc("The container"), cl::sub(pack_command), cl::cat(category));
cl::opt<bool> relocatable("relocatable", cl::desc("The source was built with -fgpu-rdc"), cl::sub(pack_command),
                          cl::cat(category));
cl::opt<unsigned> warp_size("warp-size", cl::desc("Pin the size of a warp"), cl::sub(pack_command), cl::cat(category));

void run_command() {
  using namespace heddle;
  if (pack_command) return write_file(output, compiler::pack(read_file(input), {relocatable, warp_size}));
  if (serve_command) return compiler::serve();
  fail(Status::invalid_value, "heddle-kernelc: expected a command; see --help");
}

}  // namespace

int main(int argc, char** argv) {
  const llvm::InitLLVM crash_reports(argc, argv);
  llvm::setBugReportMsg("This is a bug in Heddle's kernel compiler.\n");
  // Reading bitcode would verify it, before the parts that only the host uses are gone.
  cl::getRegisteredOptions()["disable-auto-upgrade-debug-info"]->addOccurrence(0, "", "true");
  cl::HideUnrelatedOptions(category);
  cl::SetVersionPrinter([](llvm::raw_ostream& out) { out << "heddle-kernelc " HEDDLE_VERSION "\n"; });
  cl::ParseCommandLineOptions(argc, argv, "Heddle's kernel compiler\n");
  try {
    run_command();
    return 0;
  } catch (const heddle::Error& error) {
    llvm::errs() << error.what() << "\n";
    return 1;
  }
}
