#pragma once

#include <string>

namespace heddle::compiler {

/// Takes and gives an encoded list of findings (abi/findings.h). Turns the host's addresses into places in the user's
/// source, and drops the failed API calls whose result the program looks at.
std::string locate_findings(std::string_view findings);

}  // namespace heddle::compiler
