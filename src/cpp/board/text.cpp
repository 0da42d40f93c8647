#include "board/text.h"

#include <stdexcept>
#include <vector>

namespace fishcore {
namespace {

// -1 if the cell has no penguin.
int owner_of(const State& state, int cell) {
    for (int player = 0; player < state.players; ++player) {
        if ((state.penguins[player] & bit(cell)) != 0) return player;
    }
    return -1;
}

std::string obstacle_on(const State& state, int cell) {
    return owner_of(state, cell) < 0 ? cell_name(cell) + " is water" : "a penguin is in the way on " + cell_name(cell);
}

// The numbers after `name`, one character apart.
std::vector<int> numbers_after(const std::string& text, const std::string& name) {
    std::vector<int> numbers;
    const std::size_t start = text.find(name);
    if (start == std::string::npos) return numbers;
    numbers.push_back(0);
    for (std::size_t i = start + name.size(); i < text.size() && text[i] != ' '; ++i) {
        if (text[i] < '0' || text[i] > '9') {
            numbers.push_back(0);
        } else {
            numbers.back() = (10 * numbers.back() + text[i] - '0') % 1000;
        }
    }
    return numbers;
}

}  // namespace

std::string text_of(const Position& position) {
    const State& state = position.state();
    std::string text;
    for (int cell = 0; cell < kCells; ++cell) {
        const int owner = owner_of(state, cell);
        const int fish = position.uncounted_fish(cell);
        if (owner >= 0) text += player_name(owner);
        text += owner < 0 && fish == 0 ? '.' : static_cast<char>('0' + fish);
        if (cell % 8 == 7 && cell != kCells - 1) text += '/';
    }
    const auto add_field = [&](const char* name, auto number_of) {
        for (int player = 0; player < state.players; ++player)
            text.append(player == 0 ? name : ",").append(std::to_string(number_of(player)));
    };
    text.append(" turn=").append(player_name(state.turn));
    add_field(" place=", [&](int player) { return int{state.hand[player]}; });
    add_field(" fish=", [&](int player) { return position.taken(player).fish; });
    add_field(" floes=", [&](int player) { return position.taken(player).floes; });
    text += position.rules() == Rules::kClassic ? " rules=classic" : " rules=sc2023";
    if (const auto [rows, columns] = position.size(); rows != 8 || columns != 8)
        text.append(" size=").append(std::to_string(rows)).append("x").append(std::to_string(columns));
    return text;
}

// It reads carelessly, and then makes sure by writing the position again.
std::optional<Position> position_of(const std::string& text) {
    try {
        Layout layout{.rules = text.find("sc2023") == std::string::npos ? Rules::kClassic : Rules::kSc2023};
        std::size_t i = 0;
        for (int cell = 0; cell < kCells; ++cell, i += cell % 8 == 0 ? 2 : 1) {
            if (text.at(i) >= 'A') layout.penguins.at(text[i++] - 'A') |= bit(cell);
            layout.fish[cell] = text.at(i) == '.' ? 0 : text[i] - '0';
        }
        layout.turn = text.at(i + std::string_view("turn=").size()) - 'A';
        const auto hand = numbers_after(text, "place=");
        const auto fish = numbers_after(text, "fish=");
        const auto floes = numbers_after(text, "floes=");
        layout.players = static_cast<int>(hand.size());
        for (int player = 0; player < layout.players; ++player) {
            layout.hand.at(player) = hand[player];
            layout.taken.at(player) = {fish.at(player), floes.at(player)};
        }
        const auto side = [](int cells) { return static_cast<std::uint8_t>(std::clamp(cells, 1, 8)); };
        if (const auto size = numbers_after(text, "size="); !size.empty())
            layout.size = {side(size[0]), side(size.at(1))};
        if (const Position position(layout); text_of(position) == text) return position;
    } catch (const std::logic_error&) {  // the full reader words the cause
        return std::nullopt;
    }
    return std::nullopt;
}

std::string why_illegal(const Position& position, Move move) {
    if (position.is_over()) return "the game is over";
    const State& state = position.state();
    const std::string mover = player_name(state.turn);
    const std::string target = cell_name(move.to);
    if (move.places()) {
        if (!state.placing()) return mover + " has no penguin left to place";
        if ((state.free & bit(move.to)) == 0) return obstacle_on(state, move.to);
        return target + " has " + std::to_string(position.uncounted_fish(move.to)) +
               " fish, and penguins are placed on one-fish floes";
    }
    if (state.placing()) return mover + " must place a penguin: nobody slides until all are placed";
    const std::string source = cell_name(move.from);
    if (const int owner = owner_of(state, move.from); owner != state.turn) {
        const std::string found =
            owner < 0 ? source + " has no penguin" : "the penguin on " + source + " is " + player_name(owner) + "'s";
        return "not your penguin: " + found + ", and it is " + mover + "'s turn";
    }
    if (move.from == move.to) return "a slide must end on another floe";
    if ((slides(move.from, ~bit(move.from)) & bit(move.to)) == 0)
        return source + " to " + target + " is not a straight line";
    const Bitboard blocked = (between(move.from, move.to) | bit(move.to)) & ~state.free;
    return obstacle_on(state, move.from < move.to ? lsb(blocked) : kCells - 1 - std::countl_zero(blocked));
}

}  // namespace fishcore
