// Writing and reading containers of device code, and running the stored samples of each version.
#include <gtest/gtest.h>

#include <cmath>

#include "core/device/device.h"
#include "core/memory/memory.h"
#include "core/module/kernel.h"
#include "core/module/module.h"
#include "core/queue/queue.h"
#include "support/container_search.h"
#include "support/files.h"

namespace heddle {
namespace {

void expect_sample_runs(std::string_view container) {
  constexpr uint32_t kThreads = 64;
  Device& device = *devices().front();
  const auto module = Module::load(container);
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

KernelTraits traits_of(const ModuleImage& image, std::string_view part_of_name) {
  for (const KernelInfo& kernel : image.kernels) {
    if (kernel.name.find(part_of_name) != std::string::npos) return kernel.traits;
  }
  ADD_FAILURE() << "there is no kernel " << part_of_name;
  return {};
}

void expect_sycl_sample(std::string_view container) {
  const ModuleImage image = read_container(container).at(0);
  const KernelTraits shaped = traits_of(image, "6Shaped");
  EXPECT_EQ(shaped.constants.size(), 1U);
  EXPECT_EQ(shaped, (KernelTraits{.work_group_size = {2, 8}, .sub_group_size = 4, .constants = shaped.constants}));
  EXPECT_EQ(traits_of(image, "4Wide"), KernelTraits{.sub_group_size = 64});
  EXPECT_EQ(traits_of(image, "6Hinted"), KernelTraits{.work_group_size_hint = {16}});
  EXPECT_EQ(traits_of(image, "5Unfit"), (KernelTraits{.aspects = {7, 2}}));
  EXPECT_EQ(traits_of(image, "5Plain"), KernelTraits());
  ASSERT_EQ(image.variables.size(), 1U);
  EXPECT_EQ(image.variables[0].name, "launches");
}

std::string container_in(const std::string& path) {
  const std::string bytes = read_file(path);
  return bytes.substr(find_container(bytes));
}

// CTest runs these in the folder of the samples.
TEST(Container, Version1StillRuns) { expect_sample_runs(read_file("container_v1.co")); }
TEST(Container, Version2StillRuns) { expect_sample_runs(read_file("container_v2.co")); }
TEST(Container, Version1KeepsItsTraits) { expect_sycl_sample(container_in("sycl_v1.o")); }
TEST(Container, Version2KeepsItsTraits) { expect_sycl_sample(read_file("sycl_v2.co")); }

// Linking at run time writes the modules again.
TEST(Container, Version1StaysWholeWhenWrittenAgain) {
  expect_sample_runs(write_container(read_container(read_file("container_v1.co"))));
  expect_sycl_sample(write_container(read_container(container_in("sycl_v1.o"))));
}

TEST(Container, RunsWithFieldsOfALaterRelease) {
  const std::string stored = read_file("container_v2.co");
  std::vector<ModuleImage> modules = read_container(stored);
  modules.at(0).unknown_fields = {{1000, "of the module"}};
  modules.at(0).kernels.at(0).unknown_fields = {{1000, "of the kernel"}};
  expect_sample_runs(write_container(modules));
}

}  // namespace
}  // namespace heddle
