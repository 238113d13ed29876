#include "backends/cuda/kernel.h"

#include <bit>
#include <cstdio>
#include <map>

#include "abi/cuda_kernel.h"
#include "backends/cuda/fence.h"
#include "core/observer.h"
#include "jit/compile.h"
#include "support/demangle.h"
#include "support/settings.h"

namespace heddle::cuda {
namespace {

constexpr size_t kErrorLogBytes = 4096;

struct Executable final : backend::Executable {
  Executable(Loader& owner, cu::Module loaded) : loader(owner), module(loaded) {}
  ~Executable() override { loader.retire(module); }

  uint32_t attribute(cu::FunctionAttribute which) const {
    return loader.context().get(cu::cuFuncGetAttribute, which, function);
  }

  Loader& loader;
  const cu::Module module;
  cu::Function function = nullptr;
  const KernelInfo* info = nullptr;
  uint32_t max_block_threads = 0;
  size_t static_shared_bytes = 0;
  size_t extra_dynamic_bytes = 0;  // Static memory that the driver sees as dynamic.
  size_t max_dynamic_bytes = 0;
};

/// A kernel first gets all the registers that it wants. HIP lets it run in the largest block even so, and for that it
/// is loaded again with fewer.
class Kernel final : public backend::Kernel {
 public:
  Kernel(Loader& loader, backend::KernelSource source) : loader_(loader), source_(std::move(source)) {}

  const backend::Executable& prepare(const LaunchShape& shape) override {
    const Executable& code = code_for(shape.block[0] * shape.block[1] * shape.block[2]);
    require(shape.shared_bytes <= code.max_dynamic_bytes, Status::invalid_value,
            "the block needs more shared memory than the device has");
    return code;
  }

  KernelAttributes attributes() override {
    using enum cu::FunctionAttribute;
    const Executable& code = code_for(1);
    return {largest_block(), code.attribute(registers), code.static_shared_bytes, code.attribute(local_bytes),
            code.attribute(constant_bytes)};
  }

  uint32_t resident_blocks(uint32_t block_threads, size_t shared_bytes) override {
    if (block_threads > largest_block()) return 0;
    const Executable& code = code_for(block_threads);
    if (shared_bytes > code.max_dynamic_bytes) return 0;
    return context().get(cu::cuOccupancyMaxActiveBlocksPerMultiprocessor, code.function, block_threads,
                         shared_bytes + code.extra_dynamic_bytes);
  }

 private:
  Context& context() const { return loader_.context(); }
  const DeviceInfo& device() const { return context().device().info(); }

  uint32_t largest_block() const {
    const uint32_t bound = source_.info->max_threads;
    return bound != 0 ? std::min(bound, device().max_block_threads) : device().max_block_threads;
  }

  const Executable& code_for(uint32_t block_threads) {
    const Executable* code = unlimited_.load(std::memory_order_acquire);
    if (code == nullptr) unlimited_.store(code = &variant(0), std::memory_order_release);
    if (block_threads > code->max_block_threads) [[unlikely]] {
      code = &variant(device().registers_per_block / std::bit_ceil(block_threads));
      require(block_threads <= code->max_block_threads, Status::out_of_resources,
              "the kernel cannot run in so large a block");
    }
    return *code;
  }

  const Executable& variant(uint32_t max_registers) {
    const std::lock_guard lock(mutex_);
    std::unique_ptr<Executable>& code = variants_[max_registers];
    if (code == nullptr) code = build(max_registers);
    return *code;
  }

  std::unique_ptr<Executable> build(uint32_t max_registers) {
    const std::string& name = source_.info->name;
    ObservedCompilation observed(name);
    const jit::Compilation compiled = jit::compile({.target = Target::cuda,
                                                    .kernel = name,
                                                    .warp_size = source_.warp_size,
                                                    .shared_parameters = source_.shared_parameters,
                                                    .cuda = loader_.options(),
                                                    .portable_math = settings().portable_math},
                                                   source_.modules);
    observed.was_cached = compiled.was_cached;
    const uint64_t start_ns = Clock::now_ns();
    auto code = std::make_unique<Executable>(loader_, loader_.load(name, compiled.kernel.code, max_registers));
    code->function = context().get(cu::cuModuleGetFunction, code->module, entry_name(name).c_str());
    code->info = source_.info;
    code->max_block_threads = code->attribute(cu::FunctionAttribute::max_block_threads);
    allow_all_shared_memory(*code, compiled.kernel.static_shared_bytes);
    fill_variable_table(*code, compiled.kernel.variables);
    if (settings().log_kernels) log(*code, compiled, Clock::now_ns() - start_ns);
    return code;
  }

