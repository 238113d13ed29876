// The declarations in a module's PTX. Its instructions are not read.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace fake_cuda {

struct PtxEntry {
  std::vector<size_t> parameter_bytes;
  size_t max_block_threads = 0;  // 0 for no bound.
};

struct Ptx {
  int version = 0;       // 84 for PTX 8.4.
  int architecture = 0;  // 90 for sm_90.
  std::map<std::string, PtxEntry> entries;
  std::map<std::string, size_t> variable_bytes;
  std::set<std::string> external_functions;
  size_t shared_bytes = 0;
};

Ptx read_ptx(const std::string& text);

}  // namespace fake_cuda
