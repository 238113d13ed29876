// The storage of modules' variables, one copy on each device.
#include <algorithm>
#include <bit>

#include "core/backend/device.h"
#include "core/device/device.h"
#include "core/memory/memory.h"
#include "core/module/module_state.h"

namespace heddle {
namespace {

std::vector<std::weak_ptr<Module>>& modules_with_variables() {
  static auto& modules = *new std::vector<std::weak_ptr<Module>>;
  return modules;
}

/// Gives variables their initial values, on a queue of its own so that it waits for no other work.
class Initializer {
 public:
  explicit Initializer(Device& device) : device_(device) {}

  /// Frees the variables that it allocated, unless run() succeeded.
  ~Initializer() {
    for (const VariableDefinition& variable : allocated_) {
      const auto entry = variable.unit.module->state().variables.extract({&device_, variable.info});
      release(*entry.mapped().memory);
    }
  }

  /// The variable's memory, which is ready once run() has returned.
  std::shared_ptr<const Allocation> storage(VariableDefinition variable) {
    Module::State& state = variable.unit.module->state();
    state.check_registered();
    if (const auto found = state.variables.find({&device_, variable.info}); found != state.variables.end()) {
      return found->second.memory;
    }
    Allocation memory = allocate_unlisted(device_, MemoryKind::device, std::max<size_t>(variable.info->size, 1),
                                          {.alignment = std::bit_ceil(variable.info->alignment)});
    memory.is_variable = true;
    if (state.variables.empty()) {
      std::erase_if(modules_with_variables(), [](const auto& module) { return module.expired(); });
      modules_with_variables().push_back(variable.unit.module->weak_from_this());
    }
    const Module::State::Storage added{variable, adopt(std::move(memory))};
    state.variables.try_emplace({&device_, variable.info}, added);
    allocated_.push_back(variable);
    pending_.push_back(added);
    return added.memory;
  }

  void add(const Module::State::Storage& variable) { pending_.push_back(variable); }

  void run() {
    while (!pending_.empty()) {
      const Module::State::Storage variable = std::move(pending_.back());
      pending_.pop_back();
      write(*variable.memory, initial_bytes(variable.definition));
    }
    allocated_.clear();
  }

 private:
  std::string initial_bytes(VariableDefinition variable) {
    const VariableInfo& info = *variable.info;
    require(info.initial.size() <= info.size, Status::invalid_binary, "a variable's value is longer than the variable");
    std::string bytes(info.initial);
    const auto put_pointer = [&](size_t offset, uintptr_t value) {
      const size_t end = checked_add(offset, sizeof value, Status::invalid_binary);
      require(end <= info.size, Status::invalid_binary, "a pointer lies outside its variable");
      bytes.resize(std::max(bytes.size(), end));
      bytes.replace(offset, sizeof value, reinterpret_cast<const char*>(&value), sizeof value);
    };
    for (const Relocation& relocation : info.relocations) {
      const auto target = storage(resolve_variable(variable.unit, relocation.target));
      put_pointer(relocation.offset, reinterpret_cast<uintptr_t>(target->address) + relocation.addend);
    }
    const auto& presets = variable.unit.module->state().presets;
    if (const auto preset = presets.find(info.name); preset != presets.end()) {
      put_pointer(0, reinterpret_cast<uintptr_t>(preset->second));
    }
    return bytes;
  }

  void write(const Allocation& memory, const std::string& bytes) {
    if (!queue_) queue_ = device_.backend().create_queue(0);
    if (!bytes.empty()) {
      queue_->submit({make_copy(Location::linear(memory.address), Location::linear(bytes.data()), {bytes.size()})});
    }
    if (const size_t rest = memory.size - bytes.size(); rest != 0) {
      queue_->submit({make_fill(Location::linear(memory.address + bytes.size()), {rest}, std::string(1, '\0'))});
    }
    queue_->synchronize();
  }

  Device& device_;
  std::shared_ptr<backend::Queue> queue_;
  std::vector<VariableDefinition> allocated_;
  std::vector<Module::State::Storage> pending_;
};

}  // namespace

std::shared_ptr<const Allocation> variable_storage(Device& device, VariableDefinition variable) {
  Initializer initializer(device);
  std::shared_ptr<const Allocation> memory = initializer.storage(variable);
  initializer.run();
  return memory;
}

void Module::reset_variables(Device& device) {
  // The addresses stay, because compiled kernels hold them.
  std::vector<std::shared_ptr<Module>> modules;
  const std::lock_guard lock(link_mutex());
  Initializer initializer(device);
  for (const auto& entry : modules_with_variables()) {
    const std::shared_ptr<Module> module = entry.lock();
    if (!module || module->state_->is_unregistered) continue;
    modules.push_back(module);
    for (const auto& [key, storage] : module->state_->variables) {
      if (key.first == &device) initializer.add(storage);
    }
  }
  initializer.run();
}

}  // namespace heddle
