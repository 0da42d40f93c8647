#include "search/children.h"

#include <cstring>

namespace fishcore {
namespace {

// kShadow[to][from]: what a penguin on `from` can no longer slide to once `to` is taken.
constexpr auto kShadow = [] {
    std::array<std::array<Cells, kCells>, kCells> shadow{};
    for (int to = 0; to < kCells; ++to) {
        const Compass& rays = kCompass[to];
        for (int line = 0; line < 3; ++line) {
            for (Cells from = rays.up[line]; from != 0;) shadow[to][take_first(from)] = rays.down[line] | only(to);
            for (Cells from = rays.down[line]; from != 0;) shadow[to][take_first(from)] = rays.up[line] | only(to);
        }
    }
    return shadow;
}();

// One side's slides, penguin by penguin, so that a move elsewhere only has to cut them short.
struct Sight {
    Sight(Cells penguins, Cells free) {
        for (int i = 0; penguins != 0; ++i) {
            cells[i] = take_first(penguins);
            targets[i] = slides(cells[i], free);
        }
    }
    Cells after(Move move) const {
        Cells all = 0;
        for (int i = 0; i < kMaxPenguins; ++i) {
            all |= (cells[i] == move.from ? 0 : targets[i]) & ~kShadow[move.to][cells[i]];
        }
        return all;
    }

    std::array<int, kMaxPenguins> cells{};
    std::array<Cells, kMaxPenguins> targets{};
};

void store(Children::Sets& sets, int at, Lanes lanes) { std::memcpy(&sets[at], lanes.unpack().data(), sizeof(Four)); }

}  // namespace

Children::Children(const Front& front, const Moves& moves) {
    const Cells free = front.free();
    const Sight mover(front.mover, free);
    const Sight rival(front.rival, free);
    for (int at = 0; at < moves.size(); at += kLanes) {
        Four left;
        Four our_seeds;
        Four their_seeds;
        for (int lane = 0; lane < kLanes; ++lane) {
            const Move move = moves[std::min(at + lane, moves.size() - 1)];
            left[lane] = free ^ only(move.to);
            our_seeds[lane] = mover.after(move) | slides(move.to, free);
            their_seeds[lane] = rival.after(move);
        }
        const Lanes floes(left);
        Lanes us(our_seeds);
        Lanes them(their_seeds);
        store(our_slides, at, us);
        store(their_slides, at, them);
        Lanes nearer_us = 0;
        Lanes nearer_them = 0;
        for (;;) {
            nearer_us = nearer_us | without(us, them);
            nearer_them = nearer_them | without(them, us);
            const Lanes more_us = us | (around(us) & floes);
            const Lanes more_them = them | (around(them) & floes);
            if (!((more_us ^ us) | (more_them ^ them)).any()) break;
            us = more_us;
            them = more_them;
        }
        store(ours, at, us);
        store(theirs, at, them);
        store(our_near, at, nearer_us);
        store(their_near, at, nearer_them);
    }
}

}  // namespace fishcore
