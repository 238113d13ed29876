// Prints a syntax tree as HIP source.
#include "print.h"

#include <array>

namespace random_kernels {
namespace {

using std::string;
using std::to_string;

string text_of(const Expr& expr) {
  string text;
  for (size_t at = 0; at < expr.text.size(); ++at) {
    if (expr.text[at] == '$') {
      text += text_of(expr.operands.at(expr.text[++at] - '0'));
    } else {
      text += expr.text[at];
    }
  }
  return text;
}

string assignment(const Statement& statement) { return text_of(statement.target) + " = " + text_of(statement.value); }

class Printer {
 public:
  string kernel(const Kernel& kernel) {
    open("__global__ void " + name_of(kernel) + "(char* memory, const unsigned* table, unsigned n)");
    for (const Array& array : kernel.arrays) declare(array);
    block(kernel.body);
    close();
    return text_;
  }

 private:
  void line(const string& text) { text_ += string(2 * depth_, ' ') + text + "\n"; }

  void open(const string& head) {
    line(head + " {");
    ++depth_;
  }

  void close(const string& tail = "") {
    --depth_;
    line("}" + tail);
  }

  void declare(const Array& array) {
    const string type = spell({array.scalar});
    const string sized = type + " " + array.name + "[" + to_string(array.length) + "]";
    switch (array.space) {
      case Space::table:
        return;
      case Space::global:
        line(type + "* " + array.name + " = (" + type + "*)(memory + " + to_string(global_bytes_) + ");");
        global_bytes_ += array.padded_bytes();
        return;
      case Space::shared:
        return line("__shared__ " + sized + ";");
      case Space::dynamic_shared:
        return line("extern __shared__ " + type + " " + array.name + "[], " + array.name + "_alias[];");
      case Space::thread:
        return line(sized + " = {};");
    }
  }

  void block(const Block& statements) {
    for (const Statement& each : statements) statement(each);
  }

  void braced(const string& head, const Block& body) {
    open(head);
    block(body);
    close();
  }

  void loop(const Statement& loop) {
    string steps;
    for (const Statement& step : loop.other) steps += (steps.empty() ? "" : ", ") + assignment(step);
    braced("for (; " + text_of(loop.value) + "; " + steps + ")", loop.body);
  }

  void two_way_loop(const Statement& loop) {
    const string label = "inside" + to_string(labels_++);
    line("if (" + text_of(loop.target) + ") goto " + label + ";");
    open("do");
    block(loop.body);
    line(label + ":");
    block(loop.other);
    close(" while (" + text_of(loop.value) + ");");
  }

  void statement(const Statement& statement) {
    using enum Statement::Kind;
    switch (statement.kind) {
      case declare:
        return line(spell(statement.target.type) + " " + assignment(statement) + ";");
      case assign:
        return line(assignment(statement) + ";");
      case evaluate:
        return line(text_of(statement.value) + ";");
      case branch:
        braced("if (" + text_of(statement.value) + ")", statement.body);
        if (!statement.other.empty()) braced("else", statement.other);
        return;
      case loop:
        return this->loop(statement);
      case two_way_loop:
        return this->two_way_loop(statement);
      case switch_on:
        return braced("switch (" + text_of(statement.value) + ")", statement.body);
      case case_of:
        braced("case " + text_of(statement.value) + ":", statement.body);
        if (statement.target.number != 0) line("break;");
        return;
      case break_loop:
        return line("break;");
      case continue_loop:
        return line("continue;");
      case return_now:
        return line("return;");
      case barrier:
        return line("__syncthreads();");
      case counting_barrier:
        return line(text_of(statement.target) + " = __syncthreads_count(" + text_of(statement.value) + ");");
      case in_turns:
        return block(statement.body);
    }
  }

  string text_;
  unsigned depth_ = 0;
  unsigned labels_ = 0;
  unsigned global_bytes_ = 0;
};

}  // namespace

string spell(Type type) {
  constexpr std::array kNames = {"bool", "uint8_t",  "int8_t",  "uint16_t", "int16_t", "unsigned",
                                 "int",  "uint64_t", "int64_t", "float",    "uint2"};
  constexpr std::array kPointers = {"", "*", " const*", " volatile*"};
  return string(kNames.at(static_cast<size_t>(type.scalar))) + kPointers.at(static_cast<size_t>(type.pointer));
}

string name_of(const Kernel& kernel) { return (kernel.has_waits ? "waiting_" : "kernel_") + to_string(kernel.seed); }

string print(const Kernel& kernel) { return Printer().kernel(kernel); }

}  // namespace random_kernels
