// AMD's inline assembly, by family. The expected values follow from AMD's guides to its instruction sets.
#include <hip/hip_fp16.h>

#include "language/checks.h"

using namespace conformance;

namespace {

constexpr dim3 kBlock(64);

using Words = unsigned __attribute__((ext_vector_type(4)));
using Halves = _Float16 __attribute__((ext_vector_type(2)));
using Floats = float __attribute__((ext_vector_type(2)));
using Mask = unsigned long long;

// Each runs `text` with the result as %0, and the other arguments from %1 on.
// NOLINTBEGIN(bugprone-macro-parentheses): asm takes only a bare string.
#define RUN1(T, text, a)                       \
  [&] {                                        \
    T result;                                  \
    asm(text : "=&v"(result) : "v"(check(a))); \
    return result;                             \
  }()
#define RUN2(T, text, a, b)                                                  \
  [&] {                                                                      \
    T result;                                                                \
    asm(text : "=&v"(result) : "v"(check(a)), "v"(check(b)) : "vcc", "scc"); \
    return result;                                                           \
  }()
#define RUN3(T, text, a, b, c)                                                              \
  [&] {                                                                                     \
    T result;                                                                               \
    asm(text : "=&v"(result) : "v"(check(a)), "v"(check(b)), "v"(check(c)) : "vcc", "scc"); \
    return result;                                                                          \
  }()
#define UPDATE(old, text, a, b)                              \
  [&] {                                                      \
    auto result = check(old);                                \
    asm(text : "+v"(result) : "v"(check(a)), "v"(check(b))); \
    return result;                                           \
  }()
// NOLINTEND(bugprone-macro-parentheses)

template <class T>
__device__ bool are(T pair, float low, float high) {
  return pair[0] == low && pair[1] == high;
}

__device__ int shift_by(int value, int amount) {
  asm("v_lshlrev_b32 %0, %1 + 1, %0" : "+v"(value) : "n"(amount));
  return value;
}

TEST(Assembly, OperandsAreBound) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    const int t = threadIdx.x;
    int sum;
    int tied;
    asm("; a comment, with v_nothing in it\n"
        "start%=: V_ADD_U32_E32 %[sum] %[a] /* no commas */ %[b] // another\n"
        "\tv_mov_b32 v10, %[sum]\n"
        "v_mov_b32 v%c[number], (1 << 4) - 2 * 3\n"
        "v_add3_u32 %[tied], %[tied], v10, v[11]"
        : [sum] "=&v"(sum), [tied] "=v"(tied)
        : [a] "v"(t), [b] "s"(check(5)), "1"(check(100)), [number] "n"(11)
        : "v10", "v11");
    VERIFY(sum == t + 5 && tied == t + 115 && shift_by(t, 2) == 8 * t);

    unsigned long long joined;
    asm("v_mov_b32 v5, v2\nv_mov_b32 v4, -1" : "={v[4:5]}"(joined) : "{v2}"(t));
    VERIFY(joined == (Mask(t) << 32 | 0xffffffff));
    int a = t;
    int b = check(7);
    asm("v_dual_mov_b32 %0, %1 :: v_dual_add_nc_u32 %1, 1, %0\nv_swap_b32 %0, %1" : "+v"(a), "+v"(b));
    VERIFY(a == t + 1 && b == 7);
    float4 kept = make_float4(t, 1, 2, 3);
    asm volatile("" : "+v"(kept), "+a"(a), "+m"(b) : : "memory", "exec");
    VERIFY(kept.x == t && kept.w == 3 && a == t + 1 && b == 7);
    VERIFY(RUN1(double, "v_add_f64 %0, %1, 0x40240000", 0.5) == 10.5 &&
           RUN1(float, "v_mul_f32 %0, -2.5e-1, %1", 8.0F) == -2);
    VERIFY(RUN1(unsigned, "v_or_b32 %0, 1.0, %1", 1) == 0x3f800001 && RUN1(long, "v_lshlrev_b64 %0, %1, -1", 4) == -16);
  });
}

