// Moves, integer arithmetic, logic and comparisons, of the vector and the scalar ALU.
#include <llvm/ADT/StringSwitch.h>

#include "compiler/input/assembly/amd/operations.h"

namespace heddle::compiler::assembly::amd {
using namespace llvm;
namespace {

using Opcode = llvm::Instruction::BinaryOps;

Value* constant(Value* like, int64_t number) { return ConstantInt::getSigned(like->getType(), number); }
Value* widen(Sources& x, Value* value, Type* type) { return x->CreateIntCast(value, type, x.is_signed); }

Value* first(Sources& x) { return x[0]; }

template <Opcode opcode>
Value* binary(Sources& x) {
  return x->CreateBinOp(opcode, x[0], x[1]);
}

template <Opcode opcode>
Value* inverted(Sources& x) {
  return x->CreateNot(binary<opcode>(x));
}

template <Opcode opcode>
Value* with_inverted(Sources& x) {
  return x->CreateBinOp(opcode, x[0], x->CreateNot(x[1]));
}

/// Applies `inner` to the first two sources, and combines that with the third.
template <Value* (*inner)(Sources&), Opcode outer>
Value* chained(Sources& x) {
  return x->CreateBinOp(outer, inner(x), x[2]);
}

template <Value* (*operation)(Sources&)>
Value* reversed(Sources& x) {
  std::swap(x.values[0], x.values[1]);
  return operation(x);
}

/// The last source is narrower than a word.
template <Value* (*operation)(Sources&)>
Value* with_short(Sources& x) {
  x.values.back() = widen(x, x.values.back(), x->getInt32Ty());
  return operation(x);
}

Value* shift_by(Sources& x, Opcode opcode, Value* value, Value* amount) {
  amount = x->CreateAnd(x->CreateZExtOrTrunc(amount, value->getType()), bits_of(value->getType()) - 1);
  return x->CreateBinOp(opcode, value, amount);
}

template <Opcode opcode>
Value* shift(Sources& x) {
  return shift_by(x, opcode, x[0], x[1]);
}

Value* add(Sources& x) {
  if (!x.take_clamp()) return x->CreateAdd(x[0], x[1]);
  return x.intrinsic(x.is_signed ? Intrinsic::sadd_sat : Intrinsic::uadd_sat, x.values);
}

Value* subtract(Sources& x) {
  if (!x.take_clamp()) return x->CreateSub(x[0], x[1]);
  return x.intrinsic(x.is_signed ? Intrinsic::ssub_sat : Intrinsic::usub_sat, x.values);
}

/// A third source is the carry in.
Value* add_with_carry(Sources& x) {
  Value* sum = x->CreateAdd(x[0], x[1]);
  x.flag = x->CreateICmpULT(sum, x[0]);
  if (x.values.size() == 3) {
    sum = x->CreateAdd(sum, x->CreateZExt(x[2], sum->getType()));
    x.flag = x->CreateOr(x.flag, x->CreateAnd(x[2], x->CreateIsNull(sum)));
  }
  return x.take_clamp() ? x->CreateSelect(x.flag, constant(sum, -1), sum) : sum;
}

Value* subtract_with_borrow(Sources& x) {
  Value* difference = x->CreateSub(x[0], x[1]);
  x.flag = x->CreateICmpULT(x[0], x[1]);
  if (x.values.size() == 3) {
    x.flag = x->CreateOr(x.flag, x->CreateAnd(x[2], x->CreateIsNull(difference)));
    difference = x->CreateSub(difference, x->CreateZExt(x[2], difference->getType()));
  }
  return x.take_clamp() ? x->CreateSelect(x.flag, constant(difference, 0), difference) : difference;
}

template <Opcode opcode>
Value* with_overflow(Sources& x) {
  Value* exact = x->CreateBinOp(opcode, widen(x, x[0], x->getInt64Ty()), widen(x, x[1], x->getInt64Ty()));
  Value* result = x->CreateTrunc(exact, x.result);
  x.flag = x->CreateICmpNE(exact, widen(x, result, x->getInt64Ty()));
  return result;
}

Value* wide_product(Sources& x) {
  return x->CreateMul(widen(x, x[0], x->getInt64Ty()), widen(x, x[1], x->getInt64Ty()));
}

/// A product, plus a third source if there is one, for a result of at most 32 bits.
Value* multiply_add(Sources& x) {
  Value* exact = wide_product(x);
  if (x.values.size() == 3) exact = x->CreateAdd(exact, widen(x, x[2], exact->getType()));
  if (x.take_clamp()) {
    const unsigned bits = bits_of(x.result);
    if (x.is_signed) exact = x.intrinsic(Intrinsic::smax, {exact, constant(exact, minIntN(bits))});
    exact = x.intrinsic(Intrinsic::smin, {exact, x->getInt64(x.is_signed ? maxIntN(bits) : maxUIntN(bits))});
  }
  return x->CreateTrunc(exact, x.result);
}

/// The flag is bit 64 of the exact result, which for signed numbers is its sign.
Value* wide_multiply_add(Sources& x) {
  Value* product = wide_product(x);
  Value* sum = x->CreateAdd(product, x[2]);
  x.flag = x->CreateICmpULT(sum, product);
  if (x.is_signed) x.flag = x->CreateXor(x.flag, x->CreateIsNeg(x->CreateXor(product, x[2])));
  return sum;
}

Value* least(Sources& x, Value* a, Value* b) {
  return x.intrinsic(x.is_signed ? Intrinsic::smin : Intrinsic::umin, {a, b});
}
Value* most(Sources& x, Value* a, Value* b) {
  return x.intrinsic(x.is_signed ? Intrinsic::smax : Intrinsic::umax, {a, b});
}

/// The flag tells whether the first source won.
template <Value* (*choose)(Sources&, Value*, Value*)>
Value* extreme(Sources& x) {
  Value* chosen = choose(x, x[0], x[1]);
  x.flag = x->CreateICmpNE(chosen, x[1]);
  return x.values.size() == 3 ? choose(x, chosen, x[2]) : chosen;
}

Value* compare(Sources& x) {
  const StringRef relation = StringRef(x.instruction.name).rsplit('_').first.rsplit('_').second;
  if (relation == "f" || relation == "t") return x->getInt1(relation == "t");
  const auto predicate = StringSwitch<CmpInst::Predicate>(relation)
                             .Case("eq", CmpInst::ICMP_EQ)
                             .Case("lt", CmpInst::ICMP_ULT)
                             .Case("le", CmpInst::ICMP_ULE)
                             .Case("gt", CmpInst::ICMP_UGT)
                             .Case("ge", CmpInst::ICMP_UGE)
                             .Default(CmpInst::ICMP_NE);
  return x->CreateICmp(x.is_signed ? ICmpInst::getSignedPredicate(predicate) : predicate, x[0], x[1]);
}

/// The bit scans give -1 if they find no bit. The signed ones look for a bit that differs from the sign.
template <Intrinsic::ID count>
Value* scan(Sources& x) {
  Value* bits = x[0];

  if (x.is_signed) bits = x->CreateXor(bits, x->CreateAShr(bits, bits_of(bits->getType()) - 1));
  Value* found = x->CreateTrunc(x.intrinsic(count, {bits, x->getFalse()}), x.result);
  return x->CreateSelect(x->CreateIsNull(bits), constant(found, -1), found);
}

template <Value* (*operation)(Sources&)>
Value* of_zeros(Sources& x) {
  x.values[0] = x->CreateNot(x[0]);
  return operation(x);
}

Value* count_ones(Sources& x) { return x->CreateTrunc(x.intrinsic(Intrinsic::ctpop, x[0]), x.result); }

Value* bit_at(Sources& x, Type* type, Value* index) {
  return shift_by(x, Opcode::Shl, ConstantInt::get(type, 1), index);
}
Value* test_bit(Sources& x) { return x->CreateIsNotNull(x->CreateAnd(x[0], bit_at(x, x[0]->getType(), x[1]))); }

Value* make_mask(Sources& x) {
  Value* ones = x->CreateSub(bit_at(x, x.result, x[0]), ConstantInt::get(x.result, 1));
  return shift_by(x, Opcode::Shl, ones, x[1]);
}

/// The second source has the field's position in its low bits, and its width from bit 16.
Value* scalar_field(Sources& x) {
  const unsigned bits = bits_of(x.result);
  const Opcode right = x.is_signed ? Opcode::AShr : Opcode::LShr;
  Value* width = x.intrinsic(Intrinsic::umin, {x->CreateAnd(x->CreateLShr(x[1], 16), 127), x->getInt32(bits)});
  Value* spare = x->CreateSub(x->getInt32(bits), width);
  Value* field = shift_by(x, right, shift_by(x, Opcode::Shl, shift_by(x, right, x[0], x[1]), spare), spare);
  return x->CreateSelect(x->CreateIsNull(width), constant(field, 0), field);
}

template <unsigned amount>
Value* scaled_add(Sources& x) {
  Value* exact = x->CreateAdd(x->CreateShl(widen(x, x[0], x->getInt64Ty()), amount), widen(x, x[1], x->getInt64Ty()));
  x.flag = x->CreateIsNotNull(x->CreateLShr(exact, 32));
  return x->CreateTrunc(exact, x.result);
}

/// The mnemonic's two letters say which half of each source is taken.
Value* pack_halves(Sources& x) {
  const StringRef halves = StringRef(x.instruction.name).substr(StringRef("s_pack_").size());
  const auto half = [&](size_t index) { return x->CreateLShr(x[index], halves[index] == 'h' ? 16 : 0); };
  Value* low = x->CreateAnd(half(0), 0xffff);
  return x->CreateOr(low, x->CreateShl(half(1), 16));
}

Value* move_halves(Sources& x) {
  const unsigned high = x.instruction.take_list("op_sel").value_or(0);
  x.instruction.take_list("op_sel_hi");
  Value* low = x->CreateAnd(x->CreateLShr(x[0], high % 2 * 32), 0xffffffff);
  return x->CreateOr(low, x->CreateShl(x->CreateLShr(x[1], high / 2 % 2 * 32), 32));
}

constexpr Operation kOperations[] = {
    {"{v,s}_mov_b{32,64} v_mov_b16 v_accvgpr_{read,write,mov}_b32 v_accvgpr_{read,write}", "T=T", first},
    {"v_pk_mov_b32", "q=qq", move_halves},
    {"s_movk_i32", "T=h", with_short<first>},
    {"s_sext_i32_i{8,16}", "D=T", with_short<first>},
    {"v_cvt_i32_i16 v_cvt_u32_u16", "D=T", with_short<first>},
    {"v_cndmask_b{16,32}", "T=TTm", [](Sources& x) { return x->CreateSelect(x[2], x[1], x[0]); }},
    {"s_cselect_b{32,64}", "T=TTk", [](Sources& x) { return x->CreateSelect(x[2], x[0], x[1]); }},
    {"s_cmov_b{32,64}", "T=Tak", [](Sources& x) { return x->CreateSelect(x[2], x[0], x[1]); }},
    {"s_pack_{ll,lh,hl,hh}_b32_b16", "w=ww", pack_halves},

    {"v_add{,_nc}_{u,i}{16,32} v_pk_add_{u,i}16 {v,s}_add_nc_u64", "T=TT", add},
    {"v_sub{,_nc}_{u,i}{16,32} v_pk_sub_{u,i}16 {v,s}_sub_nc_u64", "T=TT", subtract},
    {"v_subrev{,_nc}_u{16,32}", "T=TT", reversed<subtract>},
    {"v_add{,_co}_u32", "Tm=TT", add_with_carry},
    {"v_sub{,_co}_u32", "Tm=TT", subtract_with_borrow},
    {"v_subrev{,_co}_u32", "Tm=TT", reversed<subtract_with_borrow>},
    {"v_{addc,addc_co,add_co_ci}_u32", "Tm=TTm", add_with_carry},
    {"v_{subb,subb_co,sub_co_ci}_u32", "Tm=TTm", subtract_with_borrow},
    {"v_{subbrev,subbrev_co,subrev_co_ci}_u32", "Tm=TTm", reversed<subtract_with_borrow>},
    {"s_add{,_co}_u32", "Tk=TT", add_with_carry},
    {"s_sub{,_co}_u32", "Tk=TT", subtract_with_borrow},
    {"s_{addc,add_co_ci}_u32", "Tk=TTk", add_with_carry},
    {"s_{subb,sub_co_ci}_u32", "Tk=TTk", subtract_with_borrow},
    {"s_add{,_co}_i32", "Tk=TT", with_overflow<Opcode::Add>},
    {"s_sub{,_co}_i32", "Tk=TT", with_overflow<Opcode::Sub>},
    {"s_addk{,_co}_i32", "Tk=ah", with_short<with_overflow<Opcode::Add>>},
    {"s_abs_i32", "Tz=T", [](Sources& x) { return x.intrinsic(Intrinsic::abs, {x[0], x->getFalse()}); }},
    {"s_absdiff_i32", "Tz=TT",
     [](Sources& x) { return x.intrinsic(Intrinsic::abs, {binary<Opcode::Sub>(x), x->getFalse()}); }},

    {"v_mul_lo_{u16,u32,i32} v_pk_mul_lo_u16 s_mul_{i32,u64}", "T=TT", binary<Opcode::Mul>},
    {"s_mulk_i32", "T=ah", with_short<binary<Opcode::Mul>>},
    {"v_mul_{u32_u24,i32_i24}", "D=TT", multiply_add},
    {"{v,s}_mul_hi_{u,i}32 v_mul_hi_{u32_u24,i32_i24}", "D=TT",
     [](Sources& x) { return x->CreateTrunc(x->CreateLShr(wide_product(x), 32), x.result); }},
    {"v_mad_{u32_u24,i32_i24,u32_u16,i32_i16} v_{mad,mad_legacy,pk_mad}_{u,i}16", "D=TTD", multiply_add},
    {"v_mad{,_co}_{u64_u32,i64_i32}", "Dm=TTD", wide_multiply_add},

    {"v_{min,pk_min}_{u,i}16 v_min_{u,i}32", "T=TT", extreme<least>},
    {"v_{max,pk_max}_{u,i}16 v_max_{u,i}32", "T=TT", extreme<most>},
    {"s_min_{u,i}32", "Tk=TT", extreme<least>},
    {"s_max_{u,i}32", "Tk=TT", extreme<most>},
    {"v_min3_{u,i}{16,32}", "T=TTT", extreme<least>},
    {"v_max3_{u,i}{16,32}", "T=TTT", extreme<most>},
    {"v_minmax_{u,i}32", "T=TTT", [](Sources& x) { return most(x, least(x, x[0], x[1]), x[2]); }},
    {"v_maxmin_{u,i}32", "T=TTT", [](Sources& x) { return least(x, most(x, x[0], x[1]), x[2]); }},
    {"v_med3_{u,i}{16,32}", "T=TTT",
     [](Sources& x) {
       Value* low = least(x, x[0], x[1]);
       return most(x, low, least(x, most(x, x[0], x[1]), x[2]));
     }},

    {"v_and_b{16,32}", "T=TT", binary<Opcode::And>},
    {"v_or_b{16,32}", "T=TT", binary<Opcode::Or>},
    {"v_xor_b{16,32}", "T=TT", binary<Opcode::Xor>},
    {"v_xnor_b32", "T=TT", inverted<Opcode::Xor>},
    {"v_not_b{16,32}", "T=T", of_zeros<first>},
    {"s_and_b{32,64}", "Tz=TT", binary<Opcode::And>},
    {"s_or_b{32,64}", "Tz=TT", binary<Opcode::Or>},
    {"s_xor_b{32,64}", "Tz=TT", binary<Opcode::Xor>},
    {"s_nand_b{32,64}", "Tz=TT", inverted<Opcode::And>},
    {"s_nor_b{32,64}", "Tz=TT", inverted<Opcode::Or>},
    {"s_xnor_b{32,64}", "Tz=TT", inverted<Opcode::Xor>},
    {"s_{andn2,and_not1}_b{32,64}", "Tz=TT", with_inverted<Opcode::And>},
    {"s_{orn2,or_not1}_b{32,64}", "Tz=TT", with_inverted<Opcode::Or>},
    {"s_not_b{32,64}", "Tz=T", of_zeros<first>},

    {"v_{lshlrev,pk_lshlrev}_b16 v_lshlrev_b32", "T=TT", reversed<shift<Opcode::Shl>>},
    {"v_{lshrrev,pk_lshrrev}_b16 v_lshrrev_b32", "T=TT", reversed<shift<Opcode::LShr>>},
    {"v_{ashrrev,pk_ashrrev}_i16 v_ashrrev_i32", "T=TT", reversed<shift<Opcode::AShr>>},
    {"v_lshlrev_b64", "T=wT", reversed<shift<Opcode::Shl>>},
    {"v_lshrrev_b64", "T=wT", reversed<shift<Opcode::LShr>>},
    {"v_ashrrev_i64", "T=wT", reversed<shift<Opcode::AShr>>},
    {"s_lshl_b{32,64}", "Tz=Tw", shift<Opcode::Shl>},
    {"s_lshr_b{32,64}", "Tz=Tw", shift<Opcode::LShr>},
    {"s_ashr_i{32,64}", "Tz=Tw", shift<Opcode::AShr>},

    {"v_add3_u32", "T=TTT", chained<binary<Opcode::Add>, Opcode::Add>},
    {"v_or3_b32", "T=TTT", chained<binary<Opcode::Or>, Opcode::Or>},
    {"v_xor3_b32", "T=TTT", chained<binary<Opcode::Xor>, Opcode::Xor>},
    {"v_and_or_b32", "T=TTT", chained<binary<Opcode::And>, Opcode::Or>},
    {"v_xad_u32", "T=TTT", chained<binary<Opcode::Xor>, Opcode::Add>},
    {"v_lshl_or_b32", "T=TTT", chained<shift<Opcode::Shl>, Opcode::Or>},
    {"v_lshl_add_u{32,64}", "T=TwT", chained<shift<Opcode::Shl>, Opcode::Add>},
    {"v_add_lshl_u32", "T=TTT", [](Sources& x) { return shift_by(x, Opcode::Shl, binary<Opcode::Add>(x), x[2]); }},
    {"s_lshl1_add_u32", "Tk=TT", scaled_add<1>},
    {"s_lshl2_add_u32", "Tk=TT", scaled_add<2>},
    {"s_lshl3_add_u32", "Tk=TT", scaled_add<3>},
    {"s_lshl4_add_u32", "Tk=TT", scaled_add<4>},

    {"v_bfi_b32", "T=TTT", [](Sources& x) { return x->CreateXor(x->CreateAnd(x->CreateXor(x[1], x[2]), x[0]), x[2]); }},
    {"v_bfm_b32 s_bfm_b{32,64}", "T=ww", make_mask},
    {"s_bfe_{u,i}{32,64}", "Tz=Tw", scalar_field},
    {"v_bfrev_b32 s_brev_b{32,64}", "T=T", [](Sources& x) { return x.intrinsic(Intrinsic::bitreverse, x[0]); }},
    {"v_bcnt_u32_b32", "w=ww", [](Sources& x) { return x->CreateAdd(count_ones(x), x[1]); }},
    {"s_bcnt1_i32_b{32,64}", "wz=T", count_ones},
    {"s_bcnt0_i32_b{32,64}", "wz=T", of_zeros<count_ones>},
    {"v_ffbh_{u,i}32 {v,s}_clz_i32_u32 s_clz_i32_u64 {v,s}_cls_i32 s_cls_i32_i64 s_flbit_i32{,_b32,_b64,_i64}", "w=T",
     scan<Intrinsic::ctlz>},
    {"v_ffbl_b32 v_ctz_i32_b32 s_{ff1,ctz}_i32_b{32,64}", "w=T", scan<Intrinsic::cttz>},
    {"s_ff0_i32_b{32,64}", "w=T", of_zeros<scan<Intrinsic::cttz>>},
    {"s_bitset1_b{32,64}", "T=aw", [](Sources& x) { return x->CreateOr(x[0], bit_at(x, x.result, x[1])); }},
    {"s_bitset0_b{32,64}", "T=aw",
     [](Sources& x) { return x->CreateAnd(x[0], x->CreateNot(bit_at(x, x.result, x[1]))); }},

    {"v_cmp_{f,lt,eq,le,gt,ne,lg,ge,t}_{u,i}{16,32,64}", "m=TT", compare},
    {"s_cmp_{lt,eq,le,gt,lg,ge}_{u,i}32 s_cmp_{eq,lg}_u64", "k=TT", compare},
    {"s_cmpk_{lt,eq,le,gt,lg,ge}_{u,i}32", "k=Th", with_short<compare>},
    {"s_bitcmp1_b{32,64}", "k=Tw", test_bit},
    {"s_bitcmp0_b{32,64}", "k=Tw", of_zeros<test_bit>},
};

}  // namespace

ArrayRef<Operation> integer_operations() { return kOperations; }

}  // namespace heddle::compiler::assembly::amd
