// AMD's builtins for atomics, buffers and shared memory.
#include "language/checks.h"

template <class T, int count>
using Vector = T __attribute__((ext_vector_type(count)));
using SharedWord = __attribute__((address_space(3))) unsigned;

// Libraries such as Composable Kernel declare these intrinsics, and make the descriptor themselves.
__device__ Vector<float, 2> load_pair(Vector<int, 4>, int, int, int) __asm("llvm.amdgcn.raw.buffer.load.v2f32");
__device__ void store_half(_Float16, Vector<int, 4>, int, int, int) __asm("llvm.amdgcn.raw.buffer.store.f16");
__device__ float add_float(float, Vector<int, 4>, int, int, int) __asm("llvm.amdgcn.raw.buffer.atomic.fadd.f32");
__device__ void load_to_shared(Vector<int, 4>, SharedWord*, int, int, int, int,
                               int) __asm("llvm.amdgcn.raw.buffer.load.lds");

namespace conformance {
namespace {

struct Totals {
  double sum, least;
  unsigned long counter;
  float single;
  Vector<_Float16, 2> halves;
  Vector<short, 2> bfloats;
};

TEST(AmdMemory, Atomics) {
  DeviceBuffer<Totals> buffer(1);
  check_on_device(2, 64, [totals = buffer.data()] __device__(Checker check) {
    __shared__ float sum;
    __shared__ int counter;
    if (threadIdx.x == 0) sum = counter = 0;
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_ds_faddf((__attribute__((address_space(3))) float*)&sum, 1, __ATOMIC_RELAXED, 0, false);
    __builtin_amdgcn_ds_atomic_fadd_f32(&sum, 0.5f);
    VERIFY(__builtin_amdgcn_ds_append(&counter) % warpSize == 0);
    __builtin_amdgcn_s_barrier_signal(-1);
    __builtin_amdgcn_s_barrier_wait(-1);
    VERIFY(sum == 96 && counter == 64);
    __builtin_amdgcn_global_atomic_fadd_f64(&totals->sum, 0.25);
    __builtin_amdgcn_flat_atomic_fmin_f64(&totals->least, -1.0 * threadIdx.x);
    __builtin_amdgcn_atomic_inc64(&totals->counter, 99, __ATOMIC_SEQ_CST, "agent");
    __ockl_atomic_add_noret_f32(&totals->single, 2);
    __builtin_amdgcn_global_atomic_fadd_v2f16(&totals->halves, Vector<_Float16, 2>{1, -2});
    __builtin_amdgcn_flat_atomic_fadd_v2bf16(&totals->bfloats, Vector<short, 2>{0x3f80, 0});

    int local = check(0);
    VERIFY(__builtin_amdgcn_is_shared(&sum) && !__builtin_amdgcn_is_shared(totals));
    VERIFY(__builtin_amdgcn_is_private(&local) && !__builtin_amdgcn_is_private(&sum));
  });
  const Totals totals = buffer.read()[0];
  EXPECT_TRUE(totals.sum == 32 && totals.least == -63 && totals.counter == 28 && totals.single == 256);
  EXPECT_TRUE(totals.halves[0] == 128 && totals.halves[1] == -256 && totals.bfloats[0] == 0x4300);
}

TEST(AmdMemory, BuffersCheckEachWord) {
  DeviceBuffer<unsigned> memory(tabulate(40, [](size_t i) { return static_cast<unsigned>(100 + i); }));
  check_on_device(1, 32, [words = memory.data()] __device__(Checker check) {
    const __amdgpu_buffer_rsrc_t buffer = __builtin_amdgcn_make_buffer_rsrc(words, 0, 4 * 30, 0x20000);
    const unsigned i = threadIdx.x;
    const auto loaded = __builtin_amdgcn_raw_buffer_load_b96(buffer, 4 * i, 0, 0);
    for (unsigned word = 0; word < 3; ++word) VERIFY(loaded[word] == (i + word < 30 ? 100 + i + word : 0));
    VERIFY(__builtin_amdgcn_raw_buffer_load_b8(buffer, 4 * i, 8, 0) == (i < 30 ? 102 + i : 0));
    VERIFY(__builtin_amdgcn_raw_buffer_load_b32(buffer, -4, 0, 0) == 0);
    __syncthreads();
    __builtin_amdgcn_raw_buffer_store_b64(Vector<unsigned, 2>{2 * i, 2 * i + 1}, buffer, 8 * i, 0, 0);
    __syncthreads();
    VERIFY(__builtin_amdgcn_raw_ptr_buffer_atomic_add_i32(1, buffer, 4 * i, 0, 0) == static_cast<int>(i < 30 ? i : 0));
  });
  EXPECT_EQ(memory.read(), tabulate(40, [](size_t i) { return static_cast<unsigned>(i < 30 ? i + 1 : 100 + i); }));
}

TEST(AmdMemory, ProgramsMayDeclareTheBufferIntrinsics) {
  DeviceBuffer<float> memory(std::vector<float>{1, 2, 3, 0, 5});
  check_on_device(1, 1, [numbers = memory.data()] __device__(Checker check) {
    const struct {
      float* address;
      int bytes, flags;
    } descriptor = {numbers, 16, 0x20000};
    const auto buffer = __builtin_bit_cast(Vector<int, 4>, descriptor);
    VERIFY(load_pair(buffer, 4, 0, 0).y == 3 && load_pair(buffer, 12, 0, 0).y == 0);
    VERIFY(add_float(10, buffer, 4, 0, 0) == 2 && add_float(10, buffer, 16, 0, 0) == 0);
    store_half(2, buffer, 14, 0, 0);
    __shared__ unsigned word;
    load_to_shared(buffer, (SharedWord*)&word, 4, 8, 0, 0, 0);
    VERIFY(word == __float_as_uint(3));
  });
  EXPECT_EQ(memory.read(), (std::vector<float>{1, 12, 3, 2, 5}));
}

TEST(AmdMemory, LoadsToSharedMemoryAndTransposes) {
  DeviceBuffer<short> memory(tabulate(512, [](size_t i) { return static_cast<short>(i); }));
  check_on_device(1, warp_size(), [numbers = memory.data()] __device__(Checker check) {
    __shared__ __attribute__((aligned(16))) short tile[512];
    const int lane = static_cast<int>(__lane_id());
    __builtin_amdgcn_global_load_lds(numbers + (lane ^ 1), tile, 2, 4, 0);
    __syncthreads();
    VERIFY(tile[2 + 2 * lane] == (lane ^ 1) + 2 && tile[3 + 2 * lane] == 0);
    __syncthreads();
    __builtin_amdgcn_global_load_lds(numbers + 8 * lane, tile + 8 * lane, 16, 0, 0);
    __syncthreads();
    VERIFY(tile[8 * (lane ^ 5) + 7] == 8 * (lane ^ 5) + 7);
    const auto column = __builtin_amdgcn_ds_read_tr16_b64_v4i16(tile + 4 * lane);
    for (int row = 0; row < 4; ++row) VERIFY(column[row] == lane / 16 * 64 + 16 * row + lane % 16);
    const auto eight = __builtin_amdgcn_global_load_tr_b128_v8i16(numbers + 8 * lane);
    for (int row = 0; row < 8; ++row) VERIFY(eight[row] == lane / 8 * 64 + 8 * row + lane % 8);
  });
}

}  // namespace
}  // namespace conformance
