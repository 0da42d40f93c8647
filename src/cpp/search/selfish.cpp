#include "search/selfish.h"

#include <cmath>
#include <numeric>
#include <vector>

#include "search/evaluation.h"

namespace fishcore {
namespace {

// Set by self-play.
constexpr Value kDoubt = 250;  // a lead that makes a win e times as likely
constexpr Value kDoubtPerFloe = 10;
constexpr float kPriorSpread = 450;  // the same for a move's share of the first visits
constexpr float kCuriosity = 0.5F;
constexpr float kIdleVisits = 2000;

using Chances = std::array<float, kMaxPlayers>;

// Falls off like exp(-x), from operations that round alike on every machine.
float fading(float x) { return 1 / (1 + x * (1 + x * (0.5F + x * (1.0F / 6 + x / 24)))); }

// Each player's chance of winning, with a little for every fish so that play stays keen in a decided game.
Chances chances_of(const Scores& scores, const State& state) {
    const Value top = *std::max_element(scores.begin(), scores.begin() + state.players);
    const auto doubt = static_cast<float>(state.free == 0 ? 1 : kDoubt + kDoubtPerFloe * count(state.free));
    Chances chances{};
    for (int player = 0; player < state.players; ++player)
        chances[player] = fading(static_cast<float>(top - scores[player]) / doubt);
    const float total = std::accumulate(chances.begin(), chances.end(), 0.0F);
    for (int player = 0; player < state.players; ++player) {
        chances[player] =
            chances[player] / total + static_cast<float>(margin_in(scores, state.players, player)) / (200 * kFish);
    }
    return chances;
}

struct Node {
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
    Tree(Worker& worker, const State& root, int depth, Blur blur)
        : worker_(worker), root_(root), depth_(depth), blur_(blur) {
        nodes_.push_back({});
    }

    void grow(std::size_t bytes) {
        nodes_.reserve(bytes / sizeof(Node) + kMaxMoves + 1);
        // Once the likely lines are all finished, visits add nothing new.
        const Node& root = nodes_[0];
        while (!root.finished && nodes_.size() * sizeof(Node) < bytes &&
               root.visits < kIdleVisits + 4 * static_cast<float>(nodes_.size())) {
            visit(nodes_[0], root_, 0);
        }
    }

    // How strongly this tree backs each move.
    void vote(std::array<float, kMaxMoves>& votes) const {
        const Node& root = nodes_[0];
        const Node* best = root.children == 0 ? nullptr : &best_child(root, root_.turn);
        for (int i = 0; i < root.children; ++i) {
            const Node& child = nodes_[root.first_child + i];
            votes[i] = child.visits + child.mean[root_.turn] + (&child == best && child.finished ? root.visits : 0);
        }
    }

  private:
    Chances visit(Node& node, const State& state, int ply) {
        worker_.meter.tick();
        if (node.finished) {
            ++node.visits;
            return node.mean;
        }
        Chances found{};
        if (node.children == 0) {
            expand(node, state, ply);
            found = best_child(node, state.turn).mean;
        } else {
            Node& child = most_urgent_child(node, state.turn);
            State next = state.played(child.move, worker_.ice);
            Reaches reaches;
            if (!child.finished) keep_contested(next, worker_, reaches);
            found = visit(child, next, ply + 1);
        }
        ++node.visits;
        const auto children = nodes_.begin() + node.first_child;
        node.finished =
            std::all_of(children, children + node.children, [](const Node& child) { return child.finished; });
        if (node.finished) return node.mean = best_child(node, state.turn).mean;
        // Later visits know more than the first.
        const float weight = 2 / (node.visits + 1);
        for (int player = 0; player < state.players; ++player)
            node.mean[player] += weight * (found[player] - node.mean[player]);
        return found;
    }

    void expand(Node& node, const State& state, int ply) {
        const Moves moves = state.moves(worker_.ice);
        std::array<Node, kMaxMoves> children;
        std::array<Value, kMaxMoves> margins;
        for (int i = 0; i < moves.size(); ++i) {
            worker_.meter.tick();
            State next = state.played(moves[i], worker_.ice);
            Scores scores = expected_scores(next, worker_);
            if (ply == 0) scores[state.turn] += blur_.error(state, moves[i]);
            margins[i] = margin_in(scores, state.players, state.turn);
            children[i] = {chances_of(scores, next), 1, 0, 0, 0, next.free == 0 || ply + 1 >= depth_, moves[i]};
        }
        const Value top = *std::max_element(margins.begin(), margins.begin() + moves.size());
        float total = 0;
        for (int i = 0; i < moves.size(); ++i)
            total += children[i].prior = fading(static_cast<float>(top - margins[i]) / kPriorSpread);
        for (int i = 0; i < moves.size(); ++i) children[i].prior /= total;
        worker_.meter.budget().note_memory(moves.size() * sizeof(Node));
        node.first_child = static_cast<std::uint32_t>(nodes_.size());
        nodes_.insert(nodes_.end(), children.begin(), children.begin() + moves.size());
        node.children = static_cast<std::uint8_t>(moves.size());
    }

    const Node& best_child(const Node& node, int mover) const {
        const auto children = nodes_.begin() + node.first_child;
        return *std::ranges::max_element(children, children + node.children, {},
                                         [mover](const Node& child) { return child.mean[mover]; });
    }

    Node& most_urgent_child(const Node& node, int mover) {
        // Each thread is curious to its own degree, so that their trees differ.
        const float curiosity = kCuriosity * (1 + static_cast<float>(worker_.number) / 2) * std::sqrt(node.visits);
        const auto children = nodes_.begin() + node.first_child;
        return *std::ranges::max_element(children, children + node.children, {}, [&](const Node& child) {
            return child.mean[mover] + curiosity * child.prior / child.visits;
        });
    }

    Worker& worker_;
    State root_;
    int depth_;
    Blur blur_;
    std::vector<Node> nodes_;  // reserved in full, so that no node moves
};

}  // namespace

Move selfish_move(Crew& crew, const State& state, int depth, std::size_t bytes, Blur blur) {
    std::vector<std::array<float, kMaxMoves>> votes(crew.threads());
    crew.race([&](Worker& worker) {
        Tree tree(worker, state, depth, blur);
        try {
            tree.grow(bytes / crew.threads());
        } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the usual end
        }
        tree.vote(votes[worker.number]);
        return 0;
    });
    const Moves moves = state.moves(crew.lead().ice);
    for (int number = 1; number < crew.threads(); ++number) {
        std::ranges::transform(votes[0], votes[number], votes[0].begin(), std::plus());
    }
    return moves[static_cast<int>(std::max_element(votes[0].begin(), votes[0].begin() + moves.size()) -
                                  votes[0].begin())];
}

}  // namespace fishcore
