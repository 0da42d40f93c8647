// Engines that are done with are emptied and kept for the next call. Fresh memory costs a page fault for every 4 KiB,
// which would be a fifth of the time of a small solve.
#pragma once

#include <array>
#include <atomic>
#include <memory>

#include "engine/engine.h"

namespace fishcore {

// Takes no lock, so it is safe across a fork.
class EnginePool {
  public:
    std::unique_ptr<Engine> take(std::size_t bytes) {
        for (std::atomic<Engine*>& slot : slots_) {
            std::unique_ptr<Engine> engine(slot.exchange(nullptr));
            if (engine && engine->bytes() == bytes) return engine;
        }
        return std::make_unique<Engine>(bytes);
    }

    void keep(std::unique_ptr<Engine> engine) {
        engine->forget();
        for (auto slot = slots_.begin(); engine && slot != slots_.end(); ++slot)
            engine.reset(slot->exchange(engine.release()));
    }

  private:
    std::array<std::atomic<Engine*>, 4> slots_{};  // each holds at most 6 MiB
};

}  // namespace fishcore
