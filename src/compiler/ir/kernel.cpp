#include "compiler/ir/kernel.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "compiler/ir/helpers.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

bool is_exported(const Function& function) {
  return !function.hasLocalLinkage() || (function.hasOneUse() && isa<GlobalAlias>(function.user_back()));
}

void for_each_option(auto& options, auto visit) {
  visit("heddle-target", options.target);
  visit("heddle-warp-size", options.warp_size);
  visit("heddle-shared-parameters", options.shared_parameters);
  visit("heddle-portable-math", options.portable_math);
  visit("heddle-mode", options.cpu.mode);
  visit("heddle-isa", options.cpu.isa);
  visit("heddle-block", options.cpu.block);
  visit("heddle-rows-fill-warps", options.cpu.rows_fill_warps);
  visit("heddle-small-grid", options.cpu.small_grid);
  visit("heddle-checking", options.cpu.checking);
  visit("heddle-rounds-alike", options.cpu.rounds_alike);
  visit("heddle-sm", options.cuda.architecture);
  visit("heddle-driver", options.cuda.driver_version);
}

template <class Scalar>
void assign(Scalar& option, ArrayRef<uint64_t> numbers) {
  if (!numbers.empty()) option = static_cast<Scalar>(numbers.front());
}

void assign(std::vector<uint32_t>& option, ArrayRef<uint64_t> numbers) {
  option.assign(numbers.begin(), numbers.end());
}

void assign(std::array<uint32_t, 3>& shape, ArrayRef<uint64_t> numbers) {
  for (size_t axis = 0; axis < shape.size(); ++axis) shape[axis] = axis < numbers.size() ? numbers[axis] : 1;
}

}  // namespace

Function* find_kernel(Module& module) {
  Function* found = nullptr;
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    if (is_kernel(function)) return &function;
    if (found == nullptr && is_exported(function)) found = &function;
  }
  return found;
}

SmallVector<uint64_t, 4> read_numbers(const Function& function, StringRef attribute) {
  SmallVector<uint64_t, 4> numbers;
  const StringRef text = function.getFnAttribute(attribute).getValueAsString();
  if (text.empty()) return numbers;
  for (const StringRef word : split(text, ',')) {
    if (word.getAsInteger(10, numbers.emplace_back()))
      fail(Status::invalid_value, "error: {} must be a list of numbers, and is '{}'", attribute.str(), text.str());
  }
  return numbers;
}

void write_numbers(Function& function, StringRef attribute, ArrayRef<uint64_t> numbers) {
  function.addFnAttr(attribute, join(map_to_vector(numbers, [](uint64_t number) { return utostr(number); }), ","));
}

CompileOptions read_options(const Function& kernel) {
  CompileOptions options{.kernel = kernel.getName().str()};
  for_each_option(options, [&](StringRef attribute, auto& option) {
    if (kernel.hasFnAttribute(attribute)) assign(option, read_numbers(kernel, attribute));
  });
  return options;
}

void write_options(Function& kernel, const CompileOptions& options) {
  for_each_option(options, [&](StringRef attribute, const auto& option) {
    if constexpr (std::is_scalar_v<std::remove_cvref_t<decltype(option)>>) {
      write_numbers(kernel, attribute, {static_cast<uint64_t>(option)});
    } else {
      write_numbers(kernel, attribute, SmallVector<uint64_t>(option.begin(), option.end()));
    }
  });
}

}  // namespace heddle::compiler
