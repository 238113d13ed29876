#include "compiler/ir/bitcode.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>

#include "compiler/ir/calls.h"
#include "support/error.h"
#include "support/files.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

void check(llvm::Error error) {
  if (error) fail(Status::invalid_binary, "cannot read the device code: {}", toString(std::move(error)));
}

void collect_errors(const DiagnosticInfo* diagnostic, void* text) {
  if (diagnostic->getSeverity() != DS_Error) return;
  raw_string_ostream stream(*static_cast<std::string*>(text));
  DiagnosticPrinterRawOStream printer(stream);
  diagnostic->print(printer);
}

}  // namespace

std::unique_ptr<Module> open_bitcode(std::string_view bitcode, LLVMContext& context) {
  // Without this option LLVM verifies the whole module, including the parts that only the host uses. Each run of lld
  // resets it, so it is set every time.
  cl::getRegisteredOptions()["disable-auto-upgrade-debug-info"]->addOccurrence(0, "", "true");
  Expected<std::unique_ptr<Module>> module = getLazyBitcodeModule(MemoryBufferRef(bitcode, "device code"), context);
  check(module.takeError());
  return std::move(*module);
}

std::unique_ptr<Module> read_bitcode(std::string_view bitcode, LLVMContext& context) {
  std::unique_ptr<Module> module = open_bitcode(bitcode, context);
  check(module->materializeAll());
  return module;
}

std::unique_ptr<Module> read_text(const std::string& path, LLVMContext& context) {
  const std::string bytes = read_file(path);
  StringRef text = bytes;
  text.consume_front("\xEF\xBB\xBF");  // Some editors begin a file with a byte-order mark.
  SMDiagnostic problem;
  std::unique_ptr<Module> module = parseAssemblyString(text, problem, context);
  if (module == nullptr)
    fail(Status::invalid_binary, "{}:{}: error: {}", path, problem.getLineNo(), problem.getMessage().str());
  std::string problems;
  raw_string_ostream stream(problems);
  if (verifyModule(*module, &stream)) fail(Status::invalid_binary, "{}: error: invalid IR: {}", path, problems);
  return module;
}

void materialize(GlobalValue& global) { check(global.materialize()); }

std::string write_bitcode(const Module& module) {
  std::string bytes;
  raw_string_ostream stream(bytes);
  WriteBitcodeToFile(module, stream);
  return bytes;
}

void link_into(Module& destination, std::unique_ptr<Module> source, bool only_needed) {
  source->setDataLayout(destination.getDataLayout());
  source->setTargetTriple(destination.getTargetTriple());
  // The linker refuses modules that differ in this flag. It is safe to override, since each function's attributes also
  // say whether it flushes subnormals.
  constexpr StringLiteral kFlushFlag = "nvvm-reflect-ftz";
  check(source->materializeMetadata());
  if (Metadata* own = destination.getModuleFlag(kFlushFlag);
      own != nullptr && source->getModuleFlag(kFlushFlag) != nullptr)
    source->setModuleFlag(Module::Override, kFlushFlag, own);
  std::string errors;
  destination.getContext().setDiagnosticHandlerCallBack(collect_errors, &errors);
  const bool failed =
      Linker::linkModules(destination, std::move(source), only_needed ? Linker::LinkOnlyNeeded : Linker::None);
  destination.getContext().setDiagnosticHandlerCallBack(nullptr);
  if (failed) fail(Status::compile_failed, "error: cannot link the device code: {}", errors);
  retype_calls(destination);
}

}  // namespace heddle::compiler
