#include "driver/compile.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <vector>

#include "driver/dependencies.h"
#include "driver/diagnostics.h"
#include "driver/flags.h"
#include "driver/linkage.h"
#include "driver/output.h"
#include "driver/passes.h"
#include "driver/pipe.h"
#include "driver/sycl.h"
#include "driver/system.h"
#include "driver/toolchain.h"
#include "support/container.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/files.h"
#include "support/hash.h"
#include "support/prefix.h"

namespace heddle::driver {
namespace {

class Compilation {
 public:
  Compilation(const Invocation& invocation, const Input& source, Workspace& workspace)
      : invocation_(invocation), source_(source), workspace_(workspace) {
    if (source.kind == InputKind::single_source) identify_source();
  }

  void run(const std::string& output) {
    switch (invocation_.stage) {
      case Stage::list_dependencies:
        for (const Side side : sides()) run_pass(side, {});
        break;
      case Stage::preprocess:
        preprocess(output);
        break;
      case Stage::check_syntax:
        for (const Side side : sides()) run_pass(side, {"-fsyntax-only"});
        break;
      case Stage::assembly:
      case Stage::object:
      case Stage::link:
        generate_code(output);
        check_kernels(output);
        break;
    }
    if (invocation_.dependencies.wanted && !invocation_.dry_run) write_dependencies(output);
  }

 private:
  /// Computes the file's unit id. It depends only on the path, the text and the flags, so objects are reproducible.
  void identify_source() {
    const bool is_stream = source_.path == "-" || std::filesystem::is_fifo(source_.path);
    const std::string text = read_file(source_.path == "-" ? "/proc/self/fd/0" : source_.path);
    if (is_stream) saved_stream_ = workspace_.new_file("input", text);

    CommandLine flags = user_flags(invocation_, Side::host);
    std::erase_if(flags, [](const std::string& flag) { return flag.find("-prefix-map=") != std::string::npos; });
    unit_id_ = invocation_.rtc ? invocation_.rtc->unit_id : Hash::of(encode(source_.path, text, flags)).hex();
  }

  std::vector<Side> sides() const {
    if (source_.kind == InputKind::host_source || invocation_.sides == Sides::host_only) return {Side::host};
    if (invocation_.sides == Sides::device_only) return {Side::device};
    return {Side::device, Side::host};
  }

  /// One run of clang. Its diagnostics are buffered until it finishes, so that two passes can run at the same time.
  struct Pass {
    std::string diagnostics_file;
    std::string rule_file;
    Workspace::Tool tool;
  };

  Pass start_pass(Side side, const CommandLine& step, const std::string& standard_input) {
    CommandLine command = pass_command(invocation_, source_, side, unit_id_);
    append(command, step);
    std::string rule_file;
    if (invocation_.dependencies.wanted) {
      rule_file = workspace_.new_file("rule.d", "");
      append(command, dependency_flags(invocation_, side, rule_file));
    }
    command.push_back(saved_stream_.empty() ? source_.path : "-");

    const std::string log = source_.kind == InputKind::single_source ? workspace_.new_file("diagnostics", "") : "";
    return {log, rule_file, workspace_.start(command, {.input = standard_input, .error = log})};
  }

  void finish_pass(Pass& pass) {
    const int exit_code = pass.tool.wait();
    // A missing standard library is the whole story, and clang's errors about it would only mislead. hipRTC needs none.
    if (exit_code != 0 && source_.language != "c" && !invocation_.rtc)
      refuse(probe_standard_libraries(user_flags(invocation_, Side::host), workspace_));
    if (!pass.diagnostics_file.empty())
      std::fputs(diagnostics_.unseen(read_file(pass.diagnostics_file)).c_str(), stderr);
    if (exit_code != 0) throw ToolFailure{exit_code};
    if (!pass.rule_file.empty()) dependencies_.add_rule(read_file(pass.rule_file), workspace_.folder());
  }

  void run_pass(Side side, const CommandLine& step) {
    Pass pass = start_pass(side, step, saved_stream_);
    finish_pass(pass);
  }

  /// Caches such as ccache hash this output, so it must contain everything that either pass sees.
  void preprocess(const std::string& output) {
    std::string text;
    for (const Side side : sides()) {
      const std::string path = workspace_.new_file("preprocessed", "");
      run_pass(side, {"-E", "-o", path});
      if (sides().size() > 1) text += side == Side::device ? "// The device pass\n" : "// The host pass\n";
      text += read_file(path);
    }
    if (!invocation_.dry_run) write_output(output, text);
  }

  void generate_code(const std::string& output) {
    CommandLine step = {invocation_.stage == Stage::assembly ? "-S" : "-c", "-o", output};
    if (invocation_.stage == Stage::link) {
      // Coverage notes and split debug information belong beside the program, not beside a temporary object.
      append(step, {"-dumpdir", (invocation_.output.empty() ? "a" : invocation_.output) + "-"});
    }

    if (source_.kind == InputKind::host_source) {
      run_pass(Side::host, step);
    } else if (passes_can_overlap()) {
      run_passes_together(step);
    } else if (invocation_.sides != Sides::device_only) {
      run_passes_in_turn(step);
    } else if (invocation_.stage == Stage::assembly || invocation_.emit_llvm) {
      step.emplace_back("-emit-llvm");
      run_pass(Side::device, step);
    } else {
      const std::string container = build_container();
      if (!invocation_.dry_run) write_output(output, container);
    }
  }

