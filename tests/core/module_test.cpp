// Registering modules, and finding their kernels and variables.
#include "core/module/module.h"

#include "core/module/kernel.h"
#include "core/module/module_state.h"
#include "fixtures.h"

namespace heddle {
namespace {

template <class T>
T& value_of(const std::shared_ptr<const Allocation>& variable) {
  return *reinterpret_cast<T*>(variable->address);
}

/// A container that is registered as a library's would be.
struct Library {
  explicit Library(const ModuleImage& image) : bytes(write_container({image})) {}
  ~Library() { module->unregister(); }

  const std::string bytes;
  const std::shared_ptr<Module> module = Module::register_embedded(bytes.data());
};

TEST(Module, RegistrationReadsNothing) {
  const std::string damaged(100, 'x');
  const auto module = Module::register_embedded(damaged.data());
  EXPECT_FAILS(invalid_binary, module->kernel("any"));
  module->unregister();
  EXPECT_FAILS(invalid_binary, Module::load(damaged));
}

TEST(Module, EachDeviceHasItsOwnVariablesUntilAReset) {
  const auto module = Module::load(write_container({{.variables = {{.name = "v", .size = 4, .initial = "\x07"}}}}));
  const auto first = module->variable(device(), "v");
  const auto second = module->variable(device(1), "v");
  value_of<int>(second) = -1;
  EXPECT_EQ(value_of<int>(first), 7);
  EXPECT_FAILS(invalid_value, synchronize_and_release(first));
  EXPECT_FAILS(not_found, module->variable(device(), "w"));
  device(1).reset();
  EXPECT_EQ(module->variable(device(1), "v"), second);
  EXPECT_EQ(value_of<int>(second), 7);
}

TEST(Module, VariablesPointAcrossModulesAndInCircles) {
  const Library left(
      {.variables = {{.name = "a", .size = 8, .relocations = {{0, "b", 4}}}}, .exports = {"a"}, .imports = {"b"}});
  EXPECT_FAILS(not_found, left.module->variable(device(), "a"));
  const Library right(
      {.variables = {{.name = "b", .size = 8, .relocations = {{0, "a", 0}}}}, .exports = {"b"}, .imports = {"a"}});
  const auto a = left.module->variable(device(), "a");
  const auto b = right.module->variable(device(), "b");
  EXPECT_EQ(value_of<std::byte*>(a), b->address + 4);
  EXPECT_EQ(value_of<std::byte*>(b), a->address);
  right.module->unregister();
  EXPECT_FALSE(find_allocation(b->address));
}

TEST(Module, OnlyRelocatableModulesShareAnInlineVariable) {
  ModuleImage image{.variables = {{.name = "inline", .size = 4, .is_mergeable = true}}};
  const Library apart(image);
  image.is_relocatable = true;
  const Library first(image);
  const Library second(image);
  EXPECT_EQ(first.module->variable(device(), "inline"), second.module->variable(device(), "inline"));
  EXPECT_NE(first.module->variable(device(), "inline"), apart.module->variable(device(), "inline"));
}

TEST(Module, TheLinkClosureFollowsImportsAndFunctionPointers) {
  const Library caller({.imports = {"f"}});
  const Library unrelated({.is_relocatable = true, .exports = {"g"}});
  const Library callee({.is_relocatable = true, .calls_through_pointers = true, .exports = {"f"}});
  const Library pointee({.is_relocatable = true, .takes_function_addresses = true});
  const LinkUnit start{caller.module.get(), caller.module->images().data()};
  std::vector<Module*> linked;
  const std::lock_guard lock(link_mutex());
  for (const LinkUnit& unit : link_closure(start)) linked.push_back(unit.module);
  EXPECT_EQ(linked, (std::vector{caller.module.get(), callee.module.get(), pointee.module.get()}));
}

class KernelTest : public testing::Test {
 protected:
  const Library library{{.kernels = {{.name = "k",
                                      .parameters = {{0, 1}, {8, 8}},
                                      .argument_bytes = 16,
                                      .max_threads = 512,
                                      .static_shared_bytes = 1024}}}};
  const std::shared_ptr<Kernel> kernel = library.module->kernel("k");
};

TEST_F(KernelTest, ArgumentsLandAtTheirOffsets) {
  const std::array<const void*, 2> values{"a", "12345678"};
  const Arguments packed = kernel->pack(values.data());
  EXPECT_EQ(std::string(reinterpret_cast<const char*>(packed.data()), packed.size()),
            "a" + std::string(7, '\0') + "12345678");
  EXPECT_FAILS(invalid_value, kernel->pack(nullptr));
  EXPECT_FAILS(invalid_value, kernel->pack_buffer({packed.data(), 15}));
}

TEST_F(KernelTest, BadShapesAreRefusedBeforeAnythingIsCompiled) {
  const auto launch = [&](const LaunchShape& shape) { kernel->launch(device(), shape, Arguments(16)); };
  EXPECT_FAILS(invalid_launch_shape, launch({.grid = {1, 0, 1}}));
  EXPECT_FAILS(invalid_launch_shape, launch({.block = {32, 32, 2}}));
  EXPECT_FAILS(invalid_launch_shape, launch({.block = {65536, 65536, 1}}));
  EXPECT_FAILS(invalid_launch_shape, launch({.grid = {1u << 31, 1, 1}, .block = {2, 1, 1}}));
  EXPECT_FAILS(invalid_launch_shape, launch({.grid = {1u << 30, 1u << 30, 1u << 30}}));
  EXPECT_FAILS(invalid_value, launch({.shared_bytes = 64 << 10}));
  EXPECT_FAILS(invalid_value, launch({.shared_bytes = SIZE_MAX}));
  EXPECT_FAILS(out_of_resources, launch({.block = {513, 1, 1}}));
  library.module->unregister();
  EXPECT_FAILS(not_found, launch({}));
}

}  // namespace
}  // namespace heddle
