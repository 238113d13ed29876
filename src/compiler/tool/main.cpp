// heddle-kernelc: the only program of Heddle's that links LLVM.
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/raw_ostream.h>

#include "compiler/check/locate.h"
#include "compiler/common/steps.h"
#include "compiler/debug/stand_ins.h"
#include "compiler/tool/inspect.h"
#include "compiler/tool/pack.h"
#include "compiler/tool/serve.h"
#include "support/error.h"
#include "support/files.h"

namespace {
namespace cl = llvm::cl;
using namespace heddle;

cl::OptionCategory category("Options");
cl::SubCommand pack_command("pack", "Turn the bitcode of clang's device pass into a container");
cl::SubCommand serve_command("serve", "Compile kernels for the runtime, over the standard streams");
cl::SubCommand locate_command("locate", "Give source lines to the findings of heddle check, in their file");
cl::SubCommand compile_command("compile", "Show what a kernel becomes, for tests and for tuning");

cl::opt<std::string> input(cl::Positional, cl::Required, cl::desc("INPUT"), cl::sub(pack_command),
                           cl::sub(locate_command));
cl::opt<std::string> output("o", cl::Required, cl::desc("The container"), cl::sub(pack_command), cl::cat(category));
cl::opt<bool> relocatable("relocatable", cl::desc("The source was built with -fgpu-rdc"), cl::sub(pack_command),
                          cl::cat(category));
cl::opt<bool> sycl("sycl", cl::desc("The source is SYCL"), cl::sub(pack_command), cl::cat(category));
cl::opt<std::string> stand_ins("stand-ins", cl::desc("Also write bitcode that shows a debugger the kernels' lines"),
                               cl::sub(pack_command), cl::cat(category));
cl::opt<unsigned> warp_size("warp-size", cl::desc("Pin the size of a warp"), cl::sub(pack_command),
                            cl::sub(compile_command), cl::cat(category));

cl::list<std::string> modules(cl::Positional, cl::OneOrMore, cl::desc("CONTAINER-or-IR..."), cl::sub(compile_command));
cl::opt<std::string> kernel("kernel", cl::desc("Its mangled name"), cl::sub(compile_command), cl::cat(category));
cl::opt<bool> all_kernels("all", cl::desc("Every kernel of the files, which may be programs"), cl::sub(compile_command),
                          cl::cat(category));
cl::opt<std::string> step("show", cl::desc("Print the IR after this step, in place of the code"),
                          cl::sub(compile_command), cl::cat(category));
cl::list<unsigned> block("block", cl::CommaSeparated, cl::desc("The block's shape"), cl::sub(compile_command),
                         cl::cat(category));
cl::opt<unsigned> architecture("sm", cl::desc("Make PTX for this architecture"), cl::sub(compile_command),
                               cl::cat(category));
cl::opt<bool> scalar("scalar", cl::desc("Do not vectorise"), cl::sub(compile_command), cl::cat(category));
cl::opt<bool> portable_math("portable-math", cl::desc("Compile as under HEDDLE_MATH=portable"),
                            cl::sub(compile_command), cl::cat(category));
cl::opt<Checking> checking("check", cl::desc("Compile as for heddle check"),
                           cl::values(clEnumValN(Checking::bounds, "bounds", ""),
                                      clEnumValN(Checking::full, "full", "")),
                           cl::sub(compile_command), cl::cat(category));
cl::opt<CpuIsa> isa("isa", cl::desc("The CPU's instruction set"),
                    cl::values(clEnumValN(CpuIsa::sse2, "sse2", ""), clEnumValN(CpuIsa::avx2, "avx2", ""),
                               clEnumValN(CpuIsa::avx512, "avx512", "")),
                    cl::sub(compile_command), cl::cat(category));

void show_compilation() {
  CompileOptions options{
      .target = architecture != 0 ? Target::cuda : Target::cpu,
      .kernel = kernel,
      .warp_size = warp_size != 0 ? warp_size.getValue() : 32,
      .cpu = {.mode = scalar ? CpuMode::scalar : CpuMode::vector, .isa = isa, .small_grid = true, .checking = checking},
      .cuda = {.architecture = architecture, .driver_version = UINT32_MAX},
      .portable_math = portable_math};
  for (size_t axis = 0; axis < 3 && !block.empty(); ++axis)
    options.cpu.block[axis] = axis < block.size() ? block[axis] : 1;
  compiler::show_step(step);
  if (all_kernels) {
    for (const std::string& path : modules)
      compiler::inspect_all(path, options, step.empty() ? llvm::outs() : llvm::nulls());
    return;
  }
  const std::string code = compiler::inspect({modules.begin(), modules.end()}, options);
  if (step.empty()) llvm::outs() << code;
}

void write_container() {
  const std::string container = compiler::pack(read_file(input), {relocatable, warp_size, sycl});
  write_file(output, container);
  if (!stand_ins.empty()) write_file(stand_ins, compiler::make_stand_ins(container));
}

void run_command() {
  if (pack_command) return write_container();
  if (compile_command) return show_compilation();
  if (locate_command) return write_file(input, compiler::locate_findings(read_file(input)));
  if (serve_command) return compiler::serve();
  fail(Status::invalid_value, "heddle-kernelc: expected a command; see --help");
}

}  // namespace

int main(int argc, char** argv) {
  const llvm::InitLLVM crash_reports(argc, argv);
  llvm::setBugReportMsg("This is a bug in Heddle's kernel compiler.\n");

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
