#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <string>

namespace heddle::compiler {

enum class Pass : uint8_t {
#define PASS(name, ...) name,
#include "compiler/passes.def"
#undef PASS
};

/// How far the IR has come on its way to a CPU. Each stage includes those before it.
enum class Stage : uint8_t {
  any,
  kernel,      // The module has a kernel.
  thread,      // A function without parameters does one thread's work.
  normalized,  // Its control flow is in normal form. Passes may undo that, so it is never recorded.
  planned,     // It has a layout.
  laid_out,    // Its ids are expressed by a chunk, a row and a column.
  chunk,       // It is vector code for one chunk.
  block,       // It runs all the chunks of a block.
  bound,       // It takes the back end's context.
  same,
};

struct PassInfo {
  Pass pass;
  std::string name;
  Stage needs;
  Stage makes;
};

llvm::ArrayRef<PassInfo> all_passes();
inline const PassInfo& info_of(Pass pass) { return all_passes()[static_cast<size_t>(pass)]; }

/// Throws invalid_value for an unknown name.
Pass find_pass(llvm::StringRef name);

}  // namespace heddle::compiler
