// How a block's threads are assigned to vector lanes.
//
// A chunk is `width` threads that run as one vector. It has `rows()` rows of `row_lanes` lanes, and along a row only
// threadIdx.x changes. So a block that is narrower than the vector still makes contiguous accesses, one for each row.
// With a 16 x 16 block, a width of 32 and 16 lanes to a row:
//
//     chunk 0:  row 0 is y = 0, x = 0..15;  row 1 is y = 1, x = 0..15
//     chunk 1:  row 0 is y = 2, x = 0..15;  row 1 is y = 3, x = 0..15
//
// A lane's column is its index in its row.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cpu {

// Pure functions that stand for a lane's chunk, row and column until the vectoriser resolves them.
inline constexpr llvm::StringLiteral kChunk = "heddle.chunk";
inline constexpr llvm::StringLiteral kRow = "heddle.row";
inline constexpr llvm::StringLiteral kColumn = "heddle.column";

inline constexpr llvm::StringLiteral kLayoutAttribute = "heddle-layout";

struct Layout {
  unsigned width = 1;
  unsigned row_lanes = 1;
  /// Threads fill the lanes in linear order with no padding, so a row of lanes may span several rows of the block.
  bool is_linear = false;
  /// Each chunk is exactly one warp.
  bool is_warp = false;

  unsigned rows() const { return width / row_lanes; }
  /// Each row of the block is padded to a multiple of this.
  unsigned padding() const { return is_linear ? 1 : row_lanes; }
};

/// The layout is kept in an attribute of the function. read_layout throws invalid_value if that is missing or
/// malformed.
Layout read_layout(const llvm::Function& function);
void write_layout(llvm::Function& function, const Layout& layout);

Layout choose_layout(const CpuOptions& options, unsigned width, bool is_warp);

/// Expresses the thread's ids by its chunk, row and column. Lanes that are only padding return at once.
void apply_layout(llvm::Function& thread, const Layout& layout, const CompileOptions& options);

llvm::Value* build_chunk_count(llvm::IRBuilderBase& builder, const Layout& layout, const CpuOptions& options);

/// The lane's index in its chunk.
llvm::Value* build_lane(llvm::IRBuilderBase& builder, const Layout& layout);

}  // namespace heddle::compiler::cpu