TEST(Assembly, IntegersCompute) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    const int t = threadIdx.x;
    VERIFY(RUN2(int, "v_subrev_u32 %0, %1, %2", t, 3) == 3 - t &&
           RUN2(int, "v_sub_nc_u32 %0, %1, %2 clamp", 3, t) == max(3 - t, 0));
    VERIFY(RUN2(int, "v_add_i32 %0, %1, %2 clamp", INT_MAX, t) == INT_MAX);
    VERIFY(RUN2(int, "v_mul_i32_i24 %0, %1, %2", 0x7fffffff, t) == -t &&
           RUN2(unsigned, "v_mul_hi_u32_u24 %0, %1, %2", -1, 1 << 16) == 255);
    VERIFY(RUN2(int, "v_mul_hi_i32 %0, %1, %2", -4, 1 << 30) == -1 &&
           RUN3(int, "v_mad_u32_u24 %0, %1, %2, %3", 0x1000003, t, 1) == 3 * t + 1);
    VERIFY(RUN3(int, "v_mad_i32_i16 %0, %1, %2, %3 op_sel:[1,0,0,0]", 0xfffe0005, t, 1) == 1 - 2 * t);
    VERIFY(RUN3(short, "v_mad_i16 %0, %1, %2, %3 clamp", -300, 300, t) == -32768);
    VERIFY(RUN2(int, "v_ashrrev_i32 %0, %1, %2", 33, -8) == -4 &&
           RUN2(Mask, "v_lshrrev_b64 %0, %1, %2", t, ~0ULL) == ~0ULL >> t);
    VERIFY(RUN3(int, "v_lshl_add_u32 %0, %1, %2, %3", t, 2, 1) == 4 * t + 1 &&
           RUN3(int, "v_add_lshl_u32 %0, %1, %2, %3", t, 2, 1) == 2 * t + 4);
    VERIFY(RUN3(int, "v_and_or_b32 %0, %1, %2, %3", t, 6, 64) == (t & 6) + 64 &&
           RUN3(int, "v_bfi_b32 %0, %1, %2, %3", 0xf0, 0x123, 0x456) == 0x426);
    VERIFY(RUN3(int, "v_med3_i32 %0, %1, %2, %3", 9, t - 20, -3) == min(max(t - 20, -3), 9) &&
           RUN3(int, "v_min3_u32 %0, %1, %2, %3", -1, 7, t) == min(t, 7));
    VERIFY(RUN3(int, "v_bfe_i32 %0, %1, %2, %3", 0xe50, 8, 4) == -2 && RUN2(int, "v_bfm_b32 %0, %1, %2", 3, 4) == 0x70);
    VERIFY(RUN3(int, "v_perm_b32 %0, %1, %2, %3", 0x11223344, 0x55667788, 0x0c040007) == 0x00448811);
    VERIFY(RUN3(int, "v_alignbit_b32 %0, %1, %2, %3", 1, 0x20, 4) == 0x10000002 &&
           RUN3(int, "v_sad_u32 %0, %1, %2, %3", t, 70, 1) == 71 - t);
    VERIFY(RUN1(int, "v_ffbh_u32 %0, %1", t) == (t == 0 ? -1 : __clz(t)) &&
           RUN1(int, "v_ffbl_b32 %0, %1", t) == int(__ffs(t)) - 1);
    VERIFY(RUN1(int, "v_ffbh_i32 %0, %1", -2) == 31 &&
           RUN2(int, "v_bcnt_u32_b32 %0, %1, %2", t, 1) == int(__popc(t)) + 1);
    VERIFY(RUN2(unsigned, "v_pk_sub_i16 %0, %1, %2 op_sel:[0,1] op_sel_hi:[1,0] clamp", 0x80000009, 0x00020001) ==
           0x80000007);
    VERIFY(RUN2(unsigned, "v_pk_lshrrev_b16 %0, %1, %2", 0x00040011, 0x80000010) == 0x08000008);
  });
}

