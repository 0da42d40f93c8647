// Positions from the engine's own games, for tests, benchmarks and training.
#pragma once

#include "board/deal.h"
#include "engine/engine.h"

namespace fishcore {

// One with exactly `floes` free floes. Throws std::invalid_argument if the games do not come to one.
Position sample(Engine& engine, const Setup& setup, int floes, std::uint64_t seed, const std::function<void()>& poll);

}  // namespace fishcore
