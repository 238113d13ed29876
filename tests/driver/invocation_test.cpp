// How the compiler driver reads its command line.
#include "driver/invocation.h"

#include <gtest/gtest.h>

#include "driver/output.h"
#include "driver/passes.h"
#include "support/error.h"

namespace heddle::driver {
namespace {

Invocation heddlexx(const CommandLine& arguments) { return parse_invocation(arguments, Personality::heddlexx); }
Invocation hipcc(const CommandLine& arguments) { return parse_invocation(arguments, Personality::hipcc); }

std::string refusal(const CommandLine& arguments) {
  try {
    hipcc(arguments);
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Invocation, OnlyHipccTakesCxxFilesForHip) {
  EXPECT_EQ(hipcc({"a.cpp"}).inputs[0].kind, InputKind::single_source);
  EXPECT_EQ(heddlexx({"a.cpp"}).inputs[0].kind, InputKind::host_source);
  EXPECT_EQ(heddlexx({"a.cu"}).inputs[0].kind, InputKind::single_source);
  EXPECT_EQ(heddlexx({"A.HIP"}).inputs[0].kind, InputKind::single_source);
  EXPECT_EQ(hipcc({"a.c"}).inputs[0].language, "c");
  EXPECT_EQ(hipcc({"liba.so.1"}).inputs[0].kind, InputKind::linker_file);
}

TEST(Invocation, LanguageFlagLastsUntilTheNextButSparesObjects) {
  const Invocation invocation = heddlexx({"-x", "hip", "a.txt", "b.o", "-xc++", "c.hip", "-x", "none", "d.hip"});
  EXPECT_EQ(invocation.inputs[0].kind, InputKind::single_source);
  EXPECT_EQ(invocation.inputs[1].kind, InputKind::linker_file);
  EXPECT_EQ(invocation.inputs[2].kind, InputKind::host_source);
  EXPECT_EQ(invocation.inputs[3].kind, InputKind::single_source);
}

TEST(Invocation, ValuesAreNotInputs) {
  const Invocation invocation =
      hipcc({"-I", "a.cpp", "-include", "b.h", "-o", "c.o", "-MF", "d.d", "-D", "-c", "e.hip"});
  ASSERT_EQ(invocation.inputs.size(), 1u);
  EXPECT_EQ(invocation.output, "c.o");
  EXPECT_EQ(invocation.stage, Stage::link);
}

TEST(Invocation, LinkerFlagsKeepTheirPlaceAmongTheInputs) {
  CommandLine order;
  for (const Input& input : hipcc({"-Wl,--whole-archive", "a.a", "-l", "m", "-lamdhip64", "b.hip"}).inputs) {
    order.push_back(input.path);
  }
  EXPECT_EQ(order, (CommandLine{"-Wl,--whole-archive", "a.a", "-l", "m", "b.hip"}));
}

TEST(Invocation, EachSideGetsItsOwnFlags) {
  const Invocation invocation =
      heddlexx({"-DBOTH", "-fopenmp", "-fsanitize=address", "-Xarch_host", "-DHOST", "-Xarch_device", "-DDEVICE",
                "-munsafe-fp-atomics", "-mllvm", "-amdgpu-early-inline-all=true", "--offload-arch=gfx90a:xnack+,sm_80",
                "-Xcompiler", "-fPIC,-Wall", "--hip-link", "-ffast-math"});
  EXPECT_EQ(user_flags(invocation, Side::host),
            (CommandLine{"-DBOTH", "-fopenmp", "-fsanitize=address", "-DHOST", "-fPIC", "-Wall", "-ffast-math"}));
  EXPECT_EQ(user_flags(invocation, Side::device), (CommandLine{"-DBOTH", "-DDEVICE", "-ffast-math"}));
}

TEST(Invocation, DeviceCodeIsUnoptimisedOnlyForDebugging) {
  EXPECT_TRUE(hipcc({"-g", "-O0"}).device_unoptimised);
  EXPECT_FALSE(hipcc({"-O0"}).device_unoptimised);
  EXPECT_FALSE(heddlexx({"-g"}).device_unoptimised);
  EXPECT_FALSE(hipcc({"-g", "-O0", "-O2"}).device_unoptimised);
  EXPECT_FALSE(hipcc({"-g", "-O0", "-g0"}).device_unoptimised);
  EXPECT_FALSE(hipcc({"-g", "-Xarch_host", "-O0"}).device_unoptimised);
}

TEST(Invocation, TheLastWarpFlagWins) {
  EXPECT_EQ(hipcc({}).sycl_warp_size, 0u);
  EXPECT_EQ(hipcc({"-mno-wavefrontsize64", "-mwavefrontsize64"}).chip.warp_size, 64u);
  EXPECT_EQ(hipcc({"-mwavefrontsize64", "-mno-wavefrontsize64"}).chip.warp_size, 32u);
}

TEST(Invocation, OneChipIsChosen) {
  const auto chip = [](const CommandLine& arguments) {
    const ChipChoice choice = hipcc(arguments).chip;
    return (choice.target ? choice.target->id() : "none") + " " + std::to_string(choice.warp_size);
  };
  EXPECT_EQ(chip({}), "gfx1030 32");
  EXPECT_EQ(chip({"--offload-arch=native", "-arch=sm_80"}), "gfx1030 32");
  EXPECT_EQ(chip({"--offload-arch=gfx90a:xnack+:sramecc-"}), "gfx90a:sramecc-:xnack+ 64");
  EXPECT_EQ(chip({"--offload-arch=gfx1100:x86-64"}), "gfx1100 32");
  EXPECT_EQ(chip({"--offload-arch=gfx908,gfx942"}), "gfx908 64");
  EXPECT_EQ(chip({"--offload-arch=gfx908,gfx1100,gfx1200"}), "gfx1100 32");
  EXPECT_EQ(chip({"--offload-arch=gfx1100", "--offload-arch=gfx1030"}), "gfx1030 32");
  EXPECT_EQ(chip({"--offload-arch=gfx1100,gfx942", "--no-offload-arch=gfx1100"}), "gfx942 64");
  EXPECT_EQ(chip({"--offload-arch=gfx11-generic"}), "gfx1100 32");
  EXPECT_EQ(chip({"-mwavefrontsize64"}), "gfx90a 64");
  EXPECT_EQ(chip({"-mwavefrontsize64", "--offload-arch=gfx1100"}), "gfx1100 64");
  EXPECT_EQ(chip({"--offload-arch=none"}), "none 0");
}

TEST(Invocation, OutputsAreNamedAfterTheSourceAndTheEarliestStage) {
  const auto output = [](CommandLine arguments) {
    arguments.emplace_back("folder/a.b.hip");
    const Invocation invocation = hipcc(arguments);
    return output_path(invocation, invocation.inputs[0]);
  };
  EXPECT_EQ(output({"-c"}), "a.b.o");
  EXPECT_EQ(output({"-S", "-c"}), "a.b.s");
  EXPECT_EQ(output({"-c", "-E"}), "-");
  EXPECT_EQ(output({"--genco"}), "a.b.co");
  EXPECT_EQ(output({"--cuda-device-only", "-S"}), "a.b.ll");
  EXPECT_EQ(output({"-c", "-ox.o"}), "x.o");
}

TEST(Invocation, DependencyFlags) {
  const DependencyRequest request = hipcc({"-Wp,-MMD,x.d", "-MT", "$(A)", "-MQ", "$ b", "-MP"}).dependencies;
  EXPECT_TRUE(request.wanted);
  EXPECT_FALSE(request.with_system_headers);
  EXPECT_TRUE(request.with_phony_targets);
  EXPECT_EQ(request.file, "x.d");
  EXPECT_EQ(request.targets, (CommandLine{"$(A)", "$$\\ b"}));
}

TEST(Invocation, RefusalsNameTheCause) {
  EXPECT_EQ(refusal({"a.hip", "-o"}), "-o needs a value");
  EXPECT_TRUE(refusal({"--amdgpu-target=gfx906,vega"}).starts_with("unknown chip 'vega'. The known ones are gfx700 "));
  EXPECT_EQ(refusal({"--offload-arch=gfx1100:xnack+"}), "gfx1100 has no feature 'xnack+'. It has none");
  EXPECT_NE(refusal({"-static", "a.o"}).find("shared library"), std::string::npos);
  EXPECT_EQ(refusal({"-static", "-c", "a.hip"}), "accepted");
}

}  // namespace
}  // namespace heddle::driver
