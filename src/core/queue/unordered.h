// Front ends run an out-of-order queue in order. A checker must still know which order the program asked for.
#pragma once

#include "core/observer.h"
#include "core/queue/queue.h"

namespace heddle {

inline bool order_is_checked() { return observer != nullptr && observer->checks_order(); }

/// While this lasts, what the thread submits to the queue is one piece of work, for which its fences stand. It counts
/// as following only the fences that it waits for, and the queue's latest fence from outside such a piece.
/// Make one only if order_is_checked(), and only for a non-blocking queue.
class UnorderedWork {
 public:
  explicit UnorderedWork(Queue& queue) {
    observer->unordered_work(true);
    try {
      queue.record();  // Tells the observer which queue is meant.
    } catch (...) {
      observer->unordered_work(false);
      throw;
    }
  }
  UnorderedWork(const UnorderedWork&) = delete;
  ~UnorderedWork() { observer->unordered_work(false); }
};

}  // namespace heddle
