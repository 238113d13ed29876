#include "compiler/input/sycl/traits.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>

#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

constexpr StringLiteral kWorkGroupSize = "sycl_work_group_size";
constexpr StringLiteral kWorkGroupSizeHint = "sycl_work_group_size_hint";
constexpr StringLiteral kAspects = "sycl_aspects";
constexpr StringLiteral kConstant = "sycl_constant";

/// One entry of llvm.global.annotations.
class Annotation {
 public:
  explicit Annotation(const Constant& entry) : entry_(entry) {}

  Function* function() const { return dyn_cast<Function>(entry_.getOperand(0)->stripPointerCasts()); }
  StringRef name() const { return text(1); }

  /// Its arguments, separated by spaces.
  std::string numbers() const {
    const auto* holder = dyn_cast<GlobalVariable>(entry_.getOperand(4)->stripPointerCasts());
    const unsigned count = holder != nullptr ? holder->getValueType()->getStructNumElements() : 0;
    const bool is_size = is_contained({kWorkGroupSize, kWorkGroupSizeHint, kSyclSubGroupSize}, name());
    if (name() == kSyclSubGroupSize && count != 1) refuse("a sub-group's size is one number");
    if (is_size && (count < 1 || count > 3)) refuse("a work-group's size is one, two or three numbers");

    std::string text;
    for (unsigned at = 0; at < count; ++at) {
      const auto* number = dyn_cast<ConstantInt>(holder->getInitializer()->getAggregateElement(at));
      if (number == nullptr) refuse("the arguments of a kernel attribute must be integers or aspects");
      if (is_size && number->isZero()) refuse("the size in a kernel attribute cannot be 0");
      text += format("{} ", number->getLimitedValue());
    }
    return text;
  }

 private:
  StringRef text(unsigned operand) const {
    StringRef found;
    getConstantStringInfo(entry_.getOperand(operand), found);
    return found;
  }

  [[noreturn]] void refuse(const char* problem) const {
    fail(Status::compile_failed, "{}:{}: error: {}", text(2).str(),
         cast<ConstantInt>(entry_.getOperand(3))->getZExtValue(), problem);
  }

  const Constant& entry_;
};

StringRef attribute_text(const Function& function, StringRef name) {
  return function.getFnAttribute(name).getValueAsString();
}

std::vector<uint64_t> numbers_of(const Function& function, StringRef name) {
  std::vector<uint64_t> numbers;
  for (const StringRef word : split(attribute_text(function, name), ' ')) {
    if (!word.empty()) word.getAsInteger(10, numbers.emplace_back());
  }
  return numbers;
}

}  // namespace

void read_sycl_annotations(Module& module) {
  const GlobalVariable* annotations = module.getNamedGlobal("llvm.global.annotations");
  if (annotations == nullptr) return;
  for (const Value* entry : annotations->getInitializer()->operands()) {
    const Annotation annotation(*cast<Constant>(entry));
    Function* function = annotation.function();
    const StringRef name = annotation.name();
    if (function == nullptr || !name.starts_with("sycl_")) continue;
    const StringRef earlier = name == kAspects ? attribute_text(*function, name) : "";
    function->addFnAttr(name, earlier.str() + annotation.numbers());
  }
}

KernelTraits describe_sycl_kernel(Function& kernel, ArrayRef<GlobalValue*> reached) {
  KernelTraits traits;
  std::vector<uint64_t> sub_group_size;
  for (const GlobalValue* global : reached) {
    const auto* function = dyn_cast<Function>(global);
    if (function == nullptr) continue;
    const auto take_first = [&](std::vector<uint64_t>& size, StringRef name) {
      if (size.empty()) size = numbers_of(*function, name);
    };
    take_first(traits.work_group_size, kWorkGroupSize);
    take_first(traits.work_group_size_hint, kWorkGroupSizeHint);
    take_first(sub_group_size, kSyclSubGroupSize);
    append_range(traits.aspects, numbers_of(*function, kAspects));
    append_range(traits.constants, numbers_of(*function, kConstant));
  }
  if (!sub_group_size.empty()) {
    traits.sub_group_size = sub_group_size.front();
    kernel.addFnAttr(kSyclSubGroupSize, std::to_string(traits.sub_group_size));
  }
  return traits;
}

void bind_sub_group_size(Function& kernel) {
  Module& module = *kernel.getParent();
  const std::vector<uint64_t> size = numbers_of(kernel, kSyclSubGroupSize);
  for (CallInst* call : calls_to(module, kSubGroupSize)) {
    if (size.empty()) {
      call->setCalledFunction(module.getOrInsertFunction(kWarpSize, call->getFunctionType()));
    } else {
      replace(call, ConstantInt::get(call->getType(), size.front()));
    }
  }
}

}  // namespace heddle::compiler
