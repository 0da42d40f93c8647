#include "engine/sample.h"

#include <stdexcept>
#include <string>

#include "board/random.h"

namespace fishcore {
namespace {

constexpr Nodes kNodesPerSampledMove = 1500;
constexpr int kGamesToChooseFrom = 4;
constexpr int kMostSampledGames = 100;

bool is_close(const Position& position) { return 3 * position.contested_floes() >= 2 * position.free_floes(); }

// The best of the moves that keep the ice contested and leave enough of it: `favourite` if it is one, or there is none.
Move close_move(Engine& engine, const Position& position, Move favourite, int floes) {
    Selection keeping{{}, 1};
    for (const Move move : position.moves()) {
        Position next = position;
        next.play(move);
        if (!is_close(next) || next.free_floes() < floes) continue;
        if (move == favourite) return move;
        keeping.moves.push_back(move);
    }
    if (keeping.moves.empty()) return favourite;
    const State& state = position.state();
    return engine.analyze(state, position.ice(), state.turn, keeping, {.depth = 3}, Goal::kLine)[0].line[0];
}

}  // namespace

// A game can end before `floes`, or pass it by when several sink at once. And the ice has mostly broken up by the time
// that 25 floes are left, so after the first game the players put that off.
Position sample(Engine& engine, const Setup& setup, int floes, std::uint64_t seed, const std::function<void()>& poll) {
    SplitMix64 random(seed);
    std::optional<Position> best;
    for (int games = 1; games <= kMostSampledGames; ++games) {
        Position position = deal(setup, random.bits());
        const SearchOptions options{.nodes = kNodesPerSampledMove, .skill = {random.bits(), Skill::kSlight}};
        while (position.free_floes() > floes && !position.is_over()) {
            poll();
            const Move move = engine.choose(position.state(), position.ice(), options);
            position.play(games == 1 ? move : close_move(engine, position, move, floes));
        }
        if (position.free_floes() == floes && !position.is_over() &&
            (!best || position.contested_floes() > best->contested_floes()))
            best = position;
        if (best && (is_close(*best) || games >= kGamesToChooseFrom)) return *best;
    }
    throw std::invalid_argument("none of " + std::to_string(kMostSampledGames) + " games came to a position with " +
                                std::to_string(floes) + " free floes");
}

}  // namespace fishcore
