#include "compiler/cuda/narrow_stores.h"

#include <llvm/ADT/StringExtras.h>

#include "support/format.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

/// The width of one of LLVM's numbered registers, or 0 for any other operand.
unsigned register_bits(StringRef operand) {
  const StringRef kind = operand.rtrim("0123456789");
  return kind == "%rd" ? 64 : kind == "%r" ? 32 : kind == "%rs" ? 16 : 0;
}

/// `store` is a line such as `st.global.v2.b16 [%rd1+4], {%r1, %r2};`.
std::string with_truncations(StringRef store, bool has_16_bit_floats) {
  const auto [destination, sources] = store.split("], ");
  unsigned bits = 0;
  if (destination.split('[').first.rtrim().rsplit(".b").second.getAsInteger(10, bits)) return store.str();
  const unsigned low_bits = std::max(bits, 16U);  // No register is narrower.

  std::string truncations;
  SmallVector<std::string> operands;
  for (const StringRef source : split(sources.trim("{};"), ", ")) {
    const unsigned width = register_bits(source);
    operands.push_back(source.str());
    if (width <= bits || (width == 16 && !has_16_bit_floats)) continue;
    operands.back() = heddle::format("%low{}", operands.size() - 1);
    truncations += heddle::format(".reg .b{0} {1}; cvt.u{0}.u{2} {1}, {3}; ", low_bits, operands.back(),
                                  width == 16 ? bits : width, source.str());
  }
  if (truncations.empty()) return store.str();
  const std::string list = operands.size() == 1 ? operands.front() : "{" + join(operands, ", ") + "}";
  return heddle::format("\t{{ {}{}], {}; }}", truncations, destination.ltrim().str(), list);
}

}  // namespace

std::string truncate_before_stores(StringRef ptx) {
  const bool has_16_bit_floats = ptx.contains("f16");
  std::string result;
  for (const StringRef line : split(ptx.rtrim(), '\n')) {
    result += line.starts_with("\tst.") ? with_truncations(line, has_16_bit_floats) : line.str();
    result += '\n';
  }
  return result;
}

}  // namespace heddle::compiler::cuda
