#include "cli/check.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <map>
#include <set>

#include "cli/check_reports.h"
#include "cli/child.h"
#include "support/demangle.h"
#include "support/encoding.h"
#include "support/files.h"
#include "support/prefix.h"

namespace heddle::cli {
using check::Counters;
using check::Finding;
using check::Kind;
namespace {

constexpr size_t kMostSuppressionBytes = 1 << 20;
constexpr int kFoundErrors = 1;
constexpr int kNothingChecked = 2;

/// Glob matching in which only * and ? are special, because C++ names contain brackets.
bool matches(const std::string& pattern, const std::string& text) {
  std::string escaped;
  for (const char character : pattern) {
    if (character == '[' || character == '\\') escaped += '\\';
    escaped += character;
  }
  return !text.empty() && fnmatch(escaped.c_str(), text.c_str(), 0) == 0;
}

/// Matches the full name, or the name without its result type, template arguments and parameters, or that without its
/// namespaces too.
bool matches_function(const std::string& pattern, const std::string& name) {
  constexpr std::string_view kUnnamed = "(anonymous namespace)::";
  std::string bare = name;
  for (size_t at = 0; (at = bare.find(kUnnamed)) != std::string::npos;) bare.erase(at, kUnnamed.size());
  bare = bare.substr(0, bare.find_first_of("(<"));
  bare = bare.substr(bare.rfind(' ') + 1);
  return matches(pattern, name) || matches(pattern, bare) || matches(pattern, bare.substr(bare.rfind(':') + 1));
}

/// By the name that reports show, or by the unshortened one.
bool matches_kernel(const std::string& pattern, const check::Party& party) {
  return matches_function(pattern, party.kernel) || matches_function(pattern, kernel_label(party.symbol));
}

bool matches_frame(const std::string& pattern, const check::Frame& frame) {
  const auto matches_end = [&](const std::string& path) {
    return matches(pattern, path) || matches("*/" + pattern, path);
  };
  return matches_function(pattern, frame.function) || matches_end(frame.file) ||
         matches_end(format("{}:{}", frame.file, frame.line));
}

bool is_race(Kind kind) { return kind >= Kind::shared_race && kind <= Kind::host_race; }

/// The parties that caused the finding, as opposed to those that only give context.
std::span<const check::Party> culprits(const Finding& finding) {
  const size_t count = is_race(finding.kind) || finding.kind == Kind::divergent_barrier ? 2 : 1;
  return std::span(finding.parties).first(std::min(count, finding.parties.size()));
}

struct Suppression {
  bool covers(const Finding& finding) const {
    if (!matches(kind, rule_of(finding.kind).name)) return false;
    return pattern == "*" || std::ranges::any_of(culprits(finding), [&](const check::Party& party) {
             return matches_kernel(pattern, party) ||
                    std::ranges::any_of(party.frames, [&](const auto& frame) { return matches_frame(pattern, frame); });
           });
  }

