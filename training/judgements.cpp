// Writes JudgementRows, from games that start at random and then go on as well as the engine can play.
#include "games.h"

namespace fishcore::training {
namespace {

constexpr double kProvenUpTo = 12;  // times the nodes of a search
constexpr Nodes kMuchLonger = 8;    // times the nodes

void write_rows(const Game& game, const Step& step, Kind kind, const Chances& shares, const PlayTables& tables) {
    const State& state = step.state;
    const Opinion opinion = tables.opinion(state, reaches_of(state), game.lone());
    Reading unsearched{0, 0, {static_cast<float>(margin_by(opinion, state, game.player))}};
    for (int player = 0; player < state.players && kind == Kind::kMore; ++player)
        unsearched.margins[player] = static_cast<float>(margin_in(opinion.scores(state), state.players, player));
    const Reading& longest = step.readings.back();
    const float truth = kind == Kind::kMore ? longest.margins[state.turn] : step.result[0];
    const auto write_row = [&](const Reading& reading) {
        const float miss = std::abs(reading.margins[kind == Kind::kMore ? state.turn : 0] - truth);
        write(JudgementRow{state.players, static_cast<std::int16_t>(reading.depth),
                           static_cast<std::int8_t>(count(state.free)), static_cast<std::int8_t>(state.in_hand()),
                           static_cast<std::int16_t>(proof_doublings(state)),
                           kind == Kind::kMore ? 0 : static_cast<float>(opinion.doubt()),
                           step.proven || kMuchLonger * reading.nodes <= longest.nodes ? miss : -1, reading.margins,
                           reading.chances, shares});
    };
    write_row(unsearched);
    std::ranges::for_each(step.readings, write_row);
}

void judge_game(Random& random, Tables& tables, Kind kind, int players, Nodes nodes) {
    Game game(random, tables, kind, players);
    const int random_moves = below(random, 2 * players);
    const int blunder_at = below(random, 60);  // so that some games are lopsided
    int best_from = 0;
    for (int ply = 0; game.goes_on(); ++ply) {
        const double cost = predicted_proof_nodes(game.state);
        const bool provable = kind != Kind::kMore && cost <= kProvenUpTo * static_cast<double>(nodes);
        const bool errs = ply < random_moves || (ply == blunder_at && ply < 16);
        const Step& step = game.search(errs ? 1 : provable ? std::min(static_cast<Nodes>(cost), 3 * nodes) : nodes);
        if (provable) game.prove();
        if (errs) best_from = ply + 1;
        game.play(step.moves[errs ? below(random, static_cast<int>(step.moves.size())) : 0].second);
    }
    game.add_hindsight(1);  // a longer search shares too many of a shorter one's errors to stand for the truth
    const Chances shares = shares_of(game.state.score, game.state, 1);
    for (int ply = 0; const Step& step : game.steps)
        write_rows(game, step, kind, ply++ >= best_from ? shares : Chances{}, tables.play);
}

}  // namespace

void judgements(Task& task) {
    Tables tables(64 << 20);
    for (int game = 0; game < task.games; ++game)
        judge_game(task.random, tables, task.kind, task.players_in(game), task.nodes);
}

}  // namespace fishcore::training
