// Libraries of PTX, and the kernels and variables in them.
#include "module.h"

#include <algorithm>
#include <cstdio>
#include <numeric>

#include "tasks.h"

namespace fake_cuda {
namespace {

/// A library as it is loaded in one context.
struct Module {
  std::map<std::string, cu::Function> functions;
  std::map<std::string, std::shared_ptr<Region>> variables;
};

struct Library {
  static constexpr char kKind[] = "library";

  Ptx ptx;
  size_t registers = 0;
  std::map<std::string, cu::Kernel> kernels;
  std::map<Context*, Module> modules;
};

using Libraries = Table<cu::Library, Library>;

struct Kernel {
  static constexpr char kKind[] = "kernel";

  cu::Library library = nullptr;
  std::string name;
};

using Kernels = Table<cu::Kernel, Kernel>;

struct LoadOptions {
  LoadOptions(unsigned count, const cu::JitOption* options, void** values) {
    for (unsigned index = 0; index < count; ++index) {
      const auto number = reinterpret_cast<size_t>(values[index]);
      if (options[index] == cu::JitOption::max_registers) registers = std::min(registers, number);
      if (options[index] == cu::JitOption::error_log) log = static_cast<char*>(values[index]);
      if (options[index] == cu::JitOption::error_log_bytes) log_bytes = number;
    }
  }

  void require(bool condition, Result result, const char* message) const {
    if (!condition && log != nullptr) std::snprintf(log, log_bytes, "%s", message);
    need(condition, result);
  }

