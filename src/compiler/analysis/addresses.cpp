#include "compiler/analysis/addresses.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/PatternMatch.h>

#include <numeric>
#include <set>

#include "compiler/analysis/uniformity.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

constexpr unsigned kMaxDepth = 32;
constexpr uint64_t kMaxBytes = 1 << 12;
constexpr unsigned kLane = 3;
const Affine kAnything{.unknown = 1};

Affine constant(const APInt& number) { return {.constant = uint32_t(number.sextOrTrunc(32).getZExtValue())}; }
Affine symbol(const Value* value) { return {.symbols = {{value, 1}}}; }

bool has_variables(const Affine& value) {
  return value.unknown != 0 || !value.symbols.empty() || value.ids != decltype(value.ids)();
}
bool is_constant(const Affine& value) { return !has_variables(value) && value.rows == 0; }
bool is_rows(const Affine& value) { return !has_variables(value) && value.constant == 0; }

/// a + factor * b
Affine sum(Affine a, const Affine& b, uint32_t factor = 1) {
  a.constant += factor * b.constant;
  for (auto [own, other] : zip(a.ids, b.ids)) own += factor * other;
  for (const auto& [value, times] : b.symbols) {
    auto* own = find_if(a.symbols, [&](const auto& term) { return term.first == value; });
    if (own == a.symbols.end()) own = &a.symbols.emplace_back(value, 0);
    own->second += factor * times;
  }
  erase_if(a.symbols, [](const auto& term) { return term.second == 0; });
  a.unknown |= factor * b.unknown;
  a.rows = std::gcd(a.rows, uint32_t(std::abs(int64_t(int32_t(factor * b.rows)))));
  return a;
}

Affine multiples_of(const Affine& value) {
  Affine multiples{.unknown = value.unknown | value.constant, .rows = value.rows};
  for (const uint32_t factor : concat<const uint32_t>(value.ids, make_second_range(value.symbols)))
    multiples.unknown |= factor;
  return multiples;
}

/// Whether threads that differ only in threadIdx.y and z can behave differently. GPU code serves every block shape, so
/// a warp may span several rows. But if the kernel cannot tell such threads apart, they do exactly the same, a GPU
/// never separates them, and they count as one lane.
bool tells_rows_apart(const Module& module) {
  for (const Function& function : module) {
    for (const Instruction& instruction : instructions(function)) {
      const StringRef name = callee_name(instruction);
      const bool is_own = isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) || name == "malloc" || name == kLaneId ||
                          name == along(kThreadId, 1) || name == along(kThreadId, 2);
      if (is_own && !instruction.use_empty()) return true;
    }
  }
  return false;
}

}  // namespace

LaneAddresses::LaneAddresses(const MemoryAccesses& accesses, const Module& module, const CompileOptions& options)
    : accesses_(accesses),
      layout_(module.getDataLayout()),
      warp_size_(options.warp_size),
      shape_(options.target == Target::cpu ? options.cpu.early_block() : std::array<uint32_t, 3>()),
      is_one_row_(options.target == Target::cpu ? options.cpu.rows_fill_warps : !tells_rows_apart(module)) {}

