#include "compiler/input/assembly/amd/syntax.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace heddle::compiler::assembly::amd {
using namespace llvm;
namespace {

using File = Register::File;
using Opcode = llvm::Instruction::BinaryOps;

constexpr unsigned kMaxNesting = 64;
constexpr unsigned kMaxRegister = 1023;
constexpr unsigned kMaxRegisterCount = 32;

struct Operator {
  StringLiteral spelling;
  unsigned precedence;  // As in the GNU assembler, where shifts bind like products, and sums bind least.
  Opcode opcode;
};

constexpr Operator kOperators[] = {
    {"*", 3, Opcode::Mul},   {"/", 3, Opcode::SDiv}, {"%", 3, Opcode::SRem}, {"<<", 3, Opcode::Shl},
    {">>", 3, Opcode::LShr}, {"|", 2, Opcode::Or},   {"&", 2, Opcode::And},  {"^", 2, Opcode::Xor},
    {"+", 1, Opcode::Add},   {"-", 1, Opcode::Sub},
};

bool is_name_character(char character) { return isAlnum(character) || character == '_'; }

std::optional<Register> special_register(StringRef name) {
  return StringSwitch<std::optional<Register>>(name)
      .Case("vcc", kVcc)
      .Case("vcc_lo", Register{File::scalar, kVcc.first, 1})
      .Case("vcc_hi", Register{File::scalar, kVcc.first + 1, 1})
      .Case("m0", Register{File::scalar, 124, 1})
      .Case("exec", Register{File::exec, 0, 2})
      .Case("exec_lo", Register{File::exec, 0, 1})
      .Case("exec_hi", Register{File::exec, 1, 1})
      .Cases({"scc", "src_scc"}, kScc)
      .Cases({"null", "off"}, Register{})
      .Default(std::nullopt);
}

class Parser {
 public:
  Parser(StringRef text, Statement& statement) : rest_(text), statement_(statement), builder_(statement.builder()) {}

  std::vector<Instruction> instructions() {
    std::vector<Instruction> all;
    while (!peek().empty()) {
      if (accept("\n")) continue;
      line_ = rest_.take_until([](char character) { return character == '\n'; });
      if (accept("#")) {
        skip_line();
        continue;
      }
      const bool is_quoted = accept("\"");
      const StringRef name =
          take_while([](char character) { return is_name_character(character) || character == '.'; });
      if (is_quoted) expect("\"");
      if (name.empty()) {
        // For a load that needs no wait, hipCUB's macros leave ""(0) where the wait would be.
        if (!is_quoted || !accept("(0)")) unexpected("an instruction");
        continue;
      }
      if (accept(":")) continue;  // A label.
      all.push_back({.name = name.lower()});
      // Skip what is certainly not AMD's syntax, such as a directive or PTX, so that it is refused by its name.
      if (!name.contains('_') || name.contains('.') || name.contains("branch")) {
        skip_line();
      } else {
        arguments(all.back());
      }
    }
    return all;
  }

  std::optional<Register> take_register() {
    const StringRef start = peek();
    std::optional<Register> found = unnamed_register();
    if (found) {
      found->name = start.drop_back(rest_.size());
    } else {
      rest_ = start;
    }
    return found;
  }

 private:
  /// The text that remains after spaces and comments. A semicolon starts a comment, and only a line ends an
  /// instruction.
  StringRef peek() {
    for (rest_ = rest_.ltrim(" \t\r"); rest_.consume_front("/*"); rest_ = rest_.ltrim(" \t\r"))
      rest_ = rest_.split("*/").second;
    if (rest_.starts_with(";") || rest_.starts_with("//")) skip_line();
    return rest_;
  }

  void skip_line() { rest_ = rest_.substr(rest_.find('\n')); }
  bool accept(StringRef token) { return peek().starts_with(token) && rest_.consume_front(token); }
  bool at_name() { return !peek().empty() && (isAlpha(rest_[0]) || rest_[0] == '_'); }

