// Makes the device pass accept AMD's constraints and register names in `asm` statements.
//
// Clang asks its target about those, and the device pass's target is NVPTX. That class is final and has no hook, and a
// plug-in is loaded too late to choose another. So the target object gets a copy of its virtual table, in which three
// functions also consult clang's own AMDGPU target. The table's layout is fixed by the Itanium C++ ABI.
#pragma once

#include <clang/Basic/TargetInfo.h>
#include <clang/Basic/TargetOptions.h>
#include <clang/Frontend/CompilerInstance.h>

#include <bit>

namespace heddle::plugin {

class AmdConstraints {
 public:
  static void add_to(clang::CompilerInstance& compiler) {
    static clang::TargetOptions options;
    options.Triple = "amdgcn-amd-amdhsa";
    amd_ = Target::CreateTargetInfo(compiler.getDiagnostics(), options);

    // The two entries before the first function hold the offset to the whole object, and its type.
    void**& functions = *reinterpret_cast<void***>(&compiler.getTarget());
    static std::vector<void*> table;
    table.assign(functions - 2, functions + slot_of(&Extended::past_the_end));
    functions = table.data() + 2;
    const auto wrap = [&](auto member, auto wrapper) {
      return reinterpret_cast<decltype(wrapper)>(
          std::exchange(functions[slot_of(member)], reinterpret_cast<void*>(wrapper)));
    };
    nvptx_validate_ = wrap(&Target::validateAsmConstraint, &validate);
    nvptx_convert_ = wrap(&Target::convertConstraint, &convert);
    nvptx_is_register_ = wrap(&Target::isValidGCCRegisterName, &is_register);
  }

 private:
  using Target = clang::TargetInfo;

  struct Extended : Target {
    virtual void past_the_end() = 0;
  };

  /// A pointer to a virtual function holds one more than the function's offset in the table.
  static size_t slot_of(auto member) { return (std::bit_cast<std::array<size_t, 2>>(member)[0] - 1) / sizeof(void*); }

  static bool validate(const Target* target, const char*& name, Target::ConstraintInfo& info) {
    return nvptx_validate_(target, name, info) || amd_->validateAsmConstraint(name, info);
  }

  static std::string convert(const Target* target, const char*& name) {
    return *name == '{' || *name == 'D' ? amd_->convertConstraint(name) : nvptx_convert_(target, name);
  }

  static bool is_register(const Target* target, llvm::StringRef name) {
    return nvptx_is_register_(target, name) || amd_->isValidGCCRegisterName(name);
  }

  static inline const Target* amd_;
  static inline decltype(&validate) nvptx_validate_;
  static inline decltype(&convert) nvptx_convert_;
  static inline decltype(&is_register) nvptx_is_register_;
};

}  // namespace heddle::plugin
