#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>

#include "cli/check.h"
#include "cli/commands.h"
#include "cli/doctor.h"
#include "cli/trace.h"
#include "cli/warm.h"
#include "driver/configuration.h"
#include "driver/toolchain.h"
#include "driver/workspace.h"
#include "support/format.h"

namespace heddle::cli {
namespace {

constexpr const char* kVariables = R"(Variables:
  HEDDLE_DEVICES     cpu, cpu:N, cuda, or a list such as cuda,cpu:2. Unset: the NVIDIA GPUs, else the CPU
  HEDDLE_CPU_MODE    vector (default) or scalar
  HEDDLE_CPU_ISA     native (default), avx512, avx2 or sse2
  HEDDLE_CHIP        The AMD chip for HIP code that names none, such as gfx90a. Unset: gfx1030
  HEDDLE_WARP_SIZE   32 (default) or 64, on CPU devices, for code that was built for no chip
  HEDDLE_MATH        fast (default), or portable for the same bits on every device
  HEDDLE_THREADS     The number of CPU workers
  HEDDLE_CACHE_DIR   The folder of the kernel cache
  HEDDLE_CACHE_SIZE  Its limit, such as 500M
  HEDDLE_FAULTS      recover (default), or crash to let a CPU kernel's bad access end the process
  HEDDLE_LOG         kernels: say how each kernel was compiled)";

/// How many words are heddle's own. Those after a subcommand's FILE are the program's, and CLI11 must not interpret
/// them.
int count_own_words(CLI::App& app, int count, char** words) {
  const std::vector<CLI::App*> named =
      app.get_subcommands([&](const CLI::App* command) { return count > 1 && command->check_name(words[1]); });
  if (named.empty() || named.front()->get_option_no_throw("FILE") == nullptr) return count;
  int at = 2;
  while (at < count && words[at][0] == '-') {
    const CLI::Option* option = named.front()->get_option_no_throw(words[at]);
    at += option != nullptr && option->get_items_expected_min() > 0 ? 2 : 1;
  }
  return std::min(count, at + 1);
}

void add_check_options(CLI::App& check, CheckRequest& request) {
  check.add_flag("--leaks", request.options.leaks, "Also report memory that is never freed");
  check.add_flag("--bounds-only", request.options.bounds_only, "Look only for accesses to the wrong place: far faster");
  check.add_option("--kernel", request.kernels, "Report only on the kernels that match; * and ? are wildcards")
      ->type_name("PATTERN")
      ->allow_extra_args(false);
  check.add_option("--suppress", request.suppression_files, "A file of reports to leave out")
      ->type_name("FILE")
      ->allow_extra_args(false);
  check.add_option("--sarif", request.sarif_file, "Also write the reports for code review tools")->type_name("FILE");
  check.add_option("--shuffle", request.options.seed, "Run blocks and streams in an order that this number fixes")
      ->type_name("SEED")
      ->each([&](const std::string&) { request.options.shuffles = true; });
}

int dispatch(int count, char** words) {
  CLI::App app("Runs HIP and SYCL programs on any x86-64 CPU and on NVIDIA GPUs.", "heddle");
  app.set_version_flag("--version", format("Heddle {} (HIP {})", driver::kHeddleVersion, driver::hip_version()));
  app.require_subcommand(0, 1);

  std::string file;
  CLI::App* run = app.add_subcommand("run", "Build a source file and run it, or run a program");
  run->add_option("FILE", file, "A source file, which hipcc builds with its defaults, or a program")->required();
  run->footer("What follows FILE goes to the program: heddle run FILE [--] [ARGUMENT...]");
  CheckRequest check_request;
  CLI::App* check = app.add_subcommand("check", "Run a program on the CPU, and report its bad accesses and races");
  add_check_options(*check, check_request);
  check->add_option("FILE", file, "A program or a source file, and then its arguments")->required();
  TraceOptions trace_options;
  CLI::App* trace = app.add_subcommand("trace", "Run a program, and write a timeline of its calls, kernels and copies");
  trace->add_option("-o,--output", trace_options.output, "The trace, for Perfetto")->capture_default_str();
  trace->add_option("--graphs", trace_options.graph_folder, "A folder for each instantiated graph, for Graphviz");
  trace->add_option("FILE", file, "A program or a source file, and then its arguments")->required();
  const CLI::App* devices = app.add_subcommand("devices", "List the devices that a program would see");
  CLI::App* cache = app.add_subcommand("cache", "Show the kernel cache's folder and size");
  const CLI::App* clear = cache->add_subcommand("clear", "Remove every compiled kernel");
  std::vector<std::string> programs;
  CLI::App* warm = cache->add_subcommand("warm", "Compile programs' kernels ahead, without running them");
  warm->add_option("PROGRAM", programs, "A program, a library or a container of device code")->required();
  const CLI::App* doctor = app.add_subcommand("doctor", "Show what was found, what is missing, and how to mend it");
  app.footer(kVariables);

  const int own_words = count_own_words(app, count, words);
  try {
    app.parse(own_words, words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  CommandLine arguments(words + own_words, words + count);
  if (!arguments.empty() && arguments.front() == "--") arguments.erase(arguments.begin());
  if (check->parsed()) return check_program(file, arguments, check_request);
  if (trace->parsed()) return trace_program(trace_options, file, arguments);
  if (doctor->parsed()) return examine_installation() ? 0 : 1;
  if (run->parsed()) {
    run_file(file, arguments);
  } else if (devices->parsed()) {
    list_devices();
  } else if (clear->parsed()) {
    clear_cache();
  } else if (warm->parsed()) {
    warm_cache(programs);
  } else if (cache->parsed()) {
    describe_cache();
  } else {
    std::fputs(app.help().c_str(), stderr);
    return 2;
  }
  return 0;
}

}  // namespace
}  // namespace heddle::cli

int main(int count, char** words) {
  try {
    return heddle::cli::dispatch(count, words);
  } catch (const heddle::driver::ToolFailure& failure) {
    return failure.exit_code;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "heddle: error: %s\n", error.what());
    return 1;
  }
}
