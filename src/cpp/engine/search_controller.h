// One call to the engine: its limits, its threads and its reports.
#pragma once

#include "engine/query.h"
#include "runtime/thread_pool.h"

namespace fishcore {

class SearchController {
  public:
    // `known` gives what a report says.
    SearchController(const SearchOptions& options, const Listener& listener, std::function<Solutions()> known = {})
        : options_(options),
          listener_(listener),
          known_(std::move(known)),
          limits_([this] { poll(); }),
          pool_(limits_, options.threads) {}

    const SearchOptions& options() const { return options_; }
    ThreadPool& pool() { return pool_; }
    Nodes nodes() const { return limits_.nodes(); }
    Nodes visited() const { return limits_.visited(); }
    Solutions known() const { return known_(); }
    double seconds() const { return limits_.seconds(); }

    Solution with_effort(Solution found) const {
        found.nodes = nodes();
        found.visited = visited();
        found.seconds = seconds();
        return found;
    }

    bool is_over() {
        allow(kNoNodeLimit, 1);
        limits_.poll();
        return limits_.spent();
    }

    // The nodes that the whole call is likely to get, at the speed that it has had so far.
    double affordable_nodes() const {
        return std::min(static_cast<double>(options_.nodes),
                        options_.seconds * static_cast<double>(nodes() + 1) / seconds());
    }

    // Runs `work` for at most `nodes`, or until the call has used `share` of its limits. True if it finished.
    template <class Work>
    bool run_for(Nodes nodes, const Work& work, double share = 1) {
        allow(nodes, share);
        return finishes(work);
    }

    // The same past the call's limits, for a small thing that the answer needs.
    template <class Work>
    bool run_overtime(Nodes nodes, const Work& work) {
        limits_.allow(options_.seconds, this->nodes() + nodes);
        limits_.extend(kOvertimeSeconds);
        return finishes(work);
    }

    // Also happens by itself, several times a second.
    void report() {
        pool_.main().counter.flush();
        if (!listener_.progress) return;
        listener_.progress(known_());
        reported_at_ = seconds();
    }

  private:
    static constexpr double kReportSeconds = 0.07;
    static constexpr double kOvertimeSeconds = 0.002;

    void allow(Nodes nodes, double share) {
        const auto in_all = static_cast<Nodes>(static_cast<double>(options_.nodes) * share);
        limits_.allow(options_.seconds * share, std::min(in_all, this->nodes() + nodes));
    }

    template <class Work>
    bool finishes(const Work& work) {
        const struct Flush {
            NodeCounter& counter;
            ~Flush() { counter.flush(); }
        } flush{pool_.main().counter};
        try {
            work();
        } catch (const Stopped&) {
            return false;
        }
        return true;
    }

    void poll() {
        if (listener_.poll) listener_.poll();
        if (seconds() >= reported_at_ + kReportSeconds) report();
    }

    SearchOptions options_;
    const Listener& listener_;
    std::function<Solutions()> known_;
    SearchLimits limits_;
    ThreadPool pool_;
    double reported_at_ = 0;
};

}  // namespace fishcore
