#include "play/mcts.h"

#include <cmath>
#include <numeric>
#include <vector>

#include "nn/value.h"

namespace fishcore {
namespace {

// Set by self-play.
constexpr Value kTemperature = 250;  // a lead that makes a win e times as likely
constexpr Value kTemperaturePerFloe = 10;
constexpr float kPriorSpread = 450;  // the same for a move's share of the first visits
constexpr float kPuct = 0.5F;
constexpr float kIdleVisits = 2000;

using Chances = std::array<float, kMaxPlayers>;

// Falls off like exp(-x), from operations that round alike on every machine.
float fading(float x) { return 1 / (1 + x * (1 + x * (0.5F + x * (1.0F / 6 + x / 24)))); }

// Each player's chance of winning, with a little for every fish so that play stays keen in a decided game.
Chances chances_of(const Scores& scores, const State& state) {
    const Value top = *std::max_element(scores.begin(), scores.begin() + state.players);
    const auto temperature =
        static_cast<float>(state.free == 0 ? 1 : kTemperature + kTemperaturePerFloe * count(state.free));
    Chances chances{};
    for (int player = 0; player < state.players; ++player)
        chances[player] = fading(static_cast<float>(top - scores[player]) / temperature);
    const float total = std::accumulate(chances.begin(), chances.end(), 0.0F);
    for (int player = 0; player < state.players; ++player) {
        chances[player] =
            chances[player] / total + static_cast<float>(margin_in(scores, state.players, player)) / (200 * kFish);
    }
    return chances;
}

struct TreeNode {
    Chances mean;
    float visits;
    float prior;
    std::uint32_t first_child;
    std::uint8_t children;
    bool finished;  // every line below has reached the end of the game, or the depth
    Move move;
};

class Tree {
  public:
    Tree(SoloTable& solo, SearchThread& thread, const State& root, int depth, Skill skill)
        : thread_(thread), solo_(solo, thread), root_(root), depth_(depth), skill_(skill) {
        nodes_.push_back({});
    }

    void grow(std::size_t bytes) {
        nodes_.reserve(bytes / sizeof(TreeNode) + kMaxMoves + 1);
        // Once the likely lines are all finished, visits add nothing new.
        const TreeNode& root = nodes_[0];
        while (!root.finished && nodes_.size() * sizeof(TreeNode) < bytes &&
               root.visits < kIdleVisits + 4 * static_cast<float>(nodes_.size())) {
            visit(nodes_[0], root_, 0);
        }
    }

    // How strongly this tree backs each move.
    void vote(std::array<float, kMaxMoves>& votes) const {
        const TreeNode& root = nodes_[0];
        const TreeNode* best = root.children == 0 ? nullptr : &best_child(root, root_.turn);
        for (int i = 0; i < root.children; ++i) {
            const TreeNode& child = nodes_[root.first_child + i];
            votes[i] = child.visits + child.mean[root_.turn] + (&child == best && child.finished ? root.visits : 0);
        }
    }

  private:
    Chances visit(TreeNode& node, const State& state, int ply) {
        thread_.counter.tick();
        if (node.finished) {
            ++node.visits;
            return node.mean;
        }
        Chances found{};
        if (node.children == 0) {
            expand(node, state, ply);
            found = best_child(node, state.turn).mean;
        } else {
            TreeNode& child = most_urgent_child(node, state.turn);
            State next = state.played(child.move, solo_.ice());
            Reaches reaches;
            if (!child.finished) keep_contested(next, solo_, reaches);
            found = visit(child, next, ply + 1);
        }
        ++node.visits;
        const auto children = nodes_.begin() + node.first_child;
        node.finished =
            std::all_of(children, children + node.children, [](const TreeNode& child) { return child.finished; });
        if (node.finished) return node.mean = best_child(node, state.turn).mean;
        // Later visits know more than the first.
        const float weight = 2 / (node.visits + 1);
        for (int player = 0; player < state.players; ++player)
            node.mean[player] += weight * (found[player] - node.mean[player]);
        return found;
    }

    void expand(TreeNode& node, const State& state, int ply) {
        const Moves moves = state.moves(solo_.ice());
        std::array<TreeNode, kMaxMoves> children;
        std::array<Value, kMaxMoves> margins;
        for (int i = 0; i < moves.size(); ++i) {
            thread_.counter.tick();
            State next = state.played(moves[i], solo_.ice());
            Scores scores = expected_scores(next, solo_);
            if (ply == 0) scores[state.turn] += skill_.error(state, moves[i]);
            margins[i] = margin_in(scores, state.players, state.turn);
            children[i] = {chances_of(scores, next), 1, 0, 0, 0, next.free == 0 || ply + 1 >= depth_, moves[i]};
        }
        const Value top = *std::max_element(margins.begin(), margins.begin() + moves.size());
        float total = 0;
        for (int i = 0; i < moves.size(); ++i)
            total += children[i].prior = fading(static_cast<float>(top - margins[i]) / kPriorSpread);
        for (int i = 0; i < moves.size(); ++i) children[i].prior /= total;
        thread_.counter.limits().note_memory(moves.size() * sizeof(TreeNode));
        node.first_child = static_cast<std::uint32_t>(nodes_.size());
        nodes_.insert(nodes_.end(), children.begin(), children.begin() + moves.size());
        node.children = static_cast<std::uint8_t>(moves.size());
    }

    const TreeNode& best_child(const TreeNode& node, int mover) const {
        const auto children = nodes_.begin() + node.first_child;
        return *std::ranges::max_element(children, children + node.children, {},
                                         [mover](const TreeNode& child) { return child.mean[mover]; });
    }

    TreeNode& most_urgent_child(const TreeNode& node, int mover) {
        // Each thread explores to its own degree, so that their trees differ.
        const float c_puct = kPuct * (1 + static_cast<float>(thread_.number) / 2) * std::sqrt(node.visits);
        const auto children = nodes_.begin() + node.first_child;
        return *std::ranges::max_element(children, children + node.children, {}, [&](const TreeNode& child) {
            return child.mean[mover] + c_puct * child.prior / child.visits;
        });
    }

    SearchThread& thread_;
    SoloSolver solo_;
    State root_;
    int depth_;
    Skill skill_;
    std::vector<TreeNode> nodes_;  // reserved in full, so that no node moves
};

}  // namespace

Move mcts_move(ThreadPool& pool, SoloTable& solo, const State& state, int depth, std::size_t bytes, Skill skill) {
    std::vector<std::array<float, kMaxMoves>> votes(pool.threads());
    pool.race([&](SearchThread& thread) {
        Tree tree(solo, thread, state, depth, skill);
        try {
            tree.grow(bytes / pool.threads());
        } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the usual end
        }
        tree.vote(votes[thread.number]);
        return 0;
    });
    const Moves moves = state.moves(solo.ice);
    for (int number = 1; number < pool.threads(); ++number) {
        std::ranges::transform(votes[0], votes[number], votes[0].begin(), std::plus());
    }
    return moves[static_cast<int>(std::max_element(votes[0].begin(), votes[0].begin() + moves.size()) -
                                  votes[0].begin())];
}

}  // namespace fishcore
