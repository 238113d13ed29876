// if_gpu PROGRAM [ARGUMENT...] runs a test, or has CTest skip it on a machine with no NVIDIA GPU.
#include <unistd.h>

#include <cstdio>

#include "gpu_presence.h"

int main(int count, char** arguments) {
  if (machine_has_no_gpu()) {
    std::puts("Skipped, because the machine has no NVIDIA driver or no GPU");
    return SKIPPED;
  }
  if (count > 1) execv(arguments[1], arguments + 1);
  std::perror("if_gpu cannot run the test");
  return 1;
}
