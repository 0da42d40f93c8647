#include "play/mcts.h"

#include <cmath>
#include <numeric>
#include <queue>
#include <span>
#include <utility>

#include "play/evaluate.h"

namespace fishcore {
namespace {

// Set by self-play.
constexpr float kTemperature = 250;  // as for chances, but sharper while placing, so that the search still has an aim
constexpr float kTemperaturePerFloe = 7;
constexpr float kPriorSpread = 1.25F * Opinion::kLagUnit;  // the lag that makes a move's prior e times smaller
constexpr Value kErrorPerLag = kFish / 2;
constexpr float kPuct = 0.23F;
constexpr float kFirstPlay = 0.04F;  // how much worse than its parent a move is taken to be until it has been tried
constexpr float kIdleVisits = 2000;
constexpr float kFishPerWin = 100;  // a little for every fish, so that play stays keen in a decided game

constexpr double kReleaseShare = 0.005;  // of the time that a tree takes to grow, for giving its memory up

}  // namespace

struct TreeResult {
    Chances shares;   // what the players search for
    Chances chances;  // what is reported
    std::array<float, kMaxPlayers> margins;

    float utility(int player) const { return shares[player] + margins[player] / (kFishPerWin * kFish); }
};

struct TreeNode {
    TreeResult mean;
    float visits;
    float prior;
    std::uint32_t first_child;
    std::uint8_t children;
    bool finished;  // every line below has reached the end of the game, or the depth
    Move move;
};

class MctsTree {
  public:
    MctsTree(PlayTables& tables, const State& root, const MctsOptions& options, std::size_t bytes)
        : tables_(tables),
          root_(root),
          options_(options),
          capacity_(std::max<std::size_t>(bytes / sizeof(TreeNode), 8 * kMaxMoves)) {
        nodes_.reserve(capacity_ + kMaxMoves);
        nodes_.push_back({});
    }

    void grow(SearchThread& thread) {
        SoloSolver solo(tables_.solo, thread);
        const struct Release {
            SearchLimits& limits;
            double share;
            double began = limits.seconds();
            ~Release() { limits.keep_back((limits.seconds() - began) * share); }
        } release{thread.counter.limits(), !full_ ? kReleaseShare : 0};
        // Once the likely lines are all finished, visits add nothing new.
        while (!nodes_[0].finished && nodes_[0].visits < kIdleVisits + 4 * static_cast<float>(made_)) {
            full_ |= nodes_.size() >= capacity_;
            if (nodes_.size() >= capacity_) prune(thread.counter);
            if (nodes_[0].children == 0) {
                expand_root(solo, thread.counter);
            } else {
                visit(nodes_[0], root_, {}, 0, solo, thread);
            }
        }
    }

    // Adds this tree's opinion, weighted by its visits.
    void add_to(std::vector<MoveForecast>& forecasts) const {
        const TreeNode& root = nodes_[0];
        if (root.children == 0) return;
        forecasts.resize(root.children);
        const TreeNode& best = best_child(root, root_.turn);
        auto forecast = forecasts.begin();
        for (const TreeNode& child : children_of(root)) {
            if (forecast->line.empty()) forecast->line = line_from(child);
            forecast->visits += child.visits;
            forecast->votes +=
                child.visits + child.mean.utility(root_.turn) + (&child == &best && child.finished ? root.visits : 0);
            const float weight = child.visits / forecast->visits;
            for (int player = 0; player < root_.players; ++player) {
                forecast->chances[player] += weight * (child.mean.chances[player] - forecast->chances[player]);
                forecast->margins[player] += weight * (child.mean.margins[player] - forecast->margins[player]);
            }
            ++forecast;
        }
    }

  private:
    std::span<const TreeNode> children_of(const TreeNode& node) const {
        return {&nodes_[node.first_child], node.children};
    }

    TreeResult visit(TreeNode& node, const State& state, const Reaches& reaches, int ply, SoloSolver& solo,
                     SearchThread& thread) {
        if (node.finished) {
            thread.counter.tick();
            ++node.visits;
            return node.mean;
        }
        if (node.visits == 0) return evaluate(node, state, reaches, ply, 0, thread.counter);
        if (node.children == 0) expand(node, state, reaches, solo.ice(), thread.counter);
        TreeNode& child = most_urgent_child(node, state.turn, thread.number);
        State next = state.played(child.move, solo.ice());
        Reaches next_reaches{};
        if (!child.finished) keep_contested(next, solo, next_reaches);
        const TreeResult found = visit(child, next, next_reaches, ply + 1, solo, thread);
        ++node.visits;
        node.finished = std::ranges::all_of(children_of(node), &TreeNode::finished);
        if (node.finished) return node.mean = best_child(node, state.turn).mean;
        // Later visits know more than the first.
        const float weight = 2 / (node.visits + 1);
        for (int player = 0; player < state.players; ++player) {
            node.mean.shares[player] += weight * (found.shares[player] - node.mean.shares[player]);
            node.mean.chances[player] += weight * (found.chances[player] - node.mean.chances[player]);
            node.mean.margins[player] += weight * (found.margins[player] - node.mean.margins[player]);
        }
        return found;
    }

