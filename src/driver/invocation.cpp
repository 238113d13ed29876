#include "driver/invocation.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "driver/dependencies.h"
#include "driver/flags.h"
#include "support/error.h"

namespace heddle::driver {
namespace {

using Names = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view word, Names names) { return std::ranges::find(names, word) != names.end(); }

/// The value of a flag with one of these names, whether it is joined to the name or follows it.
std::optional<std::string> value_of(const CommandLine& words, Names names) {
  for (std::string_view name : names) {
    if (words.size() == 1 && words[0].starts_with(name)) return words[0].substr(name.size());
    if (name.ends_with('=')) name.remove_suffix(1);
    if (words.size() == 2 && words[0] == name) return words[1];
  }
  return std::nullopt;
}

std::vector<std::string> split_at_commas(const std::string& list) {
  std::vector<std::string> items(1);
  for (const char character : list) {
    if (character == ',') {
      items.emplace_back();
    } else {
      items.back() += character;
    }
  }
  return items;
}

class Parser {
 public:
  explicit Parser(Personality personality) : personality_(personality) {}

  Invocation parse(const CommandLine& arguments) && {
    if (personality_ == Personality::hipcc) take_flag({"-O3"}, Sides::both);
    for (size_t at = 0; at < arguments.size();) {
      if (arguments[at].empty()) {
        ++at;
      } else if (arguments[at] == "-" || arguments[at][0] != '-') {
        take_input(arguments[at++]);
      } else {
        const CommandLine words = next_flag(arguments, at);
        if (!words[0].starts_with("-Xarch_")) {
          take_flag(words, Sides::both);
        } else {
          take_flag({words[1]}, words[0] == "-Xarch_host" ? Sides::host_only : Sides::device_only);
        }
      }
    }
    finish();
    return std::move(result_);
  }

 private:
  static CommandLine next_flag(const CommandLine& arguments, size_t& at) {
    CommandLine words{arguments[at++]};
    if (takes_separate_value(words[0])) {
      if (at == arguments.size()) fail(Status::invalid_value, "{} needs a value", words[0]);
      words.push_back(arguments[at++]);
    }
    return words;
  }

  void take_input(const std::string& path) {
    const std::string language = language_.empty() ? language_by_name(path) : language_;
    const std::string extension = std::filesystem::path(path).extension();
    const bool is_source = !language.empty() || path == "-" ||
                           is_one_of(extension, {".i", ".ii", ".s", ".S", ".ll", ".bc", ".h", ".hh", ".hpp", ".hxx"});
    // Objects and libraries ignore -x, because build systems put -x hip in the flags of the link command too.
    if (!is_source || is_one_of(extension, {".o", ".a", ".so"})) {
      result_.inputs.push_back({InputKind::linker_file, path, ""});
    } else if (is_one_of(language, {"hip", "cu", "cuda"})) {
      result_.inputs.push_back({InputKind::single_source, path, "hip"});
    } else {
      result_.inputs.push_back({InputKind::host_source, path, language});
    }
  }

  std::string language_by_name(const std::string& path) const {
    const std::string extension = std::filesystem::path(path).extension();
    if (is_one_of(extension, {".hip", ".HIP", ".cu", ".CU"})) return "hip";
    if (is_one_of(extension, {".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CPP"})) {
      return personality_ == Personality::hipcc ? "hip" : "c++";
    }
    return extension == ".c" ? "c" : "";
  }

