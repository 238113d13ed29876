#include "frontends/hip/module/rtc_compile.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "core/module/module.h"
#include "jit/hidden_process.h"
#include "support/error.h"
#include "support/files.h"
#include "support/prefix.h"

namespace heddle::hip {
namespace {

namespace fs = std::filesystem;

struct TemporaryFolder {
  TemporaryFolder() : path(fs::absolute(fs::temp_directory_path() / "heddle-rtc-XXXXXX")) {
    if (mkdtemp(path.data()) == nullptr) fail(Status::system, "cannot make the folder {}", path);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  std::string path;
};

// Source that defines a variable __heddle_name_N for each name expression. As a __device__ variable, its initialiser in
// the IR reveals the mangled name. In the final compile it is a host variable, which only instantiates the template.
std::string naming_code(const std::vector<std::string>& expressions) {
  std::string code = "\n\n";
  for (size_t index = 0; index < expressions.size(); ++index) {
    code += format("#line 1 \"name expression\"\nextern \"C\" {{ __HEDDLE_NAMING auto __heddle_name_{} = {}; }}\n",
                   index, expressions[index]);
  }
  return code;
}

/// Reads a name expression's mangled name from the IR: the global that initialises `@__heddle_name_INDEX`. Returns an
/// empty string if there is none.
std::string lowered_name(const std::string& ir, size_t index) {
  const size_t line = ir.find(format("\n@__heddle_name_{} =", index));
  if (line == std::string::npos) return {};
  const size_t mark = ir.find_first_of("@\n", line + 2);
  if (mark == std::string::npos || ir[mark] != '@') return {};
  const bool is_quoted = ir[mark + 1] == '"';
  const size_t start = mark + (is_quoted ? 2 : 1);
  return ir.substr(start, ir.find_first_of(is_quoted ? "\"" : " ,)\n", start) - start);
}

std::string write_sources(const RtcSource& source, const fs::path& folder) {
  for (const auto& [name, text] : source.headers) {
    fs::create_directories((folder / name).parent_path());
    write_file(folder / name, text);
  }
  fs::path main = fs::path(source.name).filename();
  if (!is_header_name(main) || fs::exists(folder / main)) main = "default_program";
  fs::create_directories(folder);
  write_file(folder / main, source.text + naming_code(source.name_expressions));
  return folder / main;
}

CommandLine common_command(const std::string& sources, const std::vector<std::string>& options) {
  CommandLine command{install_prefix() + "/bin/hipcc", "--genco", "-include", "hip/detail/rtc_prelude.h",
                      "-fno-color-diagnostics",        "-I",      sources};
  command.push_back("-ffile-prefix-map=" + sources + "=");
  // Programs pass their device's architecture. Drop it, because the compiled code suits every device.
  std::ranges::remove_copy_if(options, std::back_inserter(command), [](const std::string& option) {
    return option.empty() || option.starts_with("--gpu-architecture=") || option.starts_with("--offload-arch=");
  });
  return command;
}

std::string without(const std::string& text, const std::string& part) {
  std::string kept;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find(part, start), text.size());
    kept.append(text, start, end - start);
    start = end + part.size();
  }
  return kept;
}

}  // namespace

bool is_header_name(const std::string& name) {
  const fs::path path = fs::path(name).lexically_normal();
  return path.is_relative() && path.has_filename() && path != "." && *path.begin() != "..";
}

RtcResult compile_source(const RtcSource& source, const std::vector<std::string>& options) {
  const TemporaryFolder folder;
  const std::string sources = folder.path + "/source/";
  const std::string main = write_sources(source, sources);
  const std::string output = folder.path + "/output";

  RtcResult result;
  const auto run = [&](std::initializer_list<std::string> flags) {
    CommandLine command = common_command(sources, options);
    command.insert(command.end(), flags);
    command.insert(command.end(), {"-x", "hip", main, "-o", output});
    fs::remove(output);
    result.log = without(jit::HiddenProcess(command, jit::HiddenProcess::Joined::error).read_to_end(), sources);
    const bool succeeded = fs::exists(output);  // hipcc writes its output only once everything else has succeeded.
    if (!succeeded && result.log.empty()) result.log = "error: the compiler ended without writing any code\n";
    return succeeded;
  };

  if (!source.name_expressions.empty()) {
    if (!run({"-D__HEDDLE_NAMING=__device__", "-S"})) return result;
    const std::string ir = read_file(output);
    for (size_t index = 0; index < source.name_expressions.size(); ++index) {
      std::string name = lowered_name(ir, index);
      if (!name.empty()) result.lowered_names[source.name_expressions[index]] = std::move(name);
    }
  }
  if (!run({"-D__HEDDLE_NAMING="})) return result;
  std::string code = read_file(output);
  try {
    const auto module = Module::load(code);
    if (!module->images().front().is_relocatable) module->check_imports();
    result.code = std::move(code);
  } catch (const Error& error) {
    result.log += format("error: {}\n", error.what());
  }
  return result;
}

}  // namespace heddle::hip
