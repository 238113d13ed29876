// Floating-point arithmetic, conversions and comparisons that LLVM has instructions for.
#include <llvm/ADT/StringSwitch.h>

#include "compiler/input/assembly/amd/operations.h"

namespace heddle::compiler::assembly::amd {
using namespace llvm;
namespace {

Value* constant(Value* like, double number) { return ConstantFP::get(like->getType(), number); }

template <Intrinsic::ID id>
Value* apply(Sources& x) {
  return x.intrinsic(id, x.values);
}

template <Intrinsic::ID inner, Intrinsic::ID outer = inner>
Value* chained(Sources& x) {
  return x.intrinsic(outer, {x.intrinsic(inner, {x[0], x[1]}), x[2]});
}

Value* flush(Sources& x, Value* value) {
  Value* least = ConstantFP::get(value->getType(), APFloat::getSmallestNormalized(value->getType()->getFltSemantics()));
  Value* is_subnormal = x->CreateFCmpOLT(x.intrinsic(Intrinsic::fabs, value), least);
  return x->CreateSelect(is_subnormal, x->CreateCopySign(constant(value, 0), value), value);
}

/// Unlike an FMA, it rounds the product, and flushes subnormal numbers to zero.
Value* multiply_add(Sources& x) {
  for (Value*& value : x.values) value = flush(x, value);
  return x->CreateFPTrunc(flush(x, x->CreateFAdd(flush(x, x->CreateFMul(x[0], x[1])), x[2])), x.result);
}

/// Direct3D 9's rule, that zero times anything is zero.
template <Value* (*operation)(Sources&)>
Value* legacy(Sources& x) {
  Value* zero = constant(x[0], 0);
  Value* is_zero = x->CreateFCmpOEQ(x[0], zero);
  is_zero = x->CreateOr(is_zero, x->CreateFCmpOEQ(x[1], zero));
  for (const size_t index : {0, 1}) x.values[index] = x->CreateSelect(is_zero, zero, x[index]);
  return operation(x);
}

Value* multiply(Sources& x) { return x->CreateFMul(x[0], x[1]); }
Value* convert(Sources& x) { return x->CreateFPCast(x[0], x.result); }

Value* to_integer(Sources& x, Value* real) {
  const bool is_signed = StringRef(x.instruction.name).contains("_i");
  return x->CreateIntrinsic(is_signed ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, {x.result, real->getType()},
                            real);
}

Value* pack(Sources& x) {
  const auto word = [&](size_t index) { return reinterpret(x.builder, x[index], x->getInt32Ty()); };
  Value* low = word(0);
  return x->CreateOr(low, x->CreateShl(word(1), 16));
}

Value* round_and_pack(Sources& x) {
  Type* type = x.instruction.name == "v_cvt_pk_f16_f32" ? x->getHalfTy() : x->getBFloatTy();
  for (Value*& value : x.values) value = x->CreateFPTrunc(value, type);
  return pack(x);
}

Value* byte_to_float(Sources& x) {
  const unsigned byte = x.instruction.name.back() - '0';
  return x->CreateSIToFP(x->CreateAnd(x->CreateLShr(x[0], 8 * byte), 0xff), x.result);
}

Value* compare(Sources& x) {
  StringRef relation = StringRef(x.instruction.name).rsplit('_').first.rsplit('_').second;
  const bool is_inverted = relation.consume_front("n");
  const auto predicate = StringSwitch<CmpInst::Predicate>(relation)
                             .Case("f", CmpInst::FCMP_FALSE)
                             .Case("lt", CmpInst::FCMP_OLT)
                             .Case("eq", CmpInst::FCMP_OEQ)
                             .Case("le", CmpInst::FCMP_OLE)
                             .Case("gt", CmpInst::FCMP_OGT)
                             .Case("lg", CmpInst::FCMP_ONE)
                             .Case("ge", CmpInst::FCMP_OGE)
                             .Case("o", CmpInst::FCMP_ORD)
                             .Case("u", CmpInst::FCMP_UNO)
                             .Default(CmpInst::FCMP_TRUE);
  return x->CreateFCmp(is_inverted ? CmpInst::getInversePredicate(predicate) : predicate, x[0], x[1]);
}

constexpr Intrinsic::ID kMin = Intrinsic::minimumnum;
constexpr Intrinsic::ID kMax = Intrinsic::maximumnum;

constexpr Operation kOperations[] = {
    {"{v,v_pk,s}_add_f{16,32} v_add_f64", "T=TT", [](Sources& x) { return x->CreateFAdd(x[0], x[1]); }},
    {"{v,s}_sub_f{16,32}", "T=TT", [](Sources& x) { return x->CreateFSub(x[0], x[1]); }},
    {"v_subrev_f{16,32}", "T=TT", [](Sources& x) { return x->CreateFSub(x[1], x[0]); }},
    {"{v,v_pk,s}_mul_f{16,32} v_mul_f64", "T=TT", multiply},
    {"v_mul_{legacy,dx9_zero}_f32", "T=TT", legacy<multiply>},

    {"{v,v_pk}_fma_f{16,32} v_fma_{f64,legacy_f16} {v,s}_fma{ak,mk}_f32 v_fma{ak,mk}_f16", "T=TTT",
     apply<Intrinsic::fma>},
    {"{v,s}_fmac_f{16,32} v_fmac_f64 v_pk_fmac_f16", "T=TTa", apply<Intrinsic::fma>},
    {"v_fma_{legacy,dx9_zero}_f32", "T=TTT", legacy<apply<Intrinsic::fma>>},
    {"v_fmac_{legacy,dx9_zero}_f32", "T=TTa", legacy<apply<Intrinsic::fma>>},
    {"v_fma_{mix_f32,mixlo_f16,mixhi_f16}", "T=xxx",
     [](Sources& x) { return x->CreateFPTrunc(apply<Intrinsic::fma>(x), x.result); }},
    {"v_{mad,madak,madmk}_f{16,32} v_mad_legacy_f16", "T=TTT", multiply_add},
    {"v_mac_f{16,32}", "T=TTa", multiply_add},
    {"v_mad_legacy_f32", "T=TTT", legacy<multiply_add>},
    {"v_mac_legacy_f32", "T=TTa", legacy<multiply_add>},
    {"v_mad_{mix_f32,mixlo_f16,mixhi_f16}", "T=xxx", multiply_add},

    {"{v,s}_min{,_num}_f{16,32} v_min{,_num}_f64 v_pk_min{,_num}_f16", "T=TT", apply<kMin>},
    {"{v,s}_max{,_num}_f{16,32} v_max{,_num}_f64 v_pk_max{,_num}_f16", "T=TT", apply<kMax>},
    {"v_min3{,_num}_f{16,32}", "T=TTT", chained<kMin>},
    {"v_max3{,_num}_f{16,32}", "T=TTT", chained<kMax>},
    {"v_minmax{,_num}_f{16,32}", "T=TTT", chained<kMin, kMax>},
    {"v_maxmin{,_num}_f{16,32}", "T=TTT", chained<kMax, kMin>},
    {"v_minimum_f{16,32,64} v_pk_minimum_f16", "T=TT", apply<Intrinsic::minimum>},
    {"v_maximum_f{16,32,64} v_pk_maximum_f16", "T=TT", apply<Intrinsic::maximum>},
    {"v_minimum3_f{16,32} v_pk_minimum3_f16", "T=TTT", chained<Intrinsic::minimum>},
    {"v_maximum3_f{16,32} v_pk_maximum3_f16", "T=TTT", chained<Intrinsic::maximum>},

    {"{v,s}_trunc_f{16,32} v_trunc_f64", "T=T", apply<Intrinsic::trunc>},
    {"{v,s}_floor_f{16,32} v_floor_f64", "T=T", apply<Intrinsic::floor>},
    {"{v,s}_ceil_f{16,32} v_ceil_f64", "T=T", apply<Intrinsic::ceil>},
    {"{v,s}_rndne_f{16,32} v_rndne_f64", "T=T", apply<Intrinsic::roundeven>},

    {"{v,s}_cvt_{f16_f32,f32_f16} v_cvt_{f32_f64,f64_f32,f32_bf16}", "D=T", convert},
    {"{v,s}_cvt_f32_i32 v_cvt_{f16_i16,f64_i32}", "D=T", [](Sources& x) { return x->CreateSIToFP(x[0], x.result); }},
    {"{v,s}_cvt_f32_u32 v_cvt_{f16_u16,f64_u32}", "D=T", [](Sources& x) { return x->CreateUIToFP(x[0], x.result); }},
    {"{v,s}_cvt_{i,u}32_f32 v_cvt_{i,u}{16_f16,32_f64}", "D=T", [](Sources& x) { return to_integer(x, x[0]); }},
    {"v_cvt_{flr,floor}_i32_f32", "D=T", [](Sources& x) { return to_integer(x, apply<Intrinsic::floor>(x)); }},
    {"v_cvt_{rpi,nearest}_i32_f32", "D=T",
     [](Sources& x) { return to_integer(x, x.intrinsic(Intrinsic::floor, x->CreateFAdd(x[0], constant(x[0], 0.5)))); }},
    {"v_cvt_f32_ubyte{0,1,2,3}", "f=w", byte_to_float},
    {"v_cvt_pk_{f16,bf16}_f32", "w=TT", round_and_pack},
    {"v_pack_b32_f16", "w=TT", pack},

    {"v_cmp_{f,lt,eq,le,gt,lg,ge,o,u,nge,nlg,ngt,nle,neq,nlt,tru,t}_f{16,32,64}", "m=TT", compare},
    {"s_cmp_{lt,eq,le,gt,lg,ge,o,u,nge,nlg,ngt,nle,neq,nlt}_f{16,32}", "k=TT", compare},
};

}  // namespace

ArrayRef<Operation> real_operations() { return kOperations; }

}  // namespace heddle::compiler::assembly::amd
