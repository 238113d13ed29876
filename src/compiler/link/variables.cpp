#include "compiler/link/variables.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IRBuilder.h>

#include "compiler/ir/helpers.h"
#include "compiler/transforms/address_tables.h"
#include "compiler/transforms/alignment.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

constexpr StringLiteral kModuleAttribute = "heddle-module";
constexpr StringLiteral kNameAttribute = "heddle-name";

[[noreturn]] void refuse_initial_value(const GlobalVariable& variable) {
  fail(Status::compile_failed, "error: the initial value of the device variable {} is not a constant address",
       demangle(variable.getName()));
}

/// Lays a constant out as bytes, and its pointers to variables as relocations.
class InitialBytes {
 public:
  InitialBytes(const GlobalVariable& variable, std::string& bytes, std::vector<Relocation>& relocations)
      : variable_(variable), layout_(variable.getDataLayout()), bytes_(bytes), relocations_(relocations) {}

  void write(const Constant& value, uint64_t offset) {
    if (value.isNullValue() || isa<UndefValue>(value)) return;
    if (value.getType()->isVectorTy() && value.getType()->isIntOrIntVectorTy(1)) return write_bits(value, offset);
    if (const auto* data = dyn_cast<ConstantDataSequential>(&value)) return put(data->getRawDataValues(), offset);
    if (const auto* integer = dyn_cast<ConstantInt>(&value)) return put(integer->getValue(), offset);
    if (const auto* real = dyn_cast<ConstantFP>(&value)) return put(real->getValueAPF().bitcastToAPInt(), offset);
    if (isa<ConstantAggregate>(value)) return write_elements(value, offset);
    if (const auto* expression = dyn_cast<ConstantExpr>(&value)) {
      const unsigned opcode = expression->getOpcode();
      if (opcode == Instruction::IntToPtr || opcode == Instruction::PtrToInt) {
        return write(*expression->getOperand(0), offset);
      }
    }
    write_address(value, offset);
  }

 private:
  void write_elements(const Constant& aggregate, uint64_t offset) {
    auto* structure = dyn_cast<StructType>(aggregate.getType());
    for (unsigned index = 0; index < aggregate.getNumOperands(); ++index) {
      const auto* element = cast<Constant>(aggregate.getOperand(index));
      const uint64_t at = structure != nullptr ? layout_.getStructLayout(structure)->getElementOffset(index)
                                               : index * layout_.getTypeAllocSize(element->getType());
      write(*element, offset + at);
    }
  }

  /// A vector of bools is stored as one bit for each element.
  void write_bits(const Constant& vector, uint64_t offset) {
    APInt bits(cast<FixedVectorType>(vector.getType())->getNumElements(), 0);
    for (unsigned index = 0; index < bits.getBitWidth(); ++index)
      bits.setBitVal(index, vector.getAggregateElement(index)->isOneValue());
    put(bits, offset);
  }

  void write_address(const Constant& value, uint64_t offset) {
    APInt addend(64, 0);
    const Value* base =
        value.getType()->isPointerTy() ? value.stripAndAccumulateConstantOffsets(layout_, addend, true) : &value;
    if (isa<ConstantPointerNull>(base)) return put(addend, offset);
    const auto* target = dyn_cast<GlobalVariable>(base);
    if (target == nullptr || target->getAddressSpace() == kSharedAddressSpace) refuse_initial_value(variable_);
    relocations_.push_back({offset, target->getName().str(), addend.getSExtValue()});
  }

  void put(const APInt& bits, uint64_t offset) {
    put(StringRef(reinterpret_cast<const char*>(bits.getRawData()), divideCeil(bits.getBitWidth(), 8)), offset);
  }

  void put(StringRef data, uint64_t offset) {
    bytes_.resize(offset);  // Elements come in rising order.
    bytes_.append(data);
  }

  const GlobalVariable& variable_;
  const DataLayout& layout_;
  std::string& bytes_;
  std::vector<Relocation>& relocations_;
};

