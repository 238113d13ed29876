// What the runtime asks of heddle-kernelc, and what comes back.
//
// `heddle-kernelc serve` reads requests from its standard input and answers each on its standard output, until the
// input ends. A message is a 64-bit length and then the encoded struct (support/encoding.h). Both ends belong to one
// installation, so the protocol has no version.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace heddle {

enum class Target : uint8_t { cpu, cuda };
enum class CpuMode : uint8_t { vector, scalar };

/// The instruction sets that CPU kernels are built for. `native` is all that the machine has.
enum class CpuIsa : uint8_t { native, sse2, avx2, avx512 };

/// Which checks a kernel is compiled with for `heddle check` (abi/check.h).
enum class Checking : uint8_t { none, bounds, full };

struct CpuOptions {
  CpuMode mode = CpuMode::vector;
  CpuIsa isa = CpuIsa::native;
  std::array<uint32_t, 3> block{};  // The one block shape that the code serves; zeros for any shape.
  bool rows_fill_warps = false;     // In code for any shape: no warp holds threads of two rows.
  /// In code for one shape: each axis has at most 2^31 threads, so their global ids fit an int.
  bool small_grid = false;
  Checking checking = Checking::none;
  /// The code must give the same bits whatever `block` is, so that one variant can replace another in a running
  /// program.
  bool rounds_alike = false;

  /// The block shape as the early passes see it. They decide how results are rounded, so `rounds_alike` hides it.
  std::array<uint32_t, 3> early_block() const { return rounds_alike ? std::array<uint32_t, 3>() : block; }

  static void fields(auto& self, auto& visit) {
    visit(self.mode, self.isa, self.block, self.rows_fill_warps, self.small_grid, self.checking, self.rounds_alike);
  }
};

struct CudaOptions {
  uint32_t architecture = 0;    // 90 for sm_90.
  uint32_t driver_version = 0;  // As cuDriverGetVersion gives it. It limits the PTX version.

  static void fields(auto& self, auto& visit) { visit(self.architecture, self.driver_version); }
};

/// These options, the modules' digests and the compiler's build together determine the generated code.
struct CompileOptions {
  Target target = Target::cpu;
  std::string kernel;  // Mangled; defined by the first module.
  uint32_t warp_size = 32;
  /// Pointer parameters, by index, whose argument is an offset into the block's dynamic shared memory.
  std::vector<uint32_t> shared_parameters;
  CpuOptions cpu;
  CudaOptions cuda;
  bool portable_math = false;  // HEDDLE_MATH=portable

  static void fields(auto& self, auto& visit) {
    visit(self.target, self.kernel, self.warp_size, self.shared_parameters, self.cpu, self.cuda, self.portable_math);
  }
};

struct CompileRequest {
  CompileOptions options;
  /// Bitcode: the kernel's module, then all that it is linked with. If empty, the server reuses the previous modules.
  std::vector<std::string_view> modules;

  static void fields(auto& self, auto& visit) { visit(self.options, self.modules); }
};

/// A variable that a kernel uses, and which of the request's modules defines it.
struct VariableReference {
  uint32_t module = 0;
  std::string name;

  static void fields(auto& self, auto& visit) { visit(self.module, self.name); }
};

/// The services that a GPU kernel uses, which the back end must set up.
struct CudaNeeds {
  bool printing = false;  // For printf or assert (abi/cuda_print.h).
  bool heap = false;
  bool images = false;

  static void fields(auto& self, auto& visit) { visit(self.printing, self.heap, self.images); }
};

struct CompiledKernel {
  std::string code;  // A shared object (abi/cpu_kernel.h), or PTX.
  /// The kernel reaches variables through a table of their device addresses, in this order.
  std::vector<VariableReference> variables;
  uint64_t static_shared_bytes = 0;  // On the CPU, dynamic shared memory starts at this offset.
  bool uses_global_offset = false;
  CudaNeeds cuda_needs;

  // The rest describes CPU code.
  CpuMode mode = CpuMode::vector;
  uint32_t width = 1;         // Threads that run as one vector.
  std::string scalar_reason;  // Why the vectoriser declined, if it did.
  bool needs_fibers = false;  // Scalar code that calls a service which suspends the thread.
  bool is_recursive = false;  // If so, `stack_bytes` is only a lower bound.
  uint64_t stack_bytes = 0;   // Fixed-size locals of one call of the entry point.
  // Vector code keeps private arrays, and values that outlive a barrier, in scratch memory. A block needs this much for
  // each thread and each lane of padding, and cpu::scratch_bytes gives the total.
  uint64_t scratch_bytes_per_thread = 0;
  uint32_t row_lanes = 1;   // Each row of a block is padded to a multiple of this.
  std::string check_notes;  // Encoded check::KernelNotes, if it was compiled for `heddle check`.

  static void fields(auto& self, auto& visit) {
    visit(self.code, self.variables, self.static_shared_bytes, self.uses_global_offset, self.cuda_needs, self.mode,
          self.width, self.scalar_reason, self.needs_fibers, self.is_recursive, self.stack_bytes,
          self.scratch_bytes_per_thread, self.row_lanes, self.check_notes);
  }
};

struct CompileReply {
  std::string error;  // Empty on success. Otherwise it names the kernel and the construct.
  CompiledKernel kernel;

  static void fields(auto& self, auto& visit) { visit(self.error, self.kernel); }
};

}  // namespace heddle
