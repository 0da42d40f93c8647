// What the program `trainer` does. Each task writes its rows to standard output.
#pragma once

#include <string>

#include "deals.h"
#include "runtime/limits.h"

namespace fishcore::training {

// The playing networks, by the games that they are for.
enum class Kind : std::uint8_t { kTwo, kCoalition, kMore };

struct Task {
    Kind kind;
    Nodes nodes;
    Random random;
    int games;

    int players_in(int game) const { return kind == Kind::kTwo ? 2 : 3 + game % 2; }
};

void self_play(Task& task);
void judgements(Task& task);
void match(Task& task);
void proof_costs(Task& task);
void slide_costs(Task& task);
void probe_times(Task& task);
void proof_sizes(Task& task);

}  // namespace fishcore::training
