#include "play/graph_search.h"

#include <cmath>
#include <span>

#include "endgame/contested.h"
#include "play/handover.h"
#include "play/line.h"

namespace fishcore {
namespace {

// Set by self-play. Each is larger where the network is in more doubt.
constexpr float kExploration = 1.25F * kFish;
constexpr float kUntried = 0.45F * kFish;  // how much worse than its position an untried move is taken to be
constexpr float kSoftness = 1.0F * kFish;  // a move that is this much worse counts e times less
// With each doubling of its visits a position looks wider, and comes nearer to the value of its best move.
constexpr float kExplorationGrowth = 0.33F;
constexpr float kHardening = 0.3F;
constexpr float kOwnVisits = 2.7F;                      // the weight of the network's own value
constexpr float kPriorLag = 1.65F * Opinion::kLagUnit;  // makes a move's prior e times smaller

constexpr int kBatches = 4;  // a move gets that part of its visits again, which saves walking down for each
constexpr int kMostVisits = 1 << 22;
constexpr Value kMostValue = 127 * kFish;  // that a GraphNode holds

std::int16_t narrowed(Value value) { return static_cast<std::int16_t>(std::clamp(value, -kMostValue, kMostValue)); }

std::span<const GraphEdge> tried_in(const GraphNode& node) { return {node.edges.data(), node.tried}; }

// The sums over a node's edges.
class Tally {
  public:
    explicit Tally(const GraphNode& node)
        : value(node.guess), scale_(std::sqrt((static_cast<float>(node.doubt) + 0.5F * kFish) / (1.3F * kFish))) {
        if (node.tried == 0) return;
        for (const GraphEdge& edge : tried_in(node)) {
            visits += static_cast<int>(edge.visits);
            top_ = std::max<Value>(top_, edge.value);
        }
        softness_ = kSoftness * scale_ / (1 + kHardening * doublings());
        float weights = 0;
        float sum = 0;
        for (const GraphEdge& edge : tried_in(node)) {
            const float share = weight(edge);
            weights += share;
            sum += share * static_cast<float>(edge.value);
        }
        const auto others = static_cast<float>(visits - 1);
        value = (others * sum / weights + kOwnVisits * value) / (others + kOwnVisits);
    }

    float weight(const GraphEdge& edge, Value error = 0) const {
        return static_cast<float>(edge.visits) *
               fading(static_cast<float>(std::max(top_ - edge.value - error, 0)) / softness_);
    }

    // By the PUCT rule. A move that another thread is searching is less urgent.
    int most_urgent(const GraphNode& node, BusyTable* busy, std::uint64_t hash) const {
        const float bonus =
            kExploration * scale_ * std::sqrt(static_cast<float>(visits)) * (1 + kExplorationGrowth * doublings());
        int best = 0;
        float most = -2 * kInfinite;
        float seen = 0;
        for (int i = 0; i < std::min<int>(node.tried + 1, node.size); ++i) {
            const GraphEdge& edge = node.edges[i];
            const float prior = static_cast<float>(edge.root_of_prior * edge.root_of_prior) / (255 * 255);
            const float worth =
                i < node.tried ? static_cast<float>(edge.value) : value - kUntried * scale_ * std::sqrt(seen);
            float urge = worth + bonus * prior / static_cast<float>(1 + edge.visits);
            if (busy != nullptr && busy->is_busy(hash, i)) urge -= kSoftness * scale_;
            if (urge > most) std::tie(best, most) = std::pair{i, urge};
            seen += prior;
        }
        return best;
    }

    int visits = 1;
    float value;

  private:
    float doublings() const { return static_cast<float>(work_of(visits)); }

    float scale_;
    float softness_ = 1;
    Value top_ = -kInfinite;
};

class GraphSearch {
  public:
    GraphSearch(PlayTables& tables, SearchThread& thread, int player)
        : tables_(tables),
          thread_(thread),
          solo_(tables.solo, thread),
          prover_(tables.proof, thread),
          player_(player) {}

    // The value of a state that keep_contested has cut down, once it has had so many visits. `reaches` may be null.
    Value visit(const State& state, const Reaches* reaches, int visits, bool may_prove = true) {
        const int lone = lone_in(state, player_);
        const Key<2> key = loose_key_of(state, lone);
        const std::uint64_t hash = key.hash();
        tables_.evaluations.prefetch(hash);
        GraphNode node = tables_.graph.find(key, hash);
        if (node.work == 0) {
            const Opinion opinion =
                tables_.opinion(state, reaches != nullptr ? *reaches : reaches_of(state), thread_.counter, lone);
            const Value guess = sign(state) * (margin_by(opinion, state, player_) - state.margin(player_));
            if (visits == 1) return guess;
            node = expanded(state, opinion, guess);
        }
        Tally tally(node);
        if (node.size == 0 || tally.visits >= visits) return static_cast<Value>(tally.value);
        if (may_prove && visits >= 4 && work_of(visits) > node.work &&
            is_cheaper_to_prove(state, 0.5 * visits * nodes_per_pass(state.free), 0)) {
            const Value base = sign(state) * state.margin(player_);
            const Value guess = base + static_cast<Value>(tally.value);
            node.guess = narrowed(margin_by_proof(prover_, state, player_, guess, -kInfinite, kInfinite) - base);
            node.size = node.tried = 0;
            tally = Tally(node);
        }
        for (; node.size != 0 && tally.visits < visits; tally = Tally(node)) {
            const int i = tally.most_urgent(node, thread_.busy, hash);
            GraphEdge& edge = node.edges[i];
            edge.visits += std::clamp<int>(edge.visits / kBatches, 1, visits - tally.visits);
            node.tried += i == node.tried ? 1 : 0;
            visit_marked(thread_.busy, hash, i, [&](int) { edge.value = narrowed(value_of(state, edge)); });
        }
        node.work = static_cast<std::uint8_t>(work_of(visits));
        tables_.graph.store(key, hash, node, thread_.counter);
        return static_cast<Value>(tally.value);
    }

