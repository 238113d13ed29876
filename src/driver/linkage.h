// Device code is linked when a kernel first runs, but it is the host's linker that must gather the objects which hold
// it. So each device symbol that an object defines or needs gets a host symbol, NAME.heddle_device.
#pragma once

#include <string>

#include "support/container.h"

namespace heddle::driver {

/// Assembly that defines and refers to those symbols.
std::string marker_assembly(const ModuleImage& module);

/// The same, and what clang's registration of HIP code needs. `unit_id` is the value of clang's -cuid.
std::string linkage_assembly(const ModuleImage& module, const std::string& unit_id);

std::string quote_for_assembler(std::string_view bytes);

/// Assembly that stands for a file, which need not exist until clang generates machine code.
std::string assembly_from_file(const std::string& path);

/// Clang registers a container only for a file that has a kernel or a device variable.
inline constexpr const char* kHipRegistration =
    "__attribute__((device, used)) static char __heddle_registration_anchor;\n";

/// C++ text for the host pass to include. It emits `assembly`, and `registration` makes the object register its
/// container.
std::string linkage_header(const std::string& assembly, const std::string& registration);

}  // namespace heddle::driver
