#include "compiler/link/program.h"

#include <llvm/ADT/SetVector.h>

#include <llvm/IR/InlineAsm.h>
#include "compiler/ir/bitcode.h"
#include "compiler/ir/helpers.h"
#include "compiler/link/excerpt.h"
#include "compiler/link/function_pointers.h"
#include "compiler/link/variables.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

/// Finds the globals that the kernel reaches, and materialises only those.
class Reach {
 public:
  Reach(const Modules& modules, ArrayRef<Function*> pointer_targets, Function& kernel)
      : modules_(modules), pointer_targets_(pointer_targets) {
    reached_.insert(&kernel);
    for (size_t next = 0; next < reached_.size(); ++next) visit(*reached_[next]);
  }

  std::vector<GlobalValue*> globals() const { return reached_.getArrayRef(); }

 private:
  void visit(GlobalValue& global) {
    auto* function = dyn_cast<Function>(&global);
    if (global.isDeclaration()) {
      GlobalValue* definition = first_definition(modules_, global.getName());
      if (definition == nullptr) return;
      reached_.insert(definition);
      if (function != nullptr && isa<Function>(definition)) copy_address_number(*function, *cast<Function>(definition));
      return;
    }
    materialize(global);
    if (function != nullptr) {
      for (CallInst* call : instructions_of<CallInst>(*function)) {
        if (!isa<Function, InlineAsm>(call->getCalledOperand())) add_possible_targets(call->arg_size());
      }
    }
    reached_.insert_range(referenced_globals(global));
  }

  // Adds the functions that an indirect call may reach. Types can be compared only after linking, so this goes by the
  // number of parameters.
  void add_possible_targets(size_t parameters) {
    if (!arities_.insert(parameters).second) return;
    for (Function* function : pointer_targets_) {
      if (function->arg_size() == parameters) reached_.insert(function);
    }
  }

  const Modules& modules_;
  ArrayRef<Function*> pointer_targets_;
  SetVector<GlobalValue*> reached_;
  DenseSet<size_t> arities_;
};

}  // namespace

GlobalValue* first_definition(const Modules& modules, StringRef name) {
  for (const auto& module : modules) {
    GlobalValue* global = module->getNamedValue(name);
    if (global != nullptr && !global->isDeclarationForLinker() && !global->hasLocalLinkage()) return global;
  }
  return nullptr;
}

struct Program::Open {
  explicit Open(ArrayRef<std::string_view> all_bitcode) {
    for (const std::string_view bitcode : all_bitcode) {
      Module& module = *modules.emplace_back(open_bitcode(bitcode, context));
      note_variable_owner(module, modules.size() - 1);
      for (GlobalValue& global : module.global_values()) positions.try_emplace(&global, positions.size());
      for (Function& function : module) {
        if (has_numbered_address(function) && !is_kernel(function)) pointer_targets.push_back(&function);
      }
      bytes_to_live += static_cast<int64_t>(bitcode.size());
    }
  }

  LLVMContext context;
  Modules modules;
  DenseMap<const GlobalValue*, size_t> positions;
  std::vector<Function*> pointer_targets;
  /// Each excerpt leaks metadata into the context, so the modules are reopened after this many bytes of excerpts. The
  /// budget grows with the modules' size, which keeps both time and memory linear.
  int64_t bytes_to_live = 1 << 20;
};

Program::Program(std::vector<std::string_view> bitcode) : bitcode_(std::move(bitcode)) {}

Program::~Program() = default;

Modules Program::excerpts(const std::string& kernel_name, LLVMContext& context) {
  // A failure may leave a function half read, so the modules go back into `open_` only on success.
  std::unique_ptr<Open> open = open_ != nullptr ? std::move(open_) : std::make_unique<Open>(bitcode_);
  Function* kernel = open->modules.empty() ? nullptr : open->modules.front()->getFunction(kernel_name);
  require(kernel != nullptr && is_kernel(*kernel) && !kernel->isDeclaration(), Status::not_found,
          "error: the module has no such kernel");

  std::vector<GlobalValue*> reached = Reach(open->modules, open->pointer_targets, *kernel).globals();
  std::ranges::sort(reached, {}, [&](const GlobalValue* global) { return open->positions.lookup(global); });
  Modules excerpts;
  for (const auto& module : open->modules) {
    const std::string bitcode = write_bitcode(*copy_excerpt(*module, reached));
    open->bytes_to_live -= static_cast<int64_t>(bitcode.size());
    excerpts.push_back(read_bitcode(bitcode, context));
  }
  if (open->bytes_to_live > 0) open_ = std::move(open);
  return excerpts;
}

}  // namespace heddle::compiler
