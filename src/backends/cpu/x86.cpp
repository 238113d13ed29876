#include "backends/cpu/x86.h"

#include <cpuid.h>
#include <emmintrin.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "support/error.h"

namespace heddle::cpu {
namespace {

std::array<uint32_t, 4> cpuid(uint32_t leaf) {
  std::array<uint32_t, 4> words{};
  __get_cpuid(leaf, &words[0], &words[1], &words[2], &words[3]);
  return words;
}

std::string trimmed_text(const auto& words) {
  const char* bytes = reinterpret_cast<const char*>(&words);
  std::string text(bytes, strnlen(bytes, sizeof words));
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

}  // namespace

std::string processor_name() {
  return trimmed_text(std::array{cpuid(0x80000002), cpuid(0x80000003), cpuid(0x80000004)});
}

std::string processor_vendor() {
  const auto words = cpuid(0);
  return trimmed_text(std::array{words[1], words[3], words[2]});
}

void check_isa(CpuIsa isa) {
  __builtin_cpu_init();
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                          __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
  if ((isa == CpuIsa::avx2 && !has_avx2) || (isa == CpuIsa::avx512 && !has_avx512)) {
    fail(Status::invalid_setting, "HEDDLE_CPU_ISA is '{}', which this processor lacks, so it must be {}",
         isa == CpuIsa::avx2 ? "avx2" : "avx512", has_avx2 ? "native, avx2 or sse2" : "native or sse2");
  }
}

void stream_copy(std::byte* to, const std::byte* from, size_t size) {
  const size_t head = std::min(size, -reinterpret_cast<uintptr_t>(to) % kCacheLineBytes);
  std::memcpy(to, from, head);
  size_t done = head;
  for (; size - done >= kCacheLineBytes; done += kCacheLineBytes) {
    const auto* source = reinterpret_cast<const __m128i*>(from + done);
    const __m128i line[] = {_mm_loadu_si128(source), _mm_loadu_si128(source + 1), _mm_loadu_si128(source + 2),
                            _mm_loadu_si128(source + 3)};
    for (int part = 0; part < 4; ++part) _mm_stream_si128(reinterpret_cast<__m128i*>(to + done) + part, line[part]);
  }
  std::memcpy(to + done, from + done, size - done);
}

}  // namespace heddle::cpu
