// What a BLAS call's bodies know about its operands.
#pragma once

#include <optional>
#include <vector>

#include "libraries/blas/arguments.h"
#include "libraries/blas/handle.h"

namespace heddle::blas {

/// Stands for one of a call's operands. A body passes it on, and gets the address of the current item.
struct Slot {
  /// Stands for the operand's increment or leading dimension, which changes if a CPU converts the operand.
  struct Step {
    uint8_t index;
  };
  Step step() const { return {index}; }

  uint8_t index;
};

/// A `factor` is read unless alpha is 0, and may be null if that is known when the call is made.
enum class Use : uint8_t { read, factor, write, update };

/// The type in which a CPU's body sees an operand: the call's precision, its real counterpart, or the type as given.
enum class Element : uint8_t { number, real, exact };

/// What a routine does to its last output if alpha is 0.
enum class IfZero : uint8_t { keep, scale_by_beta, clear };

struct Argument {
  enum class Kind : uint8_t { vector, matrix, packed, scalar, result };

  bool is_written() const { return use == Use::write || use == Use::update; }

  Array array;
  Shape shape;
  Kind kind;
  Use use;
  Element element = Element::number;
  bool is_listed = false;
  bool is_unused = false;
  hipDataType working_type = HIP_R_32F;
  Operand<void> operand;
};

struct Plan {
  static constexpr size_t kMostArguments = 6;

  void* address(const Run& run, Slot slot, int64_t item) const {
    const Argument& argument = arguments[slot.index];
    if (argument.kind != Argument::Kind::result) return run(argument.operand, item);
    return run.as<char>(argument.operand) + item * size_of(argument.array.type);
  }

  std::vector<Argument> arguments;
  hipDataType precision = HIP_R_32F;  // One of the four that BLAS has.
  int64_t count = 1;
  std::optional<Slot> alpha;
  std::optional<Slot> beta;
  Slot output{};
  std::optional<Slot> start;  // A matrix that is copied to the output first.
  IfZero if_zero = IfZero::keep;
};

}  // namespace heddle::blas
