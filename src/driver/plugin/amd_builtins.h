// AMD's builtins, which clang knows only when it compiles for an AMD GPU. The plug-in declares each as an ordinary
// extern "C" device function with clang's own signature, and src/devicelib/common/amd_*.cpp define them.
#pragma once

#include <clang/Basic/Builtins.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaConsumer.h>
#include <llvm/TargetParser/TargetParser.h>

namespace heddle::plugin {

struct AmdBuiltin {
  const char* name;
  const char* signature;  // In the code that clang/Basic/Builtins.def explains.
  const char* features;
};

inline constexpr AmdBuiltin kAmdBuiltins[] = {
#define BUILTIN(name, signature, attributes) {#name, signature, ""},
#define TARGET_BUILTIN(name, signature, attributes, features) {#name, signature, features},
#include <clang/Basic/BuiltinsAMDGPU.def>
};

inline bool is_for_gcn(const AmdBuiltin& builtin) {
  return llvm::StringRef(builtin.name).starts_with("__builtin_amdgcn_");
}

/// The chip that the driver's macros name. The host pass has none, and neither has --offload-arch=none.
class AmdChip {
 public:
  explicit AmdChip(const clang::PreprocessorOptions& options) {
    for (const auto& [definition, is_undefined] : options.Macros) {
      const auto [macro, value] = llvm::StringRef(definition).split('=');
      if (macro == "__amdgcn_processor__") name_ = value.trim('"');
      if (macro == "__HEDDLE_WARP_SIZE__") lanes_ = value;
    }
    if (name_.empty()) return;
    llvm::AMDGPU::fillAMDGPUFeatureMap(name_, llvm::Triple("amdgcn-amd-amdhsa"), features_);
    features_["wavefrontsize32"] = lanes_ == "32";
    features_["wavefrontsize64"] = lanes_ == "64";
  }

  /// The answer of __has_builtin.
  bool has_features_for(const AmdBuiltin& builtin) const {
    return !name_.empty() && clang::Builtin::evaluateRequiredTargetFeatures(builtin.features, features_);
  }

  /// The error for a kernel that calls the builtin, or an empty string if it may.
  std::string objection_to(const AmdBuiltin& builtin) const {
    if (name_.empty() || (has_features_for(builtin) && has_matrix_instruction(builtin.name))) return "";
    const bool needs_a_size = llvm::StringRef(builtin.features).contains("wavefrontsize");
    return (name_ + (needs_a_size ? " with warps of " + lanes_ : "") + " does not have " + builtin.name) +
           "; choose the chip with --offload-arch";
  }

  /// MI300's 8-bit floats are in the FNUZ formats, and later chips' in OCP's.
  bool has_fnuz() const { return llvm::StringRef(name_).starts_with("gfx94"); }

 private:
  /// Clang has one feature for the matrix instructions of all these chips, and leaves it to its back end to fail.
  bool has_matrix_instruction(llvm::StringRef name) const {
    if (!name.contains("mfma")) return true;
    if (name.ends_with("_xf32")) return has_fnuz();
    const bool is_from_mi300_on = name_ != "gfx908" && name_ != "gfx90a";
    if (name.contains("smfmac") || name.ends_with("_i8")) return is_from_mi300_on;
    if (name.ends_with("_1k") || name.ends_with("f64")) return name_ != "gfx908";
    const bool was_dropped =
        name.ends_with("x8i8") || name.ends_with("x16i8") || (name.ends_with("bf16") && !name.ends_with("_bf16"));
    return !(was_dropped && is_from_mi300_on);
  }

  std::string name_;
  std::string lanes_;
  llvm::StringMap<bool> features_;
};

/// Handles the prelude's `#pragma heddle_amd_builtins`, which makes __has_builtin true for the chip's builtins. It is a
/// pragma because clang runs no other part of a plug-in when it only preprocesses.
struct AmdBuiltinPragma : clang::PragmaHandler {
  AmdBuiltinPragma() : PragmaHandler("heddle_amd_builtins") {}

  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer, clang::Token&) override {
    const AmdChip chip(preprocessor.getPreprocessorOpts());
    for (const AmdBuiltin& builtin : kAmdBuiltins) {
      // Any builtin's number will do. Clang acts on it only if the name has no declaration.
      if (is_for_gcn(builtin) && chip.has_features_for(builtin))
        preprocessor.getIdentifierInfo(builtin.name)->setBuiltinID(clang::Builtin::BI__builtin_trap);
    }
  }
};

