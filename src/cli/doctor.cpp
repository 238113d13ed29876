#include "cli/doctor.h"

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "backends/cuda/devices.h"
#include "cli/sizes.h"
#include "core/device/device.h"
#include "driver/configuration.h"
#include "driver/output.h"
#include "driver/system.h"
#include "driver/workspace.h"
#include "jit/cache.h"
#include "jit/compile.h"
#include "support/error.h"
#include "support/prefix.h"
#include "support/settings.h"

namespace heddle::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTrialProgram = R"(#include <hip/hip_runtime.h>
__global__ void count(int* total) { atomicAdd(total, 1); }
int main() {
  int* total = nullptr;
  if (hipMallocManaged(&total, sizeof *total) != hipSuccess) return 1;
  *total = 0;
  count<<<2, 64>>>(total);
  return hipDeviceSynchronize() != hipSuccess || *total != 128;
})";

bool is_present(const fs::path& path) {
  std::error_code unreadable;
  return path.is_absolute() && fs::exists(path, unreadable);
}

class Doctor {
 public:
  bool examine() {
    examine_prefix();
    examine_tools();
    examine_path();
    if (examine_settings()) {
      examine_devices();
      examine_cache();
    }
    if (problems_ == 0) try_a_program();
    driver::write_output("-", problems_ == 0 ? "\nHeddle is ready.\n" : format("\nProblems: {}\n", problems_));
    return problems_ == 0;
  }

 private:
  static void print(const char* verdict, const char* subject, const std::string& finding, const std::string& remedy) {
    driver::write_output("-", format("{:<9}{:<16}{}\n", verdict, subject, finding));
    if (!remedy.empty()) driver::write_output("-", format("{:25}To mend it: {}\n", "", remedy));
  }

  static void found(const char* subject, const std::string& finding) { print("ok", subject, finding, ""); }

  /// Reports something that is worth knowing, but keeps no program from working.
  static void note(const char* subject, const std::string& finding, const std::string& remedy = "") {
    print("note", subject, finding, remedy);
  }

  void problem(const char* subject, const std::string& finding, const std::string& remedy) {
    print("PROBLEM", subject, finding, remedy);
    ++problems_;
  }

  bool need(const char* subject, driver::Part part) {
    const auto missing = driver::find_missing(part);
    missing ? problem(subject, missing->cause, missing->remedy) : found(subject, driver::path_of(part));
    return !missing;
  }

  void examine_prefix() {
    for (const char* file :
         {"bin/hipcc", "bin/heddle++", "bin/heddle-kernelc", "include/hip/hip_runtime.h", "include/sycl/sycl.hpp",
          "lib/libheddle_hip.so", "lib/libheddle_sycl.so", "lib/libheddle_ur.so", "lib/heddle/cpu.bc",
          "lib/heddle/cuda.bc", "lib/heddle/builtins.a", "lib/heddle/clang_plugin.so"}) {
      const std::string path = format("{}/{}", install_prefix(), file);
      if (!is_present(path)) return problem("Heddle", path + " is missing", "install Heddle again");
    }
    found("Heddle", format("{} in {}", driver::kHeddleVersion, install_prefix()));
  }

  void examine_tools() {
    if (!need("Compiler", driver::Part::compiler)) return;
    need("Linker", driver::Part::linker);
    need("compiler-rt", driver::Part::compiler_rt);
    const auto libraries = driver::probe_standard_libraries({}, workspace_);
    libraries ? problem("C++ library", libraries->cause, libraries->remedy) : found("C++ library", "the system's");
    const auto openmp = driver::find_missing(driver::Part::openmp);
    openmp ? note("OpenMP", openmp->cause + ", so -fopenmp will not work", openmp->remedy)
           : found("OpenMP", driver::path_of(driver::Part::openmp));
  }

  static void examine_path() {
    const std::string own = install_prefix() + "/bin";
    const std::string remedy = format("export PATH={}:$PATH", display_command({own}));
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
      const std::string hipcc = folder + "/hipcc";
      std::error_code missing;
      if (fs::equivalent(hipcc, own + "/hipcc", missing)) return found("PATH", "hipcc is Heddle's");
      if (is_present(hipcc)) return note("PATH", format("builds will find {}, which is another's", hipcc), remedy);
    }
    note("PATH", "builds will not find hipcc", remedy);
  }

  void bad_setting(const char* subject, const std::string& message) {
    // A message about a variable begins with its name.
    const std::string word = message.substr(0, message.find(' '));
    problem(subject, message, std::getenv(word.c_str()) != nullptr ? "unset " + word : "");
  }

  bool examine_settings() {
    try {
      settings();
      return true;
    } catch (const Error& error) {
      bad_setting("Variables", error.what());
      return false;
    }
  }

  void examine_devices() {
    try {
      for (const Device* device : devices()) {
        const DeviceInfo& info = device->info();
        found("Device",
              format("{}: {} {}, {}", info.name, info.compute_units,
                     info.target == Target::cpu ? "workers" : "multiprocessors", readable_size(info.memory_bytes)));
      }
    } catch (const Error& error) {
      return bad_setting("Device", error.what());
    }
    try {
      if (settings().devices.empty()) cuda::open_devices();
    } catch (const Error& error) {
      note("NVIDIA GPU", format("none is used, because {}", error.what()));
    }
  }

  static void examine_cache() {
    const jit::Cache cache = jit::user_cache();
    if (const std::string obstacle = cache.obstacle(); !obstacle.empty()) {
      return note("Kernel cache", format("every run compiles again, because {}", obstacle),
                  settings().cache_bytes == 0 ? "unset HEDDLE_CACHE_SIZE" : "export HEDDLE_CACHE_DIR=$(mktemp -d)");
    }
    found("Kernel cache", format("{}: {} of {}", cache.folder(), readable_size(cache.usage().bytes),
                                 readable_size(settings().cache_bytes)));
  }

  void try_a_program() {
    const std::string source = workspace_.new_file("trial.hip", kTrialProgram);
    const std::string program = workspace_.new_path("trial");
    try {
      workspace_.run({install_prefix() + "/bin/hipcc", "-O0", source, "-o", program});
      workspace_.run({program});
      found("Trial", "a HIP program builds, and gives the right answer");
    } catch (const driver::ToolFailure&) {
      problem("Trial", "a HIP program fails to build or to run, as the messages above show", "");
    } catch (const Error& error) {
      problem("Trial", error.what(), "");
    }
  }

  driver::Workspace workspace_{{}};
  unsigned problems_ = 0;
};

}  // namespace

bool examine_installation() { return Doctor().examine(); }

}  // namespace heddle::cli
