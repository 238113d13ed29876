// Fuzzes the reader of the HEDDLE_ variables.
#include "support/settings.h"

#include <map>
#include <sstream>

#include "fuzzer.h"

/// The input has a line NAME=VALUE for each variable.
void heddle::fuzz(std::string_view input) {
  std::map<std::string, std::string> variables;
  std::istringstream lines{std::string(input)};
  for (std::string name, value; std::getline(lines, name, '=') && std::getline(lines, value);) variables[name] = value;
  variables.try_emplace("HEDDLE_THREADS", "1");  // The default comes from files, which is slow.

  Settings parsed;
  const auto lookup = [&](const char* name) { return variables.contains(name) ? variables[name].c_str() : nullptr; };
  if (!succeeds(Status::invalid_setting, [&] { parsed = parse_settings(lookup); })) return;
  expect(parsed.threads != 0 && (parsed.warp_size == 32 || parsed.warp_size == 64), "the numbers are usable");
  expect(parsed.devices.size() <= 2, "each kind of device appears once");
  for (const DeviceRequest& request : parsed.devices) expect(request.count != 0, "a request is for some device");
  expect(parsed.cache_folder.empty() || parsed.cache_folder.starts_with('/'), "the cache's path is absolute");
}
