#include "compiler/link/excerpt.h"

#include <llvm/IR/Constants.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace heddle::compiler {
using namespace llvm;
namespace {

/// Debug information may name a global that no code uses, such as a template's argument. Such a global becomes null.
struct NullForOtherGlobals final : ValueMaterializer {
  Value* materialize(Value* value) override {
    return isa<GlobalValue>(value) ? Constant::getNullValue(value->getType()) : nullptr;
  }
};

class Copier {
 public:
  explicit Copier(Module& destination) : destination_(destination) {}

  void declare(const GlobalValue& global) {
    Type* type = global.getValueType();
    const unsigned space = global.getAddressSpace();
    if (const auto* function = dyn_cast<Function>(&global)) {
      auto* copy =
          Function::Create(function->getFunctionType(), global.getLinkage(), space, global.getName(), &destination_);
      copy->copyAttributesFrom(function);
      for (auto [from, to] : zip(function->args(), copy->args())) copies_[&from] = &to;
      copies_[&global] = copy;
    } else if (const auto* variable = dyn_cast<GlobalVariable>(&global)) {
      auto* copy = new GlobalVariable(destination_, type, variable->isConstant(), global.getLinkage(), nullptr,
                                      global.getName(), nullptr, global.getThreadLocalMode(), space);
      copy->copyAttributesFrom(variable);
      copies_[&global] = copy;
    } else {
      copies_[&global] = GlobalAlias::create(type, space, global.getLinkage(), global.getName(), &destination_);
    }
  }

  void define(const GlobalValue& global) {
    Value* copy = copies_[&global];
    if (const auto* function = dyn_cast<Function>(&global)) {
      SmallVector<ReturnInst*> returns;
      CloneFunctionInto(cast<Function>(copy), function, copies_, CloneFunctionChangeType::ClonedModule, returns, "",
                        nullptr, nullptr, &others_);
    } else if (const auto* variable = dyn_cast<GlobalVariable>(&global)) {
      cast<GlobalVariable>(copy)->setInitializer(mapper().mapConstant(*variable->getInitializer()));
      SmallVector<std::pair<unsigned, MDNode*>> attachments;
      variable->getAllMetadata(attachments);
      for (const auto& [kind, node] : attachments)
        cast<GlobalVariable>(copy)->addMetadata(kind, *mapper().mapMDNode(*node));
    } else {
      cast<GlobalAlias>(copy)->setAliasee(mapper().mapConstant(*cast<GlobalAlias>(global).getAliasee()));
    }
  }

  void copy_named_metadata(const NamedMDNode* list) {
    if (list == nullptr) return;
    NamedMDNode* copy = destination_.getOrInsertNamedMetadata(list->getName());
    for (const MDNode* node : list->operands()) copy->addOperand(mapper().mapMDNode(*node));
  }

 private:
  ValueMapper mapper() { return {copies_, RF_None, nullptr, &others_}; }

  Module& destination_;
  ValueToValueMapTy copies_;
  NullForOtherGlobals others_;
};

}  // namespace

std::unique_ptr<Module> copy_excerpt(const Module& source, ArrayRef<GlobalValue*> globals) {
  auto excerpt = std::make_unique<Module>(source.getModuleIdentifier(), source.getContext());
  excerpt->setSourceFileName(source.getSourceFileName());
  excerpt->setDataLayout(source.getDataLayout());
  excerpt->setTargetTriple(source.getTargetTriple());

  Copier copier(*excerpt);
  const auto own =
      make_filter_range(globals, [&](const GlobalValue* global) { return global->getParent() == &source; });
  for (const GlobalValue* global : own) copier.declare(*global);
  for (const GlobalValue* global : own) {
    if (!global->isDeclaration()) copier.define(*global);
  }
  for (const char* name : {"llvm.dbg.cu", "llvm.module.flags"})
    copier.copy_named_metadata(source.getNamedMetadata(name));
  return excerpt;
}

}  // namespace heddle::compiler