TEST(Assembly, ScalarsCompute) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    VERIFY(RUN2(int, "s_add_u32 %0, %1, %2\ns_addc_u32 %0, %0, 10", -1, 3) == 13);
    VERIFY(RUN2(int, "s_add_i32 %0, %1, %2\ns_cselect_b32 %0, 1, 2", INT_MAX, 1) == 1);
    VERIFY(RUN2(int, "s_cmp_lt_i32 %1, %2\ns_cselect_b32 %0, 1, 2", -1, 3) == 1 &&
           RUN2(int, "s_cmp_lt_u32 %1, %2\ns_cselect_b32 %0, 1, 2", -1, 3) == 2);
    VERIFY(RUN2(int, "s_andn2_b32 %0, %1, %2\ns_cmov_b32 %0, 9", 6, 7) == 0 &&
           RUN2(int, "s_min_i32 %0, %1, %2\ns_cmov_b32 %0, 9", 6, 7) == 9);
    VERIFY(RUN2(long, "s_bfe_i64 %0, %1, %2", 0xeL << 40, 4 << 16 | 40) == -2 &&
           RUN2(int, "s_pack_hl_b32_b16 %0, %1, %2", 0x10002, 0x30004) == 0x40001);
    VERIFY(RUN1(int, "s_movk_i32 m0, 0xfffe\ns_mul_i32 %0, m0, %1", 4) == -8 &&
           RUN1(int, "s_bcnt0_i32_b64 %0, %1", 7L) == 61);
  });
}

TEST(Assembly, MasksCarryAndSelect) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    const unsigned t = threadIdx.x;
    unsigned low = 0xffffffe0;
    unsigned high = 5;
    asm("v_add_co_u32 %0, vcc, %0, %2\nv_addc_co_u32 %1, vcc, 0, %1, vcc" : "+v"(low), "+v"(high) : "v"(t) : "vcc");
    VERIFY((Mask(high) << 32 | low) == 0x5ffffffe0 + t);
    asm("v_sub_u32 %0, vcc, %0, %2\nv_subbrev_u32 %1, vcc, 0, %1, vcc" : "+v"(low), "+v"(high) : "v"(t) : "vcc");
    VERIFY(high == 5 && low == 0xffffffe0);

    Mask sum;
    Mask carries;
    asm("v_mad_u64_u32 %0, %1, %2, %3, %4" : "=v"(sum), "=s"(carries) : "r"(t), "v"(1U << 31), "v"(-(3ULL << 31)));
    VERIFY(sum == (t - 3ULL) << 31 && carries == __ballot(t >= 3));
    VERIFY(RUN2(int, "v_cmp_gt_u32 %1, %2\nv_cndmask_b32 %0, 1, 2", t, 9) == (t > 9 ? 2 : 1));
    VERIFY(RUN2(float, "v_cmp_nlt_f32 vcc, %1, %2\nv_cndmask_b32 %0, 0, -%2, vcc", NAN, 2.0F) == -2);
    VERIFY(RUN2(int, "v_cmp_class_f64 vcc, %1, %2\nv_cndmask_b32 %0, 0, 1, vcc", -HUGE_VAL, 4) == 1);
    int chosen;
    asm("v_cmp_lt_u32 s[4:5], %1, 20\nv_cmp_ne_u32 vcc, %1, 3\ns_and_b64 vcc, vcc, s[4:5]\nv_cndmask_b32 %0, 0, 1, vcc"
        : "=v"(chosen)
        : "v"(t)
        : "s4", "s5", "vcc", "scc");
    VERIFY(chosen == (t < 20 && t != 3));
    if (t % 3 == 0) {
      asm volatile("s_mov_b64 %0, exec" : "=s"(carries));
      VERIFY(carries == __ballot(true));
    }
  });
}

