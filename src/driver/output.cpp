#include "driver/output.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "support/error.h"
#include "support/files.h"

namespace heddle::driver {

std::string output_name(const Input& source, const char* extension) {
  return std::filesystem::path(source.path).filename().replace_extension(extension);
}

std::string output_path(const Invocation& invocation, const Input& source) {
  if (!invocation.output.empty()) return invocation.output;
  if (invocation.stage < Stage::assembly) return "-";
  const bool is_device_code = invocation.sides == Sides::device_only && source.kind == InputKind::single_source;
  if (invocation.stage == Stage::assembly) {
    return output_name(source, invocation.emit_llvm || is_device_code ? ".ll" : ".s");
  }
  if (invocation.emit_llvm) return output_name(source, ".bc");
  return output_name(source, is_device_code ? ".co" : ".o");
}

void write_output(const std::string& path, std::string_view bytes) {
  if (path != "-") {
    write_file(path, bytes);
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
    fail(Status::system, "cannot write to standard output: {}", std::strerror(errno));
  }
}

}  // namespace heddle::driver
