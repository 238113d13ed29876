#include "compiler/cpu/vector/layout.h"

#include <llvm/Analysis/InstSimplifyFolder.h>

#include "abi/cpu_kernel.h"
#include "compiler/cpu/common/thread_function.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/kernel.h"
#include "compiler/ir/primitives.h"
#include "support/error.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// Each row costs its own address arithmetic and accesses.
constexpr unsigned kMaxRows = 4;
constexpr unsigned kMinRowLanes = 8;

Value* position(IRBuilderBase& builder, StringRef name) { return call_position(builder, name, builder.getInt32Ty()); }

Value* block_size(IRBuilderBase& builder, const CpuOptions& options, unsigned axis) {
  return options.block[axis] != 0 ? builder.getInt32(options.block[axis]) : position(builder, along(kBlockSize, axis));
}

Value* divide_up(IRBuilderBase& builder, Value* value, unsigned divisor) {
  return builder.CreateUDiv(builder.CreateAdd(value, builder.getInt32(divisor - 1)), builder.getInt32(divisor));
}

/// The index of the lane's row, counted through all the chunks of the block.
Value* build_segment(IRBuilderBase& builder, const Layout& layout) {
  Value* first = builder.CreateNUWMul(position(builder, kChunk), builder.getInt32(layout.rows()));
  return layout.rows() == 1 ? first : builder.CreateNUWAdd(first, position(builder, kRow));
}

Value* build_offset(IRBuilderBase& builder, Value* segment, const Layout& layout) {
  return builder.CreateAdd(builder.CreateMul(segment, builder.getInt32(layout.row_lanes)), position(builder, kColumn));
}

}  // namespace

Layout read_layout(const Function& function) {
  const auto numbers = read_numbers(function, kLayoutAttribute);
  require(numbers.size() == 4 && isPowerOf2_64(numbers[0]) && isPowerOf2_64(numbers[1]) && numbers[1] <= numbers[0] &&
              numbers[0] <= heddle::cpu::kMaxWarpSize,
          Status::invalid_value,
          "error: heddle-layout must be WIDTH,ROW_LANES,IS_LINEAR,IS_WARP, in powers of 2 up to 64");
  return {unsigned(numbers[0]), unsigned(numbers[1]), numbers[2] != 0, numbers[3] != 0};
}

void write_layout(Function& function, const Layout& layout) {
  write_numbers(function, kLayoutAttribute, {layout.width, layout.row_lanes, layout.is_linear, layout.is_warp});
}

Layout choose_layout(const CpuOptions& options, unsigned width, bool is_warp) {
  Layout layout{.width = width, .row_lanes = width, .is_warp = is_warp};
  const unsigned x = options.block[0];
  if (x == 0) {
    layout.is_linear = is_warp && !options.rows_fill_warps;
    return layout;
  }
  if (options.block[1] * options.block[2] == 1) return layout;
  const unsigned shortest_row = std::min(width, std::max(kMinRowLanes, width / kMaxRows));
  const unsigned dividing = std::min(width, 1U << countr_zero(x));
  if (dividing >= shortest_row) {
    layout.row_lanes = dividing;
  } else if (!is_warp && 4 * x >= 3 * shortest_row) {
    // Take the longest rows that waste at most a quarter of their lanes.
    while (layout.row_lanes > shortest_row && 3 * alignTo(x, layout.row_lanes) > 4 * x) layout.row_lanes /= 2;
  } else {
    layout.is_linear = true;
  }
  return layout;
}

Value* build_lane(IRBuilderBase& builder, const Layout& layout) {
  return layout.rows() == 1 ? position(builder, kColumn) : build_offset(builder, position(builder, kRow), layout);
}

Value* build_chunk_count(IRBuilderBase& builder, const Layout& layout, const CpuOptions& options) {
  Value* row = builder.CreateMul(divide_up(builder, block_size(builder, options, 0), layout.padding()),
                                 builder.getInt32(layout.padding()));
  Value* rows = builder.CreateMul(block_size(builder, options, 1), block_size(builder, options, 2));
  return divide_up(builder, builder.CreateMul(row, rows), layout.width);
}

void apply_layout(Function& thread, const Layout& layout, const CompileOptions& options) {
  BasicBlock* entry = &thread.getEntryBlock();
  for (AllocaInst* local : instructions_of<AllocaInst>(thread)) local->moveBefore(entry->begin());
  BasicBlock* body = entry->splitBasicBlock(entry->getFirstNonPHIOrDbgOrAlloca(), "body");
  entry->getTerminator()->eraseFromParent();
  IRBuilder<InstSimplifyFolder> builder(entry, InstSimplifyFolder(thread.getDataLayout()));

  const std::array<uint32_t, 3>& shape = options.cpu.block;
  Value* size_x = block_size(builder, options.cpu, 0);
  Value* size_y = block_size(builder, options.cpu, 1);
  Value* block_rows = builder.CreateMul(size_y, block_size(builder, options.cpu, 2));
  Value* segment = build_segment(builder, layout);
  Value* x = nullptr;
  Value* row = nullptr;
  if (shape[1] * shape[2] == 1) {
    x = build_offset(builder, segment, layout);
    row = builder.getInt32(0);
  } else if (layout.is_linear) {
    Value* linear = build_offset(builder, segment, layout);
    x = builder.CreateURem(linear, size_x);
    row = builder.CreateUDiv(linear, size_x);
  } else {
    Value* segments_in_row = divide_up(builder, size_x, layout.row_lanes);
    x = build_offset(builder, builder.CreateURem(segment, segments_in_row), layout);
    row = builder.CreateUDiv(segment, segments_in_row);
  }
  Value* ids[] = {x, shape[2] == 1 ? row : builder.CreateURem(row, size_y), builder.CreateUDiv(row, size_y)};
  Value* lane = layout.is_warp
                    ? build_lane(builder, layout)
                    : builder.CreateAnd(builder.CreateAdd(builder.CreateMul(row, size_x), x), options.warp_size - 1);

  Value* is_thread = builder.getTrue();
  if (shape[0] == 0 || shape[0] % layout.padding() != 0) is_thread = builder.CreateICmpULT(x, size_x);
  const bool rows_overshoot =
      shape[0] == 0 ? layout.is_linear : alignTo(shape[0], layout.padding()) * shape[1] * shape[2] % layout.width != 0;
  if (rows_overshoot) is_thread = builder.CreateAnd(is_thread, builder.CreateICmpULT(row, block_rows));
  BasicBlock* padding = BasicBlock::Create(thread.getContext(), "padding", &thread);
  builder.CreateCondBr(is_thread, body, padding);
  ReturnInst::Create(thread.getContext(), padding);

  for (CallInst* call : instructions_of<CallInst>(thread)) {
    const StringRef name = callee_name(*call);
    if (name.starts_with(kThreadId)) replace(call, ids[name.back() - 'x']);
    if (name == kLaneId) replace(call, lane);
  }
}

}  // namespace heddle::compiler::cpu