    // The first visit. `error` goes to the player who makes the first move.
    TreeResult evaluate(TreeNode& node, const State& state, const Reaches& reaches, int ply, Value error,
                        NodeCounter& counter) {
        counter.tick();
        counter.charge(1);  // for the way here
        Scores scores = state.free == 0 ? state.score : tables_.opinion(state, reaches, counter).scores(state);
        scores[root_.turn] += error;
        const float temperature = kTemperature + kTemperaturePerFloe * static_cast<float>(count(state.free));
        node.mean = {shares_of(scores, state, temperature),
                     shares_of(scores, state, tables_.networks.tree_chance[state.players - 2].of(state)),
                     {}};
        for (int player = 0; player < state.players; ++player)
            node.mean.margins[player] = static_cast<float>(margin_in(scores, state.players, player));
        node.visits = 1;
        node.finished = state.free == 0 || ply >= options_.depth;
        ++made_;
        return node.mean;
    }

    void expand(TreeNode& node, const State& state, const Reaches& reaches, const Ice& ice, NodeCounter& counter) {
        const Opinion opinion = tables_.opinion(state, reaches, counter);
        const Moves moves = state.moves(ice);
        std::array<TreeNode, kMaxMoves> made;
        for (int i = 0; i < moves.size(); ++i) made[i] = {{}, 0, prior_of(opinion.lag(i)), 0, 0, false, moves[i]};
        adopt(node, std::span(made.data(), moves.size()));
    }

    // Every first move is evaluated.
    void expand_root(SoloSolver& solo, NodeCounter& counter) {
        const Ice& ice = solo.ice();
        const std::array<int, kMaxMoves> policy = lags_of(root_, tables_, solo);
        const Moves all = root_.moves(ice);
        Reaches reaches;
        std::array<TreeNode, kMaxMoves> made;
        std::array<int, kMaxMoves> lags{};
        std::size_t size = 0;
        for (int place = 0; place < all.size(); ++place) {
            const Move move = all[place];
            const std::vector<Move>& compared = options_.compared;
            if (!compared.empty() && std::ranges::find(compared, move) == compared.end()) continue;
            // Further visits soon outweigh an error in the first, so it goes into the prior too.
            const Value error = options_.skill.error(root_, move);
            lags[size] = policy[place] * 4 / 5 - error * Opinion::kLagUnit / kErrorPerLag;
            TreeNode& child = made[size++] = {{}, 0, 0, 0, 0, false, move};
            State next = root_.played(move, ice);
            keep_contested(next, solo, reaches);
            evaluate(child, next, reaches, 1, error, counter);
        }
        const int least = *std::min_element(lags.begin(), lags.begin() + size);
        for (std::size_t i = 0; i < size; ++i) made[i].prior = prior_of(lags[i] - least);
        TreeNode& root = nodes_[0];
        adopt(root, std::span(made.data(), size));
        root.visits = 1;
        root.mean = best_child(root, root_.turn).mean;
        root.finished = std::ranges::all_of(children_of(root), &TreeNode::finished);
    }

    // `fading` falls off too slowly far out, and its square does not.
    static float prior_of(int lag) {
        const float root = fading(static_cast<float>(lag) / (2 * kPriorSpread));
        return root * root;
    }

    void adopt(TreeNode& node, std::span<TreeNode> children) {
        float total = 0;
        for (const TreeNode& child : children) total += child.prior;
        for (TreeNode& child : children) child.prior /= total;
        node.first_child = static_cast<std::uint32_t>(nodes_.size());
        nodes_.insert(nodes_.end(), children.begin(), children.end());
        node.children = static_cast<std::uint8_t>(children.size());
    }

    // Frees at least half of the memory. The least visited nodes become leaves again, and keep what they have learnt.
    // It counts no nodes, since a limit on those could stop it before its end every time.
    void prune(NodeCounter& counter) {
        const auto is_late = [&counter](std::size_t step) {
            return step % 1024 == 0 && counter.limits().out_of_time();
        };
        const auto rank = [](const TreeNode& node) { return std::bit_width(static_cast<std::uint64_t>(node.visits)); };
        std::array<std::size_t, 65> children_by_rank{};
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            if (is_late(i)) throw Stopped{};
            children_by_rank[rank(nodes_[i])] += nodes_[i].children;
        }
        auto least = static_cast<std::size_t>(rank(nodes_[0]));
        for (std::size_t kept = children_by_rank[least];
             least > 0 && kept + children_by_rank[least - 1] <= capacity_ / 2;)
            kept += children_by_rank[--least];

