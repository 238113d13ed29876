#pragma once

#include <string>

namespace heddle {

/// The folder that holds this Heddle's bin/, lib/ and include/, found from the running program or library.
const std::string& install_prefix();

}  // namespace heddle
