// Reading, writing and linking LLVM modules, with failures turned into Heddle's errors.
#pragma once

#include <llvm/IR/Module.h>

#include <memory>
#include <string>
#include <string_view>

namespace heddle::compiler {

/// Opens a module lazily: a function's body is read only when it is materialised, so `bitcode` must outlive the module.
/// Throws invalid_binary.
std::unique_ptr<llvm::Module> open_bitcode(std::string_view bitcode, llvm::LLVMContext& context);

/// Reads the whole module at once. Throws invalid_binary.
std::unique_ptr<llvm::Module> read_bitcode(std::string_view bitcode, llvm::LLVMContext& context);

/// Reads a file of LLVM's text form. Throws invalid_binary, with the line, unless it is valid IR.
std::unique_ptr<llvm::Module> read_text(const std::string& path, llvm::LLVMContext& context);

void materialize(llvm::GlobalValue& global);

std::string write_bitcode(const llvm::Module& module);

/// Links `source` into `destination`. With `only_needed`, it takes only the definitions that `destination` lacks.
void link_into(llvm::Module& destination, std::unique_ptr<llvm::Module> source, bool only_needed);

}  // namespace heddle::compiler
