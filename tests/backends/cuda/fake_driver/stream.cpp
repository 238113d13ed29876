// Streams, events and host functions.
#include "stream.h"

#include <algorithm>

namespace fake_cuda {
namespace {

struct Event {
  static constexpr char kKind[] = "event";

  Context* context = nullptr;
  bool is_timed = false;
  std::shared_ptr<Task> record;
};

using Events = Table<cu::Event, Event>;

std::shared_ptr<Stream> uncaptured_stream_at(cu::Stream handle) {
  auto stream = stream_at(handle);
  rule(!stream->is_capturing, "the stream must not be capturing");
  return stream;
}

}  // namespace

void Stream::add(Work work, std::shared_ptr<Task> also_after) {
  if (is_capturing) {
    captured.push_back(std::move(work));
  } else {
    last = add_task(*context, std::move(work), {last, std::move(also_after)});
  }
}

void Stream::synchronize() const {
  rule(!is_capturing, "the stream must not be capturing");
  wait_for(*context, last);
}

std::shared_ptr<Stream> stream_at(cu::Stream handle) {
  rule(handle != nullptr, "the default stream is for the program's other users of the driver");
  return use<Streams>(handle);
}

Work host_function_work(Callback function, void* argument) {
  rule(function != nullptr, "the function must not be null");
  const auto run = [=](Result) {
    function(argument);
    return Result::success;
  };
  return {"a host function", run, Runner::callback_thread};
}

std::vector<int> stream_priorities() {
  const std::lock_guard lock(driver_mutex());
  std::vector<int> priorities;
  for (const auto& [handle, stream] : Streams::all()) priorities.push_back(stream->priority);
  return priorities;
}

extern "C" {

Result cuStreamCreateWithPriority(cu::Stream* handle, unsigned flags, int priority) {
  return call(__func__, [&] {
    Context& context = current_context();
    rule(flags == cu::kStreamNonBlocking, "a stream must not wait for the default one, which others may use");
    priority = std::clamp(priority, gpu_at(context.gpu).greatest_priority, 0);
    *handle = Streams::add(std::make_shared<Stream>(Stream{&context, priority}));
  });
}

Result cuStreamDestroy_v2(cu::Stream handle) {
  return call(__func__, [&] {
    stream_at(handle);
    Streams::remove(handle);
  });
}

Result cuStreamQuery(cu::Stream handle) {
  return call(__func__, [&] { need(is_done(uncaptured_stream_at(handle)->last), Result::not_ready); });
}

Result cuStreamSynchronize(cu::Stream handle) {
  return call(__func__, [&] { stream_at(handle)->synchronize(); });
}

// The event may be of any context.
Result cuStreamWaitEvent(cu::Stream stream, cu::Event event, unsigned flags) {
  return call(__func__, [&] {
    rule(flags == 0, "the flags must be 0");
    uncaptured_stream_at(stream)->add({}, Events::get(event)->record);
  });
}

Result cuLaunchHostFunc(cu::Stream stream, Callback function, void* argument) {
  return call(__func__, [&] { stream_at(stream)->add(host_function_work(function, argument)); });
}

Result cuStreamAddCallback(cu::Stream stream, void (*function)(cu::Stream, Result, void*), void* argument,
                           unsigned flags) {
  return call(__func__, [&] {
    rule(flags == 0, "the flags must be 0");
    const auto run = [=](Result fault) {
      function(stream, fault, argument);
      return Result::success;
    };
    uncaptured_stream_at(stream)->add({"a callback", run, Runner::callback_thread, nullptr, true});
  });
}

Result cuEventCreate(cu::Event* handle, unsigned flags) {
  return call(__func__, [&] {
    rule(flags < 4, "the flags must be known");
    *handle = Events::add(std::make_shared<Event>(Event{&current_context(), (flags & cu::kEventUntimed) == 0}));
  });
}

Result cuEventDestroy_v2(cu::Event handle) {
  return call(__func__, [&] {
    use<Events>(handle);
    Events::remove(handle);
  });
}

Result cuEventRecord(cu::Event event_handle, cu::Stream stream_handle) {
  return call(__func__, [&] {
    const auto event = use<Events>(event_handle);
    const auto stream = uncaptured_stream_at(stream_handle);
    stream->add({});
    event->record = stream->last;
  });
}

Result cuEventQuery(cu::Event handle) {
  return call(__func__, [&] { need(is_done(use<Events>(handle)->record), Result::not_ready); });
}

Result cuEventSynchronize(cu::Event handle) {
  return call(__func__, [&] {
    const auto event = use<Events>(handle);
    wait_for(*event->context, event->record);
  });
}

Result cuEventElapsedTime(float* milliseconds, cu::Event start_handle, cu::Event end_handle) {
  return call(__func__, [&] {
    const auto start = use<Events>(start_handle);
    const auto end = use<Events>(end_handle);
    rule(start->is_timed && end->is_timed && start->record && end->record, "both events must be timed and recorded");
    need(start->record->is_done && end->record->is_done, Result::not_ready);
    *milliseconds = static_cast<float>(end->record->done_ms - start->record->done_ms);
  });
}
}

}  // namespace fake_cuda
