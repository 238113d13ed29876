// SYCL's kernel attributes. Each becomes an annotation on its function, which `heddle-kernelc pack` reads.
//
// Clang skips the arguments of a plug-in's attribute, and attaches one that follows a lambda's parameters to the
// lambda's type. So the SYCL attributes are registered as ignored, and the plug-in injects a copy of each as an
// `annotate` attribute, which clang does parse and instantiate.
#pragma once

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/Sema.h>

#include <vector>

namespace heddle::plugin {

using Spelling = clang::ParsedAttrInfo::Spelling;

inline constexpr auto kBrackets = clang::ParsedAttr::AS_CXX11;

inline constexpr Spelling kSpellings[] = {
    {kBrackets, "sycl::reqd_work_group_size"},
    {kBrackets, "intel::reqd_work_group_size"},
    {kBrackets, "cl::reqd_work_group_size"},
    {kBrackets, "sycl::reqd_sub_group_size"},
    {kBrackets, "intel::reqd_sub_group_size"},
    {kBrackets, "intel::sub_group_size"},
    {kBrackets, "cl::intel_reqd_sub_group_size"},
    {kBrackets, "sycl::work_group_size_hint"},
    {kBrackets, "sycl::device_has"},
    // These are only optimisation hints, so they are accepted and have no effect.
    {kBrackets, "sycl::vec_type_hint"},
    {kBrackets, "intel::kernel_args_restrict"},
    {kBrackets, "intel::max_work_group_size"},
    {kBrackets, "intel::max_work_groups_per_mp"},
    {kBrackets, "intel::min_work_groups_per_cu"},
};

/// The annotation for an attribute, as a string literal with its quotes. Empty if the attribute has no effect.
inline llvm::StringRef annotation_for(llvm::StringRef name) {
  return llvm::StringSwitch<llvm::StringRef>(name)
      .Case("reqd_work_group_size", "\"sycl_work_group_size\"")
      .Cases({"reqd_sub_group_size", "sub_group_size", "intel_reqd_sub_group_size"}, "\"sycl_sub_group_size\"")
      .Case("work_group_size_hint", "\"sycl_work_group_size_hint\"")
      .Case("device_has", "\"sycl_aspects\"")
      .Default("");
}

struct KernelAttribute : clang::ParsedAttrInfo {
  KernelAttribute() : ParsedAttrInfo(clang::ParsedAttr::IgnoredAttribute) { Spellings = kSpellings; }
};

/// An attribute that copies the annotations of a local declaration to the enclosing function.
struct AnnotateFunction : clang::ParsedAttrInfo {
  static constexpr Spelling kSpelling = {clang::ParsedAttr::AS_GNU, "heddle_annotate_function"};

  AnnotateFunction() { Spellings = kSpelling; }

