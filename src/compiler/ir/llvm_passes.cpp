#include "compiler/ir/llvm_passes.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassTimingInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/TargetParser/Triple.h>

#include "compiler/ir/llvm_options.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

// GVN searches up to 200 blocks for each load's value. In a function with more blocks than this, that search takes most
// of the compile time, so it is cut short.
constexpr size_t kMaxBlocksForFullSearch = 300;

void limit_load_search(const Module& module) {
  const bool is_long =
      any_of(module, [](const Function& function) { return function.size() > kMaxBlocksForFullSearch; });
  set_llvm_option("memdep-block-number-limit", is_long ? "24" : "");
}

}  // namespace

struct LlvmPasses::State {
  explicit State(TargetMachine* machine) : builder(machine, {}, {}, &callbacks) {
    timing.registerCallbacks(callbacks);
    // Device code has no C library, so LLVM must assume nothing about a function that has a C library function's name.
    library.disableAllFunctions();
    functions.registerPass([this] { return TargetLibraryAnalysis(library); });
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(cycles);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, cycles, modules);
  }

  template <class Manager>
  Manager parse(const std::string& pipeline) {
    Manager manager;
    if (llvm::Error error = builder.parsePassPipeline(manager, pipeline)) {
      fail(Status::internal, "{}", toString(std::move(error)));
    }
    return manager;
  }

  // Heddle's own passes edit the IR between runs, so no cached analysis may outlive a run.
  void forget() {
    loops.clear();
    functions.clear();
    cycles.clear();
    modules.clear();
  }

  TargetLibraryInfoImpl library{Triple("nvptx64-nvidia-cuda")};
  PassInstrumentationCallbacks callbacks;
  TimePassesHandler timing;  // Idle without --time-llvm-passes.
  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager cycles;
  ModuleAnalysisManager modules;
};

LlvmPasses::LlvmPasses(TargetMachine* machine) : state_(std::make_unique<State>(machine)) {}
LlvmPasses::~LlvmPasses() = default;

void LlvmPasses::run(Module& module, const std::string& pipeline) {
  limit_load_search(module);
  state_->parse<ModulePassManager>(pipeline).run(module, state_->modules);
  state_->forget();
}

void LlvmPasses::run(Function& function, const std::string& pipeline) {
  state_->parse<FunctionPassManager>(pipeline).run(function, state_->functions);
  state_->forget();
}

}  // namespace heddle::compiler
