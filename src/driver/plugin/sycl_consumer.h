// SYCL's rules for declarations: what a kernel may capture, device globals and specialization constants.
#pragma once

#include <clang/AST/Mangle.h>
#include <clang/Sema/SemaConsumer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include "driver/plugin/captures.h"

namespace heddle::plugin {

using namespace clang;

inline bool is_named(const NamedDecl* declaration, StringRef scope, StringRef name) {
  return declaration != nullptr && declaration->getIdentifier() != nullptr && declaration->getName() == name &&
         declaration->getQualifiedNameAsString() == (scope + "::" + name).str();
}

/// Clang calls this for each declaration, before the code generator sees it.
class SyclConsumer : public SemaConsumer {
 public:
  void InitializeSema(Sema& sema) override { sema_ = &sema; }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl* declaration : group) {
      auto* function = dyn_cast<FunctionDecl>(declaration);
      // Check captures only in the device pass, because only there are accessors trivially copyable.
      if (is_device_pass() && is_named(function, "sycl::detail", "kernel_call")) CaptureCheck(*sema_, *function).run();
      if (is_named(function, "sycl::detail", "constant_key")) write_constant_key(*function);
      mark_variables(*declaration);
    }
    return true;
  }

  /// Declarations from a precompiled header were already handled when it was built.
  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleCXXStaticMemberVarInstantiation(VarDecl* variable) override { mark_variables(*variable); }

  void HandleTranslationUnit(ASTContext&) override {
    for (VarDecl* constant : constants_) constant->dropAttr<CUDADeviceAttr>();
  }

 private:
  bool is_device_pass() const { return sema_->getLangOpts().CUDAIsDevice; }

  void mark_variables(Decl& declaration) {
    if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(declaration) && !declaration.isTemplated()) {
      for (Decl* member : cast<DeclContext>(declaration).noload_decls()) mark_variables(*member);
    }
    auto* variable = dyn_cast<VarDecl>(&declaration);
    if (variable == nullptr || variable->isTemplated()) return;
    const CXXRecordDecl* type = variable->getType()->getAsCXXRecordDecl();
    if (is_named(type, "sycl::ext::oneapi::experimental", "device_global")) mark_device_global(*variable);
    if (is_named(type, "sycl", "specialization_id")) mark_constant(*variable);
  }

  /// Makes both passes emit the variable. The device's copy holds the value, and the host's address identifies it.
  void mark_device_global(VarDecl& variable) {
    ASTContext& context = sema_->getASTContext();
    variable.addAttr(UsedAttr::CreateImplicit(context));
    if (!is_device_pass()) return;
    variable.addAttr(CUDADeviceAttr::Create(context, variable.getSourceRange()));
    variable.addAttr(SectionAttr::CreateImplicit(context, "sycl_device_global"));
  }

  /// In HIP mode, a lambda that uses a constant reference to a host variable captures a copy, but a specialization_id
  /// cannot be copied. So the constant is marked as a device variable until its code is generated, at the end of the
  /// translation unit. One that other files can link to is generated at once, and so is not marked.
  void mark_constant(VarDecl& variable) {
    ASTContext& context = sema_->getASTContext();
    if (!variable.isConstexpr() || context.DeclMustBeEmitted(&variable)) return;
    variable.addAttr(CUDADeviceAttr::CreateImplicit(context));
    constants_.push_back(&variable);
  }

  /// Makes constant_key return a hash of the constant's mangled name. A header cannot do this, because no name that C++
  /// code can obtain includes a variable template's arguments.
  void write_constant_key(FunctionDecl& function) {
    ASTContext& context = sema_->getASTContext();
    const ValueDecl* constant = function.getTemplateSpecializationArgs()->get(0).getAsDecl();
    std::string name = ASTNameGenerator(context).getName(constant);
    // Add the file's name for a static constant. Two source files' constants then differ even if they have one name,
    // while a constant from a header is the same in every file.
    if (!constant->isExternallyVisible())
      name +=
          llvm::sys::path::filename(context.getSourceManager().getPresumedLoc(constant->getLocation()).getFilename());
    const llvm::APInt key(64, llvm::xxh3_64bits(name) | 1);
    cast<ReturnStmt>(cast<CompoundStmt>(function.getBody())->body_back())
        ->setRetValue(IntegerLiteral::Create(context, key, context.UnsignedLongTy, function.getLocation()));
  }

  std::vector<VarDecl*> constants_;
  Sema* sema_ = nullptr;
};

}  // namespace heddle::plugin