TEST(Assembly, RealsCompute) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    const float x = threadIdx.x;
    const float near_one = 1 + 0x1p-12F;
    VERIFY(UPDATE(-1.0F, "v_fmac_f32 %0, %1, %2", near_one, near_one) == 0x1p-11F + 0x1p-24F);
    VERIFY(UPDATE(-1.0F, "v_mac_f32 %0, %1, %2", near_one, near_one) == 0x1p-11F &&
           UPDATE(0.0F, "v_mac_f32 %0, %1, %2", 0x1p-130F, 0x1p20F) == 0);
    VERIFY(RUN2(float, "v_add_f32_e64 %0, -|%1|, abs(%2) mul:2", -x, -3.0F) == 6 - 2 * x);
    VERIFY(RUN2(float, "v_mul_f32 %0, %1, %2 clamp", x - 4, 0.25F) == fminf(fmaxf(x / 4 - 1, 0), 1) &&
           RUN2(float, "v_mul_f32 %0, %1, %2 clamp", NAN, x) == 0);
    VERIFY(RUN2(float, "v_mul_legacy_f32 %0, %1, %2", 0.0F, HUGE_VALF) == 0 &&
           RUN3(float, "v_max3_f32 %0, %1, abs(%2), %3", NAN, -x, 5.0F) == fmaxf(x, 5));
    VERIFY(RUN3(double, "v_fma_f64 %0, %1, %2, neg(%3)", double{x}, 3.0, 1.0) == 3 * x - 1 &&
           RUN1(double, "v_rndne_f64 %0, %1", 2.5) == 2);
    VERIFY(fabsf(RUN1(float, "v_exp_f32 %0, %1", 3.0F) - 8) < 1e-5F &&
           fabsf(RUN1(float, "v_rcp_f32 %0, %1", 4.0F) - 0.25F) < 1e-6F);
    VERIFY(fabsf(RUN1(float, "v_sin_f32 %0, %1", 0.25F) - 1) < 1e-6F &&
           RUN2(float, "v_ldexp_f32 %0, %1, %2", x, -1) == x / 2);
    VERIFY(RUN1(int, "v_cvt_i32_f32 %0, %1", 1e20F) == INT_MAX && RUN1(unsigned, "v_cvt_u32_f64 %0, %1", -3.0) == 0);
    VERIFY(RUN1(int, "v_cvt_flr_i32_f32 %0, %1", -x - 0.5F) == -x - 1 &&
           RUN1(float, "v_cvt_f32_ubyte2 %0, %1", 0xf00000) == 240);
    VERIFY(RUN2(unsigned, "v_cvt_pk_bf16_f32 %0, %1, %2", 1.005F, -2.0F) == 0xc0003f81 &&
           RUN2(unsigned, "v_cvt_pkrtz_f16_f32 %0, %1, %2", 1.0009F, 2.0F) == 0x40003c00);
    VERIFY(UPDATE(0xabcd, "v_cvt_pk_fp8_f32 %0, %1, %2 op_sel:[0,0,1]", 1.0F, 2.0F) == 0x4038abcd &&
           RUN1(float, "v_cvt_f32_fp8_sdwa %0, %1 src0_sel:BYTE_1", 0x4000) == 2);
  });
}

