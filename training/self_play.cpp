// Writes GameRows, from games with `nodes` for each move.
#include "games.h"

namespace fishcore::training {
namespace {

constexpr int kLeastFloes = 6;          // smaller positions teach nothing
constexpr int kAlwaysKeptFrom = 18;     // floes
constexpr double kProofsPerSearch = 2;  // in nodes
constexpr int kRandomPercent = 4;       // searches also judge positions after poor moves
constexpr int kRunnerUpPercent = 12;
constexpr std::array<float, 3> kHindsight{0.75F, 0.97F, 0.85F};  // by Kind

void write_row(const Game& game, const Step& step, Kind kind) {
    const State& state = step.state;
    GameRow row{Snapshot::of(state, game.ice(), game.lone()), {}, {}, {}};
    for (int seat = 0; seat < state.players && kind == Kind::kMore; ++seat) {
        const int player = (state.turn + seat) % state.players;
        row.fish[seat] = (step.result[player] - static_cast<float>(state.score[player])) / kFish;
    }
    if (kind != Kind::kMore) {
        const float to_come = (step.result[0] - static_cast<float>(state.margin(game.player))) / kFish;
        row.fish[0] = kind == Kind::kTwo && state.turn != game.player ? -to_come : to_come;
    }
    for (int i = 0; i < std::min<int>(GameRow::kBestMoves, std::ssize(step.moves)); ++i) {
        row.moves[i] = static_cast<std::uint8_t>(policy_place(state, step.moves[i].second));
        row.weights[i] = static_cast<std::uint8_t>(255 * std::min(step.moves[i].first / step.moves[0].first, 1.0F));
    }
    write(row);
}

void play_game(Random& random, Tables& tables, Kind kind, int players, Nodes nodes) {
    Game game(random, tables, kind, players);
    while (game.goes_on() && count(game.state.free) >= (kind == Kind::kTwo ? kLeastFloes : 0)) {
        const bool provable =
            kind != Kind::kMore && predicted_proof_nodes(game.state) <= kProofsPerSearch * static_cast<double>(nodes);
        const Step& step = game.label(provable ? std::min<Nodes>(nodes / 3, 12 * count(game.state.free)) : nodes);
        if (provable) game.prove();
        const int choices = static_cast<int>(step.moves.size());
        const int draw = below(random, 100);
        const int among = draw < kRandomPercent ? choices : draw < kRandomPercent + kRunnerUpPercent ? 5 : 1;
        game.play(step.moves[below(random, std::min(among, choices))].second);
    }
    if (game.state.free != 0 && !game.steps.empty()) game.steps.back().plays_best = false;  // the end was not played
    game.add_hindsight(kHindsight[static_cast<int>(kind)]);
    for (const Step& step : game.steps) {
        const int floes = count(step.state.free);
        if (floes >= kLeastFloes && below(random, kAlwaysKeptFrom) < floes) write_row(game, step, kind);
    }
}

}  // namespace

void self_play(Task& task) {
    Tables tables(16 << 20);
    for (int game = 0; game < task.games; ++game)
        play_game(task.random, tables, task.kind, task.players_in(game), task.nodes);
}

}  // namespace fishcore::training
