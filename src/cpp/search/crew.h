// The threads of one call.
#pragma once

#include <functional>
#include <memory>

#include "search/worker.h"

namespace fishcore {

class Crew {
  public:
    Crew(Tables& tables, Budget& budget, int threads)
        : tables_(tables), budget_(budget), threads_(threads), lead_(tables, budget, 0) {}

    int threads() const { return threads_; }
    Worker& lead() { return lead_; }

    // Runs `job` on every thread until it has finished on one, and gives that one's result. Throws Stopped if it
    // finished on none. The other threads last only for the call, so a fork between calls is safe.
    Value race(const std::function<Value(Worker&)>& job);

  private:
    Tables& tables_;
    Budget& budget_;
    int threads_;
    Worker lead_;
    std::unique_ptr<Claims> claims_;
};

}  // namespace fishcore
