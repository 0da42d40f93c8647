// The threads of one call. They last only for the call, so a fork between calls is safe.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/search_thread.h"

namespace fishcore {

class ThreadPool {
  public:
    using Job = std::function<Value(SearchThread&)>;

    ThreadPool(SearchLimits& limits, int threads) : limits_(limits), threads_(threads), main_(limits, 0) {}
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    int threads() const { return threads_; }
    SearchThread& main() { return main_; }

    // Runs `job` until it has finished on one thread, and gives that one's result. Throws Stopped if it finished on
    // none. The helpers start only once the call has done enough work to pay for them.
    Value race(const Job& job);

  private:
    void start_helpers();
    void helper_loop();
    void run(SearchThread& thread);
    void announce(std::atomic<int>& counter, int change);
    template <class Condition>
    void wait_until(Condition condition);

    SearchLimits& limits_;
    int threads_;
    SearchThread main_;
    std::unique_ptr<BusyTable> busy_;  // null until the helpers have started
    std::vector<NativeThread> helpers_;
    std::atomic<int> numbered_ = 0;  // helpers that have taken a number

    std::mutex mutex_;
    std::condition_variable changed_;
    std::atomic<int> round_ = 0;    // odd while a race is open, and negative when the helpers are to end
    std::atomic<int> running_ = 0;  // helpers in the race
    const Job* job_ = nullptr;
    std::atomic<Value> result_ = 0;
    std::exception_ptr error_;  // under the mutex
};

}  // namespace fishcore
