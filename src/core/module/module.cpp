#include "core/module/module.h"

#include <algorithm>
#include <optional>
#include <set>

#include "core/memory/memory.h"
#include "core/module/module_state.h"

namespace heddle {
namespace {

struct EmbeddedModules {
  std::vector<std::shared_ptr<Module>> modules;
  std::optional<LinkScope> scope;  // Made when first needed, since it reads every container.
};

EmbeddedModules& embedded_modules() {
  static EmbeddedModules& instance = *new EmbeddedModules;
  return instance;
}

const LinkScope& scope_of(Module& module) {
  if (!module.state().embedded) return *module.state().scope;
  EmbeddedModules& embedded = embedded_modules();
  if (!embedded.scope) {
    LinkScope scope;
    for (const auto& member : embedded.modules) scope.add(*member);
    embedded.scope = std::move(scope);
  }
  return *embedded.scope;
}

LinkUnit exporter_of(LinkUnit importer, std::string_view name) {
  const auto& exporters = scope_of(*importer.module).exporters;
  const auto found = exporters.find(name);
  if (found == exporters.end()) fail(Status::not_found, "no device code defines '{}'", name);
  return found->second;
}

const VariableInfo* variable_in(LinkUnit unit, std::string_view name) {
  const auto& infos = unit.module->state().variable_infos;
  const auto found = infos.find({unit.image, name});
  return found == infos.end() ? nullptr : found->second;
}

void release_variables(Module::State& state) {
  for (const auto& [key, storage] : state.variables) release(*storage.memory);
}

}  // namespace

std::mutex& link_mutex() {
  static std::mutex& mutex = *new std::mutex;
  return mutex;
}

void LinkScope::add(Module& module) {
  module.state().open();
  for (const ModuleImage& image : module.state().images) {
    const LinkUnit unit{&module, &image};
    for (const std::string& name : image.exports) exporters.try_emplace(name, unit);
    if (!image.is_relocatable) continue;
    if (image.takes_function_addresses) address_takers.push_back(unit);
    for (const VariableInfo& variable : image.variables) {
      if (variable.is_mergeable) mergeable_variables.try_emplace(variable.name, VariableDefinition{unit, &variable});
    }
  }
}

std::vector<LinkUnit> link_closure(LinkUnit unit) {
  std::vector<LinkUnit> closure{unit};
  std::set<const ModuleImage*> included{unit.image};
  const auto include = [&](LinkUnit other) {
    if (included.insert(other.image).second) closure.push_back(other);
  };
  if (unit.module->state().calls_program) {
    for (const auto& member : embedded_modules().modules) {
      member->state().open();
      for (const ModuleImage& image : member->state().images) {
        if (image.takes_function_addresses) include({member.get(), &image});
      }
    }
  }
  bool has_address_takers = false;
  for (size_t next = 0; next < closure.size(); ++next) {
    const LinkUnit current = closure[next];
    for (const std::string& name : current.image->imports) include(exporter_of(current, name));
    if (current.image->calls_through_pointers && !std::exchange(has_address_takers, true)) {
      std::ranges::for_each(scope_of(*current.module).address_takers, include);
    }
  }
  return closure;
}

VariableDefinition resolve_variable(LinkUnit unit, std::string_view name) {
  const VariableInfo* info = variable_in(unit, name);
  if (!info && std::ranges::count(unit.image->imports, name) != 0) {
    unit = exporter_of(unit, name);
    info = variable_in(unit, name);
  }
  if (!info) fail(Status::not_found, "the device code has no variable '{}'", name);
  if (info->is_mergeable && unit.image->is_relocatable) return scope_of(*unit.module).mergeable_variables.at(name);
  return {unit, info};
}

void Module::State::check_registered() const {
  require(!is_unregistered, Status::not_found, "the device code's library has been unloaded");
}

void Module::State::open() {
  check_registered();
  if (is_open) return;
  container = embedded ? container_at(embedded) : loaded;
  images = read_container(container);
  for (const ModuleImage& image : images) {
    for (const KernelInfo& kernel : image.kernels) kernel_infos.try_emplace(kernel.name, &image, &kernel);
    for (const VariableInfo& variable : image.variables) variable_infos.try_emplace({&image, variable.name}, &variable);
  }
  is_open = true;
}

Module::Module(std::unique_ptr<State> state) : state_(std::move(state)) {}

Module::~Module() {
  if (!state_->is_unregistered) release_variables(*state_);
}

std::shared_ptr<Module> Module::register_embedded(const void* container) {
  std::shared_ptr<Module> module(new Module(std::make_unique<State>()));
  module->state_->embedded = container;
  const std::lock_guard lock(link_mutex());
  embedded_modules().modules.push_back(module);
  embedded_modules().scope.reset();
  return module;
}

std::shared_ptr<Module> Module::load(std::string_view container) {
  std::shared_ptr<Module> module(new Module(std::make_unique<State>()));
  module->state_->loaded = container;
  module->state_->scope = std::make_unique<LinkScope>();
  module->state_->scope->add(*module);
  return module;
}

std::shared_ptr<Module> Module::load_with_callbacks(std::string_view container) {
  std::shared_ptr<Module> module = load(container);
  module->state_->calls_program = true;
  return module;
}

void Module::unregister() {
  const std::shared_ptr<Module> self = shared_from_this();
  const std::lock_guard lock(link_mutex());
  if (state_->is_unregistered.exchange(true)) return;
  release_variables(*state_);
  std::erase(embedded_modules().modules, self);
  embedded_modules().scope.reset();
}

std::string_view Module::container() {
  images();
  return state_->container;
}

std::span<const ModuleImage> Module::images() {
  const std::lock_guard lock(link_mutex());
  state_->open();
  return state_->images;
}

void Module::check_imports() {
  const std::lock_guard lock(link_mutex());
  state_->open();
  for (const ModuleImage& image : state_->images) {
    for (const std::string& name : image.imports) exporter_of({this, &image}, name);
  }
}

std::shared_ptr<Kernel> Module::kernel(std::string_view name, std::span<const uint32_t> shared_parameters) {
  const std::lock_guard lock(link_mutex());
  state_->open();
  const auto found = state_->kernel_infos.find(name);
  if (found == state_->kernel_infos.end()) fail(Status::not_found, "the device code has no kernel '{}'", name);
  const auto [image, info] = found->second;
  const std::vector<uint32_t> shared(shared_parameters.begin(), shared_parameters.end());
  for (const uint32_t index : shared) {
    require(index < info->parameters.size() && info->parameters[index].is_pointer, Status::invalid_value,
            "only a pointer parameter can take shared memory");
  }
  Kernel& kernel = state_->kernels[info].get({.shared_parameters = shared},
                                             [&] { return std::make_unique<Kernel>(*this, *image, *info, shared); });
  return {shared_from_this(), &kernel};
}

std::shared_ptr<const Allocation> Module::variable(Device& device, std::string_view name) {
  const std::lock_guard lock(link_mutex());
  state_->open();
  for (const ModuleImage& image : state_->images) {
    const LinkUnit unit{this, &image};
    if (variable_in(unit, name) || std::ranges::count(image.imports, name) != 0) {
      return variable_storage(device, resolve_variable(unit, name));
    }
  }
  fail(Status::not_found, "the device code has no variable '{}'", name);
}

void Module::preset_pointer(std::string name, void* value) {
  const std::lock_guard lock(link_mutex());
  state_->presets.insert_or_assign(std::move(name), value);
}

}  // namespace heddle
