// The operations behind AMD's integer builtins that an NVIDIA GPU has instructions for.
#include "devicelib/common/amd.h"

namespace heddle::devicelib {

uint32_t dp4a_signed(uint32_t, uint32_t, uint32_t) __asm("llvm.nvvm.idp4a.s.s");
uint32_t dp4a_signed_by_unsigned(uint32_t, uint32_t, uint32_t) __asm("llvm.nvvm.idp4a.s.u");
uint32_t dp4a_unsigned(uint32_t, uint32_t, uint32_t) __asm("llvm.nvvm.idp4a.u.u");

uint32_t dot_of_bytes(bool a_is_signed, uint32_t a, bool b_is_signed, uint32_t b, uint32_t sum) {
  if (a_is_signed == b_is_signed) return a_is_signed ? dp4a_signed(a, b, sum) : dp4a_unsigned(a, b, sum);
  return a_is_signed ? dp4a_signed_by_unsigned(a, b, sum) : dp4a_signed_by_unsigned(b, a, sum);
}

}  // namespace heddle::devicelib
