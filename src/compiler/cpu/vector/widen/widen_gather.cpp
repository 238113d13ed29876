// Emits gathers, with a uniform base and 32-bit indices where possible. Such a gather loads twice as many lanes as one
// with 64-bit addresses.
#include "compiler/cpu/vector/widen/widen.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

/// Each lane's address is `base + scale * index`.
struct Indexed {
  Value* base;
  Value* indices;  // Of 32 bits.
  uint64_t scale;
  bool is_signed;
};

std::optional<Indexed> find_indices(Value* address, Lanes& lanes) {
  SmallMapVector<Value*, APInt, 4> terms;
  APInt constant(64, 0);
  while (!lanes.shape(address).is_uniform()) {
    auto* step = dyn_cast<GetElementPtrInst>(address);
    if (step == nullptr || !step->collectOffset(step->getDataLayout(), 64, terms, constant)) return {};
    address = step->getPointerOperand();
  }
  const auto varies = [&](const auto& term) { return !lanes.shape(term.first).is_uniform(); };
  if (count_if(terms, varies) != 1) return {};
  const auto [wide_index, scale] = *find_if(terms, varies);
  if (!isa<ZExtInst, SExtInst>(wide_index) || !scale.isPowerOf2() || scale.ugt(8)) return {};
  const auto* extension = cast<CastInst>(wide_index);
  const unsigned bits = extension->getSrcTy()->getScalarSizeInBits();
  if (bits > 32) return {};

  IRBuilder<>& builder = lanes.builder();
  Value* base = builder.CreatePtrAdd(lanes.scalar(address), builder.getInt(constant));
  for (const auto& [value, factor] : terms) {
    if (value == wide_index) continue;
    Value* count = builder.CreateSExtOrTrunc(lanes.scalar(value), builder.getInt64Ty());
    base = builder.CreatePtrAdd(base, builder.CreateMul(count, builder.getInt(factor)));
  }
  Value* indices = builder.CreateIntCast(lanes.vector(extension->getOperand(0)), lanes.wide(builder.getInt32Ty()),
                                         isa<SExtInst>(extension));
  return Indexed{base, indices, scale.getZExtValue(), bits < 32 || reads_signed(*extension)};
}

Value* addresses_of(Indexed place, IRBuilderBase& builder) {
  // x86's gather indices are signed, so an unsigned index is biased by 2^31, and the base makes up for it.
  if (!place.is_signed) {
    place.base = builder.CreatePtrAdd(place.base, builder.getInt64(place.scale << 31));
    place.indices = builder.CreateXor(place.indices, uint64_t{1} << 31);
  }
  return builder.CreateGEP(builder.getIntNTy(8 * place.scale), place.base, place.indices);
}

/// For elements of under 4 bytes: the addresses of the aligned words that contain them, and their byte offsets in those
/// words.
std::pair<Value*, Value*> words_around(const Indexed& place, Lanes& lanes) {
  IRBuilder<>& builder = lanes.builder();
  const unsigned per_word = 4 / place.scale;
  Value* past_word = builder.CreateAnd(builder.CreatePtrToInt(place.base, builder.getInt64Ty()), 3);
  Value* offsets =
      builder.CreateAdd(builder.CreateShl(builder.CreateAnd(place.indices, per_word - 1), Log2_64(place.scale)),
                        lanes.splat(builder.CreateTrunc(past_word, builder.getInt32Ty())));
  Value* whole_words = place.is_signed ? builder.CreateAShr(place.indices, Log2_32(per_word))
                                       : builder.CreateLShr(place.indices, Log2_32(per_word));
  Value* aligned = builder.CreatePtrAdd(place.base, builder.CreateNeg(past_word));
  return {addresses_of({aligned, builder.CreateAdd(whole_words, builder.CreateLShr(offsets, 2)), 4, place.is_signed},
                       builder),
          builder.CreateAnd(offsets, 3)};
}

std::pair<Value*, Value*> words_around(Value* addresses, Lanes& lanes) {
  IRBuilder<>& builder = lanes.builder();
  Value* numbers = builder.CreatePtrToInt(addresses, lanes.wide(builder.getInt64Ty()));
  return {builder.CreateIntToPtr(builder.CreateAnd(numbers, ~uint64_t{3}), addresses->getType()),
          builder.CreateAnd(builder.CreateTrunc(numbers, lanes.wide(builder.getInt32Ty())), 3)};
}

}  // namespace

Value* widen_gather(Value* address, uint64_t offset, Type* element, Align alignment, Lanes& lanes) {
  IRBuilder<>& builder = lanes.builder();
  std::optional<Indexed> place = find_indices(address, lanes);
  if (place) place->base = builder.CreatePtrAdd(place->base, builder.getInt64(offset));
  const auto addresses = [&] {
    return place ? addresses_of(*place, builder)
                 : builder.CreatePtrAdd(lanes.vector(address), builder.getInt64(offset));
  };
  const unsigned bits = builder.GetInsertBlock()->getDataLayout().getTypeSizeInBits(element);
  if (bits >= 32) return builder.CreateMaskedGather(lanes.wide(element), addresses(), alignment, lanes.mask());

  // x86 gathers nothing smaller than a word. The aligned word that contains the element is on the same page, so reading
  // it cannot fault.
  const auto [words, offsets] =
      place && place->scale < 4 ? words_around(*place, lanes) : words_around(addresses(), lanes);
  Value* word = builder.CreateLShr(builder.CreateMaskedGather(offsets->getType(), words, Align(4), lanes.mask()),
                                   builder.CreateShl(offsets, 3));
  return builder.CreateBitCast(builder.CreateTrunc(word, lanes.wide(builder.getIntNTy(bits))), lanes.wide(element));
}

}  // namespace heddle::compiler::cpu