class AmdBuiltinDeclarer : public clang::SemaConsumer {
 public:
  void InitializeSema(clang::Sema& sema) override {
    const clang::PreprocessorOptions& options = sema.getPreprocessor().getPreprocessorOpts();
    if (!options.ImplicitPCHInclude.empty()) return;  // The precompiled header has the declarations.
    sema_ = &sema;
    clang::ASTContext& context = sema.getASTContext();
    buffer_ = declare_descriptor("__amdgpu_buffer_rsrc_t", 4);
    texture_ = declare_descriptor("__amdgpu_texture_t", 8);

    auto* block = clang::LinkageSpecDecl::Create(context, context.getTranslationUnitDecl(), {}, {},
                                                 clang::LinkageSpecLanguageIDs::C, /*HasBraces=*/true);
    block->setImplicit();
    context.getTranslationUnitDecl()->addDecl(block);
    // A call of a real builtin skips overload resolution, so a braced list can initialise a vector argument. A call of
    // a function that was declared inside another skips it too, hence this holder.
    holder_ = clang::FunctionDecl::Create(context, block, {}, {}, &context.Idents.get("__heddle_amd_builtins"),
                                          type_of("v"), nullptr, clang::SC_None);
    holder_->setImplicit();
    block->addDecl(holder_);
    const AmdChip chip(options);
    for (const AmdBuiltin& builtin : kAmdBuiltins) {
      if (is_for_gcn(builtin)) declare(builtin, chip);
    }
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) bound_launches(*declaration);
    return true;
  }

  /// Declarations from a precompiled header were already handled when it was built.
  void HandleInterestingDecl(clang::DeclGroupRef) override {}

 private:
  /// Clang ignores amdgpu_flat_work_group_size for other GPUs, so this restates it as __launch_bounds__.
  static void bound_launches(clang::Decl& declaration) {
    if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      for (clang::Decl* member : cast<clang::DeclContext>(declaration).noload_decls()) bound_launches(*member);
    }
    const auto* sizes = declaration.getAttr<clang::AMDGPUFlatWorkGroupSizeAttr>();
    if (sizes == nullptr || declaration.hasAttr<clang::CUDALaunchBoundsAttr>()) return;
    declaration.addAttr(
        clang::CUDALaunchBoundsAttr::CreateImplicit(declaration.getASTContext(), sizes->getMax(), nullptr, nullptr));
  }

  /// On AMD's GPUs these types are opaque. Here each is the words that the hardware's descriptor has.
  clang::QualType declare_descriptor(llvm::StringRef name, unsigned words) {
    clang::ASTContext& context = sema_->getASTContext();
    const clang::QualType type = context.getVectorType(context.UnsignedIntTy, words, clang::VectorKind::Generic);
    sema_->PushOnScopeChains(context.buildImplicitTypedef(type, name), sema_->TUScope);
    return type;
  }

  /// Removes one type from the front of a signature.
  clang::QualType take_type(const char*& signature) {
    clang::ASTContext& context = sema_->getASTContext();
    if (*signature == 'Q') return (signature += 2)[-1] == 'b' ? buffer_ : texture_;
    clang::ASTContext::GetBuiltinTypeError error{};
    bool is_constant = false;
    const clang::QualType type = context.DecodeTypeStr(signature, context, error, is_constant, true);
    return type == context.HalfTy ? context.Float16Ty : type;
  }

  /// Clang lets a builtin take a pointer into any address space, and often to any type. In the device pass all of them
  /// convert to `const volatile void*`. On x86 they do not, so the host pass, which emits no call, takes any arguments.
  clang::QualType type_of(const char* signature) {
    clang::ASTContext& context = sema_->getASTContext();
    clang::QualType result = take_type(signature);
    if (result->isPointerType()) result = context.VoidPtrTy;
    clang::FunctionProtoType::ExtProtoInfo details;
    llvm::SmallVector<clang::QualType, 16> parameters;
    // Only the fence is variadic, and hip/detail/builtin_overloads.h gives it its further forms.
    while (*signature != '\0' && *signature != '.') {
      const clang::QualType type = take_type(signature);
      details.Variadic |=
          type->isPointerType() && !type->getPointeeType()->isCharType() && !context.getLangOpts().CUDAIsDevice;
      parameters.push_back(type->isPointerType() ? context.getPointerType(context.VoidTy.withConst().withVolatile())
                                                 : type);
    }
    if (details.Variadic) parameters.clear();
    return context.getFunctionType(result, parameters, details);
  }

  void declare(const AmdBuiltin& builtin, const AmdChip& chip) {
    clang::ASTContext& context = sema_->getASTContext();
    const llvm::StringRef name = builtin.name;
    const clang::QualType type = type_of(builtin.signature);
    auto* function = clang::FunctionDecl::Create(context, holder_->getDeclContext(), {}, {}, &context.Idents.get(name),
                                                 type, nullptr, clang::SC_None);
    llvm::SmallVector<clang::ParmVarDecl*, 16> parameters;
    for (const clang::QualType parameter : type->castAs<clang::FunctionProtoType>()->param_types()) {
      parameters.push_back(
          clang::ParmVarDecl::Create(context, function, {}, {}, nullptr, parameter, nullptr, clang::SC_None, nullptr));
      parameters.back()->setScopeInfo(0, parameters.size() - 1);
    }
    function->setParams(parameters);
    function->setImplicit();
    function->addAttr(clang::CUDADeviceAttr::Create(context));
    function->addAttr(clang::NoThrowAttr::CreateImplicit(context));
    // Clang passes the message on in the IR, and `heddle-kernelc pack` reports it if a kernel reaches the call.
    if (const std::string objection = chip.objection_to(builtin); !objection.empty()) {
      function->addAttr(clang::ErrorAttr::CreateImplicit(context, objection, {}, clang::ErrorAttr::GNU_error));
    } else if (chip.has_fnuz() && (name.contains("_fp8") || name.contains("_bf8"))) {
      function->addAttr(clang::AsmLabelAttr::CreateImplicit(context, (name + "_fnuz").str()));
    }
    function->setLexicalDeclContext(holder_);
    holder_->addDecl(function);
  }

  clang::Sema* sema_ = nullptr;
  clang::FunctionDecl* holder_ = nullptr;
  clang::QualType buffer_;
  clang::QualType texture_;
};

}  // namespace heddle::plugin
