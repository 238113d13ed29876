#include "backends/cpu/kernel.h"

#include <dlfcn.h>

#include <cstdio>

#include "abi/cpu_kernel.h"
#include "backends/cpu/device.h"
#include "core/observer.h"
#include "jit/compile.h"
#include "support/demangle.h"
#include "support/settings.h"

namespace heddle::cpu {
namespace {

/// Kernels find the services in the global scope, which this library is not in if a plug-in brought it.
void export_services() {
  [[maybe_unused]] static const void* const library = [] {
    Dl_info own{};
    dladdr(reinterpret_cast<void*>(&heddle_cpu_barrier), &own);
    return dlopen(own.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
  }();
}

void log_variant(const Variant& variant, const jit::Compilation& compilation) {
  const CompiledKernel& compiled = variant.compiled;
  const auto [x, y, z] = variant.options.block;
  std::string mode = format("vector mode, width {}", compiled.width);
  if (compiled.mode == CpuMode::scalar) {
    const bool was_asked_for = variant.options.mode == CpuMode::scalar;
    mode = format("scalar mode, width 1 ({})", was_asked_for ? "HEDDLE_CPU_MODE=scalar" : compiled.scalar_reason);
  }
  const std::string line =
      format("heddle: {}: {}, {}, {}\n", variant.name, mode, x == 0 ? "any block" : format("block {}x{}x{}", x, y, z),
             compilation.was_cached ? "cached" : format("compiled in {:.0f} ms", compilation.milliseconds));
  std::fputs(line.c_str(), stderr);
}

// Specialised code takes it that a global index is never negative as an int.
bool is_small_grid(const LaunchShape& shape) {
  const auto fits = [&](size_t axis) { return uint64_t{shape.grid[axis]} * shape.block[axis] <= uint64_t{1} << 31; };
  return fits(0) && fits(1) && fits(2);
}

/// `heddle cache warm` knows no block shapes, and leaves code for any. That spares a compilation.
void use_warmed_code(CompileOptions& options, const CpuOptions& for_any_shape,
                     const std::vector<const ModuleImage*>& modules) {
  CompileOptions warmed = options;
  warmed.cpu = for_any_shape;
  if (!jit::is_cached(options, modules) && jit::is_cached(warmed, modules)) options = std::move(warmed);
}

}  // namespace

const backend::Executable& Kernel::prepare(const LaunchShape& shape) {
  const Variant* variant = find(shape);
  if (!variant) variant = &compile(shape);
  // The static part is rounded up to align the dynamic part, and that padding is not the program's.
  const size_t most = device_.info().max_shared_bytes_per_block + kMemoryAlignment;
  require(variant->compiled.static_shared_bytes + shape.shared_bytes < most, Status::invalid_value,
          "the block needs more shared memory than the device has");
  return *variant;
}

KernelAttributes Kernel::attributes() {
  const KernelInfo& info = *source_.info;
  return {.max_block_threads = info.max_threads ? std::min(info.max_threads, kMaxBlockThreads) : kMaxBlockThreads,
          .registers = 1,
          .static_shared_bytes = info.static_shared_bytes};
}

uint32_t Kernel::resident_blocks(uint32_t block_threads, size_t shared_bytes) {
  // A worker runs one block at a time, and kernels that wait for their whole grid rely on this figure.
  const size_t most = device_.info().max_shared_bytes_per_block;
  return block_threads <= attributes().max_block_threads && shared_bytes <= most &&
         shared_bytes + source_.info->static_shared_bytes <= most;
}

CpuOptions Kernel::options_for(const Dimensions& block, bool is_specialized) const {
  CpuOptions options{.mode = settings().cpu_mode, .isa = settings().cpu_isa, .checking = device_.checking()};
  // Scalar code is specialised too: it must be optimised alike to round alike.
  if (is_specialized) options.block = block;
  options.small_grid = is_specialized;
  options.rows_fill_warps = block[0] % source_.warp_size == 0 || block[1] * block[2] == 1;
  return options;
}

const Variant* Kernel::find(const LaunchShape& shape) const {
  const Dimensions& block = shape.block;
  const size_t count = variant_count_.load(std::memory_order_acquire);
  for (size_t index = 0; index < count; ++index) {
    const CpuOptions& options = variants_[index].options;
    const bool is_generic = options.block[0] == 0;
    if (is_generic ? options.rows_fill_warps == options_for(block, false).rows_fill_warps
                   : options.block == block && is_small_grid(shape)) {
      return &variants_[index];
    }
  }
  return nullptr;
}

const Variant& Kernel::compile(const LaunchShape& shape) {
  const std::lock_guard lock(mutex_);
  if (const Variant* found = find(shape)) return *found;
  if (failure_) throw Error(*failure_);
  export_services();

  const size_t index = variant_count_;
  CompileOptions options{.target = Target::cpu,
                         .kernel = source_.info->name,
                         .warp_size = source_.warp_size,
                         .shared_parameters = source_.shared_parameters,
                         .cpu = options_for(shape.block, index < kSpecializedShapes && is_small_grid(shape)),
                         .portable_math = settings().portable_math};
  use_warmed_code(options, options_for(shape.block, false), source_.modules);
  jit::Compilation compilation;
  try {
    ObservedCompilation observed(options.kernel);
    compilation = jit::compile(options, source_.modules);
    observed.was_cached = compilation.was_cached;
  } catch (const Error& error) {
    if (error.status() == Status::compile_failed) failure_ = error;
    throw;
  }

  Variant variant;
  variant.library.reset(compilation.library, dlclose);
  variant.name = demangle(options.kernel);
  variant.options = options.cpu;
  variant.compiled = std::move(compilation.kernel);
  variant.warp_size = options.warp_size;
  variant.entry = dlsym(compilation.library, kEntryName);
  if (!variant.entry) fail(Status::internal, "the code for kernel {} has no entry point", variant.name);
  for (const VariableReference& variable : variant.compiled.variables) {
    variant.variables.push_back(source_.address_of(variable));
  }
  if (settings().log_kernels) log_variant(variant, compilation);
  variants_[index] = std::move(variant);
  variant_count_.store(index + 1, std::memory_order_release);
  return variants_[index];
}

}  // namespace heddle::cpu
