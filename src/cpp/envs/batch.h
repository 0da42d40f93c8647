// Many games, stepped together. Each array that is passed has one row for each game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "board/deal.h"
#include "board/random.h"
#include "envs/actions.h"
#include "envs/observation.h"

namespace fishcore {

class Batch {
  public:
    Batch(std::size_t size, const Setup& setup, std::uint64_t seed);

    std::size_t size() const { return games_.size(); }
    int players() const { return setup_.players; }
    const Position& position(std::size_t game) const { return games_.at(game).position; }

    // With a seed, game i gets the board of seed + i, and all later chance follows from that seed.
    void deal(const bool* chosen, std::optional<std::uint64_t> seed);
    void load(std::size_t game, const Position& position);

    // What decides the later deals and random actions.
    using Generators = std::pair<std::uint64_t, std::uint64_t>;
    Generators generators() const { return {boards_.state(), moves_.state()}; }
    void set_generators(Generators states);

    // Finished games ignore their action. If any other is illegal, nothing moves and that game is returned.
    std::optional<std::size_t> step(const std::int64_t* actions, float* rewards, bool* done);

    void random_actions(std::int64_t* actions);
    void masks(std::uint8_t* masks) const;
    void observations(std::optional<int> observer, Feature* planes) const;
    void turns(std::int64_t* turns) const;
    void scores(std::int64_t* scores) const;

  private:
    struct Game {
        explicit Game(const Position& start) : position(start), choices(start) {}
        Position position;
        Choices choices;
    };

    void reseed(std::uint64_t seed);

    Setup setup_;
    SplitMix64 boards_{0};  // apart from moves_, so that the boards dealt do not depend on who plays
    SplitMix64 moves_{0};
    std::vector<Game> games_;
    std::vector<Move> checked_;  // another thread could change the caller's actions after they were checked
};

}  // namespace fishcore
