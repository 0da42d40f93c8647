// Join two floes when one slide leads from one to the other. Later slides are all among these, so every route is a
// path in this graph. If removing one floe cuts a pocket off, a penguin can get in only by landing on that floe, which
// then sinks: one penguin enters, and it never comes back. So each penguin adds at most one chain of pockets to the
// floes that lie in no pocket. Cuts between merely neighbouring floes would be wrong, as slides pass over them.
#include "endgame/articulation.h"

#include <algorithm>
#include <numeric>

namespace fishcore {
namespace {

constexpr int kSolvedFrom = 4;  // floes in a pocket, from which its bound is often too high

class Pockets {
  public:
    Pockets(const HubRelaxation& relaxed, const Ice& ice, const std::function<Value(Region)>& catch_in)
        : region_(relaxed.rest),
          hub_(relaxed.hub),
          stays_(relaxed.stays),
          ice_(ice),
          catch_in_(catch_in),
          unseen_(region_.floes | region_.penguins) {
        for (Bitboard penguins = region_.penguins; penguins != 0;) {
            const int penguin = pop_lsb(penguins);
            targets_[penguins_] = slides(penguin, region_.floes | hub_);
            cells_[penguins_++] = bit(penguin);
        }
    }

    Value bound() {
        Value total = 0;
        while (const Bitboard waiting = unseen_ & region_.penguins) total += visit(lsb(waiting), 0).open;
        while (const Bitboard waiting = unseen_ & around(hub_)) total += visit(lsb(waiting), 0).open;
        std::array<Value, kMaxPenguins + 1> best{};
        for (int i = 0; i < size_; ++i) {
            best[stays_] = solved(chains_[i]);
            for (int k = stays_; k > 0 && best[k] > best[k - 1]; --k) std::swap(best[k], best[k - 1]);
        }
        return std::accumulate(best.begin(), best.begin() + stays_, total);
    }

  private:
    struct Branch {
        Bitboard links;  // all that the branch is joined to, and any penguin in it
        Value open;      // the worth of its floes that lie in no pocket found so far
    };
    // All the pockets behind one floe or penguin, and a bound on what can be taken there.
    struct Chain {
        Region behind;
        Value most;
    };

    // Without this, a loss deep in a pocket would be found again after every tour of the open ice.
    Value solved(const Chain& chain) const {
        const int size = count(chain.behind.floes);
        return size < kSolvedFrom || size == count(region_.floes) ? chain.most
                                                                  : std::min(chain.most, catch_in_(chain.behind));
    }

    // A depth-first walk: a branch with no link to a floe above `cell`, a penguin or the hub is a pocket behind `cell`.
    Branch visit(int cell, Bitboard above) {
        unseen_ ^= bit(cell);
        Bitboard joined = slides(cell, region_.floes | hub_);
        for (int i = 0; i < penguins_; ++i) joined |= (targets_[i] & bit(cell)) != 0 ? cells_[i] : 0;
        const bool penguin = (region_.penguins & bit(cell)) != 0;
        Branch here = penguin ? Branch{joined | bit(cell), 0} : Branch{joined, ice_.worth_at(cell)};
        const Bitboard ways_out = above | hub_ | (region_.penguins & ~bit(cell));
        Chain chain{{0, bit(cell)}, 0};
        while (const Bitboard next = joined & unseen_) {
            const int mark = size_;
            const Bitboard unseen_before = unseen_;
            const Branch branch = visit(lsb(next), above | bit(cell));
            if ((branch.links & ways_out) != 0) {
                here.links |= branch.links;
                here.open += branch.open;
                continue;
            }
            Value deeper = 0;
            for (; size_ > mark; --size_)
                deeper = std::max(deeper, penguin ? solved(chains_[size_ - 1]) : chains_[size_ - 1].most);
            chain.most = std::max(chain.most, branch.open + deeper);
            chain.behind.floes |= unseen_before ^ unseen_;
        }
        if (chain.most != 0) chains_[size_++] = chain;
        return here;
    }

    Region region_;
    Bitboard hub_;
    int stays_;
    const Ice& ice_;
    const std::function<Value(Region)>& catch_in_;
    Bitboard unseen_;
    std::array<Bitboard, kCells> cells_;  // a hub can send every penguin into each corner
    std::array<Bitboard, kCells> targets_;
    int penguins_ = 0;
    std::array<Chain, kCells> chains_;  // those that lie in no larger pocket found so far
    int size_ = 0;
};

}  // namespace

Value articulation_bound(const HubRelaxation& relaxed, const Ice& ice, const std::function<Value(Region)>& catch_in) {
    return Pockets(relaxed, ice, catch_in).bound();
}

}  // namespace fishcore
