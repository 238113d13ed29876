// Kernel launches: checking them, recording them, and running the bodies that tests define.
#include "launch.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "module.h"
#include "stream.h"

namespace fake_cuda {
namespace {

using Body = std::function<Result(const Launch&)>;

struct Kernels {
  std::map<std::string, Body> bodies;
  std::vector<Launch> started;
  std::map<cu::Device, const Context*> contexts;  // Of each GPU's latest kernel.
};

void check_shape(const Function& function, const Launch& launch) {
  size_t threads = 1;
  size_t blocks = 1;
  for (int axis = 0; axis < 3; ++axis) {
    rule(launch.grid[axis] != 0 && launch.grid[axis] <= attribute(launch.gpu, kMaxGridX + axis) &&
             launch.block[axis] != 0 && launch.block[axis] <= attribute(launch.gpu, kMaxBlockX + axis),
         "the grid and the block must be within the GPU's limits");
    threads *= launch.block[axis];
    blocks *= launch.grid[axis];
  }
  rule(threads <= function.max_block_threads(), "the block must be within the function's limit");
  rule(launch.shared_bytes <= function.max_dynamic_shared_bytes,
       "the shared memory must be within the function's limit");
  if (!launch.is_cooperative) return;
  rule(attribute(launch.gpu, kCooperativeLaunch) != 0, "the GPU must support cooperative launches");
  need(blocks <=
           function.blocks_per_multiprocessor(threads, launch.shared_bytes) * attribute(launch.gpu, kMultiprocessors),
       kCooperativeLaunchTooLarge);
}

/// Records the launch, and returns the kernel's body, if it has one.
Body start(cu::Function handle, const Launch& launch) {
  const auto function = Functions::get(handle);
  Kernels& kernels = lasting<Kernels>();
  kernels.started.push_back(launch);
  kernels.contexts[launch.gpu] = function->context;
  for (const auto& [name, body] : kernels.bodies)
    if (launch.kernel.find(name) != std::string::npos) return body;
  // A suite that was written for real GPUs needs its kernels' results, so it cannot go on from here.
  if (std::getenv("FAKE_CUDA_STOP_AT_KERNEL") != nullptr) {
    std::fputs("fake driver: stopped at a kernel\n", stderr);
    std::_Exit(EXIT_FAILURE);
  }
  return nullptr;
}

Result launch_in(const char* function, cu::Stream stream, const cu::KernelNode& node, bool is_cooperative) {
  return call(function, [&] {
    use<Functions>(node.function);
    stream_at(stream)->add(kernel_work(node, is_cooperative));
  });
}

}  // namespace

Work kernel_work(const cu::KernelNode& node, bool is_cooperative) {
  const auto function = use<Functions>(node.function);
  Context& context = *function->context;
  Launch launch{function->name,    context.gpu,   std::to_array(node.grid), std::to_array(node.block),
                node.shared_bytes, is_cooperative};
  check_shape(*function, launch);
  rule(node.extra == nullptr, "the parameters must come as a list of pointers");
  for (void* const* next = node.parameters; const size_t bytes : function->entry.parameter_bytes)
    launch.parameters.emplace_back(static_cast<const char*>(*next++), bytes);
  if (function->prints) context.limit_is_fixed[static_cast<size_t>(cu::Limit::print_buffer_bytes)] = true;
  if (function->allocates) context.limit_is_fixed[static_cast<size_t>(cu::Limit::heap_bytes)] = true;

  const auto run = [handle = node.function, launch](Result) {
    std::unique_lock lock(driver_mutex());
    set_activity(launch.kernel.c_str());
    const Body body = start(handle, launch);
    lock.unlock();
    return body ? body(launch) : Result::success;
  };
  return {"a kernel on GPU " + std::to_string(context.gpu), run, Runner::own_thread};
}

std::vector<Launch> launches() {
  const std::lock_guard lock(driver_mutex());
  return lasting<Kernels>().started;
}

void define_kernel(const std::string& name, Body body) {
  const std::lock_guard lock(driver_mutex());
  lasting<Kernels>().bodies[name] = std::move(body);
}

void* reach(int gpu, const void* address, size_t size) {
  const std::lock_guard lock(driver_mutex());
  const Range range(*lasting<Kernels>().contexts.at(gpu), address, size, Use::read);
  range.require_direct_access();
  return range.bytes();
}

extern "C" {

Result cuLaunchKernel(cu::Function function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                      unsigned block_y, unsigned block_z, unsigned shared_bytes, cu::Stream stream, void** parameters,
                      void** extra) {
  return launch_in(__func__, stream,
                   {function, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, parameters, extra},
                   false);
}

Result cuLaunchCooperativeKernel(cu::Function function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                                 cu::Stream stream, void** parameters) {
  return launch_in(__func__, stream,
                   {function, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, parameters}, true);
}
}

}  // namespace fake_cuda