TEST(Assembly, PartsOfRegistersAreSelected) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    const int t = threadIdx.x;
    const Halves a = {_Float16(t), 2};
    const Halves b = {3, -5};
    VERIFY(are(RUN3(Halves, "v_pk_fma_f16 %0, %1, %2, %3 op_sel:[0,1,0] op_sel_hi:[1,0,1] neg_hi:[0,0,1]", a, b, b),
               3 - 5 * t, 11));
    VERIFY(are(RUN1(Halves, "v_pk_mul_f16 %0, %1, 2.0 op_sel_hi:[1,0]", a), 2 * t, 4));
    VERIFY(are(RUN2(Floats, "v_pk_add_f32 %0, %1, %2 neg_lo:[0,1]", (Floats{float(t), 2}), (Floats{3, 4})), t - 3, 6));
    VERIFY(RUN3(float, "v_fma_mix_f32 %0, %1, -%2, %3 op_sel:[0,1,0] op_sel_hi:[1,1,0]", a, b, 0.5F) == 5 * t + 0.5F);
    VERIFY(are(UPDATE(b, "v_fma_mixhi_f16 %0, %1, %2, 1.0", 2.0F, 4.0F), 3, 9) &&
           are(UPDATE(b, "v_add_f16 %0.h, %1.l, %2.h", a, a), 3, t + 2));
    VERIFY(are(RUN2(Halves, "v_pack_b32_f16 %0, %1, %2 op_sel:[1,0]", a, b), 2, 3) &&
           RUN1(float, "v_cvt_f32_f16_sdwa %0, %1 src0_sel:WORD_1", b) == -5);
    VERIFY(RUN2(int,
                "v_mul_i32_i24 %0, sext(%1), %2 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_1 src1_sel:BYTE_3",
                0xfe00, 0x80000000) == -256);
    VERIFY(UPDATE(0x11223344, "v_add_u32_sdwa %0, %1, %2 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE", t, 0x100) ==
           (0x11220044 | t << 8));
    VERIFY(UPDATE(0x11223344U, "v_add_u32_sdwa %0, %1, %2 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT", 0x70, 0x10) ==
           0xffff8000);

    float sum = 1;
    asm volatile("v_dot2_f32_f16 %0, %1, %2, %0" : "+v"(sum) : "v"(__floats2half2_rn(t, 2)), "v"(check(b)));
    VERIFY(sum == 3 * t - 9 && UPDATE(t, "v_dot4c_i32_i8 %0, %1, %2", 0xff02, 0x0304) == t + 5);
    VERIFY(RUN3(int, "v_dot4_i32_iu8 %0, %1, %2, %3 neg_lo:[1,0,0]", 0xff, 0xff, t) == t - 255);
    VERIFY(RUN3(unsigned, "v_dot2_u32_u16 %0, %1, %2, %3 clamp", -1, -1, t) == UINT_MAX);
  });
}

TEST(Assembly, LanesExchangeValues) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    const int t = threadIdx.x;
    const int column = t % 16;
    int sum = 1;
    asm volatile(
        "s_nop 4\nv_add_u32 %0, %0, %0 row_shr:1 bound_ctrl:0\nv_add_u32 %0, %0, %0 row_shr:2 bound_ctrl:1\n"
        "v_add_u32_dpp %0, %0, %0 row_shr:4 bank_mask:0xe\nv_add_u32 %0, %0, %0 row_shr:%1\n"
        "v_add_u32 %0, %0, %0 row_bcast:15 row_mask:0xa"
        : "+v"(sum)
        : "n"(8));
    VERIFY(sum == t % 32 + 1);
    VERIFY(UPDATE(-1, "v_sub_u32 %0, %1, %2 row_shl:3", t, 100) == (column < 13 ? t - 97 : -1));
    VERIFY(RUN1(int, "v_mov_b32_dpp %0, %1 quad_perm:[1,0,3,2]", t) == (t ^ 1) &&
           RUN1(int, "v_mov_b32_dpp %0, %1 dpp8:[7,6,5,4,3,2,1,0]", t) == (t ^ 7));
    VERIFY(RUN1(long, "v_mov_b64_dpp %0, %1 row_newbcast:2", long{t} << 40 | t) ==
           (long{t - column + 2} << 40 | (t - column + 2)));
    VERIFY(RUN1(int, "ds_swizzle_b32 %0, %1 offset:swizzle(SWAP, 4)", t) == (t ^ 4) &&
           RUN1(int, "ds_swizzle_b32 %0, %1 offset:swizzle(BROADCAST,8,3)", t) == (t & ~7) + 3);
    VERIFY(RUN1(int, "ds_swizzle_b32 %0, %1 offset:swizzle(BITMASK_PERM, \"p01ip\")", t) == (((t & ~8) | 4) ^ 2));
    const int first = t - __lane_id();
    VERIFY(RUN2(int, "ds_bpermute_b32 %0, %1, %2 offset:4", 8, t) == first + 3 &&
           RUN1(int, "v_readlane_b32 %0, %1, 5", t) == first + 5);
    VERIFY(RUN1(int, "v_readfirstlane_b32 %0, %1", t) == first &&
           UPDATE(t, "v_writelane_b32 %0, %1, %2", -1, 2) == (t == first + 2 ? -1 : t));
    VERIFY(RUN1(int, "v_mbcnt_lo_u32_b32 %0, %1, 0\nv_mbcnt_hi_u32_b32 %0, %1, %0", -1) == t - first);
    VERIFY(RUN1(int, "v_permlanex16_b32 %0, %1, 0x76543210, 0xfedcba98", t) == (t ^ 16));
  });
}