bool LaneAddresses::may_meet(const MemoryAccess& a, const MemoryAccess& b) {
  if (a.address == nullptr || b.address == nullptr || std::max(a.bytes, b.bytes) > kMaxBytes) return true;
  const Affine first = affine(a.address);
  const Affine gap = sum(affine(b.address), first, -1);

  // An id that has the same factor in both addresses adds that factor times the distance between the lanes. Every other
  // term may add any multiple of its factor.
  const bool knows_distances = shape_[0] != 0 || is_one_row_;
  std::array<uint32_t, 4> factors = first.ids;
  uint32_t unknown = gap.unknown;
  for (const auto& [symbol, factor] : gap.symbols) unknown |= factor;
  for (unsigned id = 0; id < factors.size(); ++id) {
    unknown |= gap.ids[id];
    if (!knows_distances && id != kLane) unknown |= std::exchange(factors[id], 0);
  }

  // Whether the accesses overlap if `b` starts `offset` bytes after `a`, modulo the lowest set bit of `modulus`.
  const auto overlaps = [&](uint32_t offset, uint32_t modulus) {
    return ((offset + uint32_t(b.bytes) - 1) & ((modulus & -modulus) - 1)) < a.bytes + b.bytes - 1;
  };
  // Lanes of one row are less than blockDim.x apart, so a gap of whole rows cannot cancel the distance between them.
  const int64_t step = int32_t(factors[0]);
  if (gap.rows != 0 && is_one_row_ && unknown == 0 && factors[kLane] == 0 && step > 0 && gap.rows % step == 0) {
    const int64_t start = int32_t(gap.constant);
    for (int64_t lanes = (-int64_t(b.bytes) - start) / step - 1; start + lanes * step < int64_t(a.bytes); ++lanes) {
      if (lanes != 0 && overlaps(start + lanes * step, 0)) return true;
    }
    return false;
  }
  return any_of(distances(), [&](const Distance& distance) {
    return overlaps(std::inner_product(factors.begin(), factors.end(), distance.begin(), gap.constant),
                    unknown | gap.rows);
  });
}

const std::vector<LaneAddresses::Distance>& LaneAddresses::distances() {
  if (!distances_.empty()) return distances_;
  const auto [x, y, z] = shape_[0] != 0 ? shape_ : std::array<uint32_t, 3>{warp_size_, 1, 1};
  const auto ids_of = [&](uint32_t thread) { return Distance{thread % x, thread / x % y, thread / x / y, thread}; };
  // Warps that start at the same position in an x-y plane have the same distances, so one period of warps is enough.
  std::set<Distance> found;
  const uint32_t threads = x * y * z;
  const uint32_t period = std::lcm(y * z == 1 ? 1 : z == 1 ? x : x * y, warp_size_);
  for (uint32_t from = 0; from < std::min(threads, period); ++from) {
    const uint32_t start = from - from % warp_size_;
    for (uint32_t to = start; to < std::min(threads, start + warp_size_); ++to) {
      Distance distance;
      std::ranges::transform(ids_of(to), ids_of(from), distance.begin(), std::minus());
      if (to != from) found.insert(distance);
    }
  }
  distances_.assign(found.begin(), found.end());
  return distances_;
}

Affine LaneAddresses::affine(const Value* value, unsigned depth) {
  // The operands may lead back to this value round a loop. They then find this conservative placeholder.
  const auto [entry, is_new] = known_.try_emplace(value, kAnything);
  if (!is_new || depth == kMaxDepth || !value->getType()->isIntOrPtrTy()) return entry->second;
  const Affine derived = derive(*value, depth + 1);
  return known_[value] = derived;
}

