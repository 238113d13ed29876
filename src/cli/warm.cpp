#include "cli/warm.h"

#include <elf.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <mutex>
#include <set>
#include <sstream>
#include <thread>

#include "core/device/device.h"
#include "core/module/kernel.h"
#include "core/module/module.h"
#include "driver/output.h"
#include "driver/workspace.h"
#include "jit/cache.h"
#include "jit/compile.h"
#include "support/container_search.h"
#include "support/error.h"
#include "support/files.h"
#include "support/settings.h"

namespace heddle::cli {
namespace {

constexpr std::string_view kElfMagic = "\177ELF";
constexpr const char* kDynamicLoader = "/lib64/ld-linux-x86-64.so.2";

/// The section header table comes last, so it shows whether the file is whole. The dynamic loader crashes if it is not.
bool is_truncated(std::string_view elf) {
  Elf64_Ehdr header{};
  if (elf.copy(reinterpret_cast<char*>(&header), sizeof header) != sizeof header) return true;
  return header.e_ident[EI_CLASS] == ELFCLASS64 &&
         (header.e_shoff > elf.size() || header.e_shnum * sizeof(Elf64_Shdr) > elf.size() - header.e_shoff);
}

/// The shared libraries that `program` needs, in the order in which their constructors run. Heddle's own are left out,
/// because they hold no kernels.
std::vector<std::string> libraries_of(const std::string& program) {
  driver::Workspace workspace({});
  const std::string list = workspace.new_path("libraries");
  // For a file that is not dynamically linked, this fails and lists nothing.
  workspace
      .start({kDynamicLoader, "--list", std::filesystem::absolute(program)}, {.output = list, .error = "/dev/null"})
      .wait();
  std::vector<std::string> libraries;
  std::istringstream lines(read_file(list));
  for (std::string line; std::getline(lines, line);) {
    constexpr std::string_view kArrow = " => ";  // As in "\tNAME => PATH (ADDRESS)".
    const size_t arrow = line.find(kArrow);
    const size_t start = arrow != std::string::npos ? arrow + kArrow.size() : 1;
    const std::string path = line.substr(start, line.rfind(" (") - start);
    if (!line.starts_with("\tlibheddle") && access(path.c_str(), R_OK) == 0) libraries.insert(libraries.begin(), path);
  }
  return libraries;
}

/// The device code that a process would have after loading the given files.
class DeviceCode {
 public:
  void add(const std::string& path) {
    if (!seen_.insert(std::filesystem::weakly_canonical(path)).second) return;
    const std::string& bytes = files_.emplace_back(read_file(path));
    if (bytes.starts_with(kElfMagic)) {
      if (is_truncated(bytes)) fail(Status::invalid_binary, "{} is truncated", path);
      for (const std::string& library : libraries_of(path)) {
        if (seen_.insert(std::filesystem::weakly_canonical(library)).second)
          add_embedded(library, files_.emplace_back(read_file(library)));
      }
      add_embedded(path, bytes);
    } else if (find_container(bytes) == 0) {
      naming(path, [&] { modules_.push_back(Module::load(bytes)); });
    } else {
      fail(Status::invalid_binary, "{} is {}", path,
           bytes.empty() ? "empty" : "not a program, a library or a container of device code");
    }
  }

  std::vector<std::shared_ptr<Kernel>> kernels() const {
    std::vector<std::shared_ptr<Kernel>> all;
    for (const auto& module : modules_) {
      for (const ModuleImage& image : module->images()) {
        for (const KernelInfo& kernel : image.kernels) all.push_back(module->kernel(kernel.name));
      }
    }
    return all;
  }

 private:
  static void naming(const std::string& path, const auto& step) {
    try {
      step();
    } catch (const Error& error) {
      fail(error.status(), "{}: {}", path, error.what());
    }
  }

  void add_embedded(const std::string& path, std::string_view rest) {
    for (size_t start = find_container(rest); start != std::string_view::npos; start = find_container(rest)) {
      rest.remove_prefix(start);
      // Validate first, because registration trusts the container's length.
      naming(path, [&] { read_container(rest); });
      modules_.push_back(Module::register_embedded(rest.data()));
      rest.remove_prefix(container_at(rest.data()).size());
    }
  }

