// Device code is linked when a kernel first runs, but only the host's linker can pull in the objects that hold it, such
// as archive members. So each device symbol that an object defines or needs gets a host symbol, NAME.heddle_device.
#pragma once

#include <string>

#include "support/container.h"

namespace heddle::driver {

/// Assembly that defines the host symbol of each of the module's exports, and refers to that of each import.
std::string marker_assembly(const ModuleImage& module);

/// marker_assembly, plus what clang's registration of HIP code needs. `unit_id` is the value of clang's -cuid.
std::string linkage_assembly(const ModuleImage& module, const std::string& unit_id);

std::string quote_for_assembler(std::string_view bytes);

/// Assembly that includes a file, which need not exist until clang generates machine code.
std::string assembly_from_file(const std::string& path);

/// A dummy device variable, because clang registers a file's container only if the file has a kernel or such a
/// variable.
inline constexpr const char* kHipRegistration =
    "__attribute__((device, used)) static char __heddle_registration_anchor;\n";

/// A header for the host pass to include. It emits `assembly`, followed by `registration`, the C++ code that makes the
/// object register its container.
std::string linkage_header(const std::string& assembly, const std::string& registration);

}  // namespace heddle::driver
