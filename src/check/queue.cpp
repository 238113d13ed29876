#include "check/queue.h"

#include <utility>

#include "check/commands.h"
#include "check/host_guard.h"
#include "check/scheduler.h"
#include "check/words.h"

namespace heddle::check {
namespace {

class Point final : public Fence {
 public:
  explicit Point(std::shared_ptr<Operation> given) : operation(std::move(given)) {}

  backend::Device& device() const override { return *operation->device; }

  bool is_done() override {
    const bool may_tell = !queries_are_internal || Timeline::instance().is_known(operation->clock);
    const bool done = may_tell && Scheduler::instance().advance(operation.get());
    if (done) host_learns(operation->clock);
    device().fault().check();
    return done;
  }

  void wait() override {
    Scheduler::instance().wait(*operation);
    host_learns(operation->clock);
    device().fault().check();
  }

  bool has_passed() override {
    device().fault().check();
    return Timeline::instance().is_known(operation->clock) && Scheduler::instance().advance(operation.get());
  }

  void wait_until_passed() override {
    Scheduler::instance().wait(*operation);
    device().fault().check();
  }

  uint64_t time_ns() override { return operation->done_ns; }

  const std::shared_ptr<Operation> operation;
};

/// A graph whose steps are divided into chains. A chain runs in order, so it takes one entry in a Clock, as a queue
/// does.
struct Plan final : backend::Plan {
  struct Step {
    Command command;
    std::vector<uint32_t> dependencies;
    uint32_t chain = 0;
    bool has_successor = false;
    bool is_continued = false;
  };

  std::vector<Step> steps;
};

class Queue final : public backend::Queue {
 public:
  explicit Queue(cpu::Device& device) : device_(device) {}

  void submit(Command&& command) override {
    if (const auto* words = std::get_if<Words>(&command.work)) {
      for (const WordOperation& operation : words->operations) submit(in_checked_terms(operation, device_));
      return;
    }
    arm_host_guard();
    const bool may_hold_back = Scheduler::instance().may_hold_back(command);
    const auto stack = std::make_shared<HostStack>(HostStack::capture());
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Operation> added = append(add(std::move(command), {last_}, last_->clock, {stack, stream_}));
    lock.unlock();
    if (!may_hold_back) Scheduler::instance().advance(added.get());
  }

  void launch(const std::shared_ptr<backend::Plan>& plan) override {
    static std::atomic<uint64_t> launches = 0;
    arm_host_guard();
    bool may_hold_back = true;
    Origin origin{std::make_shared<HostStack>(HostStack::capture()), 0, ++launches};
    Operations nodes;
    Operations leaves;
    std::unique_lock lock(mutex_);
    for (const Plan::Step& step : static_cast<const Plan&>(*plan).steps) {
      Operations after;
      for (const uint32_t earlier : step.dependencies) after.push_back(nodes[earlier]);
      const Clock clock = joined(last_->clock, after);
      if (after.empty()) after.push_back(last_);
      origin.stream = step.chain;
      may_hold_back = may_hold_back && Scheduler::instance().may_hold_back(step.command);
      nodes.push_back(add(Command(step.command), after, clock, origin));
      if (!step.has_successor) leaves.push_back(nodes.back());
    }
    const std::shared_ptr<Operation> end = append(add({}, leaves, joined({}, leaves), {}));
    lock.unlock();
    if (!may_hold_back) Scheduler::instance().advance(end.get());
  }

  std::shared_ptr<Fence> record(bool) override { return std::make_shared<Point>(mark({})); }

  void wait(const std::shared_ptr<Fence>& fence) override { mark({static_cast<const Point&>(*fence).operation}); }

  void synchronize() override { Point(mark({})).wait(); }
  bool is_idle() override { return Point(mark({})).is_done(); }
  bool has_drained() override { return Point(mark({})).has_passed(); }

 private:
  struct Origin {
    std::shared_ptr<const HostStack> stack;
    uint32_t stream = 0;
    uint64_t graph_launch = 0;
  };

  static Clock joined(Clock clock, const Operations& operations) {
    for (const std::shared_ptr<Operation>& operation : operations) join(clock, operation->clock);
    return clock;
  }

  std::shared_ptr<Operation> mark(Operations after) {
    std::unique_lock lock(mutex_);
    const Clock clock = joined(last_->clock, after);
    after.push_back(last_);
    std::shared_ptr<Operation> added = append(add({}, after, clock, {}));
    lock.unlock();
    if (!options().shuffles) Scheduler::instance().advance(added.get());
    return added;
  }

  const std::shared_ptr<Operation>& append(std::shared_ptr<Operation> operation) {
    return last_ = std::move(operation);
  }

  std::shared_ptr<Record> make_record(const Command& command, const Origin& origin) const {
    if (std::holds_alternative<Marker>(command.work) || std::holds_alternative<HostCall>(command.work)) return nullptr;
    auto made = std::make_shared<Record>();
    made->what = std::holds_alternative<Copy>(command.work) ? "a copy" : "a fill";
    if (const auto* routine = std::get_if<LibraryCall>(&command.work)) made->what = routine->name;
    if (const auto* launch = std::get_if<Launch>(&command.work)) {
      made->code = &code_of(*launch);
      made->what = "kernel " + made->code->name;
      made->grid = launch->shape.grid;
      made->block = launch->shape.block;
    }
    made->is_poll = is_in_host_call;
    made->stack = origin.stack;
    made->queue = number_;
    made->graph_launch = origin.graph_launch;
    made->stream = origin.stream;
    return made;
  }

  /// Adds an operation that runs after all of `after`, and that the timeline orders after what `clock` covers.
  std::shared_ptr<Operation> add(Command&& command, const Operations& after, const Clock& clock, const Origin& origin) {
    auto operation = std::make_shared<Operation>(Operation{&device_, std::move(command), nullptr, clock});
    operation->record = make_record(operation->command, origin);
    if (operation->record) Timeline::instance().add(operation->record, operation->clock);
    Scheduler::instance().add(operation, after);
    return operation;
  }

  static inline std::atomic<uint32_t> queues_ = 0;

  cpu::Device& device_;
  const uint32_t number_ = ++queues_;
  const uint32_t stream_ = Timeline::instance().new_stream();
  std::mutex mutex_;
  std::shared_ptr<Operation> last_ = std::make_shared<Operation>(Operation{.device = &device_, .is_done = true});
};

}  // namespace

std::shared_ptr<backend::Queue> make_queue(cpu::Device& device) { return std::make_shared<Queue>(device); }

std::shared_ptr<backend::Plan> make_plan(std::span<const backend::PlanStep> steps) {
  auto plan = std::make_shared<Plan>();
  for (const backend::PlanStep& given : steps) {
    Plan::Step step{*given.command, given.dependencies};
    for (const uint32_t index : step.dependencies) {
      Plan::Step& earlier = plan->steps[index];
      earlier.has_successor = true;
      if (step.chain == 0 && !std::exchange(earlier.is_continued, true)) step.chain = earlier.chain;
    }
    if (step.chain == 0) step.chain = Timeline::instance().new_stream();
    plan->steps.push_back(std::move(step));
  }
  return plan;
}

}  // namespace heddle::check
