#include "solve/decomposition.h"

namespace fishcore {
namespace {

constexpr int kLargestAside = 21;  // floes
constexpr int kLinkCost = 6;       // in contested floes

// The connected sets of free floes, each with the penguins around it. Contested ones come first.
class Areas {
  public:
    explicit Areas(const Node& node) : penguins_(node.mover | node.rival) {
        add(node.contested());
        contested = size_;
        if (contested > 1) add(node.ours ^ node.theirs);
    }

    Bitboard operator[](int i) const { return areas_[i]; }

    // Area `i` with all that hangs together with it through `joints`.
    Bitboard joined(int i, Bitboard joints) const {
        for (Bitboard all = areas_[i], before = 0;; before = all) {
            for (int k = 0; k < size_; ++k) all |= (areas_[k] & all & joints) != 0 ? areas_[k] : 0;
            if ((all & joints) == (before & joints)) return all;
        }
    }

    int contested;

  private:
    void add(Bitboard floes) {
        while (floes != 0) {
            const Bitboard area = flood_fill(lowest(floes), floes);
            floes ^= area;
            areas_[size_++] = area | (around(area) & penguins_);
        }
    }

    Bitboard penguins_;
    std::array<Bitboard, 3 * 2 * kMaxPenguins> areas_;  // a penguin touches at most three
    int size_ = 0;
};

}  // namespace

Decomposition Decomposition::best_of(const Node& node) {
    const Areas areas(node);
    if (areas.contested < 2) return {};
    const Bitboard free = node.free();
    const Bitboard contested = node.contested();
    Decomposition best;
    int most = -kCells;
    const auto consider = [&](Bitboard cells) {
        if ((contested & ~cells) == 0) return;
        const Bitboard aside = 2 * count(cells & contested) <= count(contested) ? free & cells : free & ~cells;
        const Bitboard link = around(aside) & around(free ^ aside) & node.mover;
        const int merit = count(aside & contested) - kLinkCost * count(link);
        if (count(aside) > kLargestAside || several(link) || merit <= most) return;
        most = merit;
        best = {aside, link};
    };
    Bitboard once = 0;
    Bitboard twice = 0;
    for (int i = 0; i < areas.contested; ++i) {
        twice |= once & areas[i];
        once |= areas[i];
    }
    const Bitboard penguins = node.mover | node.rival;
    Bitboard seen = 0;
    for (int i = 0; i < areas.contested; ++i) {
        if ((areas[i] & seen) == 0) {
            const Bitboard region = areas.joined(i, penguins);
            seen |= region;
            consider(region);
        }
        if (const Bitboard links = areas[i] & twice & node.mover; links != 0)
            consider(areas.joined(i, penguins ^ links));
    }
    return best;
}

}  // namespace fishcore
