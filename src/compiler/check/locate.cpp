#include "compiler/check/locate.h"

#include <llvm-c/Target.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInstrAnalysis.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Path.h>

#include "abi/findings.h"
#include "support/encoding.h"
#include "support/prefix.h"

namespace heddle::compiler {
using namespace llvm;
using check::Frame;
namespace {

constexpr size_t kMostFrames = 8;
constexpr unsigned kMostInstructions = 64;

bool is_runtime(const Frame& frame) {
  const StringRef name = sys::path::filename(frame.module);
  return frame.module.starts_with(install_prefix() + "/lib/") || name.starts_with("libheddle") ||
         name.starts_with("libc.so") || name.starts_with("libstdc++") || name.starts_with("ld-linux");
}

bool is_the_users(const DILineInfo& line) {
  const std::string& file = line.FileName;
  if (line.Line == 0 && line.FunctionName.starts_with("sycl::")) return false;
  return !file.starts_with(install_prefix() + "/include/") && !file.starts_with("/usr/include/") &&
         !file.starts_with("/usr/lib/") && line.FunctionName.find("__device_stub__") == std::string::npos &&
         line.FunctionName != "_start";
}

std::vector<Frame> symbolize(const std::vector<Frame>& calls, symbolize::LLVMSymbolizer& symbolizer) {
  const auto known = [](const std::string& text) { return text == DILineInfo::BadString ? std::string() : text; };
  std::vector<Frame> frames;
  for (const Frame& call : calls) {
    if (call.module.empty()) {
      frames.push_back(call);
      continue;
    }
    if (is_runtime(call) || frames.size() >= kMostFrames) continue;
    const std::optional<DIInliningInfo> lines =
        expectedToOptional(symbolizer.symbolizeInlinedCode(call.module, {call.offset - 1}));
    if (!lines) frames.push_back(call);
    for (unsigned index = 0; lines && index < lines->getNumberOfFrames(); ++index) {
      const DILineInfo& line = lines->getFrame(index);
      if (!is_the_users(line)) continue;
      SmallString<128> file(known(line.FileName));
      sys::path::remove_dots(file);
      frames.push_back({known(line.FunctionName), file.str().str(), line.Line, line.Column, call.module, call.offset});
    }
  }
  return frames;
}

/// Disassembles the code after an API call, to see whether the program reads its result.
class ResultReader {
 public:
  ResultReader()
      : target_(find_target()),
        registers_(target_.createMCRegInfo(triple_)),
        syntax_(target_.createMCAsmInfo(*registers_, triple_, MCTargetOptions())),
        processor_(target_.createMCSubtargetInfo(triple_, "", "")),
        opcodes_(target_.createMCInstrInfo()),
        analysis_(target_.createMCInstrAnalysis(opcodes_.get())),
        context_(triple_, syntax_.get(), registers_.get(), processor_.get()),
        disassembler_(target_.createMCDisassembler(*processor_, context_)),
        result_(*registers_->getLLVMRegNum(0, false)) {}

  bool is_ignored(const std::vector<Frame>& calls) const {
    for (const Frame& call : calls) {
      if (is_runtime(call)) continue;
      if (const Fate fate = follow(call); fate != Fate::returned) return fate == Fate::lost;
    }
    return false;
  }

 private:
  enum class Fate : uint8_t { used, lost, returned };

  const llvm::Target& find_target() const {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86Disassembler();
    std::string error;
    return *TargetRegistry::lookupTarget(triple_, error);
  }

  Fate follow(const Frame& call) const {
    const auto file = expectedToOptional(object::ObjectFile::createObjectFile(call.module));
    if (!file) return Fate::used;
    for (const object::SectionRef& section : file->getBinary()->sections()) {
      const std::optional<StringRef> code = expectedToOptional(section.getContents());
      if (section.isText() && code && call.offset - section.getAddress() < code->size())
        return follow(arrayRefFromStringRef(*code), call.offset - section.getAddress());
    }
    return Fate::used;
  }

  Fate follow(ArrayRef<uint8_t> code, uint64_t at) const {
    for (unsigned step = 0; step < kMostInstructions; ++step) {
      if (at >= code.size()) return Fate::lost;  // A tail call into another section.
      MCInst instruction;
      uint64_t size = 0;
      if (disassembler_->getInstruction(instruction, size, code.drop_front(at), at, nulls()) != MCDisassembler::Success)
        break;
      const MCInstrDesc& opcode = opcodes_->get(instruction.getOpcode());
      if (opcode.isReturn()) return Fate::returned;
      if (reads_result(instruction, opcode)) break;
      if (opcode.isCall() || writes_result(instruction, opcode)) return Fate::lost;
      if (!opcode.isUnconditionalBranch()) {
        at += size;
      } else if (!analysis_->evaluateBranch(instruction, at, size, at)) {
        return Fate::lost;
      }
    }
    return Fate::used;
  }

  bool is_result(const MCOperand& operand) const {
    return operand.isReg() && operand.getReg() && registers_->regsOverlap(operand.getReg(), result_);
  }

  bool reads_result(const MCInst& instruction, const MCInstrDesc& opcode) const {
    const StringRef name = opcodes_->getName(instruction.getOpcode());
    const auto is_named = [&](const MCOperand& operand) { return is_result(operand); };
    if (name.starts_with("NOOP") || (name.starts_with("XOR") && all_of(instruction, is_named))) return false;
    return any_of(drop_begin(instruction, opcode.getNumDefs()), is_named) ||
           any_of(opcode.implicit_uses(), [&](MCPhysReg used) { return registers_->regsOverlap(used, result_); });
  }

  bool writes_result(const MCInst& instruction, const MCInstrDesc& opcode) const {
    return opcode.getNumDefs() != 0 && is_result(instruction.getOperand(0));
  }

  const Triple triple_{"x86_64-unknown-linux-gnu"};
  const llvm::Target& target_;
  const std::unique_ptr<MCRegisterInfo> registers_;
  const std::unique_ptr<MCAsmInfo> syntax_;
  const std::unique_ptr<MCSubtargetInfo> processor_;
  const std::unique_ptr<MCInstrInfo> opcodes_;
  const std::unique_ptr<MCInstrAnalysis> analysis_;
  MCContext context_;
  const std::unique_ptr<MCDisassembler> disassembler_;
  const MCRegister result_;
};

}  // namespace

std::string locate_findings(std::string_view findings) {
  auto all = decode<std::vector<check::Finding>>(findings);
  const ResultReader reader;
  std::erase_if(all, [&](const check::Finding& finding) {
    return finding.kind == check::Kind::ignored_error && !reader.is_ignored(finding.parties.front().frames);
  });
  symbolize::LLVMSymbolizer symbolizer;
  for (check::Finding& finding : all) {
    for (check::Party& party : finding.parties) party.frames = symbolize(party.frames, symbolizer);
  }
  return encode(all);
}

}  // namespace heddle::compiler
