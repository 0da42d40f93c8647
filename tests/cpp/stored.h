// Reads the rows of the stored .jsonl files.
#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "board/position.h"

namespace fishcore::checks {

// The text from `key` up to one of `ends`. Throws std::out_of_range if there is no such key.
inline std::string field(const std::string& row, const std::string& key, const char* ends) {
    const std::string rest = row.substr(row.find(key)).substr(key.size());
    return rest.substr(0, rest.find_first_of(ends));
}

template <class Number = int>
std::vector<Number> numbers(const std::string& row, const std::string& key, const char* ends) {
    std::istringstream list(field(row, key, ends));
    std::vector<Number> found;
    for (Number number = 0; list >> number; list.ignore()) found.push_back(number);
    return found;
}

// The stored positions spell out every field.
inline Position position_in(const std::string& row) {
    const std::vector<int> hand = numbers(row, " place=", " ");
    Layout layout{.rules = field(row, " rules=", "\"") == "classic" ? Rules::kClassic : Rules::kSc2023,
                  .players = static_cast<int>(hand.size()),
                  .turn = field(row, " turn=", " ").at(0) - 'A'};
    for (int player = 0; player < layout.players; ++player) {
        layout.hand.at(player) = hand[player];
        layout.taken.at(player) = {numbers(row, " fish=", " ").at(player), numbers(row, " floes=", " ").at(player)};
    }
    int cell = 0;
    for (const char letter : field(row, R"("position": ")", " ")) {
        if (letter >= 'A') {
            layout.penguins.at(letter - 'A') |= bit(cell);
        } else if (letter != '/') {
            layout.fish.at(cell++) = letter == '.' ? 0 : letter - '0';
        }
    }
    return Position(layout);
}

}  // namespace fishcore::checks
