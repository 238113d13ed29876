// The modules that a compiler process keeps open between kernels.
#pragma once

#include <llvm/IR/Module.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace heddle::compiler {

using Modules = std::vector<std::unique_ptr<llvm::Module>>;

/// The definition that declarations of `name` resolve to, in any module. Null if there is none.
llvm::GlobalValue* first_definition(const Modules& modules, llvm::StringRef name);

/// A kernel's module and all that it is linked with. They stay open from one kernel to the next, so that the cost of
/// compiling a kernel does not grow with the number of other kernels.
class Program {
 public:
  /// The bitcode must outlive this. Nothing is read yet.
  explicit Program(std::vector<std::string_view> bitcode);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// For each module, a copy in `context` of the globals in it that `kernel` reaches. The first module must define
  /// `kernel`. Throws not_found or invalid_binary.
  Modules excerpts(const std::string& kernel, llvm::LLVMContext& context);

 private:
  struct Open;

  std::vector<std::string_view> bitcode_;
  std::unique_ptr<Open> open_;
};

}  // namespace heddle::compiler
