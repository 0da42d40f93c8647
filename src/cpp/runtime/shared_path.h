// Stops a thread that is searching below a position which another thread has settled meanwhile.
//
// Each thread keeps the positions on its path that others may share, and now and then looks them up in the table.
// Nobody has to tell it, so the cost does not grow with the number of threads.
#pragma once

#include <optional>

#include "runtime/limits.h"

namespace fishcore {

template <class Result>
class SharedPath {
  public:
    // What `search` returns, or what `look_up` does if it has the answer first. `nodes` is this thread's count.
    template <class LookUp, class Search>
    Result search_unless_settled(Nodes nodes, const LookUp& look_up, Search search) {
        if (nodes >= next_look_) {
            next_look_ = nodes + kNodesPerLook;
            leave_settled();
        }
        const Step step{*this, last_, &look_up, [](const void* call) { return (*static_cast<const LookUp*>(call))(); }};
        last_ = &step;
        try {
            return search();
        } catch (const Settled& settled) {
            if (settled.step != &step) throw;
            return settled.value;
        }
    }

  private:
    static constexpr Nodes kNodesPerLook = 64;  // unwinding costs about as much

    struct Step {
        SharedPath& path;
        const Step* parent;
        const void* look_up;
        std::optional<Result> (*call)(const void*);

        ~Step() { path.last_ = parent; }
    };
    struct Settled {
        const Step* step;
        Result value;
    };

    FISHCORE_NOINLINE void leave_settled() const {
        Settled highest{};
        for (const Step* step = last_; step != nullptr; step = step->parent) {
            if (const std::optional<Result> value = step->call(step->look_up)) highest = {step, *value};
        }
        if (highest.step != nullptr) throw Settled{highest};
    }

    const Step* last_ = nullptr;
    Nodes next_look_ = 0;
};

}  // namespace fishcore
