// AMD's builtins and __ockl functions for ids, and for moving data between lanes.
#include "language/checks.h"

extern "C" {
__device__ float __ockl_wfred_add_f32(float);
__device__ long __ockl_wfred_min_i64(long);
__device__ int __ockl_wfscan_add_i32(int, bool is_inclusive);
__device__ double __ockl_wfscan_max_f64(double, bool is_inclusive);
}
__device__ int write_lane(int value, int lane, int old) __asm("llvm.amdgcn.writelane.i32");
__device__ float read_float(float value, int lane) __asm("llvm.amdgcn.readlane.f32");

namespace conformance {
namespace {

TEST(AmdLanes, Ids) {
  check_on_device(dim3(3, 2), dim3(8, 4, 2), [] __device__(Checker check) {
    VERIFY(__builtin_amdgcn_workitem_id_z() == threadIdx.z && __builtin_amdgcn_workgroup_id_y() == blockIdx.y);
    VERIFY(__builtin_amdgcn_workgroup_size_y() == 4 && __builtin_amdgcn_grid_size_x() == 24);
    VERIFY(__ockl_get_local_id(1) == threadIdx.y && __ockl_get_group_id(0) == blockIdx.x);
    VERIFY(__ockl_get_local_size(2) == 2 && __ockl_get_num_groups(1) == 2 && __ockl_get_local_size(3) == 1);
    VERIFY(__ockl_get_global_id(1) == blockIdx.y * 4 + threadIdx.y && __ockl_get_global_size(0) == 24);
    VERIFY(__builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0)) == __ockl_lane_u32());
    VERIFY(static_cast<int>(__builtin_amdgcn_wavefrontsize()) == warpSize);
    VERIFY(__ockl_wgred_add_i32(static_cast<int>(threadIdx.x) - 4) == -32);
    VERIFY(__ockl_wgred_or_i32(1 << threadIdx.y) == 15 && __ockl_wgred_and_i32(threadIdx.x | 24) == 24);
  });
}

__global__ __attribute__((amdgpu_flat_work_group_size(1, 128))) void plain_kernel() {}

template <int threads>
__global__ __attribute__((amdgpu_flat_work_group_size(1, threads), amdgpu_waves_per_eu(1, 2))) void template_kernel() {}

TEST(AmdLanes, FlatWorkGroupSizeLimitsBlocks) {
  hipFuncAttributes attributes{};
  ASSERT_HIP(hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(plain_kernel)));
  EXPECT_EQ(attributes.maxThreadsPerBlock, 128);
  ASSERT_HIP(hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(template_kernel<256>)));
  EXPECT_EQ(attributes.maxThreadsPerBlock, 256);
}

TEST(AmdLanes, PermutesAndSwizzles) {
  check_on_device(1, 128, [] __device__(Checker check) {
    const int lane = static_cast<int>(__lane_id());
    const int row = lane & ~15;
    VERIFY(__builtin_amdgcn_ds_permute(4 * (lane / 2), lane) == (lane < warpSize / 2 ? 2 * lane + 1 : 0));
    VERIFY(__hip_ds_bpermutef(4 * (lane ^ 2), 0.5f * lane) == 0.5f * (lane ^ 2));
    VERIFY(__hip_ds_swizzlef(0.5f * lane, 0x041f) == 0.5f * (lane ^ 1));
    VERIFY(__builtin_amdgcn_ds_swizzle(lane, 0x801b) == (lane ^ 3));
    VERIFY(__builtin_amdgcn_ds_swizzle(lane, 0x01e0) == (lane & 32) + 15);
    VERIFY(__builtin_amdgcn_ds_swizzle(lane, 0xc020) == (lane & 32) + (lane + 1) % 32);
    VERIFY(__builtin_amdgcn_ds_swizzle(lane, 0xc420) == (lane & 32) + (lane + 31) % 32);
    VERIFY(__builtin_amdgcn_ds_swizzle(lane, 0xe000) == (lane & 32) + static_cast<int>(__brev(lane & 31) >> 27));
    VERIFY(static_cast<int>(__builtin_amdgcn_permlane16(0, lane, 0x89abcdef, 0x01234567, false, false)) == (lane ^ 15));
    VERIFY(static_cast<int>(__builtin_amdgcn_permlanex16(0, lane, 0x76543210, 0xfedcba98, true, true)) == (lane ^ 16));
    VERIFY(static_cast<int>(__builtin_amdgcn_permlanex16_var(0, lane, lane + 1, false, false)) ==
           (row ^ 16) + (lane + 1) % 16);
    VERIFY(static_cast<int>(__builtin_amdgcn_permlane64(lane)) == (warpSize == 64 ? lane ^ 32 : lane));
    const auto swapped = __builtin_amdgcn_permlane16_swap(lane, 100 + lane, false, false);
    VERIFY(swapped[0] == (lane & 16 ? 84U + lane : lane) && swapped[1] == (lane & 16 ? 100U + lane : lane + 16));
    VERIFY(write_lane(-1, 5, lane) == (lane == 5 ? -1 : lane) && read_float(0.5f * lane, 3) == 1.5f);
  });
}