  size_t registers = machine().kernel_registers;
  char* log = nullptr;
  size_t log_bytes = 0;
};

/// CUDA 12.4 reads PTX up to 8.4, and CUDA 13.0 up to 9.0.
int newest_ptx_version() { return (machine().driver_version / 1000 - 4) * 10 + machine().driver_version % 1000 / 10; }

void check_loadable(const Ptx& ptx, cu::Device gpu, const LoadOptions& options) {
  const int architecture = attribute(gpu, kVersionMajor) * 10 + attribute(gpu, kVersionMinor);
  options.require(ptx.version != 0 && ptx.architecture != 0, kInvalidPtx, "the text is not PTX");
  options.require(ptx.version <= newest_ptx_version(), kUnsupportedPtxVersion, "the PTX is newer than the driver");
  options.require(ptx.architecture <= architecture, kInvalidPtx, "the PTX is for a newer GPU");
  options.require(ptx.shared_bytes <= attribute(gpu, kSharedPerBlock), kInvalidPtx, "too much static shared memory");
  for (const auto& [name, entry] : ptx.entries) {
    const size_t bytes = std::reduce(entry.parameter_bytes.begin(), entry.parameter_bytes.end());
    options.require(bytes <= (ptx.version >= 81 ? 32764 : 4096), kInvalidPtx, "the parameters are too large");
  }
}

Function function_in(Context& context, const Library& library, const std::string& name) {
  const Ptx& ptx = library.ptx;
  return {&context,
          name,
          ptx.entries.at(name),
          library.registers,
          ptx.shared_bytes,
          attribute(context.gpu, kSharedPerBlock) - ptx.shared_bytes,
          ptx.external_functions.contains("vprintf"),
          ptx.external_functions.contains("malloc")};
}

// The real driver loads code into a context at its first use there, and only while the context is idle.
Module& loaded_module(Library& library) {
  Context& context = current_context();
  if (!library.modules.contains(&context)) wait_until_idle(context);
  if (library.modules.contains(&context)) return library.modules[&context];
  Module module;
  for (const auto& [name, bytes] : library.ptx.variable_bytes)
    module.variables[name] = new_device_memory(context, std::max<size_t>(bytes, 1));
  for (const auto& [name, variable] : module.variables) add_region(variable);
  for (const auto& [name, entry] : library.ptx.entries)
    module.functions[name] = Functions::add(std::make_shared<Function>(function_in(context, library, name)));
  return library.modules[&context] = std::move(module);
}

}  // namespace

size_t Function::max_block_threads() const {
  const size_t bound = entry.max_block_threads != 0 ? entry.max_block_threads : SIZE_MAX;
  return std::min({bound, attribute(context->gpu, kMaxBlockThreads),
                   attribute(context->gpu, kRegistersPerBlock) / registers / 32 * 32});
}

size_t Function::blocks_per_multiprocessor(size_t block_threads, size_t dynamic_shared_bytes) const {
  const cu::Device gpu = context->gpu;
  const size_t threads = (block_threads + 31) / 32 * 32;
  return std::min({attribute(gpu, kBlocksPerMultiprocessor), attribute(gpu, kThreadsPerMultiprocessor) / threads,
                   attribute(gpu, kRegistersPerBlock) / (threads * registers),
                   attribute(gpu, kSharedPerMultiprocessor) / (shared_bytes + dynamic_shared_bytes + 1024)});
}

extern "C" {

Result cuLibraryLoadData(cu::Library* handle, const void* image, const cu::JitOption* option_names, void** values,
                         unsigned count, const int*, void**, unsigned) {
  return call(__func__, [&] {
    const LoadOptions options(count, option_names, values);
    const auto library =
        std::make_shared<Library>(Library{read_ptx(static_cast<const char*>(image)), options.registers});
    check_loadable(library->ptx, current_context().gpu, options);
    *handle = Libraries::add(library);
    for (const auto& [name, entry] : library->ptx.entries)
      library->kernels[name] = Kernels::add(std::make_shared<Kernel>(Kernel{*handle, name}));
  });
}

Result cuLibraryUnload(cu::Library handle) {
  return call(__func__, [&] {
    const auto library = Libraries::get(handle);
    for (const auto& [context, module] : library->modules) {
      if (!context->is_destroyed) wait_until_idle(*context);
      for (const auto& [name, function] : module.functions) Functions::remove(function);
      for (const auto& [name, variable] : module.variables) remove_region(*variable);
    }
    for (const auto& [name, kernel] : library->kernels) Kernels::remove(kernel);
    Libraries::remove(handle);
  });
}

Result cuLibraryGetKernel(cu::Kernel* kernel, cu::Library handle, const char* name) {
  return call(__func__, [&] {
    const auto library = Libraries::get(handle);
    need(library->kernels.contains(name), kNotFound);
    *kernel = library->kernels[name];
  });
}

Result cuLibraryGetGlobal(void** address, size_t* size, cu::Library handle, const char* name) {
  return call(__func__, [&] {
    Module& module = loaded_module(*Libraries::get(handle));
    need(module.variables.contains(name), kNotFound);
    if (address != nullptr) *address = module.variables[name]->address;
    if (size != nullptr) *size = module.variables[name]->size;
  });
}

Result cuKernelGetFunction(cu::Function* function, cu::Kernel handle) {
  return call(__func__, [&] {
    const auto kernel = Kernels::get(handle);
    *function = loaded_module(*Libraries::get(kernel->library)).functions.at(kernel->name);
  });
}

Result cuKernelGetAttribute(int* value, cu::FunctionAttribute which, cu::Kernel handle, cu::Device gpu) {
  return call(__func__, [&] {
    using enum cu::FunctionAttribute;
    const auto kernel = Kernels::get(handle);
    Context context{gpu};
    const Function function = function_in(context, *Libraries::get(kernel->library), kernel->name);
    *value = 0;
    if (which == max_block_threads) *value = function.max_block_threads();
    if (which == shared_bytes) *value = function.shared_bytes;
    if (which == registers) *value = function.registers;
  });
}

Result cuFuncSetAttribute(cu::Function handle, cu::FunctionAttribute which, int value) {
  return call(__func__, [&] {
    const auto function = use<Functions>(handle);
    rule(which == cu::FunctionAttribute::max_dynamic_shared_bytes, "the attribute must be one that can be set");
    rule(value >= 0 && function->shared_bytes + value <= attribute(function->context->gpu, kMaxSharedPerBlock),
         "static and dynamic shared memory together must be within the GPU's limit");
    function->max_dynamic_shared_bytes = value;
  });
}

Result cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, cu::Function handle, int threads, size_t shared_bytes) {
  return call(__func__, [&] {
    need(threads > 0);
    *blocks = use<Functions>(handle)->blocks_per_multiprocessor(threads, shared_bytes);
  });
}
}

}  // namespace fake_cuda
