// Works around a fault of NVIDIA's compiler in stores of part of a register.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace heddle::compiler::cuda {

/// PTX lets a store take the low bits of a wider register, and LLVM's code generator uses that freely. If a
/// floating-point instruction wrote the register, NVIDIA's compiler converts the number to an integer instead. So this
/// gives each such store a register of its own width:
///
///     st.global.b32 [%rd1], %rd3;   =>   { .reg .b32 %low0; cvt.u32.u64 %low0, %rd3; st.global.b32 [%rd1], %low0; }
std::string truncate_before_stores(llvm::StringRef ptx);

}  // namespace heddle::compiler::cuda
