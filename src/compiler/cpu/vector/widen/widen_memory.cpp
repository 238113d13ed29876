// Widens loads and stores. A run is the contiguous memory that one row of lanes accesses when its address has a small
// stride, and it takes one vector access. Other addresses need a gather, a scatter or a loop over the lanes.
#include <llvm/ADT/SmallVectorExtras.h>

#include "compiler/cpu/vector/prepare/streaming.h"
#include "compiler/cpu/vector/widen/widen.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// If the lanes are more than this many elements apart, loading whole runs wastes more than a gather costs.
constexpr int64_t kMaxSparseStep = 4;

constexpr int64_t kMinMembersToLoadByLane = 2;
constexpr int64_t kCacheLineBytes = 64;

/// One load or store of a number, or of a short vector of numbers, in every active lane.
class Access {
 public:
  Access(Instruction& instruction, Lanes& lanes)
      : instruction_(instruction),
        lanes_(lanes),
        builder_(lanes.builder()),
        address_(getLoadStorePointerOperand(&instruction)),
        shape_(lanes.shape(address_)),
        element_(getLoadStoreType(&instruction)->getScalarType()),
        element_bytes_(instruction.getDataLayout().getTypeStoreSize(element_)),
        members_(leaf_types(getLoadStoreType(&instruction)).size()),
        alignment_(commonAlignment(getLoadStoreAlignment(&instruction), element_bytes_)),
        row_lanes_(lanes.layout().row_lanes) {}

  bool is_plain() const {
    return !instruction_.isAtomic() && !element_->isAggregateType() && isPowerOf2_64(element_bytes_) &&
           element_bytes_ <= 8 && instruction_.getDataLayout().typeSizeEqualsStoreSize(element_);
  }

  Leaves load() {
    const auto scattered = [&] { return gather(); };
    if (shape_.has_scalars() && shape_.stride == 0) {
      return lanes_.either(lanes_.check(address_), [&] { return load_one_per_row(); }, scattered);
    }
    if (!is_in_runs()) return gather();
    return lanes_.either(runs_are_usable(), [&] { return load_runs(); }, scattered);
  }

  void store() {
    values_ = lanes_.leaves(cast<StoreInst>(instruction_).getValueOperand());
    if (!is_in_runs()) {
      scatter();
      return;
    }
    const auto in_runs = [&] {
      Value* is_whole = can_mask_runs() && lanes_.machine().tuning().has_slow_masked_stores ? lanes_.all(lanes_.mask())
                                                                                            : builder_.getFalse();
      return lanes_.either(
          is_whole, [&] { return store_runs(lanes_.all_lanes()); }, [&] { return store_runs(run_mask()); });
    };
    const auto cached_or_not = [&] {
      return lanes_.either(must_stay_cached(), in_runs, [&] { return store_runs(nullptr); });
    };
    lanes_.either(runs_are_usable(), cached_or_not, [&] { return scatter(); });
  }

  /// The address of the row's first lane. That may be invalid if the row has no active lane, so a temporary's is used
  /// then.
  Value* safe_row_address(unsigned row) {
    Value* address = lanes_.scalar(address_, row);
    if (lanes_.layout().rows() == 1) return address;
    Value* harmless =
        builder_.CreateAddrSpaceCast(lanes_.temporary(getLoadStoreType(&instruction_), 0), address->getType());
    return builder_.CreateSelect(lanes_.any(row_of(lanes_.mask(), row)), address, harmless);
  }

 private:
  int64_t step() const { return std::abs(shape_.stride) / element_bytes_; }

  bool is_in_runs() const {
    if (!shape_.has_scalars() || shape_.stride % element_bytes_ != 0) return false;
    return step() == members_ ||
           (step() > members_ && step() <= kMaxSparseStep && lanes_.machine().isa().has_masked_access(element_bytes_));
  }

  bool can_mask_runs() const { return step() == 1 && lanes_.machine().isa().has_masked_access(element_bytes_); }
  Value* run_mask() { return can_mask_runs() ? lanes_.mask() : lanes_.all_lanes(); }

  Value* runs_are_usable() {
    Value* check = lanes_.check(address_);
    return can_mask_runs() ? check : builder_.CreateAnd(lanes_.all(lanes_.mask()), check);
  }

  /// Builds the test for whether the store must go through the caches. Only whole, aligned cache lines can be streamed.
  Value* must_stay_cached() {
    if (!instruction_.hasMetadata(LLVMContext::MD_nontemporal) || step() != members_ ||
        shape_.stride * row_lanes_ % kCacheLineBytes != 0) {
      return builder_.getTrue();
    }
    Value* starts = builder_.CreateOr(map_to_vector(seq(lanes_.layout().rows()), [&](unsigned row) {
      return builder_.CreatePtrToInt(run_start(row), builder_.getInt64Ty());
    }));
    Value* is_whole = builder_.CreateLogicalAnd(lanes_.all(lanes_.mask()),
                                                builder_.CreateIsNull(builder_.CreateAnd(starts, kCacheLineBytes - 1)));
    return builder_.CreateNot(
        builder_.CreateLogicalAnd(build_outgrows_caches(builder_, members_ * element_bytes_), is_whole));
  }

