// Which leaves a question still needs, how likely each is to matter, and what they should cost.
#pragma once

#include <map>
#include <vector>

#include "long_proof/tree.h"

namespace fishcore {

// A wrong choice of question or move costs about as much as a proof, so this share of that goes into an estimate first.
inline constexpr double kEstimateShare = 1.0 / 25;
inline constexpr Nodes kFirstEstimate = 10'000;

// A question that the moves of one position have to answer.
struct Attempt {
    ProofNode* node;
    Question question;
    bool expected;  // the answer that is being proven
};

class Plan {
  public:
    // An open position, as reached from the step before it.
    struct Step {
        ProofNode* node;
        Question question;
        float need;  // the chance that the proof will have to answer it
        int cut_logit;
        int before;
        int depth;
    };

    // A move that the prover might choose, and knows too little about.
    struct Doubt {
        ProofNode* node;
        Nodes budget;  // for a deeper estimate
    };

    Plan(ProofTree& tree, const Attempt& attempt);

    // Parents come first, and better moves before worse. Those that are unlikely to be needed are left out.
    const std::vector<Step>& steps() const { return steps_; }
    const std::vector<Doubt>& doubts() const { return doubts_; }
    bool proves(const ProofNode& node) const { return node.maximizes() == attempt_.expected; }
    // Without a question, for any.
    bool is_open(ProofNode& node, std::optional<Question> question) const;
    double predicted_nodes() const { return predicted_nodes_; }

  private:
    struct Option {
        const ProofNode::Edge* edge;
        double merit;
        float need = 1;
    };
    struct Outlook {
        float chance = 0;    // of the answer that is being proven
        double as_leaf = 0;  // predicted nodes
        double work = 0;     // the same from the open leaves below it
        std::vector<Option> options{};
        bool listed = false;
    };

    Outlook& assess(ProofNode& node, Question question);
    void assess_moves(ProofNode& node, Question question, Outlook& outlook);
    void list(ProofNode& node, Question question, float need, int before);
    void list_doubts(const Outlook& outlook, float need);

    ProofTree& tree_;
    Attempt attempt_;
    std::map<std::pair<ProofNode*, Value>, Outlook> outlooks_;
    std::vector<Step> steps_;
    std::vector<Doubt> doubts_;
    double predicted_nodes_ = 0;
};

// The nodes that the solver is predicted to take for a leaf.
double predicted_leaf_nodes(const ProofNode& node, Question question);

}  // namespace fishcore
