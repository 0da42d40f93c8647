// The search that labels positions with two sides: a Monte Carlo graph search for the margin. In its first few thousand
// nodes it comes as close to proven margins as the alpha-beta does in three times as many. Later the alpha-beta is
// better.
#pragma once

#include <cmath>
#include <deque>
#include <unordered_map>

#include "endgame/contested.h"
#include "play/tables.h"

namespace fishcore::training {

class BestFirst {
  public:
    // `state` must be cut down by keep_contested, and have a move.
    BestFirst(PlayTables& tables, SearchThread& thread, const State& state, int player)
        : tables_(tables),
          counter_(thread.counter),
          solo_(tables.solo, thread),
          player_(player),
          root_(node_of(state)) {}

    void grow(Nodes nodes) {
        const Nodes end = counter_.nodes() + nodes;
        for (Nodes visits = 0; visits < nodes / 4 && counter_.nodes() < end; ++visits) visit(root_);
    }

    float margin() const { return static_cast<float>(root_.state.margin(player_)) + sign(root_) * root_.value; }

    // Each with its weight in the root's value.
    std::vector<std::pair<float, Move>> moves() const {
        std::vector<std::pair<float, Move>> moves;
        const float top = best_value(root_);
        for (const Edge& edge : root_.edges) moves.emplace_back(edge.child ? weight(root_, edge, top) : 0, edge.move);
        return moves;
    }

  private:
    // Tuned for the distance from proven margins, at a doubt of kUsualDoubt.
    static constexpr float kUsualDoubt = 1.3F * kFish;
    static constexpr float kPuct = 3.2F * kFish;
    static constexpr float kFirstPlay = 0.3F * kFish;
    static constexpr float kSoftness = 0.6F * kFish;  // a move that is this much worse counts e times less
    static constexpr float kOwnVisits = 2;            // the weight of the network's own value
    static constexpr float kPriorSpread = 1.2F * Opinion::kLagUnit;

    struct Hash {
        std::size_t operator()(const Key<2>& key) const { return key.hash(); }
    };
    struct Node;
    struct Edge {
        float prior;
        Move move;
        Node* child = nullptr;
        float gain = 0;
        float sign = 0;
        float visits = 0;

        float value() const { return gain + sign * child->value; }
    };
    struct Node {
        State state;
        float guess = 0;  // this and `value` are still to come, for the side to move
        float value = 0;
        float scale = 1;
        float visits = 1;
        std::vector<Edge> edges{};  // those tried come first
        std::size_t tried = 0;
    };

    float sign(const Node& node) const { return node.state.turn == player_ ? 1 : -1; }

    // `margin` gets the player's, once private regions are cashed in.
    Node& node_of(State state, Value* margin = nullptr) {
        counter_.tick();
        Reaches reaches;
        const bool goes_on = keep_contested(state, solo_, reaches);
        if (margin != nullptr) *margin = state.margin(player_);
        const int lone = lone_in(state, player_);
        Node*& known = places_[loose_key_of(state, lone)];
        if (known != nullptr) return *known;
        Node& node = *(known = &nodes_.emplace_back(Node{state}));
        if (!goes_on) return node;
        const Opinion opinion = tables_.opinion(state, reaches, counter_, lone);
        node.value = node.guess =
            sign(node) * static_cast<float>(margin_by(opinion, state, player_) - state.margin(player_));
        node.scale = std::sqrt(static_cast<float>(opinion.doubt() + kFish / 8) / kUsualDoubt);
        static const auto priors = [] {
            std::array<float, Opinion::kMostLag + 1> all{};
            for (int lag = 0; float& prior : all) prior = std::exp(static_cast<float>(-lag++) / kPriorSpread);
            return all;
        }();
        const Moves moves = state.moves(solo_.ice());
        float total = 0;
        for (int i = 0; i < moves.size(); ++i) total += priors[opinion.lag(i)];
        node.edges.reserve(moves.size());
        for (int i = 0; i < moves.size(); ++i) node.edges.push_back({priors[opinion.lag(i)] / total, moves[i]});
        return node;
    }

    static float best_value(const Node& node) {
        float top = -kInfinite;
        for (std::size_t i = 0; i < node.tried; ++i) top = std::max(top, node.edges[i].value());
        return top;
    }
    static float weight(const Node& node, const Edge& edge, float top) {
        return edge.visits * fading((top - edge.value()) / (kSoftness * node.scale));
    }

    Edge& most_urgent(Node& node) {
        const float bonus = kPuct * node.scale * std::sqrt(node.visits);
        Edge* best = nullptr;
        float most = -kInfinite;
        float seen = 0;
        for (std::size_t i = 0; i < node.tried; ++i) {
            Edge& edge = node.edges[i];
            seen += edge.prior;
            if (const float urge = edge.value() + bonus * edge.prior / (1 + edge.visits); urge > most)
                std::tie(best, most) = std::pair{&edge, urge};
        }
        if (node.tried == node.edges.size()) return *best;
        const auto next = node.edges.begin() + static_cast<std::ptrdiff_t>(node.tried);
        std::iter_swap(next, std::ranges::max_element(next, node.edges.end(), {}, &Edge::prior));
        return node.value - kFirstPlay * node.scale * std::sqrt(seen) + bonus * next->prior > most ? *next : *best;
    }

    void visit(Node& node) {
        if (!node.edges.empty()) {
            Edge& edge = most_urgent(node);
            if (edge.child == nullptr) {
                Value margin = 0;
                edge.child = &node_of(node.state.played(edge.move, solo_.ice()), &margin);
                edge.gain = sign(node) * static_cast<float>(margin - node.state.margin(player_));
                edge.sign = sign(node) * sign(*edge.child);
                ++node.tried;
            } else if (edge.child->visits <= edge.visits) {  // otherwise it knows more already, by another way
                visit(*edge.child);
            }
            ++edge.visits;
            const float top = best_value(node);
            float weights = 0;
            float sum = 0;
            for (std::size_t i = 0; i < node.tried; ++i) {
                const float share = weight(node, node.edges[i], top);
                weights += share;
                sum += share * node.edges[i].value();
            }
            node.value = (node.visits * sum / weights + kOwnVisits * node.guess) / (node.visits + kOwnVisits);
        }
        ++node.visits;
    }

    PlayTables& tables_;
    NodeCounter& counter_;
    SoloSolver solo_;
    int player_;
    std::deque<Node> nodes_;
    std::unordered_map<Key<2>, Node*, Hash> places_;
    Node& root_;
};

}  // namespace fishcore::training