  Value* row_of(Value* vector, unsigned row) { return lanes_.slice(vector, row * row_lanes_, row_lanes_); }

  /// The index, in a row's run, of one member of one lane.
  int position(unsigned column, unsigned member) const {
    return (shape_.stride > 0 ? column : row_lanes_ - 1 - column) * step() + member;
  }

  Value* run_start(unsigned row) {
    Value* first = lanes_.scalar(address_, row);
    return shape_.stride > 0 ? first
                             : builder_.CreatePtrAdd(first, builder_.getInt64(shape_.stride * (row_lanes_ - 1)));
  }

  /// Shuffles a row's values into memory order. `source` gives the index in `values` of each column's member, and
  /// elements that no lane owns come from `gap`.
  Value* to_run(Value* values, Value* gap, function_ref<int(unsigned column, unsigned member)> source) {
    const unsigned count = cast<FixedVectorType>(values->getType())->getNumElements();
    SmallVector<int> picks(row_lanes_ * step(), count);
    for (unsigned column = 0; column < row_lanes_; ++column) {
      for (unsigned member = 0; member < members_; ++member) picks[position(column, member)] = source(column, member);
    }
    return ShuffleVectorInst::isIdentityMask(picks, count) ? values : builder_.CreateShuffleVector(values, gap, picks);
  }

  Value* mask_of_run(Value* mask, unsigned row) {
    Value* own = row_of(mask, row);
    return to_run(own, Constant::getNullValue(own->getType()), [](unsigned column, unsigned) { return column; });
  }

  Leaves load_runs() {
    SmallVector<Leaves> rows(members_);
    for (unsigned row = 0; row < lanes_.layout().rows(); ++row) {
      Value* run = builder_.CreateMaskedLoad(FixedVectorType::get(element_, row_lanes_ * step()), run_start(row),
                                             alignment_, mask_of_run(run_mask(), row));
      for (unsigned member = 0; member < members_; ++member) {
        rows[member].push_back(builder_.CreateShuffleVector(
            run, map_to_vector(seq(row_lanes_), [&](unsigned column) { return position(column, member); })));
      }
    }
    return map_to_vector<4>(rows, [&](const Leaves& parts) { return lanes_.concatenate(parts); });
  }

  /// A null `mask` stores all lanes with non-temporal stores.
  Leaves store_runs(Value* mask) {
    for (unsigned row = 0; row < lanes_.layout().rows(); ++row) {
      Value* all = lanes_.concatenate(map_to_vector(values_, [&](Value* member) { return row_of(member, row); }));
      Value* run = to_run(all, PoisonValue::get(all->getType()),
                          [&](unsigned column, unsigned member) { return member * row_lanes_ + column; });
      if (mask != nullptr) {
        builder_.CreateMaskedStore(run, run_start(row), alignment_, mask_of_run(mask, row));
      } else {
        builder_.CreateAlignedStore(run, run_start(row), Align(kCacheLineBytes))
            ->copyMetadata(instruction_, LLVMContext::MD_nontemporal);
      }
    }
    return {};
  }

  Leaves load_one_per_row() {
    SmallVector<Leaves> rows(members_);
    for (unsigned row = 0; row < lanes_.layout().rows(); ++row) {
      Value* address = safe_row_address(row);
      for (unsigned member = 0; member < members_; ++member) {
        rows[member].push_back(builder_.CreateAlignedLoad(element_, member_address(address, member), alignment_));
      }
    }
    return map_to_vector<4>(rows, [&](const Leaves& scalars) { return lanes_.spread(scalars); });
  }

  Value* member_address(Value* address, unsigned member) {
    return member == 0 ? address : builder_.CreatePtrAdd(address, builder_.getInt64(member * element_bytes_));
  }

  Leaves gather() {
    if (std::optional<Leaves> loaded = widen_butterfly(instruction_, lanes_)) return *loaded;
    // One scalar load fetches all of a lane's members, where AVX2 would need a slow gather for each member.
    const bool is_quicker_by_lane = members_ >= kMinMembersToLoadByLane && lanes_.machine().tuning().has_slow_gathers;
    if (!lanes_.machine().isa().has_gather || is_quicker_by_lane || (element_bytes_ < 4 && alignment_ < element_bytes_))
      return lanes_.run_per_lane(instruction_);
    return map_to_vector<4>(seq<unsigned>(members_), [&](unsigned member) {
      return widen_gather(address_, member * element_bytes_, element_, alignment_, lanes_);
    });
  }

