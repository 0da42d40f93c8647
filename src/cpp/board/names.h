// Cells and players as the notation writes them.
#pragma once

#include <string>

namespace fishcore {

inline std::string cell_name(int cell) {
    return {static_cast<char>('a' + cell % 8), static_cast<char>('1' + cell / 8)};
}
inline std::string player_name(int player) { return {static_cast<char>('A' + player)}; }

}  // namespace fishcore
