#include "backends/cuda/kernel.h"

#include <bit>
#include <cstdio>

#include "abi/cuda_kernel.h"
#include "backends/cuda/executable.h"
#include "backends/cuda/fence.h"
#include "core/module/variants.h"
#include "core/observer.h"
#include "jit/compile.h"
#include "support/settings.h"

namespace heddle::cuda {
namespace {

/// Computes occupancy as the driver does, which can be asked only about code that is loaded.
uint32_t count_resident_blocks(const DeviceInfo& device, uint32_t registers, uint32_t threads, size_t shared_bytes) {
  constexpr uint32_t kQuarters = 4;   // A multiprocessor has four partitions, each with its own registers.
  constexpr uint32_t kGranule = 256;  // The allocation unit of both registers and shared bytes.
  const auto round_up = [](size_t value) { return std::max<size_t>(1, (value + kGranule - 1) / kGranule) * kGranule; };
  const size_t warps = (threads + kWarpSize - 1) / kWarpSize;
  const size_t warps_by_registers =
      device.registers_per_unit / kQuarters / round_up(registers * size_t{kWarpSize}) * kQuarters;
  const size_t reserved_bytes = device.shared_bytes_per_unit - device.max_shared_bytes_per_block;
  return std::min<size_t>({device.blocks_per_unit, device.threads_per_unit / kWarpSize / warps,
                           warps_by_registers / warps,
                           device.shared_bytes_per_unit / round_up(shared_bytes + reserved_bytes)});
}

/// A kernel is first compiled with no limit on registers. HIP lets any kernel without launch bounds run in the largest
/// block, so for a block that is too large for that code, it is compiled again with a limit.
class Kernel final : public backend::Kernel {
 public:
  Kernel(Loader& loader, backend::KernelSource source) : loader_(loader), source_(std::move(source)) {}

  const backend::Executable& prepare(const LaunchShape& shape) override {
    const Executable& code = code_for(shape.block[0] * shape.block[1] * shape.block[2]);
    require(shape.shared_bytes <= code.max_dynamic_bytes(), Status::invalid_value,
            "the block needs more shared memory than the device has");
    return code;
  }

  KernelAttributes attributes() override {
    using enum cu::FunctionAttribute;
    const Executable& code = code_for(1);
    code.try_load();  // Programs query attributes to get a kernel loaded before they time a launch.
    return {largest_block(), code.attribute(registers), code.static_shared_bytes(), code.attribute(local_bytes),
            code.attribute(constant_bytes)};
  }

  uint32_t resident_blocks(uint32_t block_threads, size_t shared_bytes) override {
    if (block_threads > largest_block()) return 0;
    const Executable& code = code_for(block_threads);
    if (shared_bytes > code.max_dynamic_bytes()) return 0;
    if (!code.try_load()) {
      return count_resident_blocks(device(), code.attribute(cu::FunctionAttribute::registers), block_threads,
                                   shared_bytes + code.static_shared_bytes());
    }
    return context().get(cu::cuOccupancyMaxActiveBlocksPerMultiprocessor, code.function(), block_threads,
                         shared_bytes + code.extra_dynamic_bytes());
  }

 private:
  Context& context() const { return loader_.context(); }
  const DeviceInfo& device() const { return context().device().info(); }

  uint32_t largest_block() const {
    const uint32_t bound = source_.info->max_threads;
    return bound != 0 ? std::min(bound, device().max_block_threads) : device().max_block_threads;
  }

  const Executable& code_for(uint32_t block_threads) {
    const Executable* code = &variant(0);
    if (block_threads > code->max_block_threads()) [[unlikely]] {
      code = &variant(device().registers_per_block / std::bit_ceil(block_threads));
      require(block_threads <= code->max_block_threads(), Status::out_of_resources,
              "the kernel cannot run in so large a block");
    }
    return *code;
  }

  const Executable& variant(uint32_t max_registers) {
    return variants_.get({.max_registers = max_registers}, [&] { return build(max_registers); });
  }

  std::unique_ptr<Executable> build(uint32_t max_registers) {
    const std::string& name = source_.info->name;
    ObservedCompilation observed(*source_.identity, name);
    const jit::Compilation compiled = jit::compile({.target = Target::cuda,
                                                    .kernel = name,
                                                    .warp_size = source_.warp_size,
                                                    .shared_parameters = source_.shared_parameters,
                                                    .cuda = loader_.options(),
                                                    .portable_math = settings().portable_math},
                                                   source_.modules);
    observed.was_cached = compiled.was_cached;
    const uint64_t start_ns = Clock::now_ns();
    auto code = std::make_unique<Executable>(loader_, source_, compiled.kernel, max_registers);
    if (settings().log_kernels) log(*code, compiled, Clock::now_ns() - start_ns);
    return code;
  }

  void log(const Executable& code, const jit::Compilation& compiled, uint64_t load_ns) const {
    using enum cu::FunctionAttribute;
    const std::string line =
        format("heddle: {}: {}, {} registers, {} bytes of local memory, {} in {:.1f} ms, loaded in {:.1f} ms\n",
               source_.identity->name, device().architecture, code.attribute(registers), code.attribute(local_bytes),
               compiled.was_cached ? "found in the cache" : "compiled", compiled.milliseconds, 1e-6 * load_ns);
    std::fputs(line.c_str(), stderr);
  }

  Loader& loader_;
  const backend::KernelSource source_;
  Variants<Executable> variants_;
};

}  // namespace

std::unique_ptr<backend::Kernel> create_kernel(Loader& loader, backend::KernelSource source) {
  return std::make_unique<Kernel>(loader, std::move(source));
}

}  // namespace heddle::cuda
