#include "backends/cpu/kernel.h"

#include <dlfcn.h>

#include <cstdio>
#include <map>

#include "abi/cpu_kernel.h"
#include "backends/cpu/device.h"
#include "core/fork.h"
#include "core/observer.h"
#include "jit/compile.h"
#include "support/settings.h"

namespace heddle::cpu {
namespace {

/// Kernels look up the heddle_cpu_* services in the global symbol scope. This library is not in that scope if a plug-in
/// loaded it, so it adds itself.
void export_services() {
  [[maybe_unused]] static const void* const library = [] {
    Dl_info own{};
    dladdr(reinterpret_cast<void*>(&heddle_cpu_barrier), &own);
    return dlopen(own.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
  }();
}

void log_variant(const Variant& variant, const std::string& origin) {
  const CompiledKernel& compiled = variant.compiled;
  const auto [x, y, z] = variant.options.block;
  std::string mode = format("vector mode, width {}", compiled.width);
  if (compiled.mode == CpuMode::scalar) {
    const bool was_asked_for = variant.options.mode == CpuMode::scalar;
    mode = format("scalar mode, width 1 ({})", was_asked_for ? "HEDDLE_CPU_MODE=scalar" : compiled.scalar_reason);
  }
  const std::string line = format("heddle: {}: {}, {}, {}\n", variant.name, mode,
                                  x == 0 ? "any block" : format("block {}x{}x{}", x, y, z), origin);
  std::fputs(line.c_str(), stderr);
}

// Specialised code assumes that a global index fits in an int.
bool is_small_grid(const LaunchShape& shape) {
  const auto fits = [&](size_t axis) { return uint64_t{shape.grid[axis]} * shape.block[axis] <= uint64_t{1} << 31; };
  return fits(0) && fits(1) && fits(2);
}

bool has_one_shape(const VariantKey& key) { return key.block[0] != 0; }

std::unique_ptr<Variant> make_variant(const std::string& name, const CompileOptions& options,
                                      jit::Compilation compilation,
                                      const std::function<void*(const VariableReference&)>& address_of) {
  auto variant = std::make_unique<Variant>();
  variant->may_print = compilation.may_print;
  variant->library = std::move(compilation.library);
  variant->name = name;
  variant->options = options.cpu;
  variant->compiled = std::move(compilation.kernel);
  variant->warp_size = options.warp_size;
  variant->entry = dlsym(variant->library.get(), kEntryName);
  if (!variant->entry) fail(Status::internal, "the code for kernel {} has no entry point", variant->name);
  for (const VariableReference& variable : variant->compiled.variables)
    variant->variables.push_back(address_of(variable));
  return variant;
}

}  // namespace

const backend::Executable& Kernel::prepare(const LaunchShape& shape) {
  const VariantKey key = key_for(shape);
  const Variant* variant = &variants_.get(key, [&] { return build(key); });
  if (const Variant* better = variant->better()) {
    variant = better;
  } else if (variant->successor && variant->successor->asked_at_depth.exchange(fork_depth()) != fork_depth()) {
    compile_successor(*variant, key);
  }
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

VariantKey Kernel::key_for(const LaunchShape& shape) const {
  const Dimensions& block = shape.block;
  VariantKey key{.block = block, .rows_fill_warps = block[0] % source_.warp_size == 0 || block[1] * block[2] == 1};
  if (!is_small_grid(shape) || (!variants_.find(key) && variants_.count(has_one_shape) >= kSpecializedShapes))
    key.block = {};
  return key;
}

CompileOptions Kernel::options_for(const VariantKey& key) const {
  return {.target = Target::cpu,
          .kernel = source_.info->name,
          .warp_size = source_.warp_size,
          .shared_parameters = source_.shared_parameters,
          // Scalar code is specialised too: it must be optimised alike to round alike.
          .cpu = {.mode = settings().cpu_mode,
                  .isa = settings().cpu_isa,
                  .block = key.block,
                  .rows_fill_warps = key.rows_fill_warps,
                  .small_grid = has_one_shape(key),
                  .checking = device_.checking(),
                  .rounds_alike = !has_one_shape(key)},
          .portable_math = settings().portable_math};
}

CompileOptions Kernel::successor_options(const VariantKey& key) const {
  CompileOptions options = options_for(key);
  options.cpu.rounds_alike = true;
  return options;
}

// `heddle cache warm` does not know block shapes, so it caches code for any shape. If only that is cached, it stands in
// until the code for this shape arrives from the background compiler.
std::unique_ptr<Variant> Kernel::build(const VariantKey& key) const {
  export_services();
  const auto is_cached = [&](const CompileOptions& options) { return jit::is_cached(options, source_.modules); };
  const CompileOptions options = options_for(key);
  // Checked kernels get no stand-in, because the checker's records point into the code.
  if (!has_one_shape(key) || options.cpu.checking != Checking::none || is_cached(options)) return compile(options);

  if (const CompileOptions successor = successor_options(key); is_cached(successor)) return compile(successor);
  const CompileOptions warmed = options_for({.rows_fill_warps = key.rows_fill_warps});
  if (!is_cached(warmed)) return compile(options);
  std::unique_ptr<Variant> stand_in = compile(warmed);
  stand_in->successor = std::make_shared<Variant::Successor>();
  return stand_in;
}

std::unique_ptr<Variant> Kernel::compile(const CompileOptions& options) const {
  jit::Compilation compilation;
  {
    ObservedCompilation observed(*source_.identity, options.kernel);
    compilation = jit::compile(options, source_.modules);
    observed.was_cached = compilation.was_cached;
  }
  const std::string origin =
      compilation.was_cached ? "cached" : format("compiled in {:.0f} ms", compilation.milliseconds);
  std::unique_ptr<Variant> variant =
      make_variant(source_.identity->name, options, std::move(compilation), source_.address_of);
  if (settings().log_kernels) log_variant(*variant, origin);
  return variant;
}

// The kernel and its module may be gone when the code arrives, so the variables' addresses are copied from the
// stand-in. The successor uses no other variables.
void Kernel::compile_successor(const Variant& stand_in, const VariantKey& key) const {
  const CompileOptions options = successor_options(key);
  std::map<std::pair<uint32_t, std::string>, void*> addresses;
  for (size_t index = 0; const auto& [module, name] : stand_in.compiled.variables)
    addresses[{module, name}] = stand_in.variables[index++];
  jit::compile_in_background(options, source_.modules,
                             [name = source_.identity->name, options, addresses = std::move(addresses),
                              place = std::weak_ptr(stand_in.successor)](jit::Compilation code) {
                               const std::shared_ptr<Variant::Successor> successor = place.lock();
                               if (!successor) return;
                               successor->variant =
                                   make_variant(name, options, std::move(code), [&](const VariableReference& variable) {
                                     return addresses.at({variable.module, variable.name});
                                   });
                               successor->is_ready.store(true, std::memory_order_release);
                               if (settings().log_kernels) log_variant(*successor->variant, "from the background");
                             });
}

}  // namespace heddle::cpu
