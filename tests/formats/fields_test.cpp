// Containers whose bytes are put together here, as docs/reference/formats.md describes them.
#include <gtest/gtest.h>

#include "support/container.h"

namespace heddle {
namespace {

using Numbers = std::vector<uint64_t>;

constexpr uint64_t kEmptyList = 0;

std::string field(uint32_t tag, const std::string& bytes) { return encode(tag, bytes); }

std::string list(std::initializer_list<std::string> elements) {
  std::string bytes = encode(uint64_t{elements.size()});
  for (const std::string& element : elements) bytes += element;
  return bytes;
}

/// One module with one kernel, "k". The fields are encoded lists, or nothing in version 1.
std::string body(const std::string& kernel_fields, const std::string& module_fields,
                 const std::vector<VariableInfo>& variables = {}) {
  const std::string kernel = encode(std::string("k"), kEmptyList, uint32_t{0}, uint32_t{0}, uint64_t{0});
  return list({encode(Hash(), uint32_t{0}, false, false, false) + list({kernel + kernel_fields}) +
               encode(variables, kEmptyList, kEmptyList, std::string("bitcode")) + module_fields});
}

std::string container(uint64_t version, const std::string& content) {
  return "HEDDLEDC" + encode(version, uint64_t{content.size()}, Hash::of(content)) + content;
}

std::string with_kernel_fields(std::initializer_list<std::string> fields) {
  return container(2, body(list(fields), list({})));
}

std::string version_1_with_variable(const std::string& name, const std::string& bytes) {
  return container(1, body("", "", {{.name = name, .size = bytes.size(), .is_constant = true, .initial = bytes}}));
}

void expect_refusal(const std::string& bytes, const std::string& cause) {
  try {
    read_container(bytes);
    ADD_FAILURE() << "it opens, although " << cause;
  } catch (const Error& error) {
    EXPECT_EQ(error.status(), Status::invalid_binary);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, error.what());
  }
}

TEST(ContainerFields, HaveTheirDocumentedTags) {
  const std::string bytes =
      with_kernel_fields({field(1, encode(Numbers{2, 8})), field(2, encode(Numbers{16})), field(3, encode(uint64_t{4})),
                          field(4, encode(Numbers{6})), field(5, encode(Numbers{77, 78}))});
  const std::vector<ModuleImage> modules = read_container(bytes);
  EXPECT_EQ(modules.at(0).kernels.at(0).traits, (KernelTraits{{2, 8}, {16}, 4, {6}, {77, 78}}));
  EXPECT_EQ(write_container(modules), bytes);
}

TEST(ContainerFields, AreLeftOutWhenEmpty) {
  EXPECT_EQ(write_container({{.kernels = {{.name = "k"}}, .bitcode = "bitcode"}}), with_kernel_fields({}));
}

TEST(ContainerFields, UnknownOnesArePassedOverAndKept) {
  const std::string bytes =
      container(2, body(list({field(0, "before"), field(3, encode(uint64_t{8})), field(900, ""), field(901, "after")}),
                        list({field(3, "not a kernel's tag 3")})));
  const std::vector<ModuleImage> modules = read_container(bytes);
  EXPECT_EQ(modules.at(0).kernels.at(0).traits, KernelTraits{.sub_group_size = 8});
  EXPECT_EQ(modules.at(0).bitcode, "bitcode");
  EXPECT_EQ(write_container(modules), bytes);
}

TEST(ContainerFields, DamagedOnesAreRefused) {
  const std::string size = encode(uint64_t{8});
  expect_refusal(with_kernel_fields({field(3, "8")}), "ends early");
  expect_refusal(with_kernel_fields({field(3, size + "!")}), "longer than its value");
  expect_refusal(with_kernel_fields({field(4, encode(UINT64_MAX))}), "ends early");
  expect_refusal(with_kernel_fields({encode(uint32_t{900}, UINT64_MAX)}), "ends early");
  expect_refusal(with_kernel_fields({field(3, size), field(3, size)}), "repeated or out of order");
  expect_refusal(with_kernel_fields({field(900, ""), field(3, size)}), "repeated or out of order");
  expect_refusal(with_kernel_fields({field(1, encode(Numbers{1, 2, 3, 4}))}), "more than three dimensions");
  expect_refusal(container(2, body(list({}), "")), "ends early");
}

TEST(ContainerVersion, AnUnknownOneIsRefused) {
  expect_refusal(container(0, list({})), "format version 0");
  expect_refusal(container(3, list({})), "format version 3, and this Heddle reads up to version 2");
}

TEST(ContainerVersion, DamagedTraitsOfVersion1AreRefused) {
  expect_refusal(version_1_with_variable("k.traits.v1", encode(Numbers{2, 8})), "ends early");
}

// An asm label can give a user's variable any name.
TEST(ContainerVersion, OnlyAKernelsTraitsLeaveTheVariables) {
  const std::string of_no_kernel = version_1_with_variable("other.traits.v1", "data");
  EXPECT_EQ(read_container(of_no_kernel).at(0).variables.at(0).initial, "data");
  const std::string of_version_2 = container(2, body(list({}), list({}), {{.name = "k.traits.v1"}}));
  EXPECT_EQ(read_container(of_version_2).at(0).variables.size(), 1U);
}

}  // namespace
}  // namespace heddle
