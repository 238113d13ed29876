// `heddle doctor`, which checks the installation.
#pragma once

namespace heddle::cli {

/// Prints what was found, what is missing and how to mend it. Returns whether programs can be built and run.
bool examine_installation();

}  // namespace heddle::cli
