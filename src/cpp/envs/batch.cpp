#include "envs/batch.h"

#include <algorithm>
#include <stdexcept>

namespace fishcore {

Batch::Batch(std::size_t size, const Setup& setup, std::uint64_t seed) : setup_(setup), checked_(size) {
    reseed(seed);
    games_.reserve(size);
    for (std::size_t i = 0; i < size; ++i) games_.emplace_back(fishcore::deal(setup_, seed + i));
}

void Batch::reseed(std::uint64_t seed) {
    SplitMix64 random(~seed);
    boards_ = SplitMix64(random.bits());
    moves_ = SplitMix64(random.bits());
}

void Batch::set_generators(Generators states) {
    boards_ = SplitMix64(states.first);
    moves_ = SplitMix64(states.second);
}

void Batch::deal(const bool* chosen, std::optional<std::uint64_t> seed) {
    if (seed) reseed(*seed);
    for (std::size_t i = 0; i < size(); ++i) {
        if (chosen[i]) games_[i] = Game(fishcore::deal(setup_, seed ? *seed + i : boards_.bits()));
    }
}

void Batch::load(std::size_t game, const Position& position) {
    if (position.state().players != players()) throw std::invalid_argument("the number of players differs");
    games_.at(game) = Game(position);
}

std::optional<std::size_t> Batch::step(const std::int64_t* actions, float* rewards, bool* done) {
    for (std::size_t i = 0; i < size(); ++i) {
        if (games_[i].position.is_over()) continue;
        const std::int64_t action = actions[i];
        if (!games_[i].choices.contains(action)) return i;
        checked_[i] = move_of(static_cast<int>(action), games_[i].position.state());
    }
    std::fill_n(rewards, size() * players(), 0.0F);
    for (std::size_t i = 0; i < size(); ++i, rewards += players()) {
        Position& position = games_[i].position;
        if (!position.is_over()) {
            position.play(checked_[i]);
            if (position.is_over()) {
                const auto earned = rewards_of(position);
                for (int player = 0; player < position.state().players && player < kMaxPlayers; ++player)
                    rewards[player] = static_cast<float>(earned[player]);
            }
        }
        done[i] = position.is_over();
    }
    for (auto& [position, choices] : games_) choices.update(position);
    return std::nullopt;
}

void Batch::random_actions(std::int64_t* actions) {
    for (const auto& [position, choices] : games_) {
        *actions++ = position.is_over() ? -1 : choices.draw(moves_);
    }
}

void Batch::masks(std::uint8_t* masks) const {
    for (const Game& game : games_) {
        game.choices.write_mask(masks);
        masks += kActions;
    }
}

void Batch::observations(std::optional<int> observer, Feature* planes) const {
    for (const Game& game : games_) {
        write_observation(game.position, observer.value_or(game.position.state().turn), planes);
        planes += std::ptrdiff_t{planes_for(players())} * kCells;
    }
}

void Batch::turns(std::int64_t* turns) const {
    for (const Game& game : games_) *turns++ = game.position.state().turn;
}

void Batch::scores(std::int64_t* scores) const {
    for (const Game& game : games_) {
        for (int player = 0; player < players(); ++player) {
            const auto [fish, floes] = game.position.taken(player);
            *scores++ = fish;
            *scores++ = floes;
        }
    }
}

}  // namespace fishcore
