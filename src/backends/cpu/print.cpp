#include "backends/cpu/print.h"

#include <atomic>
#include <cstdint>
#include <cstdio>

#include "core/queue/exit_wait.h"

namespace heddle::cpu {
namespace {

std::atomic<uint64_t> prints = 0;
std::atomic<uint64_t> flushed_prints = 0;

}  // namespace

void print(const std::string& text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  ++prints;
  ExitWait::note_output();
}

void flush_printed() {
  const uint64_t count = prints;
  if (count == flushed_prints) return;
  std::fflush(stdout);
  flushed_prints = count;
}

}  // namespace heddle::cpu