  void take_flag(const CommandLine& words, Sides sides) {
    const std::string& flag = words[0];
    if (flag == "-Xcompiler") {
      require(words.size() == 2, Status::invalid_value, "-Xcompiler cannot be the value of another flag");
      for (const std::string& inner : split_at_commas(words[1])) take_flag({inner}, Sides::host_only);
      return;
    }
    if (take_action(words) || take_dependency_flag(words) || take_gpu_flag(words) || take_sycl_flag(flag)) return;
    if (sides != Sides::host_only) note_device_settings(flag);
    note_link_settings(flag);

    const Audience audience = audience_of(flag);
    if (audience == Audience::nobody) return;
    if (audience == Audience::linker) {
      for (const std::string& word : words) result_.inputs.push_back({InputKind::linker_flag, word, ""});
      return;
    }
    const bool for_host = sides != Sides::device_only;
    const bool for_device = sides != Sides::host_only && audience == Audience::everyone;
    result_.flags.push_back({.words = words, .for_host = for_host, .for_device = for_device});
    if (flag == "-Ofast" && sides != Sides::host_only) take_flag({"-ffast-math"}, Sides::device_only);
    // Clang's driver forwards this flag only with a CUDA or ROCm toolchain, so set the underlying option directly.
    if (for_device && flag.starts_with("-f") && flag.ends_with("-flush-denormals-to-zero")) {
      const std::string mode = flag.starts_with("-fno-") ? "ieee" : "preserve-sign";
      take_flag({"-Xclang", "-fdenormal-fp-math-f32=" + mode}, Sides::device_only);
    }
  }

  bool stop_after(Stage stage) {
    result_.stage = std::min(result_.stage, stage);
    return true;
  }

  bool take_action(const CommandLine& words) {
    const std::string& flag = words[0];
    if (flag == "-E") return stop_after(Stage::preprocess);
    if (flag == "-fsyntax-only") return stop_after(Stage::check_syntax);
    if (flag == "-S") return stop_after(Stage::assembly);
    if (flag == "-c") return stop_after(Stage::object);

    if (is_one_of(flag, {"--help", "-help", "-h"})) {
      result_.show_help = true;
    } else if (flag == "--version") {
      result_.show_version = true;
    } else if (is_one_of(flag, {"-v", "--verbose"})) {
      result_.verbose = true;
    } else if (flag == "-###") {
      result_.verbose = result_.dry_run = true;
    } else if (const auto output = value_of(words, {"--output=", "-o"})) {
      result_.output = *output;
    } else if (const auto language = value_of(words, {"--language=", "-x"})) {
      language_ = *language == "none" ? "" : *language;
    } else {
      result_.asks_clang |= is_query(flag);
      result_.emit_llvm |= flag == "-emit-llvm";
      result_.uses_openmp |= is_one_of(flag, {"-fopenmp", "-fopenmp=libomp"});
      return false;
    }
    return true;
  }

  bool take_dependency_flag(const CommandLine& words) {
    const std::string& flag = words[0];
    DependencyRequest& request = result_.dependencies;
    if (is_one_of(flag, {"-M", "-MM", "-MD", "-MMD"})) {
      request.wanted = true;
      request.with_system_headers = !flag.starts_with("-MM");
      if (!flag.ends_with('D')) stop_after(Stage::list_dependencies);
    } else if (flag == "-MP") {
      request.with_phony_targets = true;
    } else if (const auto file = value_of(words, {"-MF"})) {
      request.file = *file;
    } else if (const auto target = value_of(words, {"-MT"})) {
      request.targets.push_back(*target);
    } else if (const auto unquoted = value_of(words, {"-MQ"})) {
      request.targets.push_back(quote_for_make(*unquoted));
    } else if (const auto path = value_of(words, {"-Wp,-MD,", "-Wp,-MMD,"})) {
      request.file = *path;
      take_dependency_flag({split_at_commas(flag)[1]});
    } else {
      return false;
    }
    return true;
  }

