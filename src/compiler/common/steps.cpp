#include "compiler/common/steps.h"

#include <llvm/Support/raw_ostream.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
namespace {

std::string shown;

}  // namespace

void finish_step(const char* step, const llvm::Module& module) {
  if (shown == step) module.print(llvm::outs(), nullptr);
  if (!shown.empty()) verify(module, step);
}

void show_step(const std::string& step) { shown = step; }

}  // namespace heddle::compiler
