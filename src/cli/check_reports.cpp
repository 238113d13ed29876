#include "cli/check_reports.h"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "driver/configuration.h"
#include "support/format.h"
#include "support/printable.h"

namespace heddle::cli {
using check::Frame;
using check::Party;
using Json = nlohmann::json;
namespace {

constexpr Rule kRules[] = {
    {"out-of-bounds", "Test the index against the array's length, or allocate enough for the whole grid."},
    {"misaligned", "Cast only addresses that suit the wider type, or copy the bytes with memcpy."},
    {"use-after-free", "Free the memory after its last use, and only once."},
    {"invalid-address",
     "Give kernels memory from hipMalloc or sycl::malloc_device, not from malloc, new or the stack."},
    {"uninitialized", "Fill or copy into the memory first. Neither device nor shared memory starts as zeros."},
    {"shared-race", "Put a barrier between the two (within one warp, __syncwarp is enough), or use atomics."},
    {"global-race", "Use atomics, or give each thread its own place. Only a new launch or a fence orders blocks."},
    {"stream-race", "Make the second wait for an event of the first, or submit both to one in-order stream."},
    {"graph-race", "Add an edge between the two nodes."},
    {"host-race", "Wait for the stream, or for an event after the command, before the host uses the memory."},
    {"host-access", "Copy the data to the host, or allocate it as managed or pinned memory."},
    {"divergent-barrier", "Move the barrier out of the condition, so that the whole block reaches the same one."},
    {"warp-mask", "Name every lane that makes the call, for instance with a ballot before the branch."},
    {"kernel-failure", "The device is unusable from here on, so mend this before anything that follows it."},
    {"leak", "Free the memory once the device has finished with it."},
    {"ignored-error", "Test each call's result, and call hipGetLastError after a launch.", false},
    {"incomplete", "Check a smaller input.", false},
};
static_assert(std::size(kRules) == static_cast<size_t>(check::Kind::incomplete) + 1);

/// The path relative to the working folder if it lies under it, and otherwise unchanged.
std::string shortened(const std::string& path) {
  std::error_code ignored;
  const std::string folder = std::filesystem::current_path(ignored).string() + "/";
  return path.starts_with(folder) && folder != "/" ? path.substr(folder.size()) : path;
}

bool has_line(const Frame& frame) { return frame.line != 0; }

std::string as_text(const Frame& frame) {
  std::string place = format("{}+{:#x}", shortened(frame.module), frame.offset);
  if (frame.module.empty()) place = shortened(frame.file);
  if (has_line(frame)) place = format("{}:{}", shortened(frame.file), frame.line);
  if (has_line(frame) && frame.column != 0) place += format(":{}", frame.column);
  return frame.function.empty() ? place : format("{} in {}", place, frame.function);
}

std::string as_uri(const std::string& file) {
  const std::string path = shortened(file);
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const unsigned char byte : path) {
    const bool is_plain =
        byte < 0x80 && (std::isalnum(byte) != 0 || std::string_view("/-._~").find(byte) != std::string_view::npos);
    uri += is_plain ? std::string(1, static_cast<char>(byte)) : format("%{:02X}", byte);
  }
  return uri;
}

/// Escapes braces and brackets, which in SARIF's messages mark arguments and links.
Json as_message(const std::string& text) {
  std::string escaped;
  for (const char character : text) {
    if (character == '{' || character == '}') escaped += character;
    if (character == '[' || character == ']') escaped += '\\';
    escaped += character;
  }
  return {{"text", escaped}};
}

Json as_location(const Frame& frame) {
  Json location = Json::object();
  if (!frame.function.empty()) location["logicalLocations"][0]["name"] = frame.function;
  if (!has_line(frame)) return location;
  Json& physical = location["physicalLocation"];
  physical["artifactLocation"]["uri"] = as_uri(frame.file);
  physical["region"]["startLine"] = frame.line;
  if (frame.column != 0) physical["region"]["startColumn"] = frame.column;
  return location;
}

Json as_result(const Report& report) {
  const check::Finding& finding = report.finding;
  const Rule& rule = rule_of(finding.kind);
  Json result = {{"ruleId", rule.name},
                 {"ruleIndex", static_cast<int>(finding.kind)},
                 {"level", rule.is_error ? "error" : "warning"},
                 {"message", as_message(format("{}. {}", finding.message, rule.remedy))},
                 {"occurrenceCount", report.count}};
  for (size_t index = 0; index < finding.parties.size(); ++index) {
    const Party& party = finding.parties[index];
    Json location = as_location(party.frames.empty() ? Frame{party.kernel} : party.frames.front());
    location["id"] = index;
    location["message"] = as_message(party.role);
    result[index == 0 ? "locations" : "relatedLocations"].push_back(location);
    if (party.frames.size() < 2) continue;
    Json stack = {{"message", as_message(format("{}: {}", index + 1, party.role))}};
    for (const Frame& frame : party.frames) stack["frames"].push_back({{"location", as_location(frame)}});
    result["stacks"].push_back(stack);
  }
  return result;
}

}  // namespace

std::span<const Rule> rules() { return kRules; }

std::string as_text(const Report& report) {
  const check::Finding& finding = report.finding;
  const Rule& rule = rule_of(finding.kind);
  std::string text = format("{}: {}: {}", rule.is_error ? "error" : "warning", rule.name, printable(finding.message));
  text += report.count > 1 ? format(" ({} times)\n", report.count) : "\n";
  for (const Party& party : finding.parties) {
    text += format("  {}\n", printable(party.role));
    for (const Frame& frame : party.frames) {
      text += format("    {} {}\n", &frame == party.frames.data() ? "at" : "by", printable(as_text(frame)));
    }
  }
  if (!finding.parties.empty() && std::ranges::none_of(finding.parties.front().frames, has_line))
    text += "  Build with -g to see source lines.\n";
  return text + format("  {}\n", rule.remedy);
}

std::string as_sarif(const std::vector<Report>& reports, bool has_run) {
  Json run;
  Json& tool = run["tool"]["driver"];
  tool["name"] = "heddle check";
  tool["version"] = driver::kHeddleVersion;
  for (const Rule& rule : kRules) tool["rules"].push_back({{"id", rule.name}, {"help", as_message(rule.remedy)}});
  run["invocations"][0]["executionSuccessful"] = has_run;
  run["results"] = Json::array();
  for (const Report& report : reports) run["results"].push_back(as_result(report));
  const Json log = {
      {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}, {"runs", Json::array({run})}};
  return log.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace heddle::cli
