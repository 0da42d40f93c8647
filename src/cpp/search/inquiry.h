// One question to the engine: divides its time between estimating and proving, and puts their findings together.
#pragma once

#include "search/engine.h"
#include "search/estimate.h"
#include "search/proof.h"

namespace fishcore {

class Inquiry {
  public:
    // `state` must have a move, and the tables must be prepared for it.
    Inquiry(Tables& tables, const State& state, int player, const Limits& limits, Goal goal, const Listener& listener);

    Solution solve();
    Move choose();

  private:
    template <class Work>
    void spend(double share, Work work, Nodes at_most = kEndlessNodes);
    void first_guess();
    void estimate_for_proof(double size);
    void estimate(double share, Nodes enough = kEndlessNodes);
    void prove();
    bool finished() const;
    double proof_size() const;
    double affordable() const;
    Solution solution();
    void poll();
    void tell();

    Tables& tables_;
    State state_;
    int player_;
    Limits limits_;
    Goal goal_;
    const Listener& listener_;
    Budget budget_;
    Crew crew_;
    Proof proof_;
    Estimate estimate_;
    std::vector<Move> proven_line_;
    double told_at_ = 0;
};

}  // namespace fishcore
