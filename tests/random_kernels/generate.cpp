// Writes a HIP source of random kernels: generate SEED COUNT FILE.
// They have no race and no undefined behaviour, so every mode must compute the same from them.
#include <array>
#include <fstream>
#include <random>
#include <string>

#include "support/format.h"

namespace {

using heddle::format;
using std::string;

/// Where a statement stands, which decides what it may do.
struct Place {
  int depth = 0;
  int loops = 0;            // Their counters are i0, i1 and so on.
  bool is_together = true;  // All running threads of the block get here, at the same time.
  bool may_leave_loop = false;
  bool leaving_must_be_together = false;  // The loop holds barriers.
};

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  string kernel(int number) {
    // A warp operation fixes the width, so most kernels have none.
    has_warp_operations_ = below(3) == 0;
    has_barriers_ = below(2) == 0;
    return format("RANDOM_KERNEL({}) {{\n  PROLOGUE\n{}  EPILOGUE\n}}\n\n", number, statements({}, 6 + below(6)));
  }

 private:
  unsigned below(unsigned limit) { return random_() % limit; }
  string pick(std::initializer_list<string> choices) { return choices.begin()[below(choices.size())]; }

  string counter(const Place& place) { return place.loops == 0 ? "n" : format("i{}", below(place.loops)); }
  string variable() { return format("v{}", below(4)); }

  string uniform(const Place& place) {
    const string constant = format("{}u", 1U << below(7));
    return pick({"n", "blockIdx.x", "blockDim.x", constant, format("{}u", below(40)), "table[blockIdx.x] % 50",
                 place.is_together ? counter(place) : "n"});
  }

  /// Mostly a straight line over the threads, with the bends that real indices have.
  string index(const Place& place, int depth = 2) {
    if (depth == 0) return pick({"threadIdx.x", "threadIdx.x", "threadIdx.y", "t", "id", "cursor", counter(place)});
    const string inner = index(place, depth - 1);
    const string other = uniform(place);
    switch (below(14)) {
      case 0:
        return format("({} * {}u)", inner, 2 + below(4));
      case 1:
        return format("(2000u - {})", inner);
      case 2:
        return format("({} % ({} + 1))", inner, other);
      case 3:
        return format("({} / ({} + 1))", inner, other);
      case 4:
        return format("({} >> {})", inner, below(7));
      case 5:
        return format("({} & {}u)", inner, (2U << below(8)) - 1);
      case 6:
        return format("({} ^ {})", inner, other);
      case 7:
        return format("unsigned(min(int({}), int({})))", inner, other);
      case 8:
        return format("unsigned(int({} % 9000u) - int({}))", inner, other);
      case 9:
        return format("unsigned(uint8_t({}))", inner);
      case 10:
        return format("({} - {})", inner, other);
      case 11:
        return format("({} + threadIdx.y * {})", inner, other);
      default:
        return format("({} + {})", inner, other);
    }
  }

  string load(const Place& place) {
    const string at = below(5) == 0 ? variable() : index(place, below(3));
    return format("{}({})",
                  pick({"READ32", "READ32", "READ_SIGNED", "READ_WRAPPED", "READ8", "READ16", "READ64", "READ_PAIR"}),
                  at);
  }

  string value(const Place& place, int depth = 2) {
    if (depth == 0) {
      switch (below(6)) {
        case 0:
          return uniform(place);
        case 1:
          return index(place, 1);
        case 2:
          return load(place);
        default:
          return variable();
      }
    }
    const string a = value(place, depth - 1);
    const string b = value(place, depth - 1);
    switch (below(12)) {
      case 0:
        return format("({} {} ({} % 1000 + 1))", a, pick({"/", "%"}), b);
      case 1:
        return format("unsigned(int({}) {} (int({} % 2000) - 1000 | 2))", a, pick({"/", "%"}), b);
      case 2:
        return format("unsigned((uint64_t({}) << ({} & 3)) / (uint64_t({}) + 1))", a, uniform(place), b);
      case 3:
        return format("({} {} ({} & 31))", a, pick({"<<", ">>"}), b);
      case 4:
        return format("({} ? {} : {})", condition(place), a, b);
      case 5:
        return format("unsigned(int(float({} % 999) * 1.37f + real))", a);
      case 6:
        return format("own[{} % 12]", a);
      case 7:
        return format("{}({}, {})", pick({"recurse", "functions[v0 % 2]", "functions[n % 2]"}), a, b);
      default:
        return format("({} {} {})", a, pick({"+", "-", "*", "^", "&", "|"}), b);
    }
  }