  void allow_all_shared_memory(Executable& code, size_t compiled_bytes) {
    code.extra_dynamic_bytes = compiled_bytes > kMaxStaticSharedBytes ? compiled_bytes : 0;
    code.static_shared_bytes = code.extra_dynamic_bytes + code.attribute(cu::FunctionAttribute::shared_bytes);
    const size_t limit = device().max_shared_bytes_per_block;
    if (code.static_shared_bytes > limit) {
      fail(Status::invalid_value, "the kernel {} has {} bytes of shared memory, and the device allows {}",
           demangle(source_.info->name), code.static_shared_bytes, limit);
    }
    code.max_dynamic_bytes = limit - code.static_shared_bytes;
    context().call(cu::cuFuncSetAttribute, code.function, cu::FunctionAttribute::max_dynamic_shared_bytes,
                   static_cast<int>(code.max_dynamic_bytes + code.extra_dynamic_bytes));
  }

  void fill_variable_table(const Executable& code, const std::vector<VariableReference>& variables) {
    if (variables.empty()) return;
    std::vector<void*> addresses(variables.size());
    std::ranges::transform(variables, addresses.begin(), source_.address_of);
    void* table = context().get(cu::cuModuleGetGlobal, nullptr, code.module, kVariableTable);
    const cu::Stream stream = context().service_stream();
    context().call(cu::cuMemcpyAsync, table, addresses.data(), addresses.size() * sizeof(void*), stream);
    context().call(cu::cuStreamSynchronize, stream);
  }

  void log(const Executable& code, const jit::Compilation& compiled, uint64_t load_ns) const {
    using enum cu::FunctionAttribute;
    const std::string line = format(
        "heddle: {}: {}, {} registers, {} bytes of local memory, {} in {:.1f} ms, loaded in {:.1f} ms\n",
        demangle(source_.info->name), device().architecture, code.attribute(registers), code.attribute(local_bytes),
        compiled.was_cached ? "found in the cache" : "compiled", compiled.milliseconds, 1e-6 * load_ns);
    std::fputs(line.c_str(), stderr);
  }

  Loader& loader_;
  const backend::KernelSource source_;
  std::mutex mutex_;
  std::map<uint32_t, std::unique_ptr<Executable>> variants_;  // By their limit on registers.
  std::atomic<const Executable*> unlimited_ = nullptr;
};

}  // namespace

cu::Module Loader::load(const std::string& kernel, const std::string& ptx, uint32_t max_registers) {
  unload_retired();
  std::vector<char> log(kErrorLogBytes);
  const cu::JitOption options[] = {cu::JitOption::error_log, cu::JitOption::error_log_bytes,
                                   cu::JitOption::max_registers};
  void* values[] = {log.data(), reinterpret_cast<void*>(log.size() - 1),
                    reinterpret_cast<void*>(uintptr_t{max_registers})};
  cu::Module module = nullptr;
  const cu::Result result =
      context_.attempt(cu::cuModuleLoadDataEx, &module, ptx.c_str(), max_registers != 0 ? 3 : 2, options, values);
  if (result != cu::Result::success && log.front() != '\0')
    fail(Status::compile_failed, "NVIDIA's driver cannot compile the kernel {}: {}", demangle(kernel), log.data());
  context_.check(cu::cuModuleLoadDataEx.name, result);
  return module;
}

void Loader::retire(cu::Module module) {
  const std::lock_guard lock(mutex_);
  retired_.push_back(module);
}

void Loader::unload_retired() {
  std::unique_lock lock(mutex_);
  const std::vector<cu::Module> modules = std::exchange(retired_, {});
  lock.unlock();
  for (const cu::Module module : modules) context_.release_when_idle(cu::cuModuleUnload, module);
}

std::unique_ptr<backend::Kernel> create_kernel(Loader& loader, backend::KernelSource source) {
  return std::make_unique<Kernel>(loader, std::move(source));
}

// The driver reads only as many parameters as the entry has, so the global offsets and the state can always follow.
LaunchParameters::LaunchParameters(const Launch& launch, void* grid_state) : grid_state_(grid_state) {
  const auto& code = static_cast<const Executable&>(*launch.executable);
  const LaunchShape& shape = launch.shape;
  const size_t count = code.info->parameters.size() + shape.global_offset.size() + 1;
  if (count > few_.size()) many_.resize(count);
  void** next = many_.empty() ? few_.data() : many_.data();
  node_ = {code.function,
           {shape.grid[0], shape.grid[1], shape.grid[2]},
           {shape.block[0], shape.block[1], shape.block[2]},
           static_cast<unsigned>(shape.shared_bytes + code.extra_dynamic_bytes),
           next};
  for (const ParameterInfo& parameter : code.info->parameters)
    *next++ = const_cast<std::byte*>(launch.arguments.data()) + parameter.offset;
  for (const uint64_t& offset : shape.global_offset) *next++ = const_cast<uint64_t*>(&offset);
  *next = static_cast<void*>(&grid_state_);
}

}  // namespace heddle::cuda
