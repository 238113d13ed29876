// The ALU instructions that have a builtin, and so share its definition in the device library.
#include "compiler/input/assembly/amd/library.h"
#include "compiler/input/assembly/amd/operations.h"

namespace heddle::compiler::assembly::amd {
using namespace llvm;
namespace {

/// Calls the builtin with the sources, followed by `more`.
Value* call(Sources& x, const Twine& builtin, ArrayRef<Value*> more = {}) {
  append_range(x.values, more);
  Value* result = call_builtin(x.builder, builtin, x.values);
  return result->getType()->isIntegerTy(1) ? result : reinterpret(x.builder, result, x.result);
}

Value* call_named(Sources& x) { return call(x, x.builtin); }

/// The builtin has the instruction's own name.
Value* call_namesake(Sources& x) { return call(x, StringRef(x.instruction.name).drop_front(2)); }

/// The builtin's name ends in h for a half and in f for a float.
Value* call_by_type(Sources& x) {
  return call(x, Twine(x.builtin) + (x[0]->getType()->isHalfTy() ? "h" : x[0]->getType()->isFloatTy() ? "f" : ""));
}

Value* call_in_float(Sources& x) {
  return x->CreateFPTrunc(call_builtin(x.builder, x.builtin, x->CreateFPExt(x[0], x->getFloatTy())), x.result);
}

Value* call_saturating(Sources& x) { return call(x, x.builtin, x->getInt1(x.take_clamp())); }

Value* scale_half(Sources& x) {
  x.values[1] = x->CreateSExt(x[1], x->getInt32Ty());
  return call_named(x);
}

/// The bits of neg_lo say which operands are signed.
Value* mixed_sign_dot(Sources& x) {
  const unsigned signs = x.instruction.take_list("neg_lo").value_or(0);
  x.values = {x->getInt1((signs & 1) != 0), x[0], x->getInt1((signs & 2) != 0), x[1], x[2]};
  return call_saturating(x);
}

Value* number_or_zero(Sources& x, StringRef modifier) {
  Value* number = x.instruction.take_number(modifier);
  return number != nullptr ? number : x->getInt32(0);
}

Value* permute(Sources& x) {
  x.values[0] = x->CreateAdd(x[0], x->CreateTrunc(number_or_zero(x, "offset"), x.result));
  return call_named(x);
}

/// The bits of op_sel ask to read inactive lanes, and to give zero where there is no source.
Value* permute_in_rows(Sources& x) {
  const unsigned flags = x.instruction.take_list("op_sel").value_or(0);
  return call(x, StringRef(x.instruction.name).drop_front(2).drop_back(4),
              {x->getInt1((flags & 1) != 0), x->getInt1((flags & 2) != 0)});
}

Value* call_for_bytes(Sources& x, ArrayRef<Value*> more) {
  return call(x, StringRef(x.instruction.name).drop_front(2) + (x.target.has_fnuz() ? "_fnuz" : ""), more);
}

Value* widen_byte_pair(Sources& x) {
  return call_for_bytes(x, x->getInt1((x.instruction.take_list("op_sel").value_or(0) & 1) != 0));
}

constexpr Operation kOperations[] = {
    {"v_alignbit_b32", "T=TTh", call_named, "alignbit"},
    {"v_alignbyte_b32", "T=TTh", call_named, "alignbyte"},
    {"v_bfe_u32", "T=TTT", call_named, "ubfe"},
    {"v_bfe_i32", "T=TTT", call_named, "sbfe"},
    {"v_perm_b32", "T=TTT", call_named, "perm"},
    {"v_lerp_u8", "w=www", call_named, "lerp"},
    {"v_sad_u32", "T=TTT", call_named, "__ockl_sadd_u32"},
    {"v_{sad_u8,sad_hi_u8,sad_u16,msad_u8}", "w=www", call_namesake},
    {"v_{qsad,mqsad}_pk_u16_u8", "q=qwq", call_namesake},
    {"v_bitop3_b{16,32}", "T=TTT",
     [](Sources& x) { return call(x, StringRef(x.instruction.name).drop_front(2), number_or_zero(x, "bitop3")); }},
    {"v_prng_b32", "T=T", call_namesake},

    {"v_rcp{,_iflag}_f32", "T=T", call_in_float, "__ocml_native_recip_f32"},
    {"v_rsq_f32", "T=T", call_in_float, "__ocml_native_rsqrt_f32"},
    {"v_exp_f{16,32}", "T=T", call_in_float, "__ocml_native_exp2_f32"},
    {"v_log_f{16,32}", "T=T", call_in_float, "__ocml_native_log2_f32"},
    {"v_rcp_f{16,64}", "T=T", call_by_type, "rcp"},
    {"v_rsq_f{16,64}", "T=T", call_by_type, "rsq"},
    {"v_sqrt_f{16,32,64}", "T=T", call_by_type, "sqrt"},
    {"v_sin_f{16,32}", "T=T", call_by_type, "sin"},
    {"v_cos_f{16,32}", "T=T", call_by_type, "cos"},
    {"v_fract_f{16,32,64}", "T=T", call_by_type, "fract"},
    {"v_frexp_mant_f{16,32,64}", "T=T", call_by_type, "frexp_mant"},
    {"v_frexp_exp_{i16_f16,i32_f32,i32_f64}", "D=T", call_by_type, "frexp_exp"},
    {"v_ldexp_f16", "T=Th", scale_half, "ldexph"},
    {"v_ldexp_f32", "T=Tw", call_named, "__ocml_ldexp_f32"},
    {"v_ldexp_f64", "T=Tw", call_named, "__ocml_ldexp_f64"},
    {"v_med3{,_num}_f{16,32}", "T=TTT", call_by_type, "fmed3"},
    {"v_cmp_class_f{16,32,64}", "m=Tw", call_by_type, "class"},
    {"v_div_fixup_f{16,32,64}", "T=TTT", call_by_type, "div_fixup"},
    {"v_cube{id,sc,tc,ma}_f32", "T=TTT",
     [](Sources& x) { return call(x, StringRef(x.instruction.name).substr(2, 6)); }},

    {"v_cvt_{pkrtz,pk_rtz}_f16_f32", "w=TT", call_named, "cvt_pkrtz"},
    {"v_cvt_{pknorm,pk_norm}_i16_f32", "w=TT", call_named, "cvt_pknorm_i16"},
    {"v_cvt_{pknorm,pk_norm}_u16_f32", "w=TT", call_named, "cvt_pknorm_u16"},
    {"v_cvt_pk_i16_i32", "w=TT", call_named, "cvt_pk_i16"},
    {"v_cvt_pk_u16_u32", "w=TT", call_named, "cvt_pk_u16"},
    {"v_cvt_pk_u8_f32", "w=Tww", call_namesake},
    {"v_cvt_off_f32_i4", "f=w", call_namesake},
    {"v_cvt_f32_{fp8,bf8}", "f=w", [](Sources& x) { return call_for_bytes(x, number_or_zero(x, "byte_sel")); }},
    {"v_cvt_pk_f32_{fp8,bf8}", "q=w", widen_byte_pair},
    {"v_cvt_pk_{fp8,bf8}_f32", "h=ff", [](Sources& x) { return call_for_bytes(x, {x->getInt32(0), x->getFalse()}); }},

    {"v_dot2_f32_f16", "D=ppD", call_saturating, "fdot2"},
    {"v_dot2{c,acc}_f32_f16", "D=ppa", call_saturating, "fdot2"},
    {"v_dot2_f32_bf16", "D=ppD", call_saturating, "fdot2_f32_bf16"},
    {"v_dot2{c,acc}_f32_bf16", "D=ppa", call_saturating, "fdot2_f32_bf16"},
    {"v_dot2_f16_f16", "D=ppD", call_named, "fdot2_f16_f16"},
    {"v_dot2_bf16_bf16", "D=ppD", call_named, "fdot2_bf16_bf16"},
    {"v_dot2_i32_i16", "D=wwD", call_saturating, "sdot2"},
    {"v_dot4_i32_i8", "D=wwD", call_saturating, "sdot4"},
    {"v_dot8_i32_i4", "D=wwD", call_saturating, "sdot8"},
    {"v_dot2c_i32_i16", "D=wwa", call_saturating, "sdot2"},
    {"v_dot4c_i32_i8", "D=wwa", call_saturating, "sdot4"},
    {"v_dot8c_i32_i4", "D=wwa", call_saturating, "sdot8"},
    {"v_dot2_u32_u16", "D=wwD", call_saturating, "udot2"},
    {"v_dot4_u32_u8", "D=wwD", call_saturating, "udot4"},
    {"v_dot8_u32_u4", "D=wwD", call_saturating, "udot8"},
    {"v_dot4_i32_iu8", "D=wwD", mixed_sign_dot, "sudot4"},
    {"v_dot8_i32_iu4", "D=wwD", mixed_sign_dot, "sudot8"},
    {"v_dot4_f32_{fp8,bf8}_{fp8,bf8}", "D=wwD", call_namesake},

    {"v_mbcnt_lo_u32_b32", "T=TT", call_named, "mbcnt_lo"},
    {"v_mbcnt_hi_u32_b32", "T=TT", call_named, "mbcnt_hi"},
    {"v_readfirstlane_b32", "T=T", call_named, "readfirstlane"},
    {"v_readlane_b32", "T=TT", call_named, "readlane"},
    {"v_writelane_b32", "T=TTo", call_named, "writelane"},
    {"v_permlane{,x}16_b32", "T=oTTT", permute_in_rows},
    {"v_permlane{,x}16_var_b32", "T=oTT", permute_in_rows},
    {"v_permlane64_b32", "T=T", call_named, "permlane64"},
    {"ds_permute_b32", "T=TT", permute, "ds_permute"},
    {"ds_bpermute{,_fi}_b32", "T=TT", permute, "ds_bpermute"},
};

}  // namespace

ArrayRef<Operation> library_operations() { return kOperations; }

}  // namespace heddle::compiler::assembly::amd
