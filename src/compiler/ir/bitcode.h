#pragma once

#include <llvm/IR/Module.h>

#include <memory>
#include <string>
#include <string_view>

namespace heddle::compiler {

/// Function bodies are read when they are materialised, so `bitcode` must outlive the module.
/// Throws invalid_binary.
std::unique_ptr<llvm::Module> open_bitcode(std::string_view bitcode, llvm::LLVMContext& context);

/// Reads all of it at once. Throws invalid_binary.
std::unique_ptr<llvm::Module> read_bitcode(std::string_view bitcode, llvm::LLVMContext& context);

/// Reads a file of LLVM's text form. Throws invalid_binary, with the line, unless it is valid IR.
std::unique_ptr<llvm::Module> read_text(const std::string& path, llvm::LLVMContext& context);

void materialize(llvm::GlobalValue& global);

std::string write_bitcode(const llvm::Module& module);

/// Moves `source` into `destination`. With `only_needed`, just what `destination` leaves undefined.
void link_into(llvm::Module& destination, std::unique_ptr<llvm::Module> source, bool only_needed);

}  // namespace heddle::compiler
