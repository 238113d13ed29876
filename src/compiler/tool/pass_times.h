#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/raw_ostream.h>

#include <ctime>
#include <map>
#include <string>

#include "compiler/compilation.h"

namespace heddle::compiler {

/// Adds up the processor time of each step, over all the compilations that it observes.
class PassTimes {
 public:
  /// It must not outlive this object. The time that `next` takes is not counted.
  Observer observer(Observer next);

  /// A line for each step, in the order of their first runs: milliseconds, then the name. The last is "total".
  void print(llvm::raw_ostream& output);

 private:
  void end_step();

  std::string step_;  // Empty between steps.
  std::clock_t start_ = 0;
  llvm::MapVector<std::string, std::clock_t, std::map<std::string, unsigned>> times_;
};

}  // namespace heddle::compiler
