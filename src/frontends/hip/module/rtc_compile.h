// hipRTC's compile step, which runs hipcc on the source in a temporary folder.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace heddle::hip {

struct RtcSource {
  std::string name;
  std::string text;
  std::map<std::string, std::string> headers;  // The text of each header, by its relative path.
  std::vector<std::string> name_expressions;
};

struct RtcResult {
  std::string code;  // A container. Empty if the source has errors.
  std::string log;
  std::map<std::string, std::string> lowered_names;
};

/// Whether `name` is a relative path to a file that stays inside the temporary folder.
bool is_header_name(const std::string& name);

/// Throws Status::system if hipcc cannot be run.
RtcResult compile_source(const RtcSource& source, const std::vector<std::string>& options);

}  // namespace heddle::hip
