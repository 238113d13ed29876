// The fake driver itself: the other tests mean little unless it notices mistakes.
#include "process.h"

using namespace fake_cuda;

extern "C" {
cu::Result cuInit(unsigned);
cu::Result cuDevicePrimaryCtxRetain(cu::Context*, cu::Device);
cu::Result cuCtxSetCurrent(cu::Context);
cu::Result cuStreamCreateWithPriority(cu::Stream*, unsigned, int);
cu::Result cuStreamDestroy_v2(cu::Stream);
cu::Result cuStreamQuery(cu::Stream);
cu::Result cuMemAlloc_v2(void**, size_t);
cu::Result cuMemFree_v2(void*);
cu::Result cuMemsetD32Async(void*, uint32_t, size_t, cu::Stream);
cu::Result cuMemsetD2D8Async(void*, size_t, uint8_t, size_t, size_t, cu::Stream);
}

namespace {

/// Makes a GPU's context current, with a stream and 64 bytes in it.
struct Started {
  explicit Started(cu::Device gpu = 0) {
    cu::Context context = nullptr;
    cuInit(0);
    cuDevicePrimaryCtxRetain(&context, gpu);
    cuCtxSetCurrent(context);
    cuStreamCreateWithPriority(&stream, cu::kStreamNonBlocking, 0);
    cuMemAlloc_v2(reinterpret_cast<void**>(&memory), 64);
  }

  cu::Stream stream = nullptr;
  char* memory = nullptr;
};

void expect_broken(const char* rule, void (*mistake)(const Started&)) { EXPECT_DEATH(mistake(Started()), rule); }

}  // namespace

TEST(FakeDriverDeathTest, TheRightContextMustBeCurrent) {
  expect_broken("a context must be current", [](const Started& gpu) {
    cuCtxSetCurrent(nullptr);
    cuMemFree_v2(gpu.memory);
  });
  expect_broken("the context of the stream must be current", [](const Started& gpu) {
    const Started other(1);
    cuStreamQuery(gpu.stream);
  });
}

TEST(FakeDriverDeathTest, HandlesAndMemoryMustBeLive) {
  expect_broken("a live stream", [](const Started& gpu) {
    cuStreamDestroy_v2(gpu.stream);
    cuStreamQuery(gpu.stream);
  });
  expect_broken("a live allocation", [](const Started& gpu) {
    cuMemFree_v2(gpu.memory);
    cuMemFree_v2(gpu.memory);
  });
}

TEST(FakeDriverDeathTest, FillsMustFitAndBeWithinReach) {
  expect_broken("within one allocation", [](const Started& gpu) { cuMemsetD32Async(gpu.memory, 0, 17, gpu.stream); });
  expect_broken("aligned", [](const Started& gpu) { cuMemsetD32Async(gpu.memory + 2, 0, 1, gpu.stream); });
  expect_broken("hold a row", [](const Started& gpu) { cuMemsetD2D8Async(gpu.memory, 4, 0, 8, 2, gpu.stream); });
  expect_broken("peer access", [](const Started& gpu) { cuMemsetD32Async(gpu.memory, 0, 1, Started(1).stream); });
}

TEST(FakeDriverDeathTest, TheHostCannotTouchDeviceMemory) {
  expect_broken("", [](const Started& gpu) { *static_cast<volatile char*>(gpu.memory) = 1; });
}

PROCESS_TEST(FakeDriver, AFaultLasts) {
  const Started gpu;
  fail_call("cuStreamQuery", cu::Result::illegal_address, 1);
  EXPECT_EQ(cuStreamQuery(gpu.stream), cu::Result::success);
  EXPECT_EQ(cuStreamQuery(gpu.stream), cu::Result::illegal_address);
  EXPECT_EQ(cuMemFree_v2(gpu.memory), cu::Result::illegal_address);
}