TEST(Assembly, GlobalMemoryIsAccessed) {
  DeviceBuffer<unsigned> buffer(8 * kBlock.x + 4);
  check_on_device(1, kBlock, [all = buffer.data()] __device__(Checker check) {
    const unsigned t = threadIdx.x;
    unsigned* own = all + 8 * t;
    asm volatile("global_store_dwordx4 %0, %1, off\ns_waitcnt vmcnt(0)"
                 :
                 : "v"(own), "v"(Words{t, 0x8281, 2, 3})
                 : "memory");
    asm volatile("flat_store_dwordx2 %0, %1 offset:%2 glc slc\n\ts_waitcnt (%3)"
                 :
                 : "v"(own), "v"(5ULL << 32 | 4), "n"(20), "I"(0)
                 : "memory");
    asm volatile("global_store_short_d16_hi %0, %1, %2 offset:16 sc0 sc1"
                 :
                 : "v"(32 * t), "v"(0x70000), "s"(all)
                 : "memory");
    VERIFY(own[0] == t && own[3] == 3 && own[4] == 7 && own[5] == 4 && own[6] == 5 && own[7] == 0);

    short narrow;
    asm volatile("flat_load_sbyte %0, %1 offset:4 glc\n\ts_waitcnt vmcnt(0) & lgkmcnt(0)"
                 : "=v"(narrow)
                 : "v"(own)
                 : "memory");
    asm volatile("s_waitcntvmcnt(0)\n\"s_waitcnt\"vmcnt(0)\n\"\"(0)");  // As rocPRIM and hipCUB spell their waits.
    unsigned halves = 0x1234;
    asm volatile("global_load_d16_hi_u8 %0, %1, off offset:-3" : "+v"(halves) : "v"(own + 2) : "memory");
    VERIFY(narrow == -127 && halves == 0x821234);
    __uint128_t wide;
    asm volatile("global_load_b128 %0, %1 off th:TH_DEFAULT scope:SCOPE_DEV\ns_wait_loadcnt 0x0"
                 : "=v"(wide)
                 : "v"(own)
                 : "memory");
    VERIFY(unsigned(wide) == t && wide >> 96 == 3);

    const Words descriptor = {unsigned(uintptr_t(all)), unsigned(uintptr_t(all) >> 32), 32 * 40, 0};
    unsigned bounded;
    asm volatile("buffer_load_dword %0, %1, %2, 0 offen offset:12"
                 : "=v"(bounded)
                 : "v"(32 * t), "s"(descriptor)
                 : "memory");
    VERIFY(bounded == (t < 40 ? 3 : 0));

    unsigned old;
    asm volatile("global_atomic_cmpswap %0, %1, %2, off glc"
                 : "=v"(old)
                 : "v"(own), "v"(Mask(t) << 32 | 99)
                 : "memory");
    VERIFY(old == t && own[0] == 99);
    unsigned* totals = all + 8 * kBlock.x;
    asm volatile(
        "flat_atomic_add %0, %1\nglobal_atomic_smin %0, %2, off offset:4\nglobal_atomic_add_f32 %0, %3, off offset:8\n"
        "global_atomic_pk_add_f16 %0, %4, off offset:12\nbuffer_wbinvl1_vol\ns_barrier"
        :
        : "v"(totals), "v"(t), "v"(-t), "v"(0.5F), "v"(Halves{1, 2})
        : "memory");
    Words seen;
    asm volatile("s_load_dwordx4 %0, %1, 0x0\ns_waitcnt lgkmcnt(0)" : "=s"(seen) : "s"(totals) : "memory");
    VERIFY(seen.x == 63 * 32 && seen.y == -63U && __uint_as_float(seen.z) == 32 && seen.w == 0x58005400);
  });
}