  string uniform_condition(const Place& place) {
    const string left = uniform(place);
    return format("(({} + {}) % 3 != 0)", left, uniform(place));
  }

  string condition(const Place& place) {
    const string left = below(2) == 0 ? index(place, below(2)) : variable() + " % 64";
    switch (below(5)) {
      case 0:
        return uniform_condition(place);
      case 1:
        return format("({} % {} == 0)", left, 2 + below(5));
      case 2:
        return format("({} < 30 {} {})", left, pick({"&&", "||"}), uniform_condition(place));
      default:
        return format("({} {} {})", left, pick({"<", "<=", ">", ">=", "!="}), uniform(place));
    }
  }

  string statements(const Place& place, unsigned count) {
    string text;
    while (count-- > 0) text += string(2 * place.depth + 2, ' ') + statement(place) + "\n";
    return text;
  }

  string block(Place place, const string& last = "") {
    ++place.depth;
    const string body = statements(place, 1 + below(3));
    return format("{{\n{}{}{}}}", body, string(2 * place.depth, ' '), last);
  }

  string branch(Place place) {
    const bool is_uniform = below(3) == 0;
    const string test = is_uniform ? uniform_condition(place) : condition(place);
    place.is_together &= is_uniform;
    const string first = block(place);
    return format("if {} {}{}", test, first, below(2) == 0 ? " else " + block(place) : "");
  }

  string loop(Place place) {
    const bool is_uniform = below(2) == 0;
    const string bound = is_uniform ? uniform(place) : value(place, 0);
    const string own = format("i{}", place.loops++);
    place.leaving_must_be_together = place.is_together && is_uniform && below(3) != 0;
    place.is_together = place.leaving_must_be_together;
    place.may_leave_loop = true;
    return format("for (unsigned {0} = 0, end = ({1}) % 5; {0} < end; ++{0}) {2}", own, bound, block(place));
  }

  string jump(const Place& place) {
    if (below(4) == 0 || !place.may_leave_loop)
      return format("if ({} && v1 % 4 == 0) {{ EPILOGUE return; }}", condition(place));
    if (place.leaving_must_be_together && !place.is_together) return ";";
    const string test = place.leaving_must_be_together ? uniform_condition(place) : condition(place);
    return format("if {} {};", test, pick({"break", "continue"}));
  }

  string collective(const Place& place) {
    const string target = variable();
    const string a = value(place, 1);
    if (has_barriers_ && place.is_together && below(3) != 0) {
      return below(4) == 0 ? format("{} += __syncthreads_count({} & 1);", target, a)
                           : format("EXCHANGE({}, {}, {});", target, a, index(place, 1));
    }
    if (!has_warp_operations_) return format("atomicAdd(&totals[{} % 8], {});", pick({index(place, 0), "n"}), a);
    if (below(3) == 0) return format("{} += unsigned(__ballot({} & 1) % 1000003);", target, a);
    return format("{} += {}({}, {} % 32);", target, pick({"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor"}), a,
                  value(place, 0));
  }

  string statement(const Place& place) {
    const string target = variable();
    const string a = value(place, 1 + below(2));
    switch (below(place.depth < 3 ? 20 : 13)) {
      case 0:
        return format("own[({}) % 12] = {};", value(place, 0), a);
      case 1:
        return format("{}({});", pick({"WRITE32", "WRITE8", "WRITE_REVERSED", "WRITE_SPARSE", "WRITE_PAIR"}), a);
      case 2:
        return format("real = real * 0.5f + float({} % 100) * 0.3f;", a);
      case 3:
        return format("cursor += {};", uniform(place));
      case 4:
        return format("WALK({}, {});", target, value(place, 0));
      case 5:
        return jump(place);
      case 6:
      case 7:
      case 8:
        return collective(place);
      case 13:
        return format("switch ({0} % 5) {{ case 0: {1} += 3; case 1: v0 ^= {2}; break; case 3: v2 -= {1}; }}",
                      value(place, 0), target, a);
      case 14:
        return format("TWO_WAYS_IN(label{}, {}, {});", labels_++, condition(place), target);
      case 15:
      case 16:
      case 17:
        return branch(place);
      case 18:
      case 19:
        return loop(place);
      default:
        return format("{0} = {0} * 3 + {1};", target, a);
    }
  }

  std::mt19937 random_;
  bool has_warp_operations_ = false;
  bool has_barriers_ = false;
  int labels_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  Generator generator(std::stoul(argv[1]));
  std::ofstream file(argv[3]);
  file << "#include \"harness.h\"\n\n";
  for (int number = 0; number < std::stoi(argv[2]); ++number) file << generator.kernel(number);
  return file ? 0 : 1;
}
