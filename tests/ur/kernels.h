// A struct that the host passes to a kernel of kernels.hip.
#pragma once

struct Mixed {
  char tag;
  double weight;
  short counts[3];
};
