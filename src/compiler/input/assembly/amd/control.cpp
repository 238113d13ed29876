#include "compiler/input/assembly/amd/control.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include "compiler/input/assembly/amd/library.h"

namespace heddle::compiler::assembly::amd {
using namespace llvm;
namespace {

// These concern AMD's pipelines, schedulers and profilers, and no result.
constexpr StringLiteral kHints =
    "s_nop v_nop ds_nop s_setprio s_clause s_delay_alu s_waitcnt_depctr s_wait_alu s_inst_prefetch "
    "s_set_inst_prefetch_distance s_icache_inv s_incperflevel s_decperflevel s_ttracedata s_ttracedata_imm s_wakeup "
    "v_pipeflush .p2align .align .balign";

// rocPRIM's macros for volatile accesses leave out the space in s_waitcnt vmcnt(0).
constexpr StringLiteral kWaits =
    "s_waitcnt s_waitcntvmcnt s_waitcnt_vmcnt s_waitcnt_vscnt s_waitcnt_expcnt s_waitcnt_lgkmcnt s_wait_loadcnt "
    "s_wait_storecnt "
    "s_wait_dscnt s_wait_kmcnt s_wait_loadcnt_dscnt s_wait_storecnt_dscnt s_wait_samplecnt s_wait_bvhcnt s_wait_expcnt "
    "s_wait_idle";

constexpr StringLiteral kCacheControls =
    "buffer_wbinvl1 buffer_wbinvl1_vol buffer_gl0_inv buffer_gl1_inv buffer_inv buffer_invl2 buffer_wbl2 global_inv "
    "global_wb global_wbinv s_dcache_inv s_dcache_inv_vol s_dcache_wb s_dcache_wb_vol s_gl1_inv";

bool is_listed(StringRef list, StringRef name) { return is_contained(split(list, ' '), name); }

/// Programs wait for their accesses so that other threads see them in order, so a wait is a fence. One that waits only
/// for shared memory concerns only the block.
void wait(Instruction& instruction, IRBuilder<>& builder) {
  bool is_for_block = instruction.name == "s_wait_dscnt" || instruction.name == "s_waitcnt_lgkmcnt";
  if (instruction.name == "s_waitcnt") {
    if (instruction.modifiers.empty()) instruction.expect_operands(1);
    is_for_block = instruction.operands.empty();
    for (const StringRef counter : {"vmcnt", "expcnt", "lgkmcnt", "vmcnt_sat", "expcnt_sat", "lgkmcnt_sat"}) {
      if (instruction.take_number(counter) != nullptr && counter.starts_with("vm")) is_for_block = false;
    }
  }
  builder.CreateFence(AtomicOrdering::SequentiallyConsistent,
                      builder.getContext().getOrInsertSyncScopeID(is_for_block ? "block" : "device"));
}

/// Encodes hwreg(REGISTER) or hwreg(REGISTER, first bit, bits) as the builtin takes it.
unsigned hardware_field(Instruction& instruction) {
  unsigned field = 0;
  if (const std::optional<Modifier> macro = instruction.take("hwreg")) {
    instruction.expect_operands(1);
    const size_t parts = macro->words.size() + macro->numbers.size();
    if (macro->words.size() > 1 || (parts != 1 && parts != 3))
      refuse("hwreg takes a register, and optionally a bit and a width");
    field = macro->words.empty() ? constant_of(macro->numbers[0], "a hardware register", 63)
                                 : StringSwitch<unsigned>(macro->words[0])
                                       .Case("HW_REG_HW_ID", 4)
                                       .Case("HW_REG_XCC_ID", 20)
                                       .Cases({"HW_REG_HW_ID1", "HW_REG_WAVE_HW_ID1"}, 23)
                                       .Cases({"HW_REG_SHADER_CYCLES", "HW_REG_SHADER_CYCLES_LO"}, 29)
                                       .Default(0);
    const unsigned first = parts == 3 ? constant_of(macro->numbers.end()[-2], "a field's first bit", 31) : 0;
    const unsigned width = parts == 3 ? constant_of(macro->numbers.back(), "a field's width", 32) : 32;
    if (width == 0) refuse("a field's width cannot be 0");
    field |= first << 6 | (width - 1) << 11;
  } else {
    instruction.expect_operands(2);
    field = constant_of(instruction.operands[1].number, "a hardware register", 0xffff);
  }
  if (!is_contained({4U, 20U, 23U, 29U}, field % 64))
    refuse("Heddle has only the hardware registers HW_ID, HW_ID1, XCC_ID and SHADER_CYCLES");
  return field;
}

bool asks_for_time(Instruction& instruction) {
  const std::optional<Modifier> message = instruction.take("sendmsg");
  instruction.expect_operands(message ? 1 : 2);
  if (!message) return constant_of(instruction.operands[1].number, "a message", 255) == 0x83;
  return message->words.size() == 1 && message->words[0] == "MSG_RTN_GET_REALTIME";
}

}  // namespace

bool lower_control(Instruction& instruction, Registers& registers) {
  IRBuilder<>& builder = registers.builder();
  const StringRef name = instruction.name;
  const auto only_operand = [&]() -> const Operand& {
    instruction.expect_operands(1);
    return instruction.operands[0];
  };
  if (is_listed(kHints, name)) {
    instruction.modifiers.clear();
  } else if (is_listed(kWaits, name)) {
    wait(instruction, builder);
  } else if (is_listed(kCacheControls, name)) {
    for (const StringRef scope : {"sc0", "sc1", "scope"}) instruction.take(scope);
    builder.CreateFence(AtomicOrdering::SequentiallyConsistent);
  } else if (name == "s_barrier") {
    instruction.expect_operands(0);
    call_builtin(builder, name, {});
  } else if (name == "s_barrier_signal" || name == "s_barrier_wait") {
    if (only_operand().number != builder.getInt64(-1)) refuse("Heddle has only the block's barrier, which is -1");
    call_builtin(builder, name, only_operand().number);
  } else if (name == "s_sleep" || name == "s_sleep_var") {
    call_builtin(builder, name, registers.read(only_operand(), builder.getInt32Ty()));
  } else if (name == "s_trap") {
    // Trap 3 is a breakpoint, which does nothing unless a debugger is attached.
    if (constant_of(only_operand().number, "a trap's number", 0xffff) != 3)
      builder.CreateIntrinsic(Intrinsic::trap, {});
  } else if (name == "s_memtime" || name == "s_memrealtime") {
    registers.write(only_operand(), call_builtin(builder, name, {}));
  } else if (name == "s_sendmsg_rtn_b32" || name == "s_sendmsg_rtn_b64") {
    if (!asks_for_time(instruction)) refuse("Heddle has only the message MSG_RTN_GET_REALTIME");
    Value* time = call_builtin(builder, "s_memrealtime", {});
    registers.write(instruction.operands[0],
                    builder.CreateTrunc(time, builder.getIntNTy(name.ends_with("32") ? 32 : 64)));
  } else if (name == "s_getreg_b32") {
    Value* value = call_builtin(builder, "s_getreg", builder.getInt32(hardware_field(instruction)));
    registers.write(instruction.operands[0], value);
  } else {
    return false;
  }
  return true;
}

}  // namespace heddle::compiler::assembly::amd