        // Children lie after their parent, so in order of place each family moves down before any is written over it.
        using Family = std::pair<std::uint32_t, std::uint32_t>;  // where it starts, and where its parent now is
        std::priority_queue<Family, std::vector<Family>, std::greater<>> waiting;
        waiting.emplace(nodes_[0].first_child, 0);
        std::uint32_t size = 1;
        for (std::size_t step = 1; !waiting.empty(); ++step) {
            if (is_late(step)) {  // only the first moves can be kept
                nodes_.resize(1 + nodes_[0].children);
                for (TreeNode& child : std::span(nodes_).subspan(1)) child.children = 0;
                throw Stopped{};
            }
            const auto [first, parent] = waiting.top();
            waiting.pop();
            nodes_[parent].first_child = size;
            for (int i = 0; i < nodes_[parent].children; ++i, ++size) {
                TreeNode& moved = nodes_[size] = nodes_[first + i];
                if (std::cmp_less(rank(moved), least) || moved.finished) moved.children = 0;
                if (moved.children != 0) waiting.emplace(moved.first_child, size);
            }
        }
        nodes_.resize(size);
    }

    // They must all have been visited.
    const TreeNode& best_child(const TreeNode& node, int mover) const {
        return *std::ranges::max_element(children_of(node), {},
                                         [mover](const TreeNode& child) { return child.mean.utility(mover); });
    }

    TreeNode& most_urgent_child(const TreeNode& node, int mover, int thread) {
        // Each thread explores to its own degree, so that their trees differ.
        const float c_puct = kPuct * (1 + static_cast<float>(thread) / 2) * std::sqrt(node.visits);
        const float fair_share = &node == nodes_.data() && !options_.compared.empty()
                                     ? node.visits / static_cast<float>(4 * node.children)
                                     : 0;
        return *std::ranges::max_element(
            std::span(&nodes_[node.first_child], node.children), {}, [&](const TreeNode& child) {
                const bool neglected = child.visits < fair_share && !child.finished;
                const float utility =
                    child.visits == 0 ? node.mean.utility(mover) - kFirstPlay : child.mean.utility(mover);
                return utility + c_puct * child.prior / (1 + child.visits) + (neglected ? 10.0F : 0.0F);
            });
    }

    std::vector<Move> line_from(const TreeNode& first) const {
        std::vector<Move> line{first.move};
        for (const TreeNode* node = &first; node->children != 0;) {
            node = &*std::ranges::max_element(children_of(*node), {}, &TreeNode::visits);
            if (node->visits <= 1) break;
            line.push_back(node->move);
        }
        return line;
    }

    PlayTables& tables_;
    State root_;
    const MctsOptions& options_;
    std::size_t capacity_;
    bool full_ = false;            // all of its memory has been touched
    std::size_t made_ = 0;         // nodes evaluated, pruned ones too
    std::vector<TreeNode> nodes_;  // reserved in full, so that no node moves during a visit
};

Mcts::Mcts(PlayTables& tables, const State& state, MctsOptions options)
    : tables_(tables), state_(state), options_(std::move(options)), trees_(options_.threads) {}

Mcts::~Mcts() = default;

bool Mcts::is_about(const State& state, const MctsOptions& options) const {
    return state == state_ && options.depth == options_.depth && options.threads == options_.threads &&
           options.compared == options_.compared;
}

void Mcts::grow(ThreadPool& pool) {
    tables_.open();
    pool.race([&](SearchThread& thread) {
        std::unique_ptr<MctsTree>& tree = trees_[thread.number];
        if (!tree) tree = std::make_unique<MctsTree>(tables_, state_, options_, options_.bytes / trees_.size());
        tree->grow(thread);
        return 0;
    });
}

std::vector<MoveForecast> Mcts::forecasts() const {
    std::vector<MoveForecast> forecasts;
    for (const std::unique_ptr<MctsTree>& tree : trees_) {
        if (tree) tree->add_to(forecasts);
    }
    // Below the first move the trees leave private regions out, so a line holds only until one of those is due.
    for (MoveForecast& forecast : forecasts) {
        State state = state_;
        const auto illegal = std::ranges::find_if(forecast.line, [&](Move move) {
            if (!state.skip_stuck(tables_.solo.ice) || !state.moves(tables_.solo.ice).contains(move)) return true;
            state.play(move, tables_.solo.ice);
            return false;
        });
        forecast.line.erase(illegal, forecast.line.end());
        // Rounding adds up in a running mean.
        const float total = std::accumulate(forecast.chances.begin(), forecast.chances.end(), 0.0F);
        for (float& chance : forecast.chances) chance /= total;
    }
    return forecasts;
}

}  // namespace fishcore
