// The shape of a value across a chunk's lanes, and the rules that derive an instruction's shape from its operands'.
#pragma once

#include <llvm/IR/Instruction.h>

#include <cstdint>

namespace heddle::compiler::cpu {

/// How a value differs between the lanes of a chunk. With a row of four lanes, and ints `n` and `in[]`:
///
///     n                       7  7  7  7    uniform
///     i = n + threadIdx.x     7  8  9 10    strided by 1: only the 7 is computed
///     &in[i]                  p +4 +8 +12   strided by 4, so a load from it is one vector load
///     &in[i & 255]            p +4 +8 +12   the same unless the index wraps in this row, so it is checked
///     in[i]                   3  9  0  4    varying
struct Shape {
  enum Kind : uint8_t {
    unknown,  // Not reached yet, or undefined.
    uniform,  // One scalar.
    strided,  // A scalar for each row's first lane, plus `stride` for each further lane of the row.
    varying,
  };

  Kind kind = unknown;
  /// The stride holds only if a scalar test passes at run time, for instance that an index does not wrap within a row.
  /// Loads and stores branch on that test. All other users treat the value as varying.
  bool is_checked = false;
  uint8_t aligned_bits = 0;  // How many low bits of an integer's scalars are known to be zero.
  int64_t stride = 0;

  bool is_uniform() const { return kind == uniform; }
  bool has_scalars() const { return kind == uniform || kind == strided; }
  bool needs_lanes() const { return kind == varying || is_checked; }
  bool operator==(const Shape&) const = default;
};

/// The most precise shape that covers both.
Shape meet(const Shape& a, const Shape& b);

/// A result's shape, and how to compute its scalars if it is strided.
struct Derivation {
  enum Rule : uint8_t {
    first_lane,     // Apply the instruction to each row's first lane.
    test_ends,      // The same, and test at run time that the row's last lane lies where the stride says.
    extend_leaves,  // For a zext or sext: redo its operand's arithmetic, which cannot overflow, in the wider type.
  };

  Shape shape;
  Rule rule = first_lane;
};

using ShapeOf = llvm::function_ref<Shape(const llvm::Value*)>;

/// Derives the shape of a pure instruction other than a phi. Its operands' shapes must be known, and not all uniform.
Derivation derive_shape(const llvm::Instruction& instruction, ShapeOf shape_of, unsigned row_lanes);

/// How many low bits of the result's scalars are known to be zero.
uint8_t derive_alignment(const llvm::Instruction& instruction, ShapeOf shape_of);

/// Whether the lanes of a row differ only in low bits that are zero in its first lane, as in 8 9 10 11. Then adding the
/// stride never carries into the higher bits.
bool stays_in_low_bits(const Shape& shape, unsigned row_lanes);

/// Whether an extension, a division, a right shift, a minimum or a maximum treats its operands as signed.
bool reads_signed(const llvm::Instruction& instruction);

}  // namespace heddle::compiler::cpu
