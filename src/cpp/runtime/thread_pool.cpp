#include "runtime/thread_pool.h"

#include <chrono>
#include <system_error>
#include <thread>
#include <utility>

namespace fishcore {
namespace {

constexpr Nodes kStartHelpersAt = 500;  // about as long as it takes to start and end a thread
constexpr Value kNoResult = 2 * kInfinite;
constexpr std::chrono::microseconds kSpinTime{300};  // races follow each other faster than a sleeper wakes

}  // namespace

ThreadPool::~ThreadPool() {
    if (helpers_.empty()) return;
    announce(round_, -1 - round_);
    for (NativeThread& helper : helpers_) join_thread(helper);
}

Value ThreadPool::race(const Job& job) {
    if (threads_ == 1) return job(main_);
    job_ = &job;
    result_ = kNoResult;
    announce(round_, 1);
    if (!busy_) main_.counter.call_at(kStartHelpersAt, [this] { start_helpers(); });
    run(main_);
    main_.counter.call_at(kNoNodeLimit, {});
    ++round_;
    wait_until([this] { return running_ == 0; });
    limits_.set_halted(false);
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
    if (result_ == kNoResult) throw Stopped{};
    return result_;
}

void ThreadPool::start_helpers() {
    busy_ = std::make_unique<BusyTable>();
    main_.busy = busy_.get();
    helpers_.reserve(threads_ - 1);
    const auto help = [](void* pool) -> void* {
        static_cast<ThreadPool*>(pool)->helper_loop();
        return nullptr;
    };
    try {
        while (std::ssize(helpers_) < threads_ - 1 && !limits_.out_of_time())
            helpers_.push_back(start_thread(help, this));
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads find the same answer
    }
}

void ThreadPool::helper_loop() {
    SearchThread thread(limits_, ++numbered_);
    thread.busy = busy_.get();
    for (int round = 0;;) {
        wait_until([&, last = round] {
            round = round_;
            return round < 0 || (round % 2 == 1 && round != last);
        });
        if (round < 0) return;
        // Either the main thread sees this helper and waits for it, or the helper sees that the race has closed.
        ++running_;
        if (round_ == round) run(thread);
        announce(running_, -1);
    }
}

void ThreadPool::run(SearchThread& thread) {
    try {
        result_ = (*job_)(thread);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): another thread finished, or a limit is reached
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (!error_ || &thread == &main_) error_ = std::current_exception();
        limits_.abandon();
    }
    limits_.set_halted(true);
    thread.counter.flush();
}

void ThreadPool::announce(std::atomic<int>& counter, int change) {
    {
        const std::scoped_lock lock(mutex_);
        counter += change;
    }
    changed_.notify_all();
}

template <class Condition>
void ThreadPool::wait_until(Condition condition) {
    const auto give_up = std::chrono::steady_clock::now() + kSpinTime;
    while (std::chrono::steady_clock::now() < give_up) {
        if (condition()) return;
        std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    changed_.wait(lock, condition);
}

}  // namespace fishcore