    int sign(const State& state) const { return state.turn == player_ ? 1 : -1; }

  private:
    Value value_of(const State& state, GraphEdge& edge) {
        if (edge.visits == 1) thread_.counter.tick();
        if (edge.visits % 4 == 0) thread_.counter.charge(1);  // a step down takes about a quarter of a node's time
        const State played = state.played(edge.move, solo_.ice());
        State next = played;
        Reaches reaches;
        const bool was_quiet = edge.quiet != 0;
        const bool goes_on = was_quiet || keep_contested(next, solo_, reaches);
        edge.quiet = goes_on && next == played ? 1 : 0;
        const Value gain = sign(state) * (next.margin(player_) - state.margin(player_));
        if (!goes_on) return gain;
        return gain + sign(state) * sign(next) * visit(next, was_quiet ? nullptr : &reaches, edge.visits);
    }

    GraphNode expanded(const State& state, const Opinion& opinion, Value guess) const {
        GraphNode node{narrowed(guess), narrowed(opinion.doubt()), 1, 0, 0, {}};
        const Moves all = state.moves(solo_.ice());
        std::array<float, kMaxMoves> roots;
        std::array<int, kMaxMoves> order;
        float total = 0;
        for (int i = 0; i < all.size(); ++i) {
            roots[i] = fading(static_cast<float>(opinion.lag(i)) / (2 * kPriorLag));
            total += roots[i] * roots[i];
            order[i] = opinion.lag(i) * kMaxMoves + i;
        }
        node.size = static_cast<std::uint8_t>(std::min<int>(all.size(), node.edges.size()));
        const float unit = 255 / std::sqrt(total);
        for (int i = 0; i < all.size(); ++i) {
            int place = 0;  // counting is quicker than sorting so few
            for (int k = 0; k < all.size(); ++k) place += order[k] < order[i] ? 1 : 0;
            if (place < node.size) node.edges[place] = {0, 0, static_cast<std::uint8_t>(roots[i] * unit), 0, all[i]};
        }
        return node;
    }

    PlayTables& tables_;
    SearchThread& thread_;
    SoloSolver solo_;
    ProofContext prover_;
    int player_;
};

GraphNode node_of(const PlayTables& tables, const State& state, int player) {
    const Key<2> key = loose_key_of(state, lone_in(state, player));
    return tables.graph.find(key, key.hash());
}

Move favourite_in(const GraphNode& node, const State& state, Skill skill) {
    const Tally tally(node);
    return std::ranges::max_element(
               tried_in(node), {},
               [&](const GraphEdge& edge) { return tally.weight(edge, skill.error(state, edge.move)); })
        ->move;
}

}  // namespace

void grow_graph(ThreadPool& pool, PlayTables& tables, const State& state, int player, Skill skill,
                GraphEstimate& estimate) {
    tables.open();
    tables.graph.open();
    SoloSolver solo(tables.solo, pool.main());
    State root = state;
    Reaches reaches;
    estimate.finished =
        !keep_contested(root, solo, reaches) || root.turn != state.turn || solo.ice().worth(root.free) > kMostValue;
    if (estimate.finished) return;
    const int visits = estimate.visits + estimate.visits / 16 + 8;
    const Value value = pool.race(
        [&](SearchThread& thread) { return GraphSearch(tables, thread, player).visit(root, &reaches, visits, false); });
    const GraphNode node = node_of(tables, root, player);
    estimate.finished = node.tried == 0 || visits >= kMostVisits;
    if (node.tried == 0) return;  // an earlier search has proven it
    estimate.visits = visits;
    estimate.margin = root.margin(player) + (root.turn == player ? value : -value);
    estimate.line = line_from(state, favourite_in(node, root, skill), kCells, solo, [&](const State& contested) {
        const GraphNode next = node_of(tables, contested, player);
        return next.tried == 0 ? kNoMove : favourite_in(next, contested, {});
    });
}

std::vector<std::pair<float, Move>> weighted_moves(const PlayTables& tables, const State& state, int player) {
    const GraphNode node = node_of(tables, state, player);
    const Tally tally(node);
    std::vector<std::pair<float, Move>> moves;
    for (const GraphEdge& edge : std::span(node.edges.data(), node.size))
        moves.emplace_back(edge.visits == 0 ? 0 : tally.weight(edge), edge.move);
    return moves;
}

}  // namespace fishcore
