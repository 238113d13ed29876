// The clang plug-in that both passes load, for the rules of HIP and SYCL that headers cannot implement. Its parts form
// one translation unit, because compiling clang's headers would take most of the build time of each.
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/PreprocessorOptions.h>

#include "driver/plugin/amd_builtins.h"
#include "driver/plugin/amd_constraints.h"
#include "driver/plugin/attributes.h"
#include "driver/plugin/lookups.h"
#include "driver/plugin/sycl_consumer.h"

namespace heddle::plugin {
namespace {

using namespace clang;

bool is_sycl(const CompilerInstance& compiler) {
  return llvm::is_contained(compiler.getPreprocessorOpts().Macros,
                            std::pair<std::string, bool>("__HEDDLE_SYCL__", false));
}

std::unique_ptr<ASTConsumer> start_sycl(CompilerInstance& compiler) {
  compiler.getPreprocessor().setTokenWatcher(AttributeRepeater(compiler.getPreprocessor()));
  return std::make_unique<SyclConsumer>();
}

std::unique_ptr<ASTConsumer> start_hip(CompilerInstance& compiler) {
  if (compiler.getLangOpts().CUDAIsDevice) AmdConstraints::add_to(compiler);
  return std::make_unique<AmdBuiltinDeclarer>();
}

class Action : public PluginASTAction {
 protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, StringRef) override {
    return is_sycl(compiler) ? start_sycl(compiler) : start_hip(compiler);
  }

  bool ParseArgs(const CompilerInstance&, const std::vector<std::string>&) override { return true; }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

const FrontendPluginRegistry::Add<Action> action("heddle", "The rules of HIP and SYCL");
const FrontendPluginRegistry::Add<LookupsAction> lookups("heddle-lookups", "Lists the paths that clang looks at");
const PragmaHandlerRegistry::Add<AmdBuiltinPragma> pragma("heddle-amd-builtins", "Tells __has_builtin of AMD's");
const ParsedAttrInfoRegistry::Add<KernelAttribute> attribute("heddle-sycl-attributes", "SYCL's kernel attributes");
const ParsedAttrInfoRegistry::Add<AnnotateFunction> carrier("heddle-annotate-function",
                                                            "Annotates a function from within");

}  // namespace
}  // namespace heddle::plugin
