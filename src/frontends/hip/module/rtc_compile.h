// Compiling a program's text, by running hipcc on it in a temporary folder.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace heddle::hip {

struct RtcSource {
  std::string name;
  std::string text;
  std::map<std::string, std::string> headers;  // By relative path.
  std::vector<std::string> name_expressions;
};

struct RtcResult {
  std::string code;  // A container. Empty if the source has errors.
  std::string log;
  std::map<std::string, std::string> lowered_names;
};

/// Whether a header of this name stays within the folder that it is written to.
bool is_header_name(const std::string& name);

/// Throws Status::system if hipcc cannot be run.
RtcResult compile_source(const RtcSource& source, const std::vector<std::string>& options);

}  // namespace heddle::hip
