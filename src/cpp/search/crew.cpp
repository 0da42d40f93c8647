#include "search/crew.h"

#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace fishcore {

Value Crew::race(const std::function<Value(Worker&)>& job) {
    if (threads_ == 1) return job(lead_);
    if (!claims_) claims_ = std::make_unique<Claims>();

    constexpr Value kNone = 2 * kInfinite;
    std::atomic<Value> result = kNone;
    // Returns what went wrong, other than being stopped.
    const auto run = [&](Worker& worker) -> std::exception_ptr {
        std::exception_ptr error;
        worker.claims = claims_.get();
        try {
            result = job(worker);
        } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): another thread finished, or the budget is spent
        } catch (...) {
            error = std::current_exception();
            budget_.abandon();
        }
        budget_.set_halted(true);
        worker.claims = nullptr;
        worker.meter.flush();
        return error;
    };

    std::vector<std::thread> helpers;
    std::vector<std::exception_ptr> errors(threads_);
    helpers.reserve(threads_);
    try {
        for (int number = 1; number < threads_; ++number) {
            helpers.emplace_back([&, number] {
                Worker helper(tables_, budget_, number);
                errors[number] = run(helper);
            });
        }
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads find the same answer
    }
    errors[0] = run(lead_);
    for (std::thread& helper : helpers) helper.join();
    budget_.set_halted(false);
    for (const std::exception_ptr& error : errors) {
        if (error) std::rethrow_exception(error);
    }
    if (result == kNone) throw Stopped{};
    return result;
}

}  // namespace fishcore