bool needs_own_storage(const GlobalVariable& variable) {
  return variable.getAddressSpace() != kSharedAddressSpace &&
         (!variable.isConstant() || variable.isExternallyInitialized() || variable.hasExternalLinkage() ||
          variable.getAlign().valueOrOne() > kNativeAlignment);
}

SetVector<GlobalVariable*> find_runtime_variables(Module& module) {
  DenseMap<GlobalVariable*, std::vector<GlobalVariable*>> neighbours;
  SetVector<GlobalVariable*> found;
  const SetVector<GlobalVariable*> per_block = find_address_tables(
      module, [](const GlobalVariable& variable) { return variable.getAddressSpace() == kSharedAddressSpace; });
  for (GlobalVariable& variable : module.globals()) {
    // These point into shared memory, which differs for each block, so localize_address_tables has each thread build
    // its own.
    if (per_block.contains(&variable)) {
      variable.setExternallyInitialized(false);
      continue;
    }
    if (needs_own_storage(variable)) found.insert(&variable);
    for (GlobalValue* global : referenced_globals(variable)) {
      if (auto* target = dyn_cast<GlobalVariable>(global)) {
        if (per_block.contains(target)) refuse_initial_value(variable);
        neighbours[&variable].push_back(target);
        neighbours[target].push_back(&variable);
      }
    }
  }
  for (size_t next = 0; next < found.size(); ++next) found.insert_range(neighbours.lookup(found[next]));
  return found;
}

}  // namespace

std::vector<VariableInfo> extract_variables(Module& module, std::deque<std::string>& storage) {
  const SetVector<GlobalVariable*> variables = find_runtime_variables(module);
  for (GlobalVariable* variable : variables) {
    if (!variable->hasName()) variable->setName("unnamed");
  }
  std::vector<VariableInfo> described;
  for (GlobalVariable* variable : variables) {
    if (variable->isDeclaration()) continue;
    VariableInfo& info = described.emplace_back();
    info.name = variable->getName();
    info.size = module.getDataLayout().getTypeAllocSize(variable->getValueType());
    info.alignment = module.getDataLayout().getPreferredAlign(variable).value();
    info.is_constant = variable->isConstant();
    info.is_mergeable = variable->isWeakForLinker();
    std::string& bytes = storage.emplace_back();
    InitialBytes(*variable, bytes, info.relocations).write(*variable->getInitializer(), 0);
    info.initial = bytes;
    variable->setInitializer(Constant::getNullValue(variable->getValueType()));
    variable->setExternallyInitialized(true);
  }
  return described;
}

void note_variable_owner(Module& module, uint32_t module_index) {
  for (GlobalVariable& variable : module.globals()) {
    if (variable.isDeclaration() || !variable.isExternallyInitialized()) continue;
    if (variable.getAddressSpace() == kSharedAddressSpace) continue;
    variable.addAttribute(kModuleAttribute, std::to_string(module_index));
    variable.addAttribute(kNameAttribute, variable.getName());
  }
}

std::vector<VariableReference> lower_variables(Module& module) {
  std::vector<VariableReference> table;
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    if (!variable.hasAttribute(kModuleAttribute)) continue;
    const uint32_t index = table.size();
    VariableReference reference{.name = variable.getAttribute(kNameAttribute).getValueAsString().str()};
    variable.getAttribute(kModuleAttribute).getValueAsString().getAsInteger(10, reference.module);
    const MaybeAlign alignment = variable.getAlign();
    replace_variable(&variable, [&](Instruction* before) {
      if (table.size() == index) table.push_back(reference);
      IRBuilder<> builder(before);
      FunctionCallee lookup = module.getOrInsertFunction(kVariableAddress, builder.getPtrTy(), builder.getInt32Ty());
      CallInst* address = builder.CreateCall(lookup, builder.getInt32(index));
      address->addRetAttr(Attribute::getWithAlignment(module.getContext(), alignment.valueOrOne()));
      address->setDoesNotAccessMemory();
      address->addFnAttr(Attribute::WillReturn);
      address->setDoesNotThrow();
      return address;
    });
  }
  return table;
}

}  // namespace heddle::compiler
