// Positions and moves in words. docs/rules.md has the notation.
#pragma once

#include <optional>
#include <string>

#include "board/names.h"
#include "board/position.h"

namespace fishcore {

// A small board has all eight rows too, so that a program which reads the text need not know about sizes.
std::string text_of(const Position& position);

// A short cut for what `text_of` wrote, which programs read by the million. Any other text gives nothing.
std::optional<Position> position_of(const std::string& text);

// For a move that is not one of the position's.
std::string why_illegal(const Position& position, Move move);

}  // namespace fishcore
