#pragma once

struct Mixed {
  char tag;
  double weight;
  short counts[3];
};
