#include "compiler/passes.h"

#include <algorithm>

#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

std::string with_hyphens(std::string name) {
  std::ranges::replace(name, '_', '-');
  return name;
}

}  // namespace

ArrayRef<PassInfo> all_passes() {
  static const PassInfo passes[] = {
#define PASS(name, needs, makes, ...) {Pass::name, with_hyphens(#name), Stage::needs, Stage::makes},
#include "compiler/passes.def"
#undef PASS
  };
  return passes;
}

Pass find_pass(StringRef name) {
  for (const PassInfo& info : all_passes()) {
    if (info.name == name) return info.pass;
  }
  fail(Status::invalid_value, "error: there is no pass named '{}'; heddle-kernelc opt --list-passes names them",
       name.str());
}

}  // namespace heddle::compiler
