// Join two floes when one slide leads from one to the other. Later slides are all among these, so every route is a
// path in this graph. If removing one floe cuts a pocket off, a penguin can get in only by landing on that floe, which
// then sinks: one penguin enters, and it never comes back. So each penguin adds at most one chain of pockets to the
// floes that lie in no pocket. Cuts between merely neighbouring floes would be wrong, as slides pass over them.
#include "endgame/ceiling.h"

#include <algorithm>
#include <numeric>

namespace fishcore {
namespace {

constexpr int kSolvedFrom = 4;  // floes in a pocket, from which its bound is often too high

class Pockets {
  public:
    Pockets(const Sketch& sketch, const Ice& ice, const std::function<Value(Region)>& catch_in)
        : region_(sketch.rest),
          hub_(sketch.hub),
          stays_(sketch.stays),
          ice_(ice),
          catch_in_(catch_in),
          unseen_(region_.floes | region_.penguins) {
        for (Cells penguins = region_.penguins; penguins != 0;) {
            const int penguin = take_first(penguins);
            targets_[penguins_] = slides(penguin, region_.floes | hub_);
            cells_[penguins_++] = only(penguin);
        }
    }

    Value ceiling() {
        Value total = 0;
        while (const Cells waiting = unseen_ & region_.penguins) total += visit(first(waiting), 0).open;
        while (const Cells waiting = unseen_ & around(hub_)) total += visit(first(waiting), 0).open;
        std::array<Value, kMaxPenguins + 1> best{};
        for (int i = 0; i < size_; ++i) {
            best[stays_] = solved(chains_[i]);
            for (int k = stays_; k > 0 && best[k] > best[k - 1]; --k) std::swap(best[k], best[k - 1]);
        }
        return std::accumulate(best.begin(), best.begin() + stays_, total);
    }

  private:
    struct Branch {
        Cells links;  // all that the branch is joined to, and any penguin in it
        Value open;   // the worth of its floes that lie in no pocket found so far
    };
    // All the pockets behind one floe or penguin, and a bound on what can be taken there.
    struct Chain {
        Region behind;
        Value most;
    };

    // Without this, a flaw deep in a pocket would be found again after every tour of the open ice.
    Value solved(const Chain& chain) const {
        const int size = count(chain.behind.floes);
        return size < kSolvedFrom || size == count(region_.floes) ? chain.most
                                                                  : std::min(chain.most, catch_in_(chain.behind));
    }

    // A depth-first walk: a branch with no link to a floe above `cell`, a penguin or the hub is a pocket behind `cell`.
    Branch visit(int cell, Cells above) {
        unseen_ ^= only(cell);
        Cells joined = slides(cell, region_.floes | hub_);
        for (int i = 0; i < penguins_; ++i) joined |= (targets_[i] & only(cell)) != 0 ? cells_[i] : 0;
        const bool penguin = (region_.penguins & only(cell)) != 0;
        Branch here = penguin ? Branch{joined | only(cell), 0} : Branch{joined, ice_.worth_at(cell)};
        const Cells ways_out = above | hub_ | (region_.penguins & ~only(cell));
        Chain chain{{0, only(cell)}, 0};
        while (const Cells next = joined & unseen_) {
            const int mark = size_;
            const Cells unseen_before = unseen_;
            const Branch branch = visit(first(next), above | only(cell));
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
    Cells hub_;
    int stays_;
    const Ice& ice_;
    const std::function<Value(Region)>& catch_in_;
    Cells unseen_;
    std::array<Cells, kCells> cells_;  // a sketch can have a whole flock in each corner
    std::array<Cells, kCells> targets_;
    int penguins_ = 0;
    std::array<Chain, kCells> chains_;  // those that lie in no larger pocket found so far
    int size_ = 0;
};

}  // namespace

Value catch_ceiling(const Sketch& sketch, const Ice& ice, const std::function<Value(Region)>& catch_in) {
    return Pockets(sketch, ice, catch_in).ceiling();
}

}  // namespace fishcore
