// The threads of one call. They last only for the call, so a fork between calls is safe.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "search/worker.h"

namespace fishcore {

class Crew {
  public:
    using Job = std::function<Value(Worker&)>;

    Crew(Tables& tables, Budget& budget, int threads)
        : tables_(tables), budget_(budget), threads_(threads), lead_(tables, budget, 0) {}
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew();

    int threads() const { return threads_; }
    Worker& lead() { return lead_; }

    // Runs `job` until it has finished on one thread, and gives that one's result. Throws Stopped if it finished on
    // none. The helpers start only once the call has done enough work to pay for them.
    Value race(const Job& job);

  private:
    void hire();
    void serve(int number);
    void run(Worker& worker);
    void announce(std::atomic<int>& counter, int change);
    template <class Condition>
    void wait_until(Condition condition);

    Tables& tables_;
    Budget& budget_;
    int threads_;
    Worker lead_;
    std::unique_ptr<Claims> claims_;  // null until the helpers are hired
    std::vector<std::thread> helpers_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::atomic<int> round_ = 0;    // odd while a race is open, and negative when the helpers are to end
    std::atomic<int> running_ = 0;  // helpers in the race
    const Job* job_ = nullptr;
    std::atomic<Value> result_ = 0;
    std::exception_ptr error_;  // under the mutex
};

}  // namespace fishcore