  Leaves scatter() {
    if (widen_butterfly(instruction_, lanes_)) return {};
    if (!lanes_.machine().isa().has_scatter || element_bytes_ < 4) return lanes_.run_per_lane(instruction_);
    Value* addresses = lanes_.vector(address_);
    for (auto [member, value] : enumerate(values_)) {
      builder_.CreateMaskedScatter(value, member_address(addresses, member), alignment_, lanes_.mask());
    }
    return {};
  }

  Instruction& instruction_;
  Lanes& lanes_;
  IRBuilder<>& builder_;
  Value* address_;
  Shape shape_;
  Type* element_;
  int64_t element_bytes_;
  int64_t members_;
  Align alignment_;
  unsigned row_lanes_;
  Leaves values_;
};

// Loads from a uniform address. A short vector is read member by member, so that each can be broadcast straight from
// memory.
Value* load_uniform(LoadInst& load, Lanes& lanes) {
  Value* address = lanes.scalar(load.getPointerOperand());
  Type* element = load.getType()->getScalarType();
  const uint64_t bytes = load.getDataLayout().getTypeStoreSize(element);
  if (!load.getType()->isVectorTy() || !Access(load, lanes).is_plain())
    return lanes.copy(load, [&](Value*) { return address; });
  IRBuilder<>& builder = lanes.builder();
  return lanes.join(load.getType(), map_to_vector(seq(leaf_types(load.getType()).size()), [&](size_t member) -> Value* {
                      return builder.CreateAlignedLoad(
                          element, builder.CreatePtrAdd(address, builder.getInt64(member * bytes)),
                          commonAlignment(load.getAlign(), member * bytes), load.isVolatile());
                    }));
}

// Stores to a uniform address. The highest active lane's value wins, as if the threads ran one after another.
void store_uniform(StoreInst& store, Lanes& lanes) {
  IRBuilder<>& builder = lanes.builder();
  lanes.copy(store, [&](Value* operand) {
    if (lanes.shape(operand).is_uniform()) return lanes.scalar(operand);
    Value* active = builder.CreateZExt(lanes.bits(lanes.mask()), builder.getInt64Ty());
    // Bit 0 is set because LLVM may hoist this to where no lane is active, and the index would then be far out of
    // range.
    Value* last = builder.CreateXor(
        builder.CreateBinaryIntrinsic(Intrinsic::ctlz, builder.CreateOr(active, 1), builder.getTrue()), 63);
    return lanes.join(operand->getType(), map_to_vector(lanes.leaves(operand), [&](Value* leaf) {
                        return builder.CreateExtractElement(leaf, last);
                      }));
  });
}

}  // namespace

Form widen_load(LoadInst& load, Lanes& lanes) {
  const Shape shape = lanes.shape(&load);
  if (lanes.shape(load.getPointerOperand()).is_uniform()) return {.scalars = {load_uniform(load, lanes)}};
  if (load.use_empty()) return {.leaves = lanes.run_per_lane(load)};
  Access access(load, lanes);
  if (!shape.has_scalars()) return {.leaves = access.is_plain() ? access.load() : lanes.run_per_lane(load)};
  Form form;
  for (unsigned row = 0; row < lanes.layout().rows(); ++row) {
    form.scalars.push_back(lanes.builder().CreateAlignedLoad(load.getType(), access.safe_row_address(row), Align(1)));
  }
  return form;
}

// Emits a prefetch for each cache line of each row. A prefetch cannot fault, so it needs neither the mask nor the
// stride check.
void widen_prefetch(CallInst& prefetch, Lanes& lanes) {
  Value* address = prefetch.getArgOperand(0);
  const Shape shape = lanes.shape(address);
  if (!shape.has_scalars()) return;
  const int64_t row_bytes = std::clamp<int64_t>(shape.stride, 1, kCacheLineBytes) * lanes.layout().row_lanes;
  for (unsigned row = 0; row < lanes.layout().rows(); ++row) {
    for (int64_t offset = 0; offset < row_bytes; offset += kCacheLineBytes) {
      lanes.copy(prefetch, [&](Value* operand) {
        return operand == address
                   ? lanes.builder().CreatePtrAdd(lanes.scalar(address, row), lanes.builder().getInt64(offset))
                   : operand;
      });
    }
  }
}

void widen_store(StoreInst& store, Lanes& lanes) {
  if (lanes.shape(store.getPointerOperand()).is_uniform()) return store_uniform(store, lanes);
  Access access(store, lanes);
  if (access.is_plain()) return access.store();
  lanes.run_per_lane(store);
}

}  // namespace heddle::compiler::cpu
