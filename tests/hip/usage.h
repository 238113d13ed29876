// Reads this process's use of memory, mappings and descriptors from /proc.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

constexpr long kMiB = 1 << 20;

/// A sanitizer's shadow memory, and the freed blocks that it holds back, would drown what is measured.
constexpr bool kCanMeasureMemory = !SANITIZED;

inline long resident_bytes() {
  long pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * 4096;
}

inline long count_mappings() {
  std::ifstream maps("/proc/self/maps");
  long count = 0;
  for (std::string line; std::getline(maps, line);) ++count;
  return count;
}

inline long count_descriptors() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), std::filesystem::directory_iterator());
}