  bool take_gpu_flag(const CommandLine& words) {
    const std::string& flag = words[0];
    if (const auto list = value_of(words, {"--offload-arch=", "--amdgpu-target=", "--cuda-gpu-arch=", "-arch="})) {
      std::ranges::copy(split_at_commas(*list), std::back_inserter(chips_.architectures));
    } else if (const auto unwanted = value_of(words, {"--no-offload-arch=", "--no-cuda-gpu-arch="})) {
      for (const std::string& name : split_at_commas(*unwanted))
        std::erase_if(chips_.architectures, [&](const std::string& each) { return name == "all" || name == each; });
    } else if (is_one_of(flag, {"-fgpu-rdc", "-fcuda-rdc", "-fno-gpu-rdc", "-fno-cuda-rdc"})) {
      result_.relocatable_device_code = !flag.starts_with("-fno-");
    } else if (is_one_of(flag, {"-mwavefrontsize64", "-mno-wavefrontsize64"})) {
      chips_.warp_size = flag.starts_with("-mno-") ? 32 : 64;
    } else if (is_one_of(flag, {"--cuda-host-only", "--offload-host-only"})) {
      result_.sides = Sides::host_only;
    } else if (is_one_of(flag, {"--cuda-device-only", "--offload-device-only", "--genco"})) {
      result_.sides = Sides::device_only;
    } else if (is_one_of(flag, {"--cuda-compile-host-device", "--offload-host-device"})) {
      result_.sides = Sides::both;
    } else {
      const bool tunes_amd_code = flag == "-mllvm" && words.back().find("-amdgpu-") != std::string::npos;
      return tunes_amd_code || flag.starts_with("-mcpu=gfx") || flag == "-lamdhip64";
    }
    return true;
  }

  bool take_sycl_flag(const std::string& flag) {
    if (is_one_of(flag, {"-fsycl", "-fno-sycl"})) {
      result_.sycl = flag == "-fsycl";
    } else if (flag == "-fsycl-device-only") {
      result_.sycl = true;
      result_.sides = Sides::device_only;
    } else {
      return false;
    }
    return true;
  }

  void note_device_settings(const std::string& flag) {
    if (flag.starts_with("-O")) asked_for_no_optimisation_ = flag == "-O0";
    if (is_one_of(flag, {"-g", "-g2", "-g3", "-ggdb", "-ggdb2", "-ggdb3", "-glldb"}) || flag.starts_with("-gdwarf")) {
      result_.device_debug_info = asked_for_variables_ = true;
    } else if (is_one_of(flag, {"-g1", "-ggdb1", "-gline-tables-only", "-gmlt"})) {
      result_.device_debug_info = true;
      asked_for_variables_ = false;
    } else if (is_one_of(flag, {"-g0", "-ggdb0"})) {
      result_.device_debug_info = false;
    }
  }

  void note_link_settings(const std::string& flag) {
    if (is_one_of(flag, {"-r", "--emit-static-lib", "-no-hip-rt"})) result_.links_runtime = false;
    if (is_one_of(flag, {"-static", "--static", "-static-pie"})) static_flag_ = flag;
  }

  void finish() {
    for (Input& input : result_.inputs) {
      if (result_.sycl && input.language == "c++") input = {InputKind::single_source, input.path, "hip", true};
    }
    const char* usual_chips = std::getenv("HCC_AMDGPU_TARGET");
    if (personality_ == Personality::hipcc && chips_.architectures.empty() && usual_chips != nullptr &&
        *usual_chips != '\0')
      chips_.architectures = split_at_commas(usual_chips);
    result_.chip = choose_chip(chips_);
    result_.sycl_warp_size = chips_.warp_size;
    result_.device_unoptimised = asked_for_no_optimisation_ && asked_for_variables_ && result_.device_debug_info;
    if (result_.sides == Sides::device_only) stop_after(Stage::object);
    if (result_.stage == Stage::link && result_.links_runtime && !static_flag_.empty()) {
      fail(Status::not_supported, "{}: Heddle's runtime is a shared library, so a program cannot be wholly static",
           static_flag_);
    }
  }

  Personality personality_;
  Invocation result_;
  ChipRequest chips_;
  std::string language_;  // From the latest -x.
  std::string static_flag_;
  bool asked_for_no_optimisation_ = false;
  bool asked_for_variables_ = false;
};

}  // namespace

Invocation parse_invocation(const CommandLine& arguments, Personality personality) {
  return Parser(personality).parse(arguments);
}

}  // namespace heddle::driver
