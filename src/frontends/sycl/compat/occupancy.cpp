// Occupancy: how many work-groups the current device can run at once.
#include <syclcompat/device.hpp>
#include <syclcompat/util.hpp>

#include "core/device/device.h"
#include "frontends/sycl/compat/clamped.h"
#include "frontends/sycl/device.h"

namespace syclcompat {

int experimental::calculate_max_active_wg_per_xecore(int* num_wg, int wg_size, int slm_size, int, bool, bool) {
  const heddle::DeviceInfo& facts = heddle::sycl_runtime::core(get_current_device()).info();
  const int threads = std::clamp(wg_size, 1, clamped(facts.max_block_threads));
  *num_wg = std::min({clamped(facts.blocks_per_unit), clamped(facts.threads_per_unit) / threads,
                      clamped(facts.shared_bytes_per_unit) / std::max(slm_size, 1)});
  return threads < wg_size ? -1 : 0;
}

int experimental::calculate_max_potential_wg(int* num_wg, int* wg_size, int max_wg_size_for_device_code, int slm_size,
                                             int, bool, bool) {
  const heddle::DeviceInfo& facts = heddle::sycl_runtime::core(get_current_device()).info();
  const int most = clamped(facts.max_block_threads);
  *wg_size = max_wg_size_for_device_code > 0 ? std::min(max_wg_size_for_device_code, most) : most;
  calculate_max_active_wg_per_xecore(num_wg, *wg_size, slm_size);
  *num_wg *= clamped(facts.compute_units);
  return 0;
}

}  // namespace syclcompat
