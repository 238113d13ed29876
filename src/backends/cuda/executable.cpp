#include "backends/cuda/executable.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "abi/cuda_kernel.h"
#include "support/demangle.h"

namespace heddle::cuda {
namespace {

constexpr size_t kErrorLogBytes = 4096;
constexpr std::chrono::milliseconds kPauseBetweenTries{2};

void set_global(Context& context, cu::Library library, const char* name, const void* value, size_t size) {
  void* global = context.get(cu::cuLibraryGetGlobal, nullptr, library, name);
  context.call(cu::cuMemcpyAsync, global, value, size, context.service_stream());
  context.call(cu::cuStreamSynchronize, context.service_stream());
}

}  // namespace

Executable::Executable(Loader& loader, const backend::KernelSource& source, const CompiledKernel& compiled,
                       uint32_t max_registers)
    : loader_(loader), info_(*source.info), needs_(compiled.cuda_needs), variables_(compiled.variables.size()) {
  compile(compiled.code, max_registers);
  max_block_threads_ = attribute(cu::FunctionAttribute::max_block_threads);
  extra_dynamic_bytes_ = compiled.static_shared_bytes > kMaxStaticSharedBytes ? compiled.static_shared_bytes : 0;
  static_shared_bytes_ = extra_dynamic_bytes_ + attribute(cu::FunctionAttribute::shared_bytes);
  const size_t limit = loader.context().device().info().max_shared_bytes_per_block;
  if (static_shared_bytes_ > limit) {
    fail(Status::invalid_value, "the kernel {} has {} bytes of shared memory, and the device allows {}",
         demangle(info_.name), static_shared_bytes_, limit);
  }
  max_dynamic_bytes_ = limit - static_shared_bytes_;
  std::ranges::transform(compiled.variables, variables_.begin(), source.address_of);
  if (prints()) loader.printer().prepare();
}

void Executable::compile(const std::string& ptx, uint32_t max_registers) {
  Context& context = loader_.context();
  // The driver may compile again for another context, so the log lives as long as the library.
  const auto log = std::make_shared<std::array<char, kErrorLogBytes>>();
  const cu::JitOption options[] = {cu::JitOption::error_log, cu::JitOption::error_log_bytes,
                                   cu::JitOption::max_registers};
  void* values[] = {log->data(), reinterpret_cast<void*>(log->size() - 1),
                    reinterpret_cast<void*>(uintptr_t{max_registers})};
  try {
    library_ = {context.get(cu::cuLibraryLoadData, ptx.c_str(), options, values, max_registers != 0 ? 3 : 2, nullptr,
                            nullptr, 0),
                [&context, log](cu::Library library) {
                  context.activity().release_when_idle(
                      [&context, log, library] { context.release(cu::cuLibraryUnload, library); });
                }};
    kernel_ = context.get(cu::cuLibraryGetKernel, library_.get(), entry_name(info_.name).c_str());
  } catch (const Error&) {
    if (log->front() == '\0') throw;
    fail(Status::compile_failed, "NVIDIA's driver cannot compile the kernel {}: {}", demangle(info_.name), log->data());
  }
}

uint32_t Executable::attribute(cu::FunctionAttribute which) const {
  return loader_.context().get(cu::cuKernelGetAttribute, which, kernel_, loader_.context().gpu());
}

void Executable::load() const {
  if (is_loaded()) return;
  if (needs_.heap) loader_.settle_heap();
  function_.store(load_into(loader_.context()), std::memory_order_release);
}

cu::Function Executable::load_into(Context& context) const {
  const cu::Function function = context.get(cu::cuKernelGetFunction, kernel_);
  context.call(cu::cuFuncSetAttribute, function, cu::FunctionAttribute::max_dynamic_shared_bytes,
               static_cast<int>(max_dynamic_bytes_ + extra_dynamic_bytes_));
  // Grow the stacks now, or the launch would, and would wait for an idle GPU to do so. If this fails, the launch
  // reports why.
  const size_t local_bytes = attribute(cu::FunctionAttribute::local_bytes);
  if (local_bytes > context.get(cu::cuCtxGetLimit, cu::Limit::stack_bytes))
    context.attempt(cu::cuCtxSetLimit, cu::Limit::stack_bytes, local_bytes);
  if (!variables_.empty())
    set_global(context, library_.get(), kVariableTable, variables_.data(), variables_.size() * sizeof(void*));
  if (prints()) {
    const PrintChannel channel = loader_.printer().channel(context);
    set_global(context, library_.get(), kPrintChannel, &channel, sizeof channel);
  }
  return function;
}

bool Executable::load_or_run_aside(const Launch& launch) const {
  // The heap, textures and surfaces belong to the primary context, so kernels that use them cannot run in a spare one.
  bool may_run_aside = !needs_.heap && !needs_.images;
  while (!is_loaded() && !loader_.context().activity().drain_for([this] { load(); })) {
    if (std::exchange(may_run_aside, false) &&
        loader_.with_spare_context([&](Context& spare) { run_in(spare, launch); }))
      return false;
    loader_.context().device().fault().check();
    std::this_thread::sleep_for(kPauseBetweenTries);
  }
  return true;
}

void Executable::run_in(Context& spare, const Launch& launch) const {
  const auto stream = std::make_shared<Stream>(spare, 0);
  const std::shared_ptr<void> cleanup(nullptr, [&](void*) {
    loader_.printer().stop_serving(stream);
    spare.activity().retire(*stream);
  });
  stream->issue(launch, load_into(spare));
  if (prints()) loader_.printer().serve(stream);
  stream->synchronize();
}

// The driver reads only as many parameters as the kernel has, so the global offsets and grid state can always be
// appended.
LaunchParameters::LaunchParameters(const Launch& launch, cu::Function function, void* grid_state)
    : grid_state_(grid_state) {
  const Executable& code = code_of(launch);
  const LaunchShape& shape = launch.shape;
  const size_t count = code.info().parameters.size() + shape.global_offset.size() + 1;
  if (count > few_.size()) many_.resize(count);
  void** next = many_.empty() ? few_.data() : many_.data();
  node_ = {function,
           {shape.grid[0], shape.grid[1], shape.grid[2]},
           {shape.block[0], shape.block[1], shape.block[2]},
           static_cast<unsigned>(shape.shared_bytes + code.extra_dynamic_bytes()),
           next};
  for (const ParameterInfo& parameter : code.info().parameters)
    *next++ = const_cast<std::byte*>(launch.arguments.data()) + parameter.offset;
  for (const uint64_t& offset : shape.global_offset) *next++ = const_cast<uint64_t*>(&offset);
  *next = static_cast<void*>(&grid_state_);
}

}  // namespace heddle::cuda
