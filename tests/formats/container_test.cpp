#include <gtest/gtest.h>

#include <cmath>

#include "core/device.h"
#include "core/kernel.h"
#include "core/memory.h"
#include "core/module.h"
#include "core/queue.h"
#include "support/files.h"

namespace heddle {
namespace {

// CTest runs this in the folder of the samples.
TEST(Container, Version1StillRuns) {
  constexpr uint32_t kThreads = 64;
  Device& device = *devices().front();
  const auto module = Module::load(read_file("container_v1.co"));
  const auto kernel = module->kernel("sample");
  EXPECT_EQ(kernel->info().max_threads, kThreads);

  const auto memory = allocate(device, MemoryKind::managed, kThreads * sizeof(float));
  auto* data = reinterpret_cast<float*>(memory->address);
  for (uint32_t index = 0; index < kThreads; ++index) data[index] = float(index) / kThreads;
  const char scale = 3;
  const void* arguments[] = {&scale, static_cast<const void*>(&data)};
  Queue queue(device, QueueKind::non_blocking);
  queue.submit({kernel->launch(device, {.block = {kThreads, 1, 1}}, kernel->pack(arguments))});
  queue.synchronize();

  for (uint32_t index = 0; index < kThreads; ++index) {
    EXPECT_NEAR(data[index], 3 * std::exp(float(63 - (index ^ 1)) / kThreads) + 30, 1e-4);
  }
  EXPECT_EQ(*reinterpret_cast<int*>(module->variable(device, "counts")->address), 10 + kThreads);
}

}  // namespace
}  // namespace heddle
