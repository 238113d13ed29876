// The names of the passes, and the stages of the IR that they need and produce.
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

/// How far the IR has been lowered towards CPU code. Each stage includes those before it.
enum class Stage : uint8_t {
  any,
  kernel,      // The module has a kernel.
  thread,      // A function without parameters does one thread's work.
  normalized,  // Its control flow is in normal form. Any pass may undo that, so it is never recorded.
  planned,     // A Layout has been chosen.
  laid_out,    // Its ids are expressed by a chunk, a row and a column.
  chunk,       // It is vector code for one chunk.
  block,       // It runs all the chunks of a block.
  bound,       // It takes the back end's context as a parameter.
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