  void expect(StringRef token) {
    if (!accept(token)) unexpected("'" + token.str() + "'");
  }

  StringRef take_while(function_ref<bool(char)> belongs) {
    const StringRef taken = peek().take_while(belongs);
    rest_ = rest_.drop_front(taken.size());
    return taken;
  }

  [[noreturn]] void unexpected(const std::string& wanted) {
    const StringRef found = peek().split('\n').first.rtrim();
    std::string message = heddle::format("in the assembly '{}', expected {} {}", line_.rtrim().str(), wanted,
                                         found.empty() ? "at the end" : "before '" + found.str() + "'");
    std::ranges::replace(message, '$', '%');
    refuse("{}", message);
  }

  void arguments(Instruction& instruction) {
    while (!peek().empty() && !rest_.starts_with("\n")) {
      if (accept("::")) {
        instruction.is_paired = true;
        return;
      }
      if (const std::optional<Operand> found = operand()) {
        instruction.operands.push_back(*found);
      } else {
        instruction.modifiers.push_back(modifier());
      }
      if (!accept(",") && !accept("&") && !instruction.modifiers.empty()) accept("|");
    }
  }

  std::optional<Register> unnamed_register() {
    if (accept("$")) {
      unsigned number = 0;
      if (rest_.consumeInteger(10, number)) unexpected("an operand");
      const Binding& binding = statement_.operand(number);
      if (binding.is_immediate && binding.type->isIntegerTy()) return std::nullopt;
      return Register{File::operand, number};
    }
    StringRef name = take_while(is_name_character);
    if (const std::optional<Register> special = special_register(name)) return special;
    Register found;
    if (name.consume_front("v")) {
      found.file = File::vector;
    } else if (name.consume_front("s")) {
      found.file = File::scalar;
    } else if (name.consume_front("acc") || name.consume_front("a")) {
      found.file = File::accumulator;
    } else {
      return std::nullopt;
    }
    if (!name.empty())
      return to_integer(name, found.first, 10) && found.first <= kMaxRegister ? found : std::optional<Register>();
    expect("[");
    found.first = constant_of(expression(), "a register's number", kMaxRegister);
    const unsigned last = accept(":") ? constant_of(expression(), "a register's number", kMaxRegister) : found.first;
    if (last < found.first || last - found.first >= kMaxRegisterCount) unexpected("a range of 1 to 32 registers");
    found.count = last - found.first + 1;
    expect("]");
    return found;
  }

  bool accept_call(StringRef function) {
    const StringRef start = peek();
    if (accept(function) && accept("(")) return true;
    rest_ = start;
    return false;
  }

  /// Nothing if a modifier comes next.
  std::optional<Operand> operand() {
    const StringRef start = peek();
    Operand result;
    std::string closers;
    const auto opens = [&](StringRef function) {
      if (!accept_call(function)) return false;
      closers += ')';
      return true;
    };
    const bool has_minus = accept("-");
    result.is_negated = has_minus || opens("neg");
    result.extends_sign = opens("sext");
    result.is_absolute = opens("abs");
    const bool has_bars = !result.is_absolute && accept("|");
    result.is_absolute |= has_bars;
    opens("lit");
    if ((result.place = take_register())) {
      result.is_high_half = rest_.consume_front(".h");
      result.is_low_half = !result.is_high_half && rest_.consume_front(".l");
    } else if (at_name() && rest_.size() == start.size()) {
      return std::nullopt;
    } else {
      if (has_minus && closers.empty() && !has_bars) {  // The sign is a part of the number.
        rest_ = start;
        result.is_negated = false;
      }
      result.number = real();
      if (result.number == nullptr) result.number = has_bars ? primary() : expression();
    }
    if (has_bars) expect("|");
    for (size_t left = closers.size(); left > 0; --left) expect(")");
    return result;
  }

