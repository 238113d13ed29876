#include "compiler/input/assembly/amd/matrices.h"

#include <llvm/ADT/StringExtras.h>

#include "compiler/input/assembly/amd/library.h"

namespace heddle::compiler::assembly::amd {
using namespace llvm;
namespace {

/// The names that the instruction's builtin may have. gfx942 respelt the older instructions and not their builtins:
/// v_mfma_f32_32x32x4_2b_bf16 is mfma_f32_32x32x4bf16_1k.
SmallVector<std::string> builtin_names(StringRef name, const AssemblyTarget& target) {
  SmallVector<StringRef> words;
  name.split(words, '_');
  if (words.size() < 4 || words[0] != "v" || !words[3].contains('x')) return {};
  const std::string own = name.drop_front(2).str();
  if (words[1] == "wmma") {
    return {
        heddle::format("{}_w{}{}", own, target.warp_size == 64 ? 64 : 32, target.generation() >= 12 ? "_gfx12" : "")};
  }
  if (words[1] != "mfma" && words[1] != "smfmac") return {};
  const std::string joined = join(ArrayRef(words).slice(1, 3), "_") + words.back().str();
  return {own + (target.has_fnuz() ? "_fnuz" : ""), own, joined + "_1k", joined};
}

}  // namespace

bool lower_matrix_product(Instruction& instruction, Registers& registers) {
  IRBuilder<>& builder = registers.builder();
  const SmallVector<std::string> names = builtin_names(instruction.name, registers.target());
  const std::string* name = find_if(
      names, [&](const std::string& candidate) { return builtin_type(builder.getContext(), candidate) != nullptr; });
  if (name == names.end()) return false;
  FunctionType* type = builtin_type(builder.getContext(), *name);

  instruction.expect_operands(4);
  SmallVector<Value*> arguments;
  const auto pass = [&](size_t operand) {
    Type* parameter = type->getParamType(arguments.size());
    Type* element = parameter->getScalarType();
    arguments.push_back(registers.read(instruction.operands[operand], parameter,
                                       element->isDoubleTy() ? element : builder.getFloatTy()));
  };
  if (name->starts_with("wmma")) {
    // For integers, the bits of neg_lo say which operands are signed.
    const bool has_signs = type->getParamType(0)->isIntegerTy(1);
    const unsigned signs = has_signs ? instruction.take_list("neg_lo").value_or(0) : 0;
    for (const size_t operand : {1, 2}) {
      if (has_signs) arguments.push_back(builder.getInt1((signs & operand) != 0));
      pass(operand);
    }
    const Operand& sums = instruction.operands[3];
    if (!sums.place && type->getReturnType()->getScalarSizeInBits() == 16 && sums.number != builder.getInt64(0))
      refuse("a literal accumulator must be 0");
    pass(3);
    if (arguments.size() < type->getNumParams())
      arguments.push_back(builder.getInt1(has_signs ? instruction.take_flag("clamp")
                                                    : (instruction.take_list("op_sel").value_or(0) & 4) != 0));
  } else {
    pass(1);
    pass(2);
    if (name->starts_with("smfmac")) pass(0);
    pass(3);
    for (const StringRef modifier : {"cbsz", "abid", "blgp"}) {
      if (arguments.size() == type->getNumParams()) break;
      Value* number = instruction.take_number(modifier);
      arguments.push_back(number != nullptr ? number : builder.getInt32(0));
    }
  }
  registers.write(instruction.operands[0], call_builtin(builder, *name, arguments));
  return true;
}

}  // namespace heddle::compiler::assembly::amd
