// The timing behind `--time-passes`.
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
  /// Returns an observer that times each step and forwards to `next`, whose own time is not counted. It must not
  /// outlive this object.
  Observer observer(Observer next);

  /// Prints a line for each step, in the order in which they first ran: milliseconds, then the name. The last line is
  /// the total.
  void print(llvm::raw_ostream& output);

 private:
  void end_step();

  std::string step_;  // Empty between steps.
  std::clock_t start_ = 0;
  llvm::MapVector<std::string, std::clock_t, std::map<std::string, unsigned>> times_;
};

}  // namespace heddle::compiler
