#include "compiler/cpu/vector/prepare/group_members.h"

#include <llvm/ADT/MapVector.h>

#include <map>

#include "compiler/cpu/vector/analysis/divergence.h"
#include "compiler/ir/helpers.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

constexpr int64_t kWordBytes = 4;
constexpr int64_t kMaxMembers = 8;  // Members that are narrower than a word are counted in words.

/// Loads, or stores, of one size from one base pointer, by offset. No conflicting access lies between them.
struct Group {
  Value* base;
  int64_t member_bytes;
  std::map<int64_t, Instruction*> accesses;
};

class GroupFinder {
 public:
  explicit GroupFinder(const Divergence& divergence) : divergence_(divergence) {}

  std::vector<Group> find() {
    for (BasicBlock* block : divergence_.order().blocks()) {
      for (Instruction& instruction : *block) visit(instruction);
      close(loads_);
      close(stores_);
    }
    return std::move(found_);
  }

 private:
  using Open = MapVector<std::pair<Value*, int64_t>, Group>;

  // A group's loads will move up to the first of them, and its stores down to the last. So any access that they cannot
  // cross closes the group.
  void visit(Instruction& instruction) {
    if (!instruction.mayReadOrWriteMemory()) return;
    if (instruction.mayWriteToMemory()) close(loads_);
    const bool is_store = isa<StoreInst>(instruction);
    if (!is_store) close(stores_);
    if (!is_member_access(instruction)) return close(stores_);

    APInt offset(64, 0);
    const DataLayout& layout = instruction.getDataLayout();
    Value* base = getLoadStorePointerOperand(&instruction)->stripAndAccumulateConstantOffsets(layout, offset, true);
    const int64_t bytes = layout.getTypeStoreSize(getLoadStoreType(&instruction));
    Open& open = is_store ? stores_ : loads_;
    const auto known = open.find({base, bytes});
    if (is_store && (known == open.end() || known->second.accesses.contains(offset.getSExtValue()) ||
                     (offset.getSExtValue() - known->second.accesses.begin()->first) % bytes != 0)) {
      close(stores_);
    }
    open.try_emplace({base, bytes}, Group{base, bytes})
        .first->second.accesses.emplace(offset.getSExtValue(), &instruction);
  }

  bool is_member_access(const Instruction& access) const {
    if (!isa<LoadInst, StoreInst>(access) || access.isVolatile() || access.isAtomic()) return false;
    Type* type = getLoadStoreType(&access);
    const Shape shape = divergence_.shape(getLoadStorePointerOperand(&access));
    const int64_t bits = type->getPrimitiveSizeInBits();
    if (type->isVectorTy() || !is_contained({8, 16, 32, 64}, bits)) return false;
    return !shape.has_scalars() || 8 * shape.stride > bits;
  }

  int64_t longest_run(const Instruction& access, int64_t member_bytes) const {
    const Shape shape = divergence_.shape(getLoadStorePointerOperand(&access));
    return std::min(kMaxMembers * std::max(member_bytes, kWordBytes), shape.has_scalars() ? shape.stride : INT64_MAX);
  }

  /// Closes the open groups, and keeps each sequence of adjacent members that fits within one thread's struct.
  void close(Open& open) {
    for (const Group& group : make_second_range(open)) {
      Group run{group.base, group.member_bytes};
      const auto finish_run = [&] {
        if (run.accesses.size() > 1) found_.push_back(run);
        run.accesses.clear();
      };
      for (const auto& [offset, access] : group.accesses) {
        const int64_t length = run.accesses.size() * group.member_bytes;
        const bool is_full = length + group.member_bytes > longest_run(*access, group.member_bytes);
        if (length != 0 && (offset != run.accesses.begin()->first + length || is_full)) finish_run();
        run.accesses.emplace(offset, access);
      }
      finish_run();
    }
    open.clear();
  }

  const Divergence& divergence_;
  Open loads_;
  Open stores_;
  std::vector<Group> found_;
};

void join(const Group& group) {
  const auto [offset, lowest] = *group.accesses.begin();
  const SmallVector<Instruction*> accesses(make_second_range(group.accesses));
  const auto [first, last] = std::ranges::minmax(accesses, [](auto* a, auto* b) { return a->comesBefore(b); });
  const bool is_store = isa<StoreInst>(lowest);
  IRBuilder<> builder(is_store ? last : first);
  // Narrow members are packed into words, since shifts take a word apart more cheaply than shuffles separate bytes.
  const unsigned bits = 8 * group.member_bytes;
  const bool is_packed = group.member_bytes < kWordBytes && group.member_bytes * accesses.size() % kWordBytes == 0;
  const unsigned per_element = is_packed ? kWordBytes / group.member_bytes : 1;
  Type* member = is_packed ? builder.getIntNTy(bits) : getLoadStoreType(lowest);
  Type* element = is_packed ? builder.getInt32Ty() : member;
  const unsigned count = accesses.size() / per_element;
  Type* type = count == 1 ? element : FixedVectorType::get(element, count);
  Value* address = builder.CreatePtrAdd(group.base, builder.getInt64(offset));
  const Align alignment = getLoadStoreAlignment(lowest);

  Value* whole = is_store ? cast<Value>(PoisonValue::get(type)) : builder.CreateAlignedLoad(type, address, alignment);
  Value* current = nullptr;
  SmallVector<Value*> results(accesses.size());
  for (auto [index, access] : enumerate(accesses)) {
    const unsigned shift = bits * (index % per_element);
    if (is_store) {
      Value* own = builder.CreateBitCast(access->getOperand(0), member);
      if (is_packed) own = builder.CreateShl(builder.CreateZExt(builder.CreateFreeze(own), element), shift);
      current = shift == 0 ? own : builder.CreateOr(own, current);
      if ((index + 1) % per_element == 0)
        whole = count == 1 ? current : builder.CreateInsertElement(whole, current, index / per_element);
    } else {
      if (shift == 0) current = count == 1 ? whole : builder.CreateExtractElement(whole, index / per_element);
      Value* own = is_packed ? builder.CreateTrunc(builder.CreateLShr(current, shift), member) : current;
      results[index] = builder.CreateBitCast(own, access->getType());
    }
  }
  if (is_store) builder.CreateAlignedStore(whole, address, alignment);
  for (auto [access, result] : zip(accesses, results)) replace(access, result);
}

}  // namespace

void group_members(Function& thread, const Layout& layout) {
  for (const Group& group : GroupFinder(Divergence(thread, layout)).find()) join(group);
}

}  // namespace heddle::compiler::cpu
