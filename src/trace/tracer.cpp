// The observer that `heddle trace` loads into a program.
#include <cstdio>

#include "core/graph/dot.h"
#include "core/observer.h"
#include "core/queue/command_stream.h"
#include "support/error.h"
#include "support/files.h"
#include "support/kernel_name.h"
#include "trace/log.h"
#include "trace/traced_queue.h"
#include "trace/work.h"

namespace heddle::trace {
namespace {

class Tracer final : public Observer {
 public:
  std::vector<std::unique_ptr<backend::Device>> open_devices() override {
    const ObservedCall call("open the devices");
    return discover_devices();
  }

  std::shared_ptr<backend::Queue> watch(std::shared_ptr<backend::Queue> queue, const CommandStream& stream) override {
    return make_traced_queue(std::move(queue), stream.device(), stream.kind());
  }

  void entered(const char* call, Progress) override { push(Kind::call, call); }
  void left(const char*, int result) override { leave(result); }
  void compiling(const KernelIdentity& kernel, const std::string& symbol) override {
    const std::string start = kernel_text(kernel) + '\n';
    push(Kind::compile, start + full_kernel_name(symbol, kMaxTextBytes - start.size()));
  }
  void compiled(bool was_cached) override { leave(was_cached); }

  void instantiated(const Graph& graph) override {
    const char* folder = log()->graph_folder;
    if (*folder == '\0') return;
    try {
      write_file(format("{}/graph-{}.dot", folder, ++log()->graphs),
                 to_dot(graph, [](const Node& node) { return label_of(node.command()); }));
    } catch (const Error& error) {
      std::fprintf(stderr, "heddle: %s\n", error.what());
    }
  }

 private:
  static void leave(int code) {
    if (Record* record = pop()) record->code = code;
  }
};

}  // namespace
}  // namespace heddle::trace

heddle::Observer* heddle_make_observer() {
  return heddle::trace::log() != nullptr ? new heddle::trace::Tracer : nullptr;
}