  AttrHandling handleDeclAttribute(clang::Sema& sema, clang::Decl* local, const clang::ParsedAttr&) const override {
    clang::FunctionDecl* function = sema.getCurFunctionDecl(/*AllowLambda=*/true);
    if (function == nullptr) return AttributeNotApplied;
    for (clang::AnnotateAttr* annotation : local->specific_attrs<clang::AnnotateAttr>()) function->addAttr(annotation);
    return AttributeApplied;
  }
};

/// Watches the preprocessor's tokens for kernel attributes, and injects the `annotate` copy of each. The copy goes
/// among the declaration's specifiers if it can, and otherwise on a dummy typedef at the start of the function's body.
class AttributeRepeater {
 public:
  explicit AttributeRepeater(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  void operator()(const clang::Token& token) {
    using namespace clang::tok;
    if (open_brackets_ != 0) return read_specifier(token);
    if (token.is(l_square) && is_after_bracket_) {
      open_brackets_ = 2;
      is_after_bracket_ = false;
      return;
    }
    is_after_bracket_ = token.is(l_square);
    if (is_after_bracket_) return;
    is_at_start_ = token.isOneOf(semi, l_brace, r_brace, colon, greater, greatergreater, r_square);
    if (!pending_.empty()) seek_place(token);
  }

 private:
  using Tokens = std::vector<clang::Token>;

  void read_specifier(const clang::Token& token) {
    using namespace clang::tok;
    specifier_.push_back(token);
    open_brackets_ += token.is(l_square) - token.is(r_square);
    if (open_brackets_ != 0) return;

    int depth = 0;
    bool is_copying = false;
    for (size_t at = 0; at + 1 < specifier_.size(); ++at) {
      const clang::Token& each = specifier_[at];
      if (is_copying) pending_.push_back(each);
      depth += each.is(l_paren) - each.is(r_paren);
      is_copying &= depth != 0;
      if (depth != 0 || each.isNot(identifier) || specifier_[at + 1].isNot(l_paren)) continue;
      const llvm::StringRef annotation = annotation_for(each.getIdentifierInfo()->getName());
      if (annotation.empty()) continue;

      place_ = each.getLocation();
      llvm::append_range(pending_, Tokens{make(comma), word("annotate"), make(l_paren), literal(annotation)});
      if (specifier_[at + 2].isNot(r_paren)) pending_.push_back(make(comma));
      is_copying = true;
      ++depth, ++at;
    }
    specifier_.clear();
    if (is_at_start_ && !pending_.empty()) insert(take_attribute());
  }

  void seek_place(const clang::Token& token) {
    using namespace clang::tok;
    const bool is_next = std::exchange(is_first_after_, false);
    open_parentheses_ += token.is(l_paren) - token.is(r_paren);
    if (open_parentheses_ != 0) return;
    if (is_next && token.isOneOf(kw_void, kw_int, kw_float, kw_double, kw_bool, kw_auto, kw_inline, kw_extern)) {
      insert(take_attribute());
    } else if (token.is(l_brace)) {
      llvm::append_range(pending_, Tokens{make(comma), word("unused"), make(comma),
                                          word(AnnotateFunction::kSpelling.NormalizedFullName)});
      Tokens block{make(l_brace), word("typedef"), word("int"), word("__heddle_attributes")};
      llvm::append_range(block, take_attribute());
      llvm::append_range(block, Tokens{make(semi), make(r_brace)});
      insert(block);
    } else if (token.is(semi)) {
      clang::DiagnosticsEngine& diagnostics = preprocessor_.getDiagnostics();
      diagnostics.Report(place_,
                         diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error,
                                                     "where there is no body, a kernel attribute must come first"));
      take_attribute();
    }
  }

  Tokens take_attribute() {
    using namespace clang::tok;
    Tokens attribute{word("__attribute__"), make(l_paren), make(l_paren)};
    llvm::append_range(attribute, llvm::drop_begin(pending_));
    llvm::append_range(attribute, Tokens{make(r_paren), make(r_paren)});
    pending_.clear();
    is_first_after_ = true;
    return attribute;
  }

  void insert(const Tokens& tokens) {
    preprocessor_.EnterTokenStream(llvm::ArrayRef(tokens).copy(preprocessor_.getPreprocessorAllocator()),
                                   /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
  }

  clang::Token make(clang::tok::TokenKind kind) const {
    clang::Token token;
    token.startToken();
    token.setKind(kind);
    token.setLocation(place_);
    return token;
  }

  clang::Token word(llvm::StringRef name) const {
    clang::IdentifierInfo* identifier = preprocessor_.getIdentifierInfo(name);
    clang::Token token = make(identifier->getTokenID());
    token.setIdentifierInfo(identifier);
    return token;
  }

  clang::Token literal(llvm::StringRef text) const {
    clang::Token token = make(clang::tok::string_literal);
    preprocessor_.CreateString(text, token, place_, place_);
    return token;
  }

  clang::Preprocessor& preprocessor_;
  Tokens specifier_;  // The tokens of the [[...]] being read.
  Tokens pending_;    // The annotations still to be injected, each preceded by a comma.
  clang::SourceLocation place_;
  int open_brackets_ = 0;
  int open_parentheses_ = 0;
  bool is_after_bracket_ = false;
  bool is_at_start_ = true;  // At the start of a declaration, or just after a lambda's captures.
  bool is_first_after_ = true;
};

}  // namespace heddle::plugin
