#include "compiler/debug/locals.h"

#include <llvm/IR/DebugInfoMetadata.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

// From sycl/local_accessor.hpp and the headers that it includes.
constexpr StringLiteral kLocalAccessor = "local_accessor<";
constexpr StringLiteral kOffsetMember = "place_";
constexpr StringLiteral kRangeMember = "extent_";
constexpr StringLiteral kLocalMemory = "_ZN4sycl6detail26__heddle_sycl_local_memoryE";

/// Looks through pointers, qualifiers and typedefs.
DICompositeType* class_of(DIType* type) {
  while (auto* derived = dyn_cast_or_null<DIDerivedType>(type)) type = derived->getBaseType();
  return dyn_cast_or_null<DICompositeType>(type);
}

struct Member {
  uint64_t offset = 0;
  uint64_t size = 0;
};

std::optional<Member> find_member(const DICompositeType* type, StringRef name) {
  if (type == nullptr) return std::nullopt;
  for (DINode* element : type->getElements()) {
    const auto* part = dyn_cast<DIDerivedType>(element);
    if (part == nullptr) continue;
    if (part->getName() == name) return Member{part->getOffsetInBits() / 8, part->getSizeInBits() / 8};
    if (part->getTag() != dwarf::DW_TAG_inheritance) continue;
    if (const std::optional<Member> found = find_member(class_of(part->getBaseType()), name)) {
      return Member{part->getOffsetInBits() / 8 + found->offset, found->size};
    }
  }
  return std::nullopt;
}

/// The added local holds the array's address and then its extents, and its DWARF type reads them from there.
void add_local_accessor(Locals& locals, const DIDerivedType& field, Value* object, GlobalVariable& memory) {
  const DICompositeType* type = class_of(field.getBaseType());
  if (type == nullptr || !type->getName().starts_with(kLocalAccessor) || type->getTemplateParams().empty() ||
      type->getSizeInBits() != field.getSizeInBits()) {
    return;
  }
  const std::optional<Member> offset = find_member(type, kOffsetMember);
  const std::optional<Member> range = find_member(type, kRangeMember);
  if (!offset || !range) return;

  IRBuilder<>& builder = locals.builder();
  DIBuilder& types = locals.types();
  const auto load = [&](Type* word, uint64_t at) {
    return builder.CreateLoad(word, builder.CreatePtrAdd(object, builder.getInt64(field.getOffsetInBits() / 8 + at)));
  };
  const auto stored_at = [&](uint64_t at) {
    return types.createExpression({dwarf::DW_OP_push_object_address, dwarf::DW_OP_plus_uconst, at, dwarf::DW_OP_deref});
  };
  SmallVector<Value*> values = {builder.CreatePtrAdd(builder.CreateAddrSpaceCast(&memory, builder.getPtrTy()),
                                                     load(builder.getInt32Ty(), offset->offset))};
  SmallVector<Metadata*> extents;
  for (uint64_t at = 0; at < range->size; at += sizeof(uint64_t)) {
    values.push_back(load(builder.getInt64Ty(), range->offset + at));
    extents.push_back(types.getOrCreateSubrange(0, stored_at(sizeof(void*) + at)));
  }
  DIType* element = type->getTemplateParams()[0]->getType();
  locals.add(field.getName(), types.createArrayType(0, 0, element, types.getOrCreateArray(extents), stored_at(0)),
             values);
}

}  // namespace

Locals::Locals(Function& function)
    : scope_(*function.getSubprogram()),
      builder_(&function.getEntryBlock(), function.getEntryBlock().begin()),
      types_(*function.getParent()) {
  builder_.SetCurrentDebugLocation({});
  for (Instruction& instruction : instructions(function)) {
    for (const DbgVariableRecord& record : filterDbgVars(instruction.getDbgRecordRange())) {
      names_.insert(record.getVariable()->getName());
    }
  }
}

void Locals::add(StringRef name, DIType* type, ArrayRef<Value*> values, ArrayRef<uint64_t> operations) {
  if (!names_.insert(name).second) return;
  Type* word = values.front()->getType();
  AllocaInst* storage = builder_.CreateAlloca(ArrayType::get(word, values.size()));
  for (auto [index, value] : enumerate(values)) {
    builder_.CreateStore(value, builder_.CreateConstInBoundsGEP1_64(word, storage, index));
  }
  types_.insertDeclare(storage, types_.createAutoVariable(&scope_, name, scope_.getFile(), scope_.getLine(), type),
                       types_.createExpression(operations),
                       DILocation::get(scope_.getContext(), scope_.getLine(), 0, &scope_), builder_.GetInsertPoint());
}

void add_local_accessors(Locals& locals, Function& function) {
  GlobalVariable* memory = function.getParent()->getNamedGlobal(kLocalMemory);
  const DISubprogram& described = *function.getSubprogram();
  const auto* owner = dyn_cast_or_null<DICompositeType>(described.getScope());
  if (memory == nullptr || owner == nullptr || !described.getName().starts_with("operator()") || function.arg_empty() ||
      !function.getArg(0)->getType()->isPointerTy() || function.hasStructRetAttr()) {
    return;
  }
  for (DINode* element : owner->getElements()) {
    if (element->getTag() != dwarf::DW_TAG_member) continue;
    add_local_accessor(locals, *cast<DIDerivedType>(element), function.getArg(0), *memory);
  }
}

}  // namespace heddle::compiler
