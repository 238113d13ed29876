#include "cli/commands.h"
#include "cli/sizes.h"
#include "core/device/device.h"
#include "driver/output.h"
#include "support/format.h"

namespace heddle::cli {

void list_devices() {
  std::string text;
  for (const Device* device : devices()) {
    const DeviceInfo& info = device->info();
    const bool is_cpu = info.target == Target::cpu;
    text += format("Device {}: {}\n", device->index(), info.name);
    text += format("  Back end:         {} ({})\n", is_cpu ? "cpu" : "cuda", info.architecture);
    text += format("  {:<18}{}\n", is_cpu ? "Workers:" : "Multiprocessors:", info.compute_units);
    text += format("  Memory:           {}\n", readable_size(info.memory_bytes));
    text += format("  Warp:             {} threads\n", info.warp_size);
    text += format("  Largest block:    {} threads, {} of shared memory\n", info.max_block_threads,
                   readable_size(info.shared_bytes_per_block));
  }
  driver::write_output("-", text);
}

}  // namespace heddle::cli
