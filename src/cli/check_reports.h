// Formats the findings of `heddle check` as text and as SARIF.
#pragma once

#include <span>

#include "abi/findings.h"

namespace heddle::cli {

struct Rule {
  const char* name;
  const char* remedy;
  bool is_error = true;
};

/// The rule for each kind of finding, indexed by check::Kind.
std::span<const Rule> rules();
inline const Rule& rule_of(check::Kind kind) { return rules()[static_cast<size_t>(kind)]; }

/// All the findings of one kind at one place.
struct Report {
  check::Finding finding;
  uint64_t count = 0;
};

std::string as_text(const Report& report);
std::string as_sarif(const std::vector<Report>& reports, bool has_run);

}  // namespace heddle::cli