TEST(AmdLanes, DppMovesAnyType) {
  check_on_device(1, 128, [] __device__(Checker check) {
    const int lane = static_cast<int>(__lane_id());
    VERIFY(__builtin_amdgcn_update_dpp(-1, lane, 0x112, 0xf, 0xf, false) == (lane % 16 < 2 ? -1 : lane - 2));
    VERIFY(__builtin_amdgcn_update_dpp(-1, lane, 0x101, 0xf, 0xf, true) == (lane % 16 == 15 ? 0 : lane + 1));
    VERIFY(__builtin_amdgcn_update_dpp(-1, lane, 0x142, 0xa, 0xf, false) ==
           (lane / 16 % 2 == 0 ? -1 : lane / 16 * 16 - 1));
    VERIFY(__builtin_amdgcn_update_dpp(-1, lane, 0x153, 0xf, 0x3, true) == (lane % 16 < 8 ? lane / 16 * 16 + 3 : -1));
    VERIFY(__builtin_amdgcn_mov_dpp(lane, 0x141, 0xf, 0xf, true) == (lane ^ 7));
    VERIFY(__builtin_amdgcn_update_dpp(0.25f, lane + 0.5f, 0x111, 0xf, 0xf, false) ==
           (lane % 16 ? lane - 0.5f : 0.25f));
    VERIFY(__builtin_amdgcn_mov_dpp(lane + 0.1, 0xb1, 0xf, 0xf, false) == (lane ^ 1) + 0.1);
    VERIFY(__builtin_amdgcn_mov_dpp(static_cast<short>(-lane), 0x140, 0xf, 0xf, false) == -(lane ^ 15));
    VERIFY(__builtin_amdgcn_mov_dpp8(static_cast<long>(lane) << 30, 001234567) == static_cast<long>(lane ^ 7) << 30);
    // An inactive lane is no source.
    if (lane % 4 != 0)
      VERIFY(__builtin_amdgcn_update_dpp(-1, lane, 0x111, 0xf, 0xf, false) == (lane % 4 == 1 ? -1 : lane - 1));
  });
}

TEST(AmdLanes, Votes) {
  check_on_device(1, 128, [] __device__(Checker check) {
    const int lane = static_cast<int>(__lane_id());
    const unsigned long long all = ~0ULL >> (64 - warpSize);
    VERIFY(__builtin_amdgcn_ballot_w64(lane % 2 == 0) == (0x5555555555555555 & all));
    VERIFY(__builtin_amdgcn_inverse_ballot_w64(check(6UL)) == (lane == 1 || lane == 2));
    // LLVM numbers the comparisons: equal, unequal, and then >, >=, < and <= for unsigned and for signed integers.
    const unsigned long long outcomes[] = {4, all - 4, all - 7 + 1, all - 3 + 1, 2, 6, all - 7, all - 3, 3, 7};
    for (int predicate = 32; predicate < 42; ++predicate) {
      VERIFY(__builtin_amdgcn_sicmp(lane - 1, 1, predicate) == outcomes[predicate - 32]);
      VERIFY(__builtin_amdgcn_uicmpl(lane - 1L, 1, predicate) == outcomes[predicate - 32]);
    }
    const float x = lane == 0 ? __builtin_nanf("") : lane;
    VERIFY(__builtin_amdgcn_fcmpf(x, 2, 5) == 6 && __builtin_amdgcn_fcmp(x, 2, 12) == 3);  // Ordered <=, unordered <
    if (lane % 8 == 3) {
      VERIFY(__builtin_amdgcn_read_exec_lo() == 0x08080808 && __builtin_amdgcn_readfirstlane(lane) == 3);
      VERIFY(static_cast<int>(__ockl_activelane_u32()) == lane / 8);
      VERIFY(__ockl_wfall_i32(lane) && __ockl_wfany_i32(lane == 11) && !__ockl_wfany_i32(lane == 12));
    }
  });
}

TEST(AmdLanes, ReductionsAndScans) {
  check_on_device(1, 128, [] __device__(Checker check) {
    const int lane = static_cast<int>(__lane_id());
    const int sum = warpSize * (warpSize - 1) / 2;
    VERIFY(__ockl_wfred_add_f32(lane) == sum &&
           __ockl_wfred_min_i64((5L - lane) * 0x100000000) == (6L - warpSize) * 0x100000000);
    VERIFY(__ockl_wfscan_add_i32(lane, true) == lane * (lane + 1) / 2);
    VERIFY(__ockl_wfscan_max_f64(lane, false) == (lane == 0 ? -__builtin_inf() : lane - 1));
    VERIFY(static_cast<int>(__builtin_amdgcn_wave_reduce_sub_u32(lane, 0)) == -sum);
    if (lane >= 3 && lane < 6) {
      VERIFY(__builtin_amdgcn_wave_reduce_add_u64(lane, 0) == 12 && __builtin_amdgcn_wave_reduce_xor_b32(lane, 0) == 2);
      VERIFY(__builtin_amdgcn_wave_reduce_fmax_f32(-lane, 0) == -3 &&
             __builtin_amdgcn_wave_reduce_min_u32(lane - 4, 0) == 0);
    }
  });
}

}  // namespace
}  // namespace conformance
