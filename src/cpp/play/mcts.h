// Play with three and four players, each for their own win: a max-n Monte Carlo tree search in which the graph network
// stands in for playouts and gives the priors. Averaging suits these games, where a rival's choice between equal moves
// can decide a third player's fate.
#pragma once

#include <memory>
#include <vector>

#include "play/skill.h"
#include "play/tables.h"
#include "runtime/thread_pool.h"

namespace fishcore {

struct MoveForecast {
    std::vector<Move> line;  // starts with the move
    Chances chances{};
    std::array<float, kMaxPlayers> margins{};
    float visits = 0;
    float votes = 0;  // the move with most is the one to play

    int doublings() const { return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(visits))); }
};

struct MctsOptions {
    int depth = kCells;
    std::size_t bytes = 0;
    int threads = 1;
    Skill skill = {};
    std::vector<Move> compared = {};  // if any, only these first moves are searched, and none is neglected
};

class MctsTree;

// Each thread grows a tree of its own.
class Mcts {
  public:
    // `state` must have a move.
    Mcts(PlayTables& tables, const State& state, MctsOptions options);
    ~Mcts();

    // Whether growing these trees further answers that question. Skill is not compared.
    bool is_about(const State& state, const MctsOptions& options) const;
    // Returns once there is nothing left to learn, and may be called again after Stopped.
    void grow(ThreadPool& pool);
    // Empty until the first moves have been evaluated. Not while the trees grow.
    std::vector<MoveForecast> forecasts() const;

  private:
    PlayTables& tables_;
    State state_;
    MctsOptions options_;
    std::vector<std::unique_ptr<MctsTree>> trees_;
};

}  // namespace fishcore
