// The most that one player's penguins can take from floes where nobody disturbs them.
#pragma once

#include <optional>
#include <vector>

#include "board/state.h"
#include "endgame/hub_relaxation.h"
#include "runtime/search_thread.h"
#include "runtime/transposition_table.h"

namespace fishcore {

// A catch depends on the fish, so they are kept with the table.
struct SoloTable {
    explicit SoloTable(std::size_t bytes) : catches(bytes) {}

    Ice ice;
    TranspositionTable<2> catches;
};

// What is known of the best catch in one region: a route that takes `low`, and that none takes more than `high`.
struct Catch {
    Region region;
    std::vector<Move> route;
    Value low = 0;
    Value high = 0;
    int attempts = 0;

    bool exact() const { return low == high; }
};

class SoloSolver {
  public:
    // Each thread restarts in orders of its own, so that they do not repeat each other.
    SoloSolver(SoloTable& table, SearchThread& thread)
        : ice_(table.ice),
          table_(table.catches),
          counter_(thread.counter),
          seed_(std::uint64_t{1} * thread.number << 32) {}

    const Ice& ice() const { return ice_; }

    // The best catch if it is at least `needed`; otherwise some upper bound below `needed`.
    Value best(Bitboard free, Bitboard penguins, Value needed = 0) {
        if ((around(penguins) & free) == 0) return 0;
        return look_up(free, penguins, needed);
    }

    // The best catch if it can be found quickly, otherwise a guess.
    Value estimate(Bitboard free, Bitboard penguins);
    // Makes `estimate` always guess, for when there are no nodes left.
    void estimate_without_search() { guesses_ = true; }

    // Slides that take the best catch and leave no slide to make.
    std::vector<Move> route(Bitboard free, Bitboard penguins);

    // Whether the first attempt finds the best catch of a region. It does in all but large ones.
    bool is_quick(Region region) { return attempt(region, 0, 0).has_value(); }
    // Without any search.
    Catch first_catch(Region region);
    // One more attempt. Each may take longer than the last, and one of them makes `known` exact.
    void improve(Catch& known);

    // If this is below `target`, it is an upper bound on the best catch. See hub_relaxation.h.
    Value test_with_hub(Region region, Bitboard hub, Value target);

  private:
    struct Restart {};

    Value look_up(Bitboard free, Bitboard penguins, Value needed);
    Value best_with_restarts(Region region, Value needed);
    std::optional<Value> attempt(Region region, Value needed, int number, Nodes at_most = kNoNodeLimit);
    Value static_upper_bound(Region region) const;
    void follow(Catch& known, Value target);
    Value best_in(Region region, Value needed);
    Value test(Bitboard free, Bitboard penguins, Value target);
    Value test_in(Region region, Value target);
    Value upper_bound_of(const HubRelaxation& relaxed);
    Value every_route(Bitboard free, Bitboard penguins, Value all) const;
    int rank(Move move, Bitboard floes) const;
    bool recalls(Region region, Value target);
    Move slide_that_keeps(Value best, Region region);
    void tick() {
        counter_.tick();
        if (counter_.nodes() > restart_at_) throw Restart{};
    }

    // In hub_search.cpp.
    Value test_relaxed(HubRelaxation relaxed, Value target);
    Value test_at_hub(const HubRelaxation& relaxed, Value target);
    Value try_corner(const HubRelaxation& relaxed, Value target);
    Value try_landings(const HubRelaxation& relaxed, Bitboard from, Bitboard targets, Value target);

    const Ice& ice_;
    TranspositionTable<2>& table_;
    NodeCounter& counter_;
    std::uint64_t seed_;
    bool guesses_ = false;
    bool recalls_only_ = false;
    Nodes restart_at_ = kNoNodeLimit;
    std::uint64_t shuffle_ = 0;  // nonzero after a restart
    Bitboard hub_ = 0;           // likewise
};

}  // namespace fishcore
