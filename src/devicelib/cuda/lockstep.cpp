// The software scheduler for one of the GPU's own warps, whose lanes may wait for each other.
#include "devicelib/cuda/scheduler.h"

namespace {

using namespace heddle::cuda;

struct HardwareWarp {
  static unsigned start_round(unsigned /*site*/) {
    __nvvm_bar_warp_sync(kAllLanes);
    return 0;
  }
  static unsigned ballot(bool vote) { return hardware_ballot(vote); }
  static unsigned shuffle(unsigned value, unsigned lane) { return hardware_shuffle(value, lane); }
};

}  // namespace

extern "C" unsigned __heddle_meet(unsigned site, unsigned awaited, unsigned spins, unsigned rivals) {
  HardwareWarp warp;
  return meet(warp, site, awaited, spins, rivals);
}
