// Positions and moves in words. docs/rules.md has the notation.
#pragma once

#include <optional>
#include <string>

#include "board/position.h"

namespace fishcore {

inline std::string cell_name(int cell) {
    return {static_cast<char>('a' + cell % 8), static_cast<char>('1' + cell / 8)};
}
inline std::string player_name(int player) { return {static_cast<char>('A' + player)}; }

// A small board has all eight rows too, so that a program which reads the text need not know about sizes.
std::string text_of(const Position& position);

// A short cut for what `text_of` wrote, which programs read by the million. Any other text gives nothing.
std::optional<Position> position_of(const std::string& text);

// For a move that is not one of the position's.
std::string why_illegal(const Position& position, Move move);

}  // namespace fishcore
