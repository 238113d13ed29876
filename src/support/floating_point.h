#pragma once

#include <cstdint>

namespace heddle {

/// While this object lives, the calling thread rounds to nearest, keeps subnormal numbers and traps on nothing,
/// whatever the program chose. Afterwards the program has its mode back, and its exception flags as it left them.
///
/// Every API call creates one, so it writes a control register only if the value must change. <cfenv> is far slower.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint() {
    if ((sse_ & ~kSseFlags) != kSseDefault) __builtin_ia32_ldmxcsr(kSseDefault);
    if (x87_ != kX87Default) set_x87(kX87Default);
  }
  DefaultFloatingPoint(const DefaultFloatingPoint&) = delete;
  DefaultFloatingPoint& operator=(const DefaultFloatingPoint&) = delete;
  ~DefaultFloatingPoint() {
    if (__builtin_ia32_stmxcsr() != sse_) __builtin_ia32_ldmxcsr(sse_);
    if (x87() != x87_) set_x87(x87_);
  }

 private:
  static constexpr uint32_t kSseDefault = 0x1f80;
  static constexpr uint32_t kSseFlags = 0x3f;
  static constexpr uint16_t kX87Default = 0x37f;

  // printf and fegetround take the rounding mode from the x87 unit.
  static uint16_t x87() {
    uint16_t control = 0;
    asm volatile("fnstcw %0" : "=m"(control));
    return control;
  }
  static void set_x87(uint16_t control) { asm volatile("fldcw %0" : : "m"(control)); }

  const uint32_t sse_ = __builtin_ia32_stmxcsr();
  const uint16_t x87_ = x87();
};

}  // namespace heddle
