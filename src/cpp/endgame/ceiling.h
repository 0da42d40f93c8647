#pragma once

#include <functional>

#include "board/state.h"
#include "endgame/sketch.h"

namespace fishcore {

// No less than the best catch in one region or its sketch, and usually equal to it.
// `catch_in` is asked for the best catch of one penguin in some smaller regions; an upper bound will do.
Value catch_ceiling(const Sketch& sketch, const Ice& ice, const std::function<Value(Region)>& catch_in);

}  // namespace fishcore