Affine LaneAddresses::derive(const Value& value, unsigned depth) {
  if (const auto* number = dyn_cast<ConstantInt>(&value)) return constant(number->getValue());
  if (isa<GlobalVariable>(value)) return symbol(accesses_.canonical(&value));
  if (const StringRef name = callee_name(value); is_position(name)) return derive_position(value, name);

  const auto operand = [&](unsigned index) { return affine(cast<User>(value).getOperand(index), depth); };
  const unsigned opcode = Operator::getOpcode(&value);
  switch (opcode) {
    case Instruction::Add:
      return sum(operand(0), operand(1));
    case Instruction::Sub:
      return sum(operand(0), operand(1), -1);
    case Instruction::GetElementPtr:
      return derive_address(value, depth);
    case Instruction::Trunc:
    case Instruction::PtrToInt:
    case Instruction::IntToPtr:
    case Instruction::AddrSpaceCast:
    case Instruction::ZExt:
    case Instruction::SExt: {
      // Only the low `bits` of a narrow operand are known, so the result may differ by any multiple of 2^bits.
      const uint64_t bits = layout_.getTypeSizeInBits(cast<User>(value).getOperand(0)->getType());
      return bits >= 32 ? operand(0) : sum(operand(0), {.unknown = 1U << bits});
    }
    case Instruction::Mul:
      for (const unsigned side : {0, 1}) {
        Affine factor = operand(side);
        if (is_constant(factor)) return sum({}, operand(1 - side), factor.constant);
        if (is_rows(factor)) return factor;
      }
      break;
    default:
      break;
  }
  const APInt* number = nullptr;
  if (match(&value, m_Shl(m_Value(), m_APInt(number))) && number->ult(32))
    return sum({}, operand(0), 1U << number->getZExtValue());
  if (match(&value, m_DisjointOr(m_Value(), m_Value()))) return sum(operand(0), operand(1));
  if (is_block_invariant(value)) return symbol(&value);
  if (opcode == Instruction::URem || opcode == Instruction::SRem) return sum(operand(0), multiples_of(operand(1)));
  if (opcode == Instruction::And && is_constant(operand(1)))
    // The result is the operand less some of the bits that are clear in the mask.
    return sum(operand(0), {.unknown = ~operand(1).constant});
  if (isa<PHINode, SelectInst>(value)) return derive_choice(cast<Instruction>(value), depth);
  return kAnything;
}

Affine LaneAddresses::derive_position(const Value& call, StringRef name) const {
  Affine found;
  if (name == kWarpSize) {
    found.constant = warp_size_;
  } else if (name == kLaneId || name.starts_with(kThreadId)) {
    found.ids[name == kLaneId ? kLane : name.back() - 'x'] = 1;
  } else if (name.starts_with(kBlockSize) && shape_[0] != 0) {
    found.constant = shape_[name.back() - 'x'];
  } else if (name == along(kBlockSize, 0)) {
    found.rows = 1;
  } else {
    return symbol(cast<CallInst>(call).getCalledFunction());
  }
  return found;
}

Affine LaneAddresses::derive_address(const Value& address, unsigned depth) {
  const auto& step = cast<GEPOperator>(address);
  const unsigned bits = layout_.getIndexTypeSizeInBits(step.getType());
  SmallMapVector<Value*, APInt, 4> terms;
  APInt offset(bits, 0);
  if (!step.collectOffset(layout_, bits, terms, offset)) return kAnything;
  Affine total = sum(affine(step.getPointerOperand(), depth), constant(offset));
  for (const auto& [index, scale] : terms) {
    const bool is_narrow = index->getType()->getScalarSizeInBits() < 32;
    total = sum(total, is_narrow ? kAnything : affine(index, depth), constant(scale).constant);
  }
  return total;
}

/// A phi or a select is its first option, plus any multiple of each loop step and of each other option's difference
/// from the first.
Affine LaneAddresses::derive_choice(const Instruction& choice, unsigned depth) {
  std::optional<Affine> first;
  Affine steps;
  for (const Value* option : drop_begin(choice.operand_values(), isa<SelectInst>(choice) ? 1 : 0)) {
    const Value* step = nullptr;
    const auto* next = dyn_cast<GetElementPtrInst>(option);
    if (match(option,
              m_CombineOr(m_c_Add(m_Specific(&choice), m_Value(step)), m_Sub(m_Specific(&choice), m_Value(step))))) {
      steps = sum(steps, multiples_of(affine(step, depth)));
    } else if (next != nullptr && next->getPointerOperand() == &choice && next->getNumIndices() == 1 &&
               next->getOperand(1)->getType()->getScalarSizeInBits() >= 32) {
      steps = sum(steps, multiples_of(affine(next->getOperand(1), depth)),
                  layout_.getTypeAllocSize(next->getSourceElementType()));
    } else if (first) {
      steps = sum(steps, multiples_of(sum(affine(option, depth), *first, -1)));
    } else {
      first = affine(option, depth);
    }
  }
  return first ? sum(*first, steps) : kAnything;
}

}  // namespace heddle::compiler
