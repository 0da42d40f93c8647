#include "search/split.h"

namespace fishcore {
namespace {

constexpr int kLargestAside = 18;  // floes
constexpr int kLinkCost = 3;       // in contested floes

// The connected sets of free floes, each with the penguins around it. Contested ones come first.
class Areas {
  public:
    explicit Areas(const Front& front) : penguins_(front.mover | front.rival) {
        add(front.contested());
        contested = size_;
        if (contested > 1) add(front.ours ^ front.theirs);
    }

    Cells operator[](int i) const { return areas_[i]; }

    // Area `i` with all that hangs together with it through `joints`.
    Cells joined(int i, Cells joints) const {
        for (Cells all = areas_[i], before = 0;; before = all) {
            for (int k = 0; k < size_; ++k) all |= (areas_[k] & all & joints) != 0 ? areas_[k] : 0;
            if ((all & joints) == (before & joints)) return all;
        }
    }

    int contested;

  private:
    void add(Cells floes) {
        while (floes != 0) {
            const Cells area = spread(lowest(floes), floes);
            floes ^= area;
            areas_[size_++] = area | (around(area) & penguins_);
        }
    }

    Cells penguins_;
    std::array<Cells, 3 * 2 * kMaxPenguins> areas_;  // a penguin touches at most three
    int size_ = 0;
};

}  // namespace

Split Split::best_of(const Front& front, bool may_link) {
    const Areas areas(front);
    if (areas.contested < 2) return {};
    const Cells free = front.free();
    const Cells contested = front.contested();
    Split best;
    int most = -kCells;
    const auto consider = [&](Cells cells) {
        if ((contested & ~cells) == 0) return;
        const Cells aside = 2 * count(cells & contested) <= count(contested) ? free & cells : free & ~cells;
        const Cells link = around(aside) & around(free ^ aside) & front.mover;
        const int merit = count(aside & contested) - kLinkCost * count(link);
        if (count(aside) > kLargestAside || several(link) || merit <= most) return;
        most = merit;
        best = {aside, link};
    };
    Cells once = 0;
    Cells twice = 0;
    for (int i = 0; i < areas.contested; ++i) {
        twice |= once & areas[i];
        once |= areas[i];
    }
    const Cells penguins = front.mover | front.rival;
    Cells seen = 0;
    for (int i = 0; i < areas.contested; ++i) {
        if ((areas[i] & seen) == 0) {
            const Cells region = areas.joined(i, penguins);
            seen |= region;
            consider(region);
        }
        if (const Cells links = areas[i] & twice & front.mover; may_link && links != 0)
            consider(areas.joined(i, penguins ^ links));
    }
    return best;
}

}  // namespace fishcore
