// The top of a long proof: positions of the real game, merged where they transpose, with minimax bounds.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <tuple>
#include <vector>

#include "long_proof/adviser.h"

namespace fishcore {

// A search of a relaxed game proves only one of its two answers. The other is kept as a likely bound, which tells the
// manager not to ask again and is never part of a result.
struct Bounds {
    Value lower;
    Value upper;
    Value likely_lower;
    Value likely_upper;

    bool operator==(const Bounds&) const = default;

    bool says_yes(Question question) const { return (question.game > kReal ? likely_lower : lower) >= question.beta; }
    bool says_no(Question question) const { return (question.game < kReal ? likely_upper : upper) < question.beta; }
    bool answers(Question question) const { return says_yes(question) || says_no(question); }
};

// What is stored of a position. All else follows from these and the rules.
struct Facts {
    Bounds own;  // from searches of this very position, or just from the fish that are left
    Value estimate = 0;
    int depth = 0;
    bool split = false;
    Nodes nodes = 0;
};

struct ProofNode {
    struct Edge {
        Move move;
        Value gain;
        ProofNode* child;
        int place = 0;  // in the solver's order for `ordered_for`
    };

    Position position;  // with the scores of the first way that led here
    Facts facts{};
    Bounds bounds{};  // `own` and `backed_up` together
    std::vector<Edge> edges{};
    std::vector<ProofNode*> parents{};
    std::optional<Question> ordered_for{};
    Nodes estimated = 0;  // in this run, by jobs that asked no question
    bool running = false;
    bool unsaved = false;

    const State& state() const { return position.state(); }
    bool maximizes() const { return state().turn == 0; }
    Bounds backed_up() const;  // from the children alone
};

class ProofTree {
  public:
    using Lookup = std::function<Facts(const Position&)>;

    // With `stored`, it is asked for each position of an earlier run's tree.
    ProofTree(const Position& root, const Lookup& stored);

    ProofNode& root() { return nodes_.front(); }
    const std::deque<ProofNode>& nodes() const { return nodes_; }

    void split(ProofNode& node);
    void order(ProofNode& node, Question question);
    // After a change to its facts.
    void update(ProofNode& node);
    std::vector<const ProofNode*> take_unsaved();

  private:
    ProofNode& node_of(const Position& position, const Lookup& stored);
    void add_children(ProofNode& node, const Lookup& stored);
    void back_up(ProofNode& node);
    void note_unsaved(ProofNode& node);

    Adviser adviser_;
    std::deque<ProofNode> nodes_;
    std::map<std::tuple<Bitboard, Bitboard, Bitboard, int, int, int>, ProofNode*> known_;
    std::vector<ProofNode*> unsaved_;
};

}  // namespace fishcore