  std::set<std::filesystem::path> seen_;
  std::deque<std::string> files_;  // The modules point into these.
  std::vector<std::shared_ptr<Module>> modules_;
};

void compile_ahead(Kernel& kernel, Device& device) {
  if (device.info().target != Target::cpu) {
    kernel.attributes(device);
    return;
  }
  // The block shapes are not known yet, so compile the code that works for any shape, which a grid this large selects.
  // There are two such variants: one for blocks whose rows fill whole warps, and one for the rest. Kernel::launch only
  // prepares a launch, so nothing runs.
  const Arguments arguments(kernel.info().argument_bytes);
  for (const uint32_t rows : {1U, 2U}) {
    if (rows == 1 || kernel.info().max_threads != 1)
      kernel.launch(device, {.grid = {UINT32_MAX, 1, 1}, .block = {1, rows, 1}}, arguments);
  }
}

/// Counts finished kernels across threads, and shows a progress bar if standard error is a terminal.
class Progress {
 public:
  explicit Progress(size_t total) : total_(total) { draw(); }
  ~Progress() { erase(); }

  size_t failures() const { return failures_; }

  /// `error` is empty on success.
  void finish_one(const std::string& error) {
    const std::lock_guard lock(mutex_);
    ++done_;
    if (!error.empty()) {
      ++failures_;
      erase();
      std::fprintf(stderr, "heddle: %s\n", error.c_str());
    }
    draw();
  }

 private:
  static constexpr size_t kWidth = 40;

  void draw() const {
    const std::string bar(kWidth * done_ / total_, '#');
    if (is_shown_) std::fputs(format("\r[{:<{}}] {}/{} kernels", bar, kWidth, done_, total_).c_str(), stderr);
  }

  void erase() const {
    if (is_shown_) std::fputs("\r\x1b[K", stderr);
  }

  const bool is_shown_ = isatty(STDERR_FILENO) != 0;
  const size_t total_;
  std::mutex mutex_;
  size_t done_ = 0;
  size_t failures_ = 0;
};

/// Compiles the kernels in parallel, and returns the number that failed.
size_t compile_all(const std::vector<std::shared_ptr<Kernel>>& kernels) {
  // Devices of one architecture share their code.
  std::vector<Device*> targets;
  std::set<std::string> architectures;
  for (Device* device : devices()) {
    if (architectures.insert(device->info().architecture).second) targets.push_back(device);
  }

  Progress progress(kernels.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t index = next++; index < kernels.size(); index = next++) {
      try {
        for (Device* device : targets) compile_ahead(*kernels[index], *device);
        progress.finish_one("");
      } catch (const Error& error) {
        progress.finish_one(error.what());
      }
    }
  };
  std::vector<std::jthread> threads(std::min<size_t>(settings().threads, kernels.size()));
  for (std::jthread& thread : threads) thread = std::jthread(work);
  threads.clear();
  return progress.failures();
}

}  // namespace

void warm_cache(const std::vector<std::string>& files) {
  const jit::Cache cache = jit::user_cache();
  if (const std::string obstacle = cache.obstacle(); !obstacle.empty())
    fail(Status::system, "the kernel cache is unusable, because {}", obstacle);

  DeviceCode code;
  for (const std::string& file : files) code.add(file);
  const std::vector<std::shared_ptr<Kernel>> kernels = code.kernels();
  if (kernels.empty()) fail(Status::not_found, "{} holds no kernel that Heddle built", display_command(files));

  if (const size_t failures = compile_all(kernels); failures != 0)
    fail(Status::compile_failed, "{} of {} kernels did not compile", failures, kernels.size());
  driver::write_output(
      "-", format("{} kernel{} ready in {}\n", kernels.size(), kernels.size() == 1 ? " is" : "s are", cache.folder()));
}

}  // namespace heddle::cli
