// The module that hipcc makes of sample_module.hip.
#pragma once

#include "fixtures.h"

namespace conformance {

#pragma clang diagnostic ignored "-Wc23-extensions"
inline constexpr unsigned char kImage[] = {
#embed "sample_module.co"
};

struct Module : Owned<hipModule_t, hipModuleUnload> {
  Module() { REQUIRE_HIP(hipModuleLoadData(out(), kImage)); }

  hipFunction_t function(const char* name) const {
    hipFunction_t found = nullptr;
    REQUIRE_HIP(hipModuleGetFunction(&found, *this, name));
    return found;
  }

  int* variable(const char* name) const {
    void* address = nullptr;
    size_t bytes = 0;
    REQUIRE_HIP(hipModuleGetGlobal(&address, &bytes, *this, name));
    EXPECT_EQ(bytes, sizeof(int));
    return static_cast<int*>(address);
  }
};

}  // namespace conformance
