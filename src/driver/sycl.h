// Embeds and registers the device code of a SYCL object file. SYCL's host code refers to kernels only by name, so
// clang's own registration, which is for HIP, is not used.
#pragma once

#include <string>
#include <string_view>

namespace heddle::driver {

/// Assembly that holds the container. `unit_id` is the value of clang's -cuid.
std::string sycl_container_assembly(std::string_view container, const std::string& unit_id);

/// C++ text for the host pass, which registers that container.
std::string sycl_registration(const std::string& unit_id);

/// Throws compile_failed if the host's code in `object` names a kernel that its container lacks.
void check_sycl_kernels(std::string_view object, std::string_view container, const std::string& source_path);

}  // namespace heddle::driver
