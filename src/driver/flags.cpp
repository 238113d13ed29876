#include "driver/flags.h"

#include <algorithm>
#include <string>

namespace heddle::driver {
namespace {

// Each list holds patterns separated by spaces. A final * matches the rest of a flag.

constexpr std::string_view kWithSeparateValue =
    "-o -x -D -U -I -F -B -L -l -T -e -u -z -MF -MT -MQ -MJ -arch -dumpdir -idirafter -imacros -include -include-pch "
    "-iprefix -iquote -isysroot -isystem -isystem-after -cxx-isystem -ivfsoverlay -iwithprefix -iwithprefixbefore "
    "-mllvm -rpath -target -Xanalyzer -Xarch_* -Xassembler -Xclang -Xcompiler -Xcuda-ptxas -Xlinker -Xoffload-linker* "
    "-Xpreprocessor -Xs -Xsycl-target-* --config --include --language --offload-arch --output --param "
    "--serialize-diagnostics --std "
    "--sysroot";

constexpr std::string_view kForNobody =
    "-mamdgpu* -mno-amdgpu* -mcode-object-* -mcumode -mno-cumode -mprintf-kind=* -msram-ecc -mno-sram-ecc -mtgsplit "
    "-mno-tgsplit -munsafe-fp-atomics -mno-unsafe-fp-atomics -mxnack -mno-xnack -fgpu-sanitize -fno-gpu-sanitize "
    "-fhip-emit-relocatable -fno-hip-emit-relocatable -fhip-kernel-arg-name -foffload-lto* -fno-offload-lto "
    "-nogpuinc -nogpulib -nohipwrapperinc -parallel-jobs=* -Xcuda-ptxas -Xoffload-linker* --cuda-path=* "
    "--gpu-bundle-output --no-gpu-bundle-output --hip-device-lib* --hip-link --hip-path=* --hip-version=* "
    "--offload-compress* --no-offload-compress --offload-jobs=* --offload-new-driver --no-offload-new-driver "
    "--rocm-device-lib-path=* --rocm-path=* "
    "-use-sharedlib -use-staticlib -use_fast_math --amdhsa-code-object-version=* --hipcc-func-supp "
    "--hipcc-no-func-supp";

// DPC++'s flags that choose targets, or how to split and compile device code. They are dropped, because Heddle's device
// code suits every device.
constexpr std::string_view kForOtherSyclCompilers =
    "-Xs -Xsycl-target-* -fsycl-dead-args-optimization -fsycl-device-code-split* -fsycl-device-lib* "
    "-fsycl-early-optimizations -fsycl-id-queries-fit-in-int -fsycl-instrument-device-code -fsycl-rdc "
    "-fsycl-unnamed-lambda -fsycl-default-sub-group-size=32 -fsycl-fp32-prec-sqrt -fsycl-libspirv-path=* "
    "-fsycl-max-parallel-link-jobs=* -fsycl-targets=* -foffload-fp32-prec-div -foffload-fp32-prec-sqrt "
    "-flink-huge-device-code -fpreview-breaking-changes -ftarget-register-alloc-mode=* -lsycl -sycl-std=2020";

constexpr std::string_view kForLinker = "-l* -Wl,* -Xlinker -rpath -z";

// Flags for x86 code generation, for instrumentation, and those that write an extra file beside the object.
constexpr std::string_view kForHost =
    "-m* -g* -O* -p -pg -R* -MJ* -Wa,* -Xassembler -emit-llvm -dumpdir -save-temps* --save-temps* --coverage -coverage "
    "--serialize-diagnostics -fcf-protection* -fcoverage-* -fcs-profile-* -fembed-bitcode* -ffat-lto-objects "
    "-finstrument-function* -flto* -fmemory-profile* -fno-builtin* -fno-inline* -fopenmp* -fpatchable-function-entry=* "
    "-fdebug-types-section -fprofile-* -frecord-command-line -frecord-gcc-switches "
    "-fsanitize* -fno-sanitize* -fsave-optimization-record* -fsplit-stack -fstack-* -ftest-coverage -ftime-* "
    "-fveclib=* -fwhole-program-vtables -fxray-* -fzero-call-used-regs=*";

// These also go to the device pass, so that both passes see macros such as __AVX2__ and agree on the layout of types
// that depend on them. Clang applies them only to the host side of that pass, so device code is not affected.
constexpr std::string_view kHostInstructionSets =
    "-march=* -madx -maes -mamx* -mavx* -mbmi* -mcx16 -mf16c -mfma* -mlzcnt -mpclmul -mpopcnt -msha -msse* -mssse3 "
    "-mno-avx* -mno-bmi* -mno-f16c -mno-fma* -mno-sse3 -mno-sse4* -mno-ssse3";

constexpr std::string_view kPostponingAssembly =
    "-emit-llvm -fembed-bitcode* -flto* -fno-integrated-as -no-integrated-as -save-temps* --save-temps*";

constexpr std::string_view kQueries = "-dumpmachine -dumpversion -print-* --print-*";

bool matches(std::string_view flag, std::string_view patterns) {
  while (!patterns.empty()) {
    const std::string_view pattern = patterns.substr(0, patterns.find(' '));
    if (pattern.ends_with('*') ? flag.starts_with(pattern.substr(0, pattern.size() - 1)) : flag == pattern) return true;
    patterns.remove_prefix(std::min(pattern.size() + 1, patterns.size()));
  }
  return false;
}

}  // namespace

Audience audience_of(std::string_view flag) {
  if (matches(flag, kForNobody)) return Audience::nobody;
  const std::string positive = flag.starts_with("-fno-") ? "-f" + std::string(flag.substr(5)) : std::string(flag);
  if (matches(positive, kForOtherSyclCompilers)) return Audience::nobody;
  if (matches(flag, kForLinker)) return Audience::linker;
  if (matches(flag, kForHost) && !matches(flag, kHostInstructionSets)) return Audience::host;
  return Audience::everyone;
}

bool takes_separate_value(std::string_view flag) { return matches(flag, kWithSeparateValue); }

bool postpones_assembly(std::string_view flag) { return matches(flag, kPostponingAssembly); }

bool is_query(std::string_view flag) { return matches(flag, kQueries); }

}  // namespace heddle::driver
