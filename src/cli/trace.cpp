#include "cli/trace.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "cli/child.h"
#include "support/error.h"
#include "trace/summary.h"
#include "trace/trace_events.h"

namespace heddle::cli {
namespace {

namespace fs = std::filesystem;

/// Creates the log in a sparse in-memory file, which lasts as long as this process.
trace::Log& create_log() {
  const int file = memfd_create("heddle-trace", MFD_CLOEXEC);
  void* memory = file >= 0 && ftruncate(file, sizeof(trace::Log)) == 0
                     ? mmap(nullptr, sizeof(trace::Log), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                     : MAP_FAILED;
  if (memory == MAP_FAILED) fail(Status::system, "cannot make room for the trace: {}", std::strerror(errno));
  // Pass a path and not a descriptor, because launchers such as mpirun close the descriptors that they inherit.
  setenv(trace::kLogVariable, format("/proc/{}/fd/{}", fs::read_symlink("/proc/self").string(), file).c_str(), 1);
  auto& log = *static_cast<trace::Log*>(memory);
  log.format = trace::kLogFormat;
  return log;
}

void write_trace(const trace::Timeline& timeline, const std::string& program, const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "we");
  if (file == nullptr) fail_to_write(path);
  trace::write_trace_events(timeline, fs::path(program).filename(), file);
  const bool has_failed = std::ferror(file) != 0;
  if (std::fclose(file) != 0 || has_failed) fail_to_write(path);
}

}  // namespace

int trace_program(const TraceOptions& options, const std::string& file, const CommandLine& arguments) {
  check_writable(options.output, file);
  trace::Log& log = create_log();
  if (!options.graph_folder.empty()) {
    std::error_code error;
    fs::create_directories(options.graph_folder, error);
    if (error) fail(Status::system, "cannot make the folder {}: {}", options.graph_folder, error.message());
    fs::canonical(options.graph_folder).string().copy(log.graph_folder, sizeof log.graph_folder - 1);
  }

  driver::Workspace workspace({});
  const uint64_t begin_ns = trace::now_ns();
  const ExitStatus status = run_observed("trace", file, arguments, workspace);
  const trace::Timeline timeline(log, begin_ns, trace::now_ns());

  std::string report = timeline.threads.empty()
                           ? format("{} made no HIP, SYCL or Unified Runtime call through Heddle.\n", file)
                           : trace::summarize(timeline);
  if (status.signal != 0) report += format("The program was ended by a signal: {}\n", strsignal(status.signal));
  if (!options.graph_folder.empty()) report += format("Graphs in {}: {}\n", options.graph_folder, log.graphs.load());
  std::fputs(report.c_str(), stderr);
  write_trace(timeline, file, options.output);
  std::fprintf(stderr, "Wrote %s, which ui.perfetto.dev opens.\n", options.output.c_str());
  return status.code;
}

}  // namespace heddle::cli
