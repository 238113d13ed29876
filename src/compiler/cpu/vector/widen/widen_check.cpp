// Widens the calls that `heddle check` adds (abi/check.h) into one call for each row. If only bounds are checked, an
// inline test comes first, and the checker is called only when that fails.
#include "compiler/check/instrument.h"
#include "compiler/cpu/common/thread_function.h"
#include "compiler/cpu/vector/widen/widen.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

class WideCheck {
 public:
  WideCheck(CallInst& call, Lanes& lanes)
      : call_(call),
        lanes_(lanes),
        builder_(lanes.builder()),
        base_(call.getArgOperand(2)),
        address_(call.getArgOperand(3)),
        shape_(lanes.shape(address_)),
        has_one_base_(lanes.shape(base_).is_uniform()),
        row_lanes_(lanes.layout().row_lanes) {}

  void build() {
    const bool is_tested = attribute(kAccessBytes) != 0 && has_one_base_;
    const auto nothing = [] { return Leaves(); };
    const auto by_lanes = [&] { return call_for_lanes(); };
    const auto by_runs = [&] { return call_for_runs(); };
    const auto scattered = [&] { return is_tested ? lanes_.either(lanes_fit(), nothing, by_lanes) : by_lanes(); };
    const auto in_runs = [&] { return is_tested ? lanes_.either(runs_fit(), nothing, by_runs) : by_runs(); };
    if (has_one_base_ && shape_.has_scalars()) {
      lanes_.either(lanes_.check(address_), in_runs, scattered);
    } else {
      scattered();
    }
  }

 private:
  uint64_t attribute(StringRef name) const {
    uint64_t value = 0;
    if (call_.hasFnAttr(name)) call_.getFnAttr(name).getValueAsString().getAsInteger(10, value);
    return value;
  }

  CallInst* call_hook(StringRef name, Type* result, ArrayRef<Value*> arguments) {
    return builder_.CreateCall(declare_hook(*call_.getModule(), name, result, arguments), arguments);
  }

  /// Calls heddle_check_begin or heddle_check_size. They are declared pure, so that LLVM hoists them out of loops.
  Value* ask_about_base(StringRef name, Type* result) {
    CallInst* answer = call_hook(name, result, {call_.getArgOperand(0), lanes_.scalar(base_)});
    answer->getCalledFunction()->setDoesNotAccessMemory();
    answer->getCalledFunction()->setSpeculatable();
    return answer;
  }

  /// Tests whether each address is aligned, and the `span` bytes from it lie in the object.
  Value* fits(Value* addresses, uint64_t span) {
    const uint64_t known = attribute(kObjectBytes);
    Type* number = builder_.getInt64Ty();
    Value* begin = known != 0 ? builder_.CreatePtrToInt(lanes_.scalar(base_), number)
                              : ask_about_base("heddle_check_begin", number);
    Value* size = known != 0 ? builder_.getInt64(known) : ask_about_base("heddle_check_size", number);
    Value* room = builder_.CreateBinaryIntrinsic(Intrinsic::usub_sat, size, builder_.getInt64(span - 1));
    if (addresses->getType()->isVectorTy()) {
      begin = lanes_.splat(begin);
      room = lanes_.splat(room);
    }
    Value* numbers = builder_.CreatePtrToInt(addresses, begin->getType());
    Value* is_aligned = builder_.CreateIsNull(builder_.CreateAnd(numbers, attribute(kAccessAlignment) - 1));
    return builder_.CreateAnd(builder_.CreateICmpULT(builder_.CreateSub(numbers, begin), room), is_aligned);
  }

  Value* runs_fit() {
    const int64_t reach = shape_.stride * (row_lanes_ - 1);
    Value* all = builder_.getInt1(shape_.stride % int64_t(attribute(kAccessAlignment)) == 0);
    for (unsigned row = 0; row < (shape_.is_uniform() ? 1 : lanes_.layout().rows()); ++row) {
      Value* lowest =
          builder_.CreatePtrAdd(lanes_.scalar(address_, row), builder_.getInt64(std::min<int64_t>(reach, 0)));
      all = builder_.CreateAnd(all, fits(lowest, std::abs(reach) + attribute(kAccessBytes)));
    }
    return builder_.CreateFreeze(all);
  }

  Value* lanes_fit() {
    Value* misfits = builder_.CreateNot(fits(lanes_.vector(address_), attribute(kAccessBytes)));
    return builder_.CreateNot(lanes_.any(lanes_.where(misfits)));
  }

  /// Stores one row of `vector` in a temporary, and returns its address for the checker.
  Value* in_memory(Value* vector, unsigned row, unsigned number) {
    Value* part = lanes_.slice(vector, row * row_lanes_, row_lanes_);
    Value* memory = lanes_.temporary(part->getType(), number);
    builder_.CreateStore(part, memory);
    return memory;
  }

  Leaves call_for_rows(StringRef name, function_ref<std::array<Value*, 3>(unsigned row)> place) {
    Value* all_lanes = builder_.CreateZExt(lanes_.bits(lanes_.mask()), builder_.getInt64Ty());
    Value* first_slot = builder_.CreateMul(call_position(builder_, kChunk, builder_.getInt32Ty()),
                                           builder_.getInt32(lanes_.layout().width));
    for (unsigned row = 0; row < lanes_.layout().rows(); ++row) {
      Value* values = null();
      if (const uint64_t bytes = attribute(kValueBytes)) {
        Type* type = lanes_.wide(builder_.getIntNTy(8 * bytes));
        values = in_memory(builder_.CreateTrunc(lanes_.vector(call_.getArgOperand(4)), type), row, 0);
      }
      const auto [base, first, second] = place(row);
      call_hook(name, builder_.getVoidTy(),
                {call_.getArgOperand(0), builder_.CreateAdd(first_slot, builder_.getInt32(row * row_lanes_)),
                 builder_.CreateAnd(builder_.CreateLShr(all_lanes, row * row_lanes_), maxUIntN(row_lanes_)), base,
                 first, second, values})
          ->setMemoryEffects(attribute(kAccessBytes) != 0
                                 ? MemoryEffects::inaccessibleMemOnly() | MemoryEffects::argMemOnly(ModRefInfo::Ref)
                                 : MemoryEffects::unknown());
    }
    return {};
  }

  Leaves call_for_runs() {
    return call_for_rows("heddle_check_strided", [&](unsigned row) -> std::array<Value*, 3> {
      return {lanes_.scalar(base_), lanes_.scalar(address_, row), builder_.getInt64(shape_.stride)};
    });
  }

  Leaves call_for_lanes() {
    return call_for_rows("heddle_check_lanes", [&](unsigned row) -> std::array<Value*, 3> {
      return {has_one_base_ ? lanes_.scalar(base_) : null(),
              has_one_base_ ? null() : in_memory(lanes_.vector(base_), row, 1),
              in_memory(lanes_.vector(address_), row, 2)};
    });
  }

  Value* null() { return ConstantPointerNull::get(builder_.getPtrTy()); }

  CallInst& call_;
  Lanes& lanes_;
  IRBuilder<>& builder_;
  Value* base_;
  Value* address_;
  Shape shape_;
  bool has_one_base_;
  unsigned row_lanes_;
};

}  // namespace

void widen_check(CallInst& call, Lanes& lanes) { WideCheck(call, lanes).build(); }

}  // namespace heddle::compiler::cpu