TEST(Assembly, SharedMemoryIsAccessed) {
  check_on_device(2, kBlock, [] __device__(Checker check) {
    __shared__ unsigned words[128];
    __shared__ unsigned counter;
    const unsigned t = threadIdx.x;
    const auto address = [](const unsigned* pointer) {
      return static_cast<unsigned>(reinterpret_cast<uintptr_t>(pointer));
    };
    if (t == 0) counter = 0;
    asm volatile("ds_write2st64_b32 %0, %1, %2 offset1:1\ns_waitcnt lgkmcnt(0)\ns_barrier"
                 :
                 : "v"(address(words + t)), "v"(t), "v"(t + 100)
                 : "memory");
    VERIFY(words[63 - t] == 63 - t && words[127 - t] == 163 - t);
    Mask pair;
    asm volatile("ds_load_2addr_b32 %0, %1 offset0:2 offset1:1"
                 : "=v"(pair)
                 : "v"(address(words) + 4 * (t / 2))
                 : "memory");
    VERIFY(pair == (Mask(t / 2 + 1) << 32 | (t / 2 + 2)));
    Words four;
    asm volatile("ds_read_b128 %0, %1 offset:256"
                 : "=v"(four)
                 : "v"((__attribute__((address_space(3))) unsigned*)words)
                 : "memory");
    VERIFY(four.x == 100 && four.w == 103);
    asm volatile("ds_add_u32 %0, %1\ns_barrier_signal -1\ns_barrier_wait -1"
                 :
                 : "v"(address(&counter)), "v"(2)
                 : "memory");
    unsigned old;
    asm volatile("ds_cmpst_rtn_b32 %0, %1, %2, %3\nds_cmpstore_b32 %1, %4, %3"
                 : "=&v"(old)
                 : "v"(address(words + t)), "v"(t), "v"(7), "v"(8)
                 : "memory");
    VERIFY(counter == 128 && old == t && words[t] == 8);
  });
}

TEST(Assembly, ACoherentLoadSeesAnotherBlocksStore) {
  DeviceBuffer<unsigned> buffer(2);
  check_on_device(2, 1, [flag = buffer.data()] __device__(Checker check) {
    if (blockIdx.x == 1) {
      flag[1] = 42;
      asm volatile("s_waitcnt vmcnt(0)\nglobal_store_dword %0, %1, off glc" : : "v"(flag), "v"(1) : "memory");
      return;
    }
    for (unsigned seen = 0; seen == 0;)  // NOLINT(bugprone-infinite-loop): the assembly writes it.
      asm volatile("s_sleep 1\nglobal_load_dword %0, %1, off glc\ns_waitcnt vmcnt(0)"
                   : "=v"(seen)
                   : "v"(flag)
                   : "memory");
    VERIFY(flag[1] == 42);
  });
}

TEST(Assembly, ClocksAndIdsAreRead) {
  check_on_device(3, kBlock, [] __device__(Checker check) {
    const Mask before = wall_clock64();
    Mask time;
    unsigned unit;
    unsigned die;
    asm volatile(
        "s_setprio 3\ns_memrealtime %0\ns_getreg_b32 %1, hwreg(HW_REG_HW_ID, 8, 4)\ns_getreg_b32 %2, "
        "hwreg(HW_REG_XCC_ID)\ns_trap 3"
        : "=s"(time), "=s"(unit), "=s"(die));
    VERIFY(before <= time && time <= Mask(wall_clock64()) && unit == blockIdx.x && die == 0);
  });
}

}  // namespace
