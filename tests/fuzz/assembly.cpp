// Fuzzes the parsing and lowering of inline assembly.
#include "compiler/input/assembly/assembly.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Verifier.h>

#include "compiler/ir/refusals.h"
#include "fuzzer.h"

// LLVM's libraries are not instrumented, so they would trip over memory that their headers' allocator poisons here.
extern "C" const char* __asan_default_options() { return "allow_user_poisoning=0"; }

/// The input is a template in LLVM's form, for a statement that has operands of many kinds.
void heddle::fuzz(std::string_view input) {
  using namespace llvm;
  LLVMContext context;
  Module module("fuzz", context);
  IRBuilder<> builder(context);
  Type* word = builder.getInt32Ty();
  Type* wide = builder.getInt64Ty();
  Type* four = FixedVectorType::get(builder.getFloatTy(), 4);
  constexpr char kConstraints[] = "=v,=&v,=s,=v,=v,v,v,s,v,v,n,i,{v[8:9]},*v,*m,0,3,~{vcc},~{memory}";
  auto* type = FunctionType::get(StructType::get(word, builder.getDoubleTy(), wide, four, builder.getHalfTy()),
                                 {word, builder.getInt16Ty(), wide, builder.getPtrTy(), builder.getPtrTy(3), word, word,
                                  wide, builder.getPtrTy(), builder.getPtrTy(), word, four},
                                 false);
  Function* function = Function::Create(type, Function::ExternalLinkage, "function", module);
  builder.SetInsertPoint(BasicBlock::Create(context, "", function));
  SmallVector<Value*> arguments(make_pointer_range(function->args()));
  arguments[5] = builder.getInt32(4);
  CallInst* call = builder.CreateCall(InlineAsm::get(type, input, kConstraints, true), arguments);
  for (const unsigned index : {8, 9})
    call->addParamAttr(index, Attribute::get(context, Attribute::ElementType, StructType::get(wide, wide)));
  builder.CreateRet(call);

  const ChipTarget target = parse_chip(input.size() % 2 == 0 ? "gfx942" : "gfx1100");
  compiler::lower_assembly(module, {target.chip, target.warp_size});

  expect(!verifyModule(module, &errs()), "the result is valid IR");
  for (const Function& each : module) expect(each.empty() || &each == function, "no scratch function remains");
  for (const BasicBlock& block : *function) {
    for (const Instruction& instruction : block) {
      const auto* left = dyn_cast<CallInst>(&instruction);
      if (left == nullptr || !left->isInlineAsm()) continue;
      expect(compiler::is_refused(*left) && function->getInstructionCount() == 2, "a refusal changes nothing else");
    }
  }
}
