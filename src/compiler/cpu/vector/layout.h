// How a block's threads are dealt to vector lanes.
//
// A chunk is `width` threads that run as one vector. It has `rows()` rows of `row_lanes` lanes, and along a row only
// threadIdx.x changes. So a block that is narrower than the vector still reads memory in runs.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cpu {

// Pure calls that stand for a lane's place until the vectoriser resolves them.
inline constexpr llvm::StringLiteral kChunk = "heddle.chunk";
inline constexpr llvm::StringLiteral kRow = "heddle.row";
inline constexpr llvm::StringLiteral kColumn = "heddle.column";

inline constexpr llvm::StringLiteral kLayoutAttribute = "heddle-layout";

struct Layout {
  unsigned width = 1;
  unsigned row_lanes = 1;
  /// Threads fill the lanes in their linear order, and the block's rows fall where they may.
  bool is_linear = false;
  /// Each chunk is exactly one warp.
  bool is_warp = false;

  unsigned rows() const { return width / row_lanes; }
  /// Each row of the block is padded to a multiple of this.
  unsigned padding() const { return is_linear ? 1 : row_lanes; }
};

/// The layout travels as an attribute of the function. Reading throws invalid_value if that is missing or impossible.
Layout read_layout(const llvm::Function& function);
void write_layout(llvm::Function& function, const Layout& layout);

Layout choose_layout(const CpuOptions& options, unsigned width, bool is_warp);

/// Expresses the thread's ids by its chunk, row and column. Lanes that are only padding return at once.
void apply_layout(llvm::Function& thread, const Layout& layout, const CompileOptions& options);

llvm::Value* build_chunk_count(llvm::IRBuilderBase& builder, const Layout& layout, const CpuOptions& options);

/// The lane's index in its chunk.
llvm::Value* build_lane(llvm::IRBuilderBase& builder, const Layout& layout);

}  // namespace heddle::compiler::cpu
