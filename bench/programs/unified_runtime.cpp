// Unified Runtime's figures: a large image copy beside memcpy on all cores, and the memory that events leave behind.
#include <benchmark/benchmark.h>
#include <ur_api.h>

#include <cstring>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "process_memory.h"

namespace {

constexpr size_t kSide = 4096;
constexpr size_t kImageBytes = kSide * kSide * 16;
constexpr int kEvents = 1'000'000;

void check(ur_result_t result) {
  if (result != UR_RESULT_SUCCESS) throw std::runtime_error("Unified Runtime gave " + std::to_string(result));
}

struct Session {
  Session() {
    ur_adapter_handle_t adapter = nullptr;
    ur_platform_handle_t platform = nullptr;
    ur_device_handle_t device = nullptr;
    check(urLoaderInit(0, nullptr));
    check(urAdapterGet(1, &adapter, nullptr));
    check(urPlatformGet(adapter, 1, &platform, nullptr));
    check(urDeviceGet(platform, UR_DEVICE_TYPE_ALL, 1, &device, nullptr));
    check(urContextCreate(1, &device, nullptr, &context));
    check(urQueueCreate(context, device, nullptr, &queue));
  }

  ~Session() {
    urQueueRelease(queue);
    urContextRelease(context);
  }

  ur_context_handle_t context = nullptr;
  ur_queue_handle_t queue = nullptr;
};

void million_events(benchmark::State& state) {
  const Session session;
  const double before = resident_mib();
  while (state.KeepRunning()) {
    ur_event_handle_t event = nullptr;
    check(urEnqueueEventsWait(session.queue, 0, nullptr, &event));
    benchmark::DoNotOptimize(*reinterpret_cast<void* volatile*>(event));  // As Intel's loader does.
    check(urEventRelease(event));
  }
  state.counters["added_MiB"] = resident_mib() - before;
}

// The process's peak would show a staging copy, so this runs before anything else that is large.
void image_copy(benchmark::State& state) {
  const Session session;
  const ur_image_format_t format{UR_IMAGE_CHANNEL_ORDER_RGBA, UR_IMAGE_CHANNEL_TYPE_FLOAT};
  const ur_image_desc_t desc{UR_STRUCTURE_TYPE_IMAGE_DESC, nullptr, UR_MEM_TYPE_IMAGE2D, kSide, kSide};
  std::vector<char> row(kImageBytes / kSide, 1);
  ur_mem_handle_t images[2]{};
  for (ur_mem_handle_t& image : images) {
    check(urMemImageCreate(session.context, UR_MEM_FLAG_READ_WRITE, &format, &desc, nullptr, &image));
    for (size_t y = 0; y < kSide; ++y) {
      check(urEnqueueMemImageWrite(session.queue, image, true, {0, y, 0}, {kSide, 1, 1}, 0, 0, row.data(), 0, nullptr,
                                   nullptr));
    }
  }
  const double before = resident_mib();
  while (state.KeepRunning()) {
    check(urEnqueueMemImageCopy(session.queue, images[0], images[1], {}, {}, {kSide, kSide, 1}, 0, nullptr, nullptr));
    check(urQueueFinish(session.queue));
  }
  state.SetBytesProcessed(state.iterations() * kImageBytes);
  state.counters["staging_MiB"] = peak_resident_mib() - before;
  for (ur_mem_handle_t image : images) check(urMemRelease(image));
}

void memcpy_on_all_cores(benchmark::State& state) {
  const std::vector<char> from(kImageBytes, 1);
  std::vector<char> to(kImageBytes, 2);
  const size_t cores = std::thread::hardware_concurrency();
  while (state.KeepRunning()) {
    std::vector<std::jthread> threads;
    threads.reserve(cores);
    for (size_t core = 0; core < cores; ++core) {
      const size_t begin = kImageBytes * core / cores;
      const size_t end = kImageBytes * (core + 1) / cores;
      threads.emplace_back([&, begin, end] { std::memcpy(&to[begin], &from[begin], end - begin); });
    }
  }
  state.SetBytesProcessed(state.iterations() * kImageBytes);
}

BENCHMARK(million_events)->Iterations(kEvents)->UseRealTime();
BENCHMARK(image_copy)->Iterations(40)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(memcpy_on_all_cores)->Iterations(40)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace

BENCHMARK_MAIN();