  bool passes_can_overlap() const {
    return invocation_.sides == Sides::both && invocation_.stage >= Stage::object && !invocation_.dry_run &&
           !invocation_.device_unoptimised && saved_stream_.empty() &&
           std::ranges::none_of(user_flags(invocation_, Side::host), postpones_assembly);
  }

  /// Runs both passes at once. Parsing takes most of the time, and the host pass needs the device pass's result only
  /// after it has parsed the file. It then blocks on its standard input, which carries HIP's container or SYCL's
  /// assembly. For HIP, the assembly file is written before the container is sent.
  void run_passes_together(CommandLine step) {
    const std::string input = "/proc/self/fd/0";
    const std::string assembly = source_.is_sycl ? input : workspace_.new_path("linkage.s");
    append(step, embedding_flags(input, assembly_from_file(assembly)));
    Pipe pipe;
    Pass host = start_pass(Side::host, step, pipe.path());

    container_ = build_container();
    if (!source_.is_sycl) write_file(assembly, assembly_text());
    pipe.send(source_.is_sycl ? assembly_text() : container_);
    finish_pass(host);
  }

  void run_passes_in_turn(CommandLine step) {
    if (invocation_.sides == Sides::both && invocation_.device_unoptimised) {
      stand_ins_ = workspace_.new_path("stand-ins.bc");
      append(step, {"-Xclang", "-mlink-bitcode-file", "-Xclang", stand_ins_});
    }
    container_ = invocation_.sides == Sides::both ? build_container() : empty_container();
    append(step, embedding_flags(workspace_.new_file("container", container_), assembly_text()));
    run_pass(Side::host, step);
  }

  std::string assembly_text() const {
    const ModuleImage module = read_container(container_).at(0);
    if (!source_.is_sycl) return linkage_assembly(module, unit_id_);
    return marker_assembly(module) + sycl_container_assembly(container_, unit_id_);
  }

  CommandLine embedding_flags(const std::string& container_file, const std::string& assembly) {
    const std::string text =
        linkage_header(assembly, source_.is_sycl ? sycl_registration(unit_id_)
                                                 : kHipRegistration + chip_announcement(invocation_.chip));
    // Pass the folder separately, because clang puts the value of -include between quotes, and a path might contain
    // one.
    const std::filesystem::path header = workspace_.new_file("__heddle_linkage.h", text);
    CommandLine flags = {"-iquote", header.parent_path(), "-include", header.filename()};
    if (!source_.is_sycl) append(flags, {"-Xclang", "-fcuda-include-gpubinary", "-Xclang", container_file});
    return flags;
  }

  void check_kernels(const std::string& object) const {
    if (!source_.is_sycl || invocation_.sides != Sides::both || invocation_.dry_run ||
        !std::filesystem::is_regular_file(object))
      return;
    try {
      check_sycl_kernels(read_file(object), container_, source_.path);
    } catch (const Error&) {
      std::filesystem::remove(object);
      throw;
    }
  }

  std::string build_container() {
    const std::string bitcode = workspace_.new_path(output_name(source_, ".bc"));
    run_pass(Side::device, {"-c", "-emit-llvm", "-o", bitcode});

    const std::string container = workspace_.new_path(output_name(source_, ".co"));
    CommandLine pack = {install_prefix() + "/bin/heddle-kernelc", "pack", bitcode, "-o", container};
    if (invocation_.relocatable_device_code || source_.is_sycl) pack.emplace_back("--relocatable");
    if (source_.is_sycl) pack.emplace_back("--sycl");
    const unsigned warp_size = source_.is_sycl ? invocation_.sycl_warp_size : invocation_.chip.warp_size;
    if (warp_size != 0) append(pack, {"--warp-size", std::to_string(warp_size)});
    if (!source_.is_sycl && invocation_.chip.target) append(pack, {"--chip", invocation_.chip.target->id()});
    if (!stand_ins_.empty()) append(pack, {"--stand-ins", stand_ins_});
    if (invocation_.rtc) append(pack, {"--rtc-unit", unit_id_, "--lowered-names", invocation_.rtc->lowered_names_file});
    workspace_.run(pack);
    return invocation_.dry_run ? empty_container() : read_file(container);
  }

  std::string empty_container() const {
    return write_container({ModuleImage{.is_relocatable = invocation_.relocatable_device_code}});
  }

  void write_dependencies(const std::string& output) const {
    const DependencyRequest& request = invocation_.dependencies;
    const bool is_the_result = invocation_.stage == Stage::list_dependencies;
    const bool names_product = !invocation_.output.empty() && invocation_.stage > Stage::preprocess;

    std::vector<std::string> targets = request.targets;
    if (targets.empty()) targets = {quote_for_make(names_product ? invocation_.output : output_name(source_, ".o"))};

    std::string file = request.file;
    if (file.empty() && is_the_result) file = output;
    if (file.empty() && invocation_.output.empty()) file = output_name(source_, ".d");
    if (file.empty()) file = std::filesystem::path(invocation_.output).replace_extension(".d");
    write_output(file, dependencies_.rule(targets, request.with_phony_targets));
  }

  const Invocation& invocation_;
  const Input& source_;
  Workspace& workspace_;
  std::string unit_id_;
  std::string container_;
  std::string stand_ins_;     // With -g -O0, bitcode that shows a debugger the kernels before they are compiled.
  std::string saved_stream_;  // A copy of a source that can be read only once, such as a pipe.
  DiagnosticFilter diagnostics_;
  DependencyList dependencies_;
};

}  // namespace

void compile(const Invocation& invocation, const Input& source, const std::string& output, Workspace& workspace) {
  Compilation(invocation, source, workspace).run(output);
}

}  // namespace heddle::driver
