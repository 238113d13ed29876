// The messages between hipRTC's entry points and the process that compiles for them, `hipcc --serve-hiprtc`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace heddle {

inline constexpr const char* kServeRtcFlag = "--serve-hiprtc";

struct RtcFile {
  std::string name;  // A relative path without "..".
  std::string text;

  static void fields(auto& self, auto& visit) { visit(self.name, self.text); }
};

struct RtcSource {
  RtcFile main;
  std::vector<RtcFile> headers;
  std::vector<std::string> name_expressions;  // Each is the address of a kernel or a variable.

  static void fields(auto& self, auto& visit) { visit(self.main, self.headers, self.name_expressions); }
};

struct RtcRequest {
  RtcSource source;
  std::vector<std::string> options;
  // What the program's devices report, which applies unless the options name another chip.
  std::string chip;
  uint32_t warp_size = 0;
  std::string cache_root;
  uint64_t cache_bytes = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.source, self.options, self.chip, self.warp_size, self.cache_root, self.cache_bytes);
  }
};

struct RtcResult {
  std::string code;  // A container. Empty if the source has errors.
  std::string log;
  std::vector<std::string> lowered_names;  // One for each name expression. Empty if that names no symbol.

  static void fields(auto& self, auto& visit) { visit(self.code, self.log, self.lowered_names); }
};

}  // namespace heddle
