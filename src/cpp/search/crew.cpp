#include "search/crew.h"

#include <chrono>
#include <system_error>
#include <utility>

namespace fishcore {
namespace {

constexpr Nodes kWorthHiring = 500;  // about as long as it takes to start and end a thread
constexpr Value kNoResult = 2 * kInfinite;
constexpr std::chrono::microseconds kEagerness{300};  // races follow each other faster than a sleeper wakes

}  // namespace

Crew::~Crew() {
    if (helpers_.empty()) return;
    announce(round_, -1 - round_);
    for (std::thread& helper : helpers_) helper.join();
}

Value Crew::race(const Job& job) {
    if (threads_ == 1) return job(lead_);
    job_ = &job;
    result_ = kNoResult;
    announce(round_, 1);
    if (!claims_) lead_.meter.call_at(kWorthHiring, [this] { hire(); });
    run(lead_);
    lead_.meter.call_at(kEndlessNodes, {});
    ++round_;
    wait_until([this] { return running_ == 0; });
    budget_.set_halted(false);
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
    if (result_ == kNoResult) throw Stopped{};
    return result_;
}

void Crew::hire() {
    claims_ = std::make_unique<Claims>();
    lead_.claims = claims_.get();
    helpers_.reserve(threads_ - 1);
    try {
        for (int number = 1; number < threads_ && !budget_.out_of_time(); ++number)
            helpers_.emplace_back([this, number] { serve(number); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads find the same answer
    }
}

void Crew::serve(int number) {
    Worker worker(tables_, budget_, number);
    worker.claims = claims_.get();
    for (int round = 0;;) {
        wait_until([&, last = round] {
            round = round_;
            return round < 0 || (round % 2 == 1 && round != last);
        });
        if (round < 0) return;
        // Either the lead sees this helper and waits for it, or the helper sees that the race has closed.
        ++running_;
        if (round_ == round) run(worker);
        announce(running_, -1);
    }
}

void Crew::run(Worker& worker) {
    try {
        result_ = (*job_)(worker);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): another thread finished, or the budget is spent
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (!error_ || &worker == &lead_) error_ = std::current_exception();
        budget_.abandon();
    }
    budget_.set_halted(true);
    worker.meter.flush();
}

void Crew::announce(std::atomic<int>& counter, int change) {
    {
        const std::scoped_lock lock(mutex_);
        counter += change;
    }
    changed_.notify_all();
}

template <class Condition>
void Crew::wait_until(Condition condition) {
    const auto give_up = std::chrono::steady_clock::now() + kEagerness;
    while (std::chrono::steady_clock::now() < give_up) {
        if (condition()) return;
        std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    changed_.wait(lock, condition);
}

}  // namespace fishcore
