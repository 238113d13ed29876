// Completes the findings of `heddle check` after the program has ended.
#pragma once

#include <string>

namespace heddle::compiler {

/// Takes and returns an encoded list of findings (abi/findings.h). It turns host addresses into places in the user's
/// source, and drops each `ignored_error` finding whose result the program does in fact read.
std::string locate_findings(std::string_view findings);

}  // namespace heddle::compiler