  std::string kind;
  std::string pattern;
};

std::string trimmed(const std::string& text) {
  constexpr const char* kBlank = " \t";
  const size_t first = text.find_first_not_of(kBlank);
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(kBlank) + 1 - first);
}

/// Removes the first line from `text` and returns it. A line ends with LF, CRLF or CR.
std::string take_line(std::string_view& text) {
  // Files that were joined with `cat` have a byte order mark in the middle too.
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::string line(text.substr(0, text.find_first_of("\r\n")));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

void read_suppressions(const std::string& path, std::vector<Suppression>& suppressions) {
  const std::string text = read_file(path, kMostSuppressionBytes);
  if (text.find('\0') != std::string::npos) {
    fail(Status::invalid_value, "{} is not UTF-8 text. If it is UTF-16, save it as UTF-8", path);
  }
  size_t number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    ++number;
    const std::string line = trimmed(take_line(rest));
    if (line.empty() || line.starts_with('#')) continue;
    const size_t colon = line.find(':');
    const Suppression entry{trimmed(line.substr(0, colon)),
                            colon == std::string::npos ? "" : trimmed(line.substr(colon + 1))};
    if (entry.pattern.empty()) fail(Status::invalid_value, "{}:{}: expected KIND: PATTERN", path, number);
    if (entry.kind == "version") {
      if (entry.pattern != "1") fail(Status::invalid_value, "{}:{}: only version 1 can be read", path, number);
    } else if (std::ranges::any_of(rules(), [&](const Rule& rule) { return matches(entry.kind, rule.name); })) {
      suppressions.push_back(entry);
    } else {
      std::string names;
      for (const Rule& rule : rules()) names += format("{}, ", rule.name);
      fail(Status::invalid_value, "{}:{}: '{}' is no kind of report. The kinds are {}and *", path, number, entry.kind,
           names);
    }
  }
}

bool is_selected(const Finding& finding, const std::vector<std::string>& kernels) {
  return kernels.empty() || std::ranges::any_of(culprits(finding), [&](const check::Party& party) {
           return std::ranges::any_of(kernels, [&](const auto& pattern) { return matches_kernel(pattern, party); });
         });
}

/// Reads the checker's findings, with host addresses resolved to source lines. An unfinished last record, which a
/// killed process may leave, is ignored.
std::vector<Finding> read_findings(const std::string& folder) {
  const std::string bytes = read_file(folder + check::kFindingsFile);
  std::vector<Finding> findings;
  for (std::string_view rest = bytes; rest.size() >= sizeof(uint64_t);) {
    const auto size = decode<uint64_t>(rest);
    rest.remove_prefix(sizeof size);
    if (size > rest.size()) break;
    findings.push_back(decode<Finding>(rest.substr(0, size)));
    rest.remove_prefix(size);
  }
  if (findings.empty()) return {};
  std::ranges::sort(findings, {}, &Finding::counter);  // The order in which they were found.
  const std::string path = folder + "/located";
  write_file(path, encode(findings));
  const ExitStatus status = wait_for_process(start_process({install_prefix() + "/bin/heddle-kernelc", "locate", path}));
  require(status.code == 0, Status::internal, "the findings could not be located in the source");
  return decode<std::vector<Finding>>(read_file(path));
}

/// Merges findings of one kind at the same source location into one report. Duplicates arise because the compiler
/// copies code, and because a race is found from both sides.
std::vector<Report> merge(const std::vector<Finding>& findings, const Counters& counters) {
  std::vector<Report> reports;
  std::map<std::pair<Kind, std::multiset<std::string>>, size_t> indices;
  for (const Finding& finding : findings) {
    const uint64_t count = counters.counts[finding.counter];
    if (count == 0) continue;
    std::multiset<std::string> places;
    for (const check::Party& party : culprits(finding)) {
      const check::Frame top = party.frames.empty() ? check::Frame() : party.frames.front();
      // Ignore columns for races: all the racing pairs of accesses on the same two lines have one cause.
      const uint32_t column = is_race(finding.kind) ? 0 : top.column;
      places.insert(top.line != 0 ? format("{}:{}:{}", top.file, top.line, column)
                                  : format("{} {}", party.kernel, top.offset));
    }
    const auto [entry, is_new] = indices.try_emplace({finding.kind, places}, reports.size());
    if (is_new) reports.push_back({finding});
    reports[entry->second].count += count;
  }
  if (counters.findings > Counters::kMostFindings) {
    const std::string message = format("faults at more than {} places were not recorded", Counters::kMostFindings);
    reports.push_back({{Kind::incomplete, message}, 1});
  }
  return reports;
}

std::string counted(uint64_t count, const char* one, const char* many) {
  return format("{} {}", count == 0 ? "no" : std::to_string(count), count == 1 ? one : many);
}

void say(const std::string& text) { std::fprintf(stderr, "heddle check: %s\n", text.c_str()); }

}  // namespace

int check_program(const std::string& file, const CommandLine& arguments, const CheckRequest& request) {
  std::vector<Suppression> suppressions;
  for (const std::string& path : request.suppression_files) read_suppressions(path, suppressions);
  if (!request.sarif_file.empty()) check_writable(request.sarif_file, file);

  driver::Workspace workspace({});
  const std::string folder = workspace.new_path("check");
  std::filesystem::create_directory(folder);
  write_file(folder + check::kOptionsFile, encode(request.options));
  write_file(folder + check::kFindingsFile, "");
  write_file(folder + check::kCountersFile, std::string(sizeof(Counters), '\0'));
  setenv(check::kFolderVariable, folder.c_str(), 1);
  const ExitStatus status = run_observed("heddle_check", file, arguments, workspace);

  const auto counters = std::make_unique<Counters>();
  read_file(folder + check::kCountersFile).copy(reinterpret_cast<char*>(counters.get()), sizeof(Counters));
  std::vector<Finding> findings = read_findings(folder);
  const size_t found = merge(findings, *counters).size();
  std::erase_if(findings, [&](const Finding& finding) {
    return !is_selected(finding, request.kernels) ||
           std::ranges::any_of(suppressions, [&](const Suppression& entry) { return entry.covers(finding); });
  });
  const std::vector<Report> reports = merge(findings, *counters);
  for (const Report& report : reports) std::fprintf(stderr, "\n%s", as_text(report).c_str());
  if (!reports.empty()) std::fputs("\n", stderr);
  if (!request.sarif_file.empty()) write_file(request.sarif_file, as_sarif(reports, counters->was_called != 0));

  if (status.signal != 0) {
    say(format("the program was ended by a signal: {}", strsignal(status.signal)));
  } else if (status.code != 0) {
    say(format("the program exited with status {}", status.code));
  }
  if (counters->was_called == 0) {
    say("nothing was checked: the program made no call to this Heddle's HIP, SYCL or Unified Runtime");
    return status.code != 0 ? status.code : kNothingChecked;
  }
  const size_t errors =
      std::ranges::count_if(reports, [](const Report& each) { return rule_of(each.finding.kind).is_error; });
  say(format("{} and {} in {}{}", counted(errors, "error", "errors"),
             counted(reports.size() - errors, "warning", "warnings"), counted(counters->launches, "launch", "launches"),
             found > reports.size() ? format("; {} suppressed or filtered out", found - reports.size()) : ""));
  return status.code != 0 ? status.code : errors != 0 ? kFoundErrors : 0;
}

}  // namespace heddle::cli
