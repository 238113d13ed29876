// Reports a compile error if a kernel's function object holds something that cannot be copied to a device.
#pragma once

#include <clang/AST/DeclTemplate.h>
#include <clang/Sema/Sema.h>

namespace heddle::plugin {

class CaptureCheck {
 public:
  /// `launch` is the specialization of sycl::detail::kernel_call that takes the function object.
  CaptureCheck(clang::Sema& sema, clang::FunctionDecl& launch) : sema_(sema), launch_(launch) {}

  void run() { check(launch_.getTemplateSpecializationArgs()->get(1).getAsType(), launch_.getLocation()); }

 private:
  /// Checks `type` and its members. Errors are reported at `place`, the nearest location in the user's own code.
  void check(clang::QualType type, clang::SourceLocation place) {
    if (type->isReferenceType()) {
      sema_.Diag(place, error("a kernel cannot capture or hold a reference, here of type %0; take a copy")) << type;
      return;
    }
    const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (record == nullptr) return;
    if (record->isLambda()) return check_lambda(*record, place);

    if (!record->hasTrivialCopyConstructor() || !record->hasTrivialDestructor()) {
      if (is_declared_copyable(*record)) return;
      if (has_own_copying(*record)) {
        sema_.Diag(place, error("the kernel captures something that cannot be copied to a device: %0 is neither "
                                "trivially copyable nor declared with sycl::is_device_copyable"))
            << record;
        return;
      }
    }
    for (const clang::CXXBaseSpecifier& base : record->bases()) check(base.getType(), place);
    for (const clang::FieldDecl* field : record->fields()) check(field->getType(), nearer(field->getLocation(), place));
  }

  void check_lambda(const clang::CXXRecordDecl& lambda, clang::SourceLocation outer) {
    for (const auto& [capture, field] : llvm::zip(lambda.captures(), lambda.fields())) {
      const clang::SourceLocation place = nearer(capture.getLocation(), outer);
      if (capture.getCaptureKind() != clang::LCK_This) {
        check(field->getType(), place);
      } else if (capture.isImplicit()) {
        sema_.Diag(place, error("a kernel cannot capture 'this' by naming a member; copy the member, or capture "
                                "'*this'"));
      }
    }
  }

  static bool has_own_copying(const clang::CXXRecordDecl& record) {
    const clang::CXXDestructorDecl* destructor = record.getDestructor();
    return record.isDynamicClass() || (destructor != nullptr && destructor->isUserProvided()) ||
           llvm::any_of(record.ctors(), [](const clang::CXXConstructorDecl* constructor) {
             return constructor->isCopyConstructor() && constructor->isUserProvided();
           });
  }

  bool is_declared_copyable(const clang::CXXRecordDecl& record) {
    clang::ASTContext& context = sema_.getASTContext();
    const clang::SourceLocation place = launch_.getLocation();
    const clang::DeclContext* sycl = launch_.getDeclContext()->getParent();
    auto* trait = sycl->lookup(&context.Idents.get("is_device_copyable")).find_first<clang::ClassTemplateDecl>();
    clang::TemplateArgumentListInfo arguments(place, place);
    arguments.addArgument(sema_.getTrivialTemplateArgumentLoc(
        clang::TemplateArgument(context.getCanonicalTagType(&record)), clang::QualType(), place));
    const clang::QualType answer = sema_.CheckTemplateIdType(
        clang::ElaboratedTypeKeyword::None, clang::TemplateName(trait), place, arguments, nullptr, false);
    if (answer.isNull() || !sema_.isCompleteType(place, answer)) return false;
    clang::VarDecl* value = find_value(*answer->getAsCXXRecordDecl());
    if (value == nullptr) return false;
    if (value->getAnyInitializer() == nullptr) sema_.InstantiateVariableDefinition(place, value);
    bool is_copyable = false;
    const clang::Expr* initializer = value->getAnyInitializer();
    return initializer != nullptr && initializer->EvaluateAsBooleanCondition(is_copyable, context) && is_copyable;
  }

  clang::VarDecl* find_value(const clang::CXXRecordDecl& trait) {
    if (auto* own = trait.lookup(&sema_.getASTContext().Idents.get("value")).find_first<clang::VarDecl>()) return own;
    for (const clang::CXXBaseSpecifier& base : trait.bases()) {
      if (clang::VarDecl* inherited = find_value(*base.getType()->getAsCXXRecordDecl())) return inherited;
    }
    return nullptr;
  }

  clang::SourceLocation nearer(clang::SourceLocation inner, clang::SourceLocation outer) const {
    return inner.isInvalid() || sema_.getSourceManager().isInSystemHeader(inner) ? outer : inner;
  }

  template <unsigned Size>
  unsigned error(const char (&message)[Size]) {
    return sema_.getDiagnostics().getCustomDiagID(clang::DiagnosticsEngine::Error, message);
  }

  clang::Sema& sema_;
  clang::FunctionDecl& launch_;
};

}  // namespace heddle::plugin
