// heddle-kernelc: the only program of Heddle's that links LLVM.
#include <llvm/Pass.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Target/TargetMachine.h>

#include "abi/cpu_kernel.h"
#include "compiler/check/locate.h"
#include "compiler/debug/stand_ins.h"
#include "compiler/ir/bitcode.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/kernel.h"
#include "compiler/pipelines.h"
#include "compiler/tool/inspect.h"
#include "compiler/tool/pack.h"
#include "compiler/tool/pass_times.h"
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
cl::SubCommand opt_command("opt", "Run passes on a file of LLVM's text form, and print the result");
cl::SubCommandGroup compile_or_opt{&compile_command, &opt_command};

cl::opt<std::string> input(cl::Positional, cl::Required, cl::desc("INPUT"), cl::sub(pack_command),
                           cl::sub(locate_command));
cl::opt<std::string> output("o", cl::Required, cl::desc("The container"), cl::sub(pack_command), cl::cat(category));
cl::opt<bool> relocatable("relocatable", cl::desc("The source was built with -fgpu-rdc"), cl::sub(pack_command),
                          cl::cat(category));
cl::opt<bool> sycl("sycl", cl::desc("The source is SYCL"), cl::sub(pack_command), cl::cat(category));
cl::opt<std::string> stand_ins("stand-ins", cl::desc("Also write bitcode that shows a debugger the kernels' lines"),
                               cl::sub(pack_command), cl::cat(category));
cl::opt<std::string> rtc_unit("rtc-unit", cl::desc("The source is hipRTC's, and this identifies it"),
                              cl::sub(pack_command), cl::cat(category));
cl::opt<std::string> lowered_names("lowered-names", cl::desc("Write the symbols of hipRTC's name expressions here"),
                                   cl::sub(pack_command), cl::cat(category));
cl::opt<std::string> chip("chip", cl::desc("The chip that inline assembly is for"), cl::sub(pack_command),
                          cl::cat(category));
cl::opt<unsigned> warp_size("warp-size", cl::desc("Pin the size of a warp"), cl::sub(pack_command),
                            cl::sub(compile_or_opt), cl::cat(category));

cl::opt<bool> background("background", cl::desc("Store the kernels, and finish them even if the program ends"),
                         cl::sub(serve_command), cl::cat(category));

cl::list<std::string> modules(cl::Positional, cl::OneOrMore, cl::desc("CONTAINER-or-IR..."), cl::sub(compile_command));
cl::opt<std::string> kernel("kernel", cl::desc("Its mangled name"), cl::sub(compile_command), cl::cat(category));
cl::opt<bool> all_kernels("all", cl::desc("Every kernel of the files, which may be programs"), cl::sub(compile_command),
                          cl::cat(category));
cl::opt<std::string> ir_file(cl::Positional, cl::desc("FILE.ll"), cl::sub(opt_command));
cl::list<std::string> passes("passes", cl::CommaSeparated,
                             cl::desc("The passes to run, in place of the whole pipeline"), cl::sub(opt_command),
                             cl::cat(category));
cl::opt<bool> list_passes("list-passes", cl::desc("Name all passes"), cl::sub(opt_command),
                          cl::sub(cl::SubCommand::getTopLevel()), cl::cat(category));
cl::list<std::string> shown("show", cl::CommaSeparated,
                            cl::desc("Print the IR after these passes, or after 'all', and nothing else"),
                            cl::sub(compile_or_opt), cl::cat(category));
cl::opt<bool> time_passes("time-passes", cl::desc("Print each pass's processor time to the error stream"),
                          cl::sub(compile_or_opt), cl::cat(category));
cl::opt<bool, true> time_llvm_passes("time-llvm-passes", cl::desc("Likewise for LLVM's own passes"),
                                     cl::location(llvm::TimePassesIsEnabled), cl::sub(compile_or_opt),
                                     cl::cat(category));
cl::list<unsigned> block("block", cl::CommaSeparated, cl::desc("The block's shape"), cl::sub(compile_or_opt),
                         cl::cat(category));
cl::opt<unsigned> architecture("sm", cl::desc("Make PTX for this architecture"), cl::sub(compile_or_opt),
                               cl::cat(category));
cl::opt<bool> scalar("scalar", cl::desc("Do not vectorise"), cl::sub(compile_or_opt), cl::cat(category));
cl::opt<bool> portable_math("portable-math", cl::desc("Compile as under HEDDLE_MATH=portable"), cl::sub(compile_or_opt),
                            cl::cat(category));
cl::opt<Checking> checking("check", cl::desc("Compile as for heddle check"),
                           cl::values(clEnumValN(Checking::bounds, "bounds", ""),
                                      clEnumValN(Checking::full, "full", "")),
                           cl::sub(compile_or_opt), cl::cat(category));
cl::opt<CpuIsa> isa("isa", cl::desc("The CPU's instruction set"),
                    cl::values(clEnumValN(CpuIsa::sse2, "sse2", ""), clEnumValN(CpuIsa::avx2, "avx2", ""),
                               clEnumValN(CpuIsa::avx512, "avx512", "")),
                    cl::sub(compile_or_opt), cl::cat(category));

