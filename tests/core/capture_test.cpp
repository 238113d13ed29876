// Capturing a queue's commands into a graph.
#include <thread>

#include "core/graph/executable_graph.h"
#include "fixtures.h"

namespace heddle {
namespace {

class CaptureTest : public testing::Test {
 protected:
  void link(Queue& from, Queue& to) const {
    from.submit({Signal{event}});
    to.submit({Wait{event}});
  }

  const std::shared_ptr<Queue> origin = new_queue(QueueKind::blocking);
  const std::shared_ptr<Queue> side = new_queue();
  const std::shared_ptr<Event> event = new_event();
  Trace trace;
};

TEST_F(CaptureTest, AForkAndAJoinMakeADiamondAndRunNothing) {
  origin->begin_capture(CaptureMode::global);
  origin->submit(trace.note(1));
  link(*origin, *side);
  EXPECT_EQ(side->capture_info().id, origin->capture_info().id);
  origin->submit(trace.note(2));
  side->submit(trace.note(3));
  link(*side, *origin);
  origin->submit(trace.note(4));
  EXPECT_FAILS(capture_unmatched, side->end_capture());
  const std::shared_ptr<Graph> graph = origin->end_capture();
  EXPECT_FALSE(side->is_capturing());
  device().synchronize();
  EXPECT_TRUE(trace.values.empty());
  EXPECT_EQ(graph->size(), 4u);
  EXPECT_EQ(graph->edges().size(), 4u);
  EXPECT_EQ(graph->roots().size(), 1u);
}

TEST_F(CaptureTest, ABranchMustBeJoined) {
  origin->begin_capture(CaptureMode::global);
  link(*origin, *side);
  side->submit(trace.note(1));
  EXPECT_FAILS(capture_unjoined, origin->end_capture());
  EXPECT_FALSE(side->is_capturing());
  EXPECT_FAILS(illegal_state, origin->end_capture());
}

TEST_F(CaptureTest, EachMistakeSpoilsItAndThenTheQueueWorksAgain) {
  const std::pair<Status, std::function<void()>> mistakes[] = {
      {Status::capture_unsupported, [&] { origin->synchronize(); }},
      {Status::capture_unsupported, [] { refuse_unsafe_during_capture(); }},
      {Status::capture_implicit, [] { device().default_queue()->submit({}); }},
      {Status::captured_event, [&] { event->synchronize(); }},
  };
  for (const auto& [status, mistake] : mistakes) {
    origin->begin_capture(CaptureMode::global);
    origin->submit({Signal{event}});
    EXPECT_EQ(status_of(mistake), status);
    EXPECT_EQ(origin->capture_info().status, CaptureStatus::invalidated);
    EXPECT_FAILS(capture_invalidated, origin->submit({}));
    EXPECT_FAILS(capture_invalidated, origin->end_capture());
    EXPECT_FAILS(success, origin->synchronize());
  }
}

TEST_F(CaptureTest, TheModeSaysWhichThreadsMayMakeUnsafeCalls) {
  const auto elsewhere = [](auto body) {
    return std::async(std::launch::async, [&] { return status_of(body); }).get();
  };
  const auto unsafe = [] { refuse_unsafe_during_capture(); };
  origin->begin_capture(CaptureMode::relaxed);
  EXPECT_EQ(status_of(unsafe), Status::success);
  EXPECT_EQ(elsewhere([&] { origin->end_capture(); }), Status::success);

  origin->begin_capture(CaptureMode::this_thread);
  EXPECT_EQ(elsewhere(unsafe), Status::success);
  EXPECT_EQ(elsewhere([&] { origin->end_capture(); }), Status::capture_wrong_thread);
  origin->end_capture();

  origin->begin_capture(CaptureMode::global);
  EXPECT_EQ(elsewhere([&] { exchange_thread_capture_mode(CaptureMode::relaxed), unsafe(); }), Status::success);
  EXPECT_EQ(elsewhere(unsafe), Status::capture_unsupported);
  EXPECT_FAILS(capture_invalidated, origin->end_capture());
}

TEST_F(CaptureTest, TwoCapturesCannotMerge) {
  origin->begin_capture(CaptureMode::relaxed);
  side->begin_capture(CaptureMode::relaxed);
  EXPECT_FAILS(capture_merge, link(*origin, *side));
}

TEST_F(CaptureTest, ACopyUsesItsPageableAddressesAtEachReplay) {
  int from = 1;
  int to = 0;
  origin->begin_capture(CaptureMode::global);
  origin->submit_copy(copy_command(&to, &from, sizeof to));
  ExecutableGraph graph(*origin->end_capture());
  EXPECT_EQ(to, 0);
  for (from = 2; from < 4; ++from) {
    side->launch(graph);
    side->synchronize();
    EXPECT_EQ(to, from);
  }
}

}  // namespace
}  // namespace heddle
