// This process's resident memory. getrusage will not do, because its peak includes that of the parent before exec.
#pragma once

#include <cmath>
#include <fstream>
#include <string>

/// A field of /proc/self/status in MiB, or NaN where the system does not report it.
inline double status_mib(const std::string& field) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kib = 0; word == field && status >> kib) return kib / 1024;
  }
  return NAN;
}

inline double resident_mib() { return status_mib("VmRSS:"); }
inline double peak_resident_mib() { return status_mib("VmHWM:"); }