void check_flags() {
  uint64_t threads = 1;
  for (const unsigned size : block) threads = llvm::SaturatingMultiply<uint64_t>(threads, size);
  if (block.size() > 3 || threads == 0 || threads > cpu::kMaxBlockThreads) {
    fail(Status::invalid_value, "error: --block takes up to three sizes, which make 1 to {} threads",
         cpu::kMaxBlockThreads);
  }
  require(warp_size == 0 || warp_size == 32 || warp_size == 64, Status::invalid_value,
          "error: --warp-size takes 32 or 64");
}

/// Applies the command line's flags to `options`.
CompileOptions with_flags(CompileOptions options) {
  check_flags();
  if (architecture != 0) {
    options.target = Target::cuda;
    options.cuda = {.architecture = architecture, .driver_version = UINT32_MAX};
  }
  if (warp_size != 0) options.warp_size = warp_size;
  if (scalar) options.cpu.mode = CpuMode::scalar;
  if (isa.getNumOccurrences() != 0) options.cpu.isa = isa;
  if (checking.getNumOccurrences() != 0) options.cpu.checking = checking;
  options.portable_math |= portable_math;
  for (size_t axis = 0; axis < 3 && !block.empty(); ++axis) {
    options.cpu.block[axis] = axis < block.size() ? block[axis] : 1;
    options.cpu.small_grid = true;
  }
  return options;
}

/// Verifies the IR after each pass, and prints it after those that --show names.
compiler::Observer show_passes() {
  for (const std::string& name : shown) {
    if (name != "all") compiler::find_pass(name);
  }
  return {.after = [](llvm::StringRef pass, const llvm::Module& module) {
    compiler::verify(module, pass);
    if (llvm::is_contained(shown, pass) || llvm::is_contained(shown, "all"))
      llvm::outs() << "; After " << pass << "\n" << module;
  }};
}

compiler::PassTimes pass_times;

compiler::Observer with_timing(const compiler::Observer& observer) {
  return time_passes ? pass_times.observer(observer) : observer;
}

void show_compilation() {
  const CompileOptions options = with_flags({.kernel = kernel});
  const compiler::Observer observer = with_timing(shown.empty() ? compiler::Observer() : show_passes());
  llvm::raw_ostream& code = shown.empty() ? llvm::outs() : llvm::nulls();
  if (!all_kernels) {
    code << compiler::inspect({modules.begin(), modules.end()}, options, observer);
    return;
  }
  for (const std::string& path : modules) compiler::inspect_all(path, options, observer, code);
}

void run_whole_pipeline(compiler::Compilation& compilation) {
  require(compilation.stage() <= compiler::Stage::kernel, Status::invalid_value,
          "error: the IR has been through part of the pipeline; name the remaining passes with --passes");
  // `pack` runs these on stored code, and a hand-written file may still need them.
  compilation.run({compiler::Pass::dissolve_aliases, compiler::Pass::number_function_addresses});
  compiler::run_pipeline(compilation);
}

void run_passes() {
  std::vector<compiler::Pass> chosen;
  for (const std::string& name : passes) chosen.push_back(compiler::find_pass(name));
  require(!ir_file.empty(), Status::invalid_value, "heddle-kernelc opt: expected a file; see --help");
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = compiler::read_text(ir_file, context);
  if (llvm::Function* found = compiler::find_kernel(*module))
    compiler::write_options(*found, with_flags(compiler::read_options(*found)));
  compiler::Compilation compilation(*module, with_timing(show_passes()));
  if (chosen.empty()) run_whole_pipeline(compilation);
  for (const compiler::Pass pass : chosen) compiler::run_alone(compilation, pass);
  if (shown.empty()) llvm::outs() << *module;
}

void name_passes() {
  for (const compiler::PassInfo& info : compiler::all_passes()) llvm::outs() << info.name << "\n";
}

void write_container() {
  const std::string container =
      compiler::pack(read_file(input), {relocatable, warp_size, sycl, rtc_unit, lowered_names, chip});
  write_file(output, container);
  if (stand_ins.empty()) return;
  const llvm::DataLayout host_layout = compiler::cpu::Machine::get(CpuIsa::sse2).target().createDataLayout();
  write_file(stand_ins, compiler::make_stand_ins(container, host_layout));
}

void run_command() {
  if (list_passes) return name_passes();
  if (opt_command) return run_passes();
  if (pack_command) return write_container();
  if (compile_command) return show_compilation();
  if (locate_command) return write_file(input, compiler::locate_findings(read_file(input)));
  if (serve_command) return background ? compiler::serve_in_background() : compiler::serve();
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
    if (time_passes) pass_times.print(llvm::errs());
    return 0;
  } catch (const heddle::Error& error) {
    llvm::errs() << error.what() << "\n";
    return 1;
  }
}
