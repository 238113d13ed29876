// The syntax tree of a random kernel: a small part of C++, which print.h writes as HIP and interpret.h runs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace random_kernels {

/// `pair` is uint2.
enum class Scalar { boolean, u8, i8, u16, i16, u32, i32, u64, i64, f32, pair };
enum class Pointer { none, plain, to_const, to_volatile };

struct Type {
  Scalar scalar = Scalar::u32;
  Pointer pointer = Pointer::none;
  bool operator==(const Type&) const = default;
};

constexpr unsigned bytes_of(Scalar scalar) {
  using enum Scalar;
  if (scalar == boolean || scalar == u8 || scalar == i8) return 1;
  if (scalar == u16 || scalar == i16) return 2;
  return scalar == u32 || scalar == i32 || scalar == f32 ? 4 : 8;
}

constexpr bool is_signed(Scalar scalar) {
  using enum Scalar;
  return scalar == i8 || scalar == i16 || scalar == i32 || scalar == i64;
}

// clang-format off
enum class Op {
  constant, variable, select,
  // Functions of their operands alone.
  cast, add, subtract, multiply, divide, remainder, bit_and, bit_or, bit_xor, shift_left, shift_right, minimum,
  less, equal, unequal, fused_multiply_add, square_root, float_bits, make_pair, pair_x, pair_y,
  // The functions of device.h.
  call_recursive, call_through_pointer,
  // Accesses. Their first operands are a pointer and an index.
  element, atomic_add, atomic_or, atomic_xor, atomic_max, atomic_exchange, atomic_compare_exchange,
  // Warp operations. They never stand in one side of a `select`.
  ballot, shuffle, shuffle_if_active,
};
// clang-format on

struct Expr {
  Expr(unsigned constant = 0) : text(std::to_string(constant) + "u"), number(constant) {}
  Expr(Op operation, Type result, std::string spelling, std::vector<Expr> inputs = {}, uint64_t value = 0)
      : op(operation), type(result), text(std::move(spelling)), operands(std::move(inputs)), number(value) {}

  Op op = Op::constant;
  Type type;
  std::string text;  // How HIP spells it, with $0, $1 and so on for the operands.
  std::vector<Expr> operands;
  uint64_t number = 0;  // A constant's bits, or a variable's slot.
};

/// The slots of the variables that every thread starts with.
enum Slot : unsigned { kThreadX, kThreadY, kThreadZ, kSizeX, kSizeY, kSizeZ, kBlock, kWarpSize, kArgument, kFirstFree };

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum class Kind {
    declare,       // T target = value;
    assign,        // target = value;
    evaluate,      // value;
    branch,        // if (value) body else other
    loop,          // for (; value; other) body
    two_way_loop,  // if (target) goto inside; do { body inside: other } while (value);
    switch_on,     // switch (value) body, which holds only cases
    case_of,       // case value: body, and then a break unless `target` is 0
    break_loop,
    continue_loop,
    return_now,
    barrier,
    counting_barrier,  // target = __syncthreads_count(value);
    /// Just `body`, in which threads wait for each other, so that lockstep would never get through it. Its result
    /// is the same under every fair schedule. One such schedule is to run the threads in rising order of `value`.
    in_turns,
  };

  Kind kind;
  Expr target;
  Expr value;
  Block body;
  Block other;
};

enum class Space { table, global, shared, dynamic_shared, thread };

/// Global and private arrays start as zeros, and shared ones undefined.
struct Array {
  std::string name;
  Space space;
  Scalar scalar;
  unsigned length;
  unsigned per_thread = 0;  // How many elements in a row belong to each thread of the grid, if any do.

  unsigned bytes() const { return length * bytes_of(scalar); }
  /// The room that it takes in global memory, where the next array is aligned for any type.
  unsigned padded_bytes() const { return (bytes() + 7) / 8 * 8; }
};

/// To the interpreter, a pointer is an array's number above a count of bytes.
constexpr uint64_t address_of_array(uint64_t number) { return number << 32; }

struct Shape {
  unsigned x = 1, y = 1, z = 1;
  unsigned threads() const { return x * y * z; }
};

struct Kernel {
  unsigned seed = 0;
  bool has_waits = false;
  unsigned argument = 0;  // The parameter `n`: a small number that the compiler cannot know.
  std::vector<Shape> shapes;
  std::vector<Array> arrays;
  unsigned slots = kFirstFree;
  Block body;
};

}  // namespace random_kernels
