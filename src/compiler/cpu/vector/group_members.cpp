#include "compiler/cpu/vector/group_members.h"

#include <llvm/ADT/MapVector.h>

#include <map>

#include "compiler/common/ir.h"
#include "compiler/cpu/vector/divergence.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

constexpr int64_t kMaxMembers = 8;

/// Accesses of one kind and size through one pointer, by their offsets from it. Nothing between them conflicts.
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

  // Loads move up to the first of their group, and stores down to the last.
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
    if (type->isVectorTy() || !is_contained({8, 16, 32, 64}, bits) || !shape.has_scalars()) return false;
    return 8 * shape.stride > bits && 8 * shape.stride <= kMaxMembers * bits;
  }

  /// Keeps each run of adjacent members that belong to one thread's struct.
  void close(Open& open) {
    for (const Group& group : make_second_range(open)) {
      Group run{group.base, group.member_bytes};
      const auto finish_run = [&] {
        if (run.accesses.size() > 1) found_.push_back(run);
        run.accesses.clear();
      };
      for (const auto& [offset, access] : group.accesses) {
        const int64_t length = run.accesses.size() * group.member_bytes;
        const int64_t stride = divergence_.shape(getLoadStorePointerOperand(access)).stride;
        if (length != 0 && (offset != run.accesses.begin()->first + length || length + group.member_bytes > stride))
          finish_run();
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
  Type* member = getLoadStoreType(lowest);
  // Shifts take a word apart more cheaply than shuffles take bytes.
  const unsigned bits = 8 * group.member_bytes;
  const bool is_word = bits * accesses.size() == 32;
  if (is_word) member = builder.getIntNTy(bits);
  Type* type = is_word ? cast<Type>(builder.getInt32Ty()) : FixedVectorType::get(member, accesses.size());
  Value* address = builder.CreatePtrAdd(group.base, builder.getInt64(offset));
  const Align alignment = getLoadStoreAlignment(lowest);

  Value* whole =
      is_store ? cast<Value>(Constant::getNullValue(type)) : builder.CreateAlignedLoad(type, address, alignment);
  SmallVector<Value*> results(accesses.size());
  for (auto [index, access] : enumerate(accesses)) {
    if (is_store) {
      Value* own = builder.CreateBitCast(access->getOperand(0), member);
      whole = is_word ? builder.CreateOr(
                            builder.CreateShl(builder.CreateZExt(builder.CreateFreeze(own), type), bits * index), whole)
                      : builder.CreateInsertElement(whole, own, index);
    } else {
      Value* own = is_word ? builder.CreateTrunc(builder.CreateLShr(whole, bits * index), member)
                           : builder.CreateExtractElement(whole, index);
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
