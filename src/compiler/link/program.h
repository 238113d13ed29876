#pragma once

#include <llvm/IR/Module.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace heddle::compiler {

using Modules = std::vector<std::unique_ptr<llvm::Module>>;

/// The definition that every module's declarations of this name stand for, if there is one.
llvm::GlobalValue* first_definition(const Modules& modules, llvm::StringRef name);

/// A kernel's module and all that it is linked with. They stay open from one kernel to the next, so that a kernel's
/// cost does not grow with its neighbours.
class Program {
 public:
  /// The bitcode must outlive this. Nothing is read yet.
  explicit Program(std::vector<std::string_view> bitcode);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// For each module, a copy in `context` of what the first module's `kernel` reaches there.
  /// Throws not_found or invalid_binary.
  Modules excerpts(const std::string& kernel, llvm::LLVMContext& context);

 private:
  struct Open;

  std::vector<std::string_view> bitcode_;
  std::unique_ptr<Open> open_;
};

}  // namespace heddle::compiler
