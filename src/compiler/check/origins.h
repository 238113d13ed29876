// Where an access comes from: the object that its pointer was computed from, and its place in the source.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/Path.h>

#include "abi/check.h"
#include "compiler/debug/describe.h"
#include "compiler/ir/helpers.h"

namespace heddle::compiler {

struct Origin {
  llvm::Value* base = nullptr;
  check::Space space = check::Space::unknown;
  uint64_t bytes = 0;
  std::string name;
};

/// Whether `pointer` is the start of a SYCL local accessor or a UR local argument. These lie side by side in dynamic
/// shared memory, and each counts as an object of its own.
inline bool starts_shared_part(const llvm::Value& pointer) {
  const auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(&pointer);
  const llvm::StringRef whole = step != nullptr ? step->getPointerOperand()->stripPointerCasts()->getName() : "";
  return whole.contains("__heddle_sycl_local_memory") || whole == "heddle_dynamic_shared";
}

inline llvm::Value* strip_offsets(llvm::Value* pointer) {
  while (!starts_shared_part(*pointer) && llvm::isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator>(pointer)) {
    pointer = llvm::cast<llvm::User>(pointer)->getOperand(0);
  }
  return pointer;
}

/// The pointer from which `pointer` was computed. If there may be several, it is the phi or select that chooses among
/// them.
inline llvm::Value* find_base(llvm::Value* pointer) {
  llvm::SetVector<llvm::Value*> seen;
  seen.insert(strip_offsets(pointer));
  llvm::Value* only = nullptr;
  for (size_t next = 0; next < seen.size(); ++next) {
    llvm::Value* value = seen[next];
    if (llvm::isa<llvm::PHINode, llvm::SelectInst>(value)) {
      for (llvm::Value* operand : llvm::cast<llvm::User>(value)->operands()) {
        if (operand->getType()->isPointerTy()) seen.insert(strip_offsets(operand));
      }
    } else if (std::exchange(only, value) != nullptr) {
      return seen.front();
    }
  }
  return only != nullptr ? only : seen.front();
}

inline Origin find_origin(llvm::Value* pointer) {
  using check::Space;
  llvm::Value* base = find_base(pointer);
  if (starts_shared_part(*base)) return {base, Space::dynamic_shared};
  if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(base)) {
    const std::optional<llvm::TypeSize> bytes = local->getAllocationSize(local->getDataLayout());
    if (bytes) return {base, Space::local, bytes->getFixedValue()};
  } else if (const auto* argument = llvm::dyn_cast<llvm::Argument>(base); argument && argument->hasByValAttr()) {
    return {base, Space::local, argument->getPassPointeeByValueCopySize(argument->getParent()->getDataLayout())};
  } else if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(base)) {
    const bool is_shared = variable->getAddressSpace() == kSharedAddressSpace;
    if (variable->isDeclaration()) return {base, is_shared ? Space::dynamic_shared : Space::unknown};
    const Space fixed = variable->isExternallyInitialized() ? Space::unknown : Space::constant;
    const std::string name = llvm::demangle(variable->getName().split('.').first);
    return {base, is_shared ? Space::shared : fixed,
            variable->getDataLayout().getTypeAllocSize(variable->getValueType()), name.substr(name.rfind(':') + 1)};
  }
  return {base};
}

/// The instruction's inlined call stack: only the frames in the user's code, or the libraries' frames if it has no
/// others.
inline std::vector<check::Frame> frames_of(const llvm::Instruction& instruction) {
  std::vector<check::Frame> frames[2];
  for (const llvm::DILocation* place = instruction.getDebugLoc(); place != nullptr; place = place->getInlinedAt()) {
    llvm::SmallString<128> file = place->getFilename();
    llvm::sys::path::make_absolute(place->getDirectory(), file);
    llvm::sys::path::remove_dots(file);
    frames[is_in_library(*place->getScope()) ? 1 : 0].push_back(
        {place->getScope()->getSubprogram()->getName().str(), file.str().str(), place->getLine(), place->getColumn()});
  }
  return frames[frames[0].empty() ? 1 : 0];
}

}  // namespace heddle::compiler
