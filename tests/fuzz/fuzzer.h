// The entry point of a fuzzer, whose source defines `fuzz`.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "support/error.h"

namespace heddle {

void fuzz(std::string_view input);

inline void expect(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "It does not hold that %s\n", property);
  std::abort();
}

/// Whether `step` succeeds. It may fail only with `status`, and must say why.
bool succeeds(Status status, const auto& step) {
  try {
    step();
    return true;
  } catch (const Error& error) {
    expect(error.status() == status && *error.what() != '\0', "a refusal has the right status and a cause");
    return false;
  }
}

}  // namespace heddle

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t count) {
  heddle::fuzz({reinterpret_cast<const char*>(bytes), count});
  return 0;
}