  Modifier modifier() {
    Modifier result{.name = take_while(is_name_character)};
    if (!peek().starts_with("::") && accept(":")) {
      if (accept("[")) {
        list(result, "]");
        return result;
      }
      item(result);
      if (result.words.empty()) return result;
    }
    if (accept("(")) list(result, ")");
    return result;
  }

  void list(Modifier& modifier, StringRef closer) {
    do {
      item(modifier);
    } while (accept(","));
    expect(closer);
  }

  void item(Modifier& modifier) {
    if (at_name()) {
      modifier.words.push_back(take_while(is_name_character));
    } else if (accept("\"")) {
      modifier.words.push_back(take_while(is_name_character));
      expect("\"");
    } else {
      modifier.numbers.push_back(expression());
    }
  }

  /// A floating-point literal, or null.
  Value* real() {
    const StringRef start = peek();
    const StringRef digits = start.drop_front(start.starts_with("-") ? 1 : 0);
    const bool is_hex = digits.starts_with_insensitive("0x");
    const char exponent = is_hex ? 'p' : 'e';
    size_t length = 0;
    while (length < digits.size() && (isAlnum(digits[length]) || digits[length] == '.' ||
                                      (length > 0 && toLower(digits[length - 1]) == exponent &&
                                       (digits[length] == '-' || digits[length] == '+'))))
      ++length;
    const StringRef token = digits.take_front(length);
    if (!token.contains('.') && !token.contains_insensitive(exponent)) return nullptr;
    double value = 0;
    if (isAlpha(token[0]) || token.getAsDouble(value, /*AllowInexact=*/true)) unexpected("a number");
    rest_ = digits.drop_front(length);
    return ConstantFP::get(builder_.getDoubleTy(), start.starts_with("-") ? -value : value);
  }

  Value* expression(unsigned least_precedence = 1) {
    Value* left = primary();
    for (;;) {
      const Operator* found = find_if(kOperators, [&](const Operator& candidate) {
        return candidate.precedence >= least_precedence && peek().starts_with(candidate.spelling);
      });
      if (found == std::end(kOperators)) return left;
      accept(found->spelling);
      left = builder_.CreateBinOp(found->opcode, left, expression(found->precedence + 1));
      if (isa<UndefValue>(left)) unexpected("a valid divisor or shift");
    }
  }

  Value* primary() {
    if (++nesting_ > kMaxNesting) unexpected("a simpler expression");
    Value* value = nullptr;
    if (accept("-")) {
      value = builder_.CreateNeg(primary());
    } else if (accept("~")) {
      value = builder_.CreateNot(primary());
    } else if (accept("+")) {
      value = primary();
    } else if (accept("(")) {
      value = expression();
      expect(")");
    } else {
      value = integer();
    }
    --nesting_;
    return value;
  }

  Value* integer() {
    const StringRef start = peek();
    if (unsigned number = 0; accept("$") && !rest_.consumeInteger(10, number)) {
      const Binding& binding = statement_.operand(number);
      if (binding.is_immediate && binding.type->isIntegerTy())
        return builder_.CreateIntCast(binding.value, builder_.getInt64Ty(), bits_of(binding.type) > 1);
    } else if (uint64_t value = 0; to_integer(take_while(is_name_character).rtrim("uUlL"), value)) {
      return builder_.getInt64(value);
    }
    rest_ = start;
    unexpected("a register or a number");
  }

  StringRef rest_;
  StringRef line_;
  Statement& statement_;
  IRBuilder<>& builder_;
  unsigned nesting_ = 0;
};

}  // namespace

std::vector<Instruction> parse(StringRef text, Statement& statement) { return Parser(text, statement).instructions(); }

std::optional<Register> register_of_constraint(StringRef constraint, Statement& statement) {
  if (!constraint.consume_front("{")) return std::nullopt;
  const std::optional<Register> found = Parser(constraint, statement).take_register();
  if (!found || found->file == File::operand) refuse("Heddle lacks the register {}", constraint.drop_back().str());
  return found;
}

}  // namespace heddle::compiler::assembly::amd
