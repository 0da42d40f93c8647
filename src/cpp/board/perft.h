#pragma once

#include <cstdint>
#include <functional>

#include "board/state.h"

namespace fishcore {

// The number of move sequences of length `depth`. `poll` is called now and then, and may throw.
std::uint64_t perft(const State& state, const Ice& ice, int depth, const std::function<void()>& poll);

}  // namespace fishcore
