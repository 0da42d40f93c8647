// Every table of an engine, and how the memory is divided between them.
#pragma once

#include <cstddef>
#include <optional>

#include "play/alpha_beta.h"
#include "play/mcts.h"
#include "solve/context.h"

namespace fishcore {

struct Tables {
    static constexpr std::size_t kMostEvaluationBytes = std::size_t{8} << 20;  // about what a processor's cache holds

    explicit Tables(std::size_t bytes, const PlayNetworks& networks = play_networks())
        : capacity(bytes),
          solo(bytes / 8),
          proof(solo, bytes / 4 * 3, bytes / 16),
          play(proof, bytes / 16, std::min(bytes / 16, kMostEvaluationBytes), networks) {}

    // Whether `state` lies on the same ice as the positions before it, so that what is known holds for it too.
    bool is_for(const State& state, const Ice& ice) const;
    // Forgets everything unless it does. Both throw std::bad_alloc; the second opens only the table of catches.
    void prepare(const State& state, const Ice& ice);
    void prepare_ice(const State& state, const Ice& ice);
    void forget();

    std::size_t capacity;
    SoloTable solo;
    ProofTables proof;
    PlayTables play;
    std::optional<Mcts> trees;  // never beside the tables of sliding proofs, whose share of the memory they take
};

// Does what the first search would otherwise have to.
void load_networks();

}  // namespace fishcore
