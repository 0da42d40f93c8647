// Cells and players as the notation writes them.
#pragma once

#include <string>

#include "platform.h"

namespace fishcore {

// Where GCC 12 can see how short these are, it warns of overflows that cannot happen.

FISHCORE_NOINLINE inline std::string cell_name(int cell) {
    return {static_cast<char>('a' + cell % 8), static_cast<char>('1' + cell / 8)};
}
FISHCORE_NOINLINE inline std::string player_name(int player) { return {static_cast<char>('A' + player)}; }

}  // namespace fishcore
