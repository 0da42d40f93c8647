// The playing weights against those in the file that FISHCORE_RIVAL_WEIGHTS names. Each deal is played from every seat.
// Writes a float for each: the share that was won, where a half is fair.
#include <cstdlib>

#include "games.h"

namespace fishcore::training {
namespace {

// One engine has the seat of `player`, and the other all the rest.
State played_out(Start start, Kind kind, int player, Engine& own, Engine& others, Nodes nodes) {
    auto& [state, ice] = start;
    while (state.skip_stuck(ice)) {
        Engine& engine = state.turn == player ? own : others;
        engine.forget();  // or the one with several seats would find more of its work done
        state.play(kind == Kind::kCoalition ? engine.solve(state, ice, player, {.nodes = nodes}, Goal::kMove).line[0]
                                            : engine.choose(state, ice, {.nodes = nodes}),
                   ice);
    }
    state.free = 0;
    return state;
}

float share_of(Random& random, Kind kind, int players, Engine& ours, Engine& theirs, Nodes nodes) {
    Start start = random_start(random, players);
    if (kind == Kind::kCoalition) {  // the lone player loses anyway, so it is the margins that are compared
        const int lone = below(random, players);
        const Value gain = played_out(start, kind, lone, ours, theirs, nodes).margin(lone) -
                           played_out(start, kind, lone, theirs, ours, nodes).margin(lone);
        return gain > 0 ? 1 : gain == 0 ? 0.5F : 0;
    }
    float points = 0;
    for (int seat = 0; seat < players; ++seat) {
        const State end = played_out(start, kind, seat, ours, theirs, nodes);
        points += shares_of(end.score, end, 1)[seat];
    }
    return points / 2;
}

}  // namespace

void match(Task& task) {
    const char* rival = std::getenv("FISHCORE_RIVAL_WEIGHTS");
    const auto networks = std::make_unique<PlayNetworks>(Bundle::from_file(rival != nullptr ? rival : ""));
    Engine ours(32 << 20);
    Engine theirs(32 << 20, *networks);
    for (int game = 0; game < task.games; ++game)
        write(share_of(task.random, task.kind, task.players_in(game), ours, theirs, task.nodes));
}

}  // namespace fishcore::training
