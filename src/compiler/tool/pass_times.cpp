#include "compiler/tool/pass_times.h"

#include <llvm/Support/Format.h>

namespace heddle::compiler {
using namespace llvm;

Observer PassTimes::observer(Observer next) {
  return {.before =
              [this, before = std::move(next.before)](StringRef step) {
                end_step();
                if (before) before(step);
                step_ = step;
                start_ = std::clock();
              },
          .after =
              [this, after = std::move(next.after)](StringRef step, const Module& module) {
                end_step();
                if (after) after(step, module);
              }};
}

void PassTimes::end_step() {
  if (!step_.empty()) times_[std::exchange(step_, "")] += std::clock() - start_;
}

void PassTimes::print(raw_ostream& output) {
  end_step();
  const auto print_line = [&](std::clock_t time, StringRef name) {
    output << llvm::format("%10.2f ms  ", 1000.0 * time / CLOCKS_PER_SEC) << name << "\n";
  };
  std::clock_t total = 0;
  for (const auto& [step, time] : times_) {
    print_line(time, step);
    total += time;
  }
  print_line(total, "total");
}

}  // namespace heddle::compiler
