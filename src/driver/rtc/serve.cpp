#include "driver/rtc/serve.h"

#include <cstdio>
#include <filesystem>
#include <sstream>

#include "driver/compile.h"
#include "driver/passes.h"
#include "driver/rtc/options.h"
#include "driver/rtc/result_cache.h"
#include "driver/system.h"
#include "driver/workspace.h"
#include "support/descriptor.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/files.h"
#include "support/prefix.h"

namespace heddle::driver {
namespace {

namespace fs = std::filesystem;

using Paths = std::vector<std::string>;

/// Each name expression initialises a device variable, from which `heddle-kernelc pack` reads the symbol. The host
/// variable beside it makes clang keep a static device variable, as it does for any that the host uses.
std::string naming_code(const std::vector<std::string>& expressions) {
  std::string code = "\n\n";
  for (size_t index = 0; index < expressions.size(); ++index) {
    code += format(
        "#pragma clang diagnostic ignored \"-Weverything\"\n#line 1 \"name expression\"\n"
        "extern \"C\" {{ auto __heddle_host_name_{0} = {1}; __attribute__((device)) auto __heddle_name_{0} = {1}; }}\n",
        index, expressions[index]);
  }
  return code;
}

std::vector<std::string> split(const std::string& text, char terminator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, terminator);) parts.push_back(part);
  return parts;
}

Input hip_input(const std::string& path) { return {InputKind::single_source, path, "hip"}; }

CommandLine command_of(const Invocation& invocation) {
  return pass_command(invocation, hip_input(""), Side::device, "");
}

class RtcCompilation {
 public:
  explicit RtcCompilation(const RtcRequest& request)
      : request_(request),
        text_(encode(request.source, request.options)),
        cache_(request.cache_root, request.cache_bytes) {}

  RtcResult run() {
    const RtcInvocations invocations = parse_rtc_options(request_);
    const auto make = [&](Paths& paths) { return encode(compile_source(invocations, paths)); };
    return decode<RtcResult>(cache_.find_or_make(command_of(invocations.source), text_, make).bytes);
  }

  /// All that has been written to standard error, without the temporary folder's name.
  std::string log() const {
    std::string text = read_file("/proc/self/fd/2");
    if (sources_.empty()) return text;
    std::string kept;
    for (size_t start = 0; start < text.size();) {
      const size_t end = std::min(text.find(sources_, start), text.size());
      kept.append(text, start, end - start);
      start = end + sources_.size();
    }
    return kept;
  }

 private:
  RtcResult compile_source(const RtcInvocations& invocations, Paths& paths) {
    refuse(find_missing(Part::compiler));
    Invocation invocation = invocations.source;
    Workspace workspace({.show_commands = invocation.verbose});
    sources_ = workspace.new_path("source/");
    write_source(request_.source.main.name, request_.source.main.text + naming_code(request_.source.name_expressions));
    for (const RtcFile& header : request_.source.headers) write_source(header.name, header.text);

    add_files_that_flags_name(invocation, paths);
    invocation.flags.insert(invocation.flags.begin(), {{"-I", sources_}});
    invocation.flags.push_back({{"-ffile-prefix-map=" + sources_ + "="}});
    if (invocations.prelude)
      invocation.flags.push_back({{"-include-pch", write_prelude(*invocations.prelude, workspace, paths)}});
    invocation.rtc = {.unit_id = Hash::of(text_).hex(), .lowered_names_file = workspace.new_path("names")};

    RtcResult result{.code = run_driver(invocation, sources_ + request_.source.main.name, workspace, paths)};
    result.log = log();
    result.lowered_names = split(read_file(invocation.rtc->lowered_names_file), '\n');
    return result;
  }

  void write_source(const std::string& name, const std::string& text) const {
    fs::create_directories(fs::path(sources_ + name).parent_path());
    write_file(sources_ + name, text);
  }

  /// Clang reads some files without its preprocessor, such as that of --config=FILE.
  static void add_files_that_flags_name(const Invocation& invocation, Paths& paths) {
    for (const std::string& word : user_flags(invocation, Side::device)) {
      const std::string value = word.substr(word.find('=') + 1);
      std::error_code unusable;
      if (!word.starts_with("-D") && fs::is_regular_file(value, unusable)) paths.push_back(value);
    }
  }

  /// Clang gets a copy, because the cache may evict its entry at any time.
  std::string write_prelude(Invocation invocation, Workspace& workspace, Paths& paths) const {
    invocation.rtc = {.unit_id = "prelude"};
    const ResultCache::Entry entry = cache_.find_or_make(command_of(invocation), "", [&](Paths& own_paths) {
      add_files_that_flags_name(invocation, own_paths);
      return run_driver(invocation, install_prefix() + "/include/hip/detail/rtc_prelude.h", workspace, own_paths);
    });
    for (const FileState& input : entry.inputs) paths.push_back(input.path);
    return workspace.new_file("prelude.pch", entry.bytes);
  }

  /// Returns the output, and adds the paths that clang looked at (plugin/lookups.h).
  static std::string run_driver(Invocation invocation, const std::string& source, Workspace& workspace, Paths& paths) {
    const std::string lookups = workspace.new_path("lookups");
    const std::string output = workspace.new_path("output");
    invocation.flags.push_back({{"-Xclang", "-plugin-arg-heddle-lookups", "-Xclang", lookups}});
    compile(invocation, hip_input(source), output, workspace);
    for (std::string& path : split(read_file(lookups), '\0')) {
      if (!path.starts_with(workspace.folder())) paths.push_back(std::move(path));
    }
    return read_file(output);
  }

  const RtcRequest& request_;
  const std::string text_;  // All that the program passed.
  const ResultCache cache_;
  std::string sources_;  // The folder that holds the source and its headers, ending in a slash.
};

/// Keeps the connection from the tools, and collects what they and this process print, for the log.
void redirect_standard_streams() {
  const Descriptor nothing = Descriptor::open("/dev/null", O_RDONLY);
  const Descriptor log = Descriptor::in_memory("log");
  require(dup2(nothing.get(), STDIN_FILENO) >= 0 && dup2(log.get(), STDOUT_FILENO) >= 0 &&
              dup2(log.get(), STDERR_FILENO) >= 0,
          Status::system, "cannot open the compiler's log");
}

RtcResult answer(const RtcRequest& request) {
  redirect_standard_streams();
  RtcCompilation compilation(request);
  try {
    return compilation.run();
  } catch (const ToolFailure&) {
    return {.log = compilation.log()};
  } catch (const std::exception& error) {
    return {.log = format("{}error: {}\n", compilation.log(), error.what())};
  }
}

}  // namespace

int serve_rtc() {
  const Descriptor connection(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, kFirstOwnDescriptor));
  uint64_t length = 0;
  if (!read_all(connection, reinterpret_cast<char*>(&length), sizeof length) || length > kMaxFileBytes) return 1;
  std::string message(length, '\0');
  if (!read_all(connection, message.data(), length)) return 1;

  RtcResult result;
  try {
    result = answer(decode<RtcRequest>(message));
  } catch (const std::exception& error) {
    result.log = format("error: {}\n", error.what());
  }
  return write_all(connection, encode(encode(result))) ? 0 : 1;
}

}  // namespace heddle::driver
