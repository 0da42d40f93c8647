// When a search must stop, and how each thread finds out.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>

#include "platform.h"

namespace fishcore {

using Nodes = std::int64_t;
inline constexpr Nodes kNoNodeLimit = std::numeric_limits<Nodes>::max() / 4;
inline constexpr double kNoTimeLimit = 1e18;

// Thrown through a search that has reached a limit. Tables only ever hold finished work.
struct Stopped {};

// Shared by the threads of one call.
class SearchLimits {
  public:
    // `poll` is called from the calling thread, about every kPollSeconds, and may throw.
    explicit SearchLimits(std::function<void()> poll = {}) : poll_(std::move(poll)) {}

    double seconds() const { return std::chrono::duration<double>(Clock::now() - began_).count(); }
    Nodes nodes() const { return nodes_.load(std::memory_order_relaxed); }
    // The positions visited. Nodes measure work, so they also count the passes of a network.
    Nodes visited() const { return visited_.load(std::memory_order_relaxed); }
    Nodes nodes_left() const { return node_limit_ - nodes(); }
    double seconds_left() const {
        return time_limit_ - seconds() - kept_back_.load(std::memory_order_relaxed) * kMicrosecond;
    }
    bool out_of_time() const { return abandoned_.load(std::memory_order_relaxed) || seconds_left() <= 0; }

    // For giving memory up again before the call returns.
    void keep_back(double seconds) {
        kept_back_.fetch_add(static_cast<int>(seconds / kMicrosecond), std::memory_order_relaxed);
    }
    void abandon() { abandoned_.store(true, std::memory_order_relaxed); }

    // Both count from the start of the call. Not while threads are searching.
    void allow(double seconds, Nodes nodes) {
        time_limit_ = seconds;
        node_limit_ = nodes;
    }
    // Leaves at least this much time, whatever was allowed before.
    void extend(double seconds) {
        if (const double left = seconds_left(); left < seconds) time_limit_ += seconds - left;
    }
    void set_halted(bool halted) { halted_.store(halted, std::memory_order_relaxed); }
    bool halted() const { return halted_.load(std::memory_order_relaxed); }

    void add(Nodes nodes, Nodes visited) {
        nodes_.fetch_add(nodes, std::memory_order_relaxed);
        visited_.fetch_add(visited, std::memory_order_relaxed);
    }
    bool spent() const { return halted() || nodes_left() <= 0 || out_of_time(); }

    void poll() {
        const double now = seconds();
        // Polling can wait for the GIL, which must not make the call late.
        if (!poll_ || now < next_poll_ || now + kPollSeconds / 2 > time_limit_) return;
        poll_();
        next_poll_ = seconds() + kPollSeconds;
    }

  private:
    using Clock = std::chrono::steady_clock;
    static constexpr double kMicrosecond = 1e-6;
    static constexpr double kPollSeconds = 0.025;

    alignas(64) std::atomic<Nodes> nodes_ = 0;
    std::atomic<Nodes> visited_ = 0;
    alignas(64) std::atomic<bool> halted_ = false;  // read at every node
    std::atomic<bool> abandoned_ = false;
    std::atomic<int> kept_back_ = 0;  // microseconds
    std::function<void()> poll_;
    Clock::time_point began_ = Clock::now();
    double next_poll_ = kPollSeconds;
    double time_limit_ = kNoTimeLimit;
    Nodes node_limit_ = kNoNodeLimit;
};

// One thread's count of nodes.
class NodeCounter {
  public:
    NodeCounter(SearchLimits& limits, bool polls) : limits_(limits), polls_(polls) {}

    SearchLimits& limits() const { return limits_; }
    Nodes nodes() const { return nodes_; }
    // Once for each position visited.
    void tick() {
        if (nodes_ >= next_check_ || limits_.halted()) check();
        ++nodes_;
    }
    // For further work on a position, that takes as long as these nodes. It stops at the very node that ticks would.
    void charge(int nodes) {
        for (int i = 0; i < nodes; ++i, ++charged_) tick();
    }

    // Hands in the nodes counted so far, and makes the next tick look at the limits afresh.
    void flush() {
        limits_.add(nodes_ - reported_, nodes_ - reported_ - charged_);
        charged_ = 0;
        reported_ = nodes_;
        next_check_ = nodes_;
    }

    // Calls `alarm` once, soon after this thread has counted `nodes`.
    void call_at(Nodes nodes, std::function<void()> alarm) {
        alarm_at_ = nodes;
        alarm_ = std::move(alarm);
        flush();
    }

    // For long work that visits no nodes.
    bool out_of_time() {
        if (polls_) limits_.poll();
        return limits_.out_of_time();
    }

  private:
    static constexpr Nodes kStride = 256;

    FISHCORE_NOINLINE void check() {
        flush();
        if (polls_) limits_.poll();
        if (limits_.spent()) throw Stopped{};
        if (nodes_ >= alarm_at_) {
            alarm_at_ = kNoNodeLimit;
            alarm_();
        }
        next_check_ = nodes_ + std::min(kStride, limits_.nodes_left());
    }

    SearchLimits& limits_;
    bool polls_;
    Nodes nodes_ = 0;
    Nodes reported_ = 0;
    Nodes charged_ = 0;  // of the nodes not yet reported
    Nodes next_check_ = 0;
    Nodes alarm_at_ = kNoNodeLimit;
    std::function<void()> alarm_;
};

}  // namespace fishcore
