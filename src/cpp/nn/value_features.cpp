#include "nn/value_features.h"

#include "board/lanes.h"
#include "board/shape.h"

namespace fishcore {
namespace {

template <std::size_t Players>
using ByPlayer = std::array<Lanes, Players>;  // a lane for each penguin

template <std::size_t Players>
Lanes union_of(const ByPlayer<Players>& sets) {
    Lanes all = sets[0];
    for (std::size_t player = 1; player < Players; ++player) all = all | sets[player];
    return all;
}

// Every floe goes to the penguins that are the fewest steps from it, counting from their `fronts`.
template <std::size_t Players>
struct Territories {
    Territories(const ByPlayer<Players>& seeds, Bitboard free) : fronts(seeds), claimed(seeds), unseen(free) {}

    FISHCORE_INLINE void step() {
        unseen = without(unseen, union_of(fronts).merged());
        for (std::size_t player = 0; player < Players; ++player) {
            fronts[player] = around(fronts[player]) & unseen;
            claimed[player] = claimed[player] | fronts[player];
        }
    }

    ByPlayer<Players> fronts;
    ByPlayer<Players> claimed;
    Lanes unseen;
};

Bitboard any_of(Lanes sets) { return sets.merged().unpack()[0]; }
constexpr Bitboard all_but(const Four& sets, int i) { return sets[i ^ 1] | sets[i ^ 2] | sets[i ^ 3]; }

// A player's sets, penguin by penguin.
struct PenguinSets {
    Lanes rings;
    Lanes exits;
    Lanes targets;
    Lanes by_steps;
    Lanes by_slide;  // nearest by one slide and then steps
    Lanes one_side;  // the part of the player's territory behind the penguin's first exit
};

template <int Size, class... Counts>
FISHCORE_INLINE void fill(Activations<Size>& inputs, Counts... counts) {
    static_assert(sizeof...(counts) == Size);
    int i = 0;
    ((inputs[i++] = static_cast<std::int16_t>(counts)), ...);
}

template <std::size_t Players>
FISHCORE_INLINE std::array<PenguinSets, Players> penguin_sets_of(const State& state) {
    std::array<PenguinSets, Players> all_sets;
    ByPlayer<Players> exits;
    ByPlayer<Players> targets;
    ByPlayer<Players> sides;
    for (std::size_t player = 0; player < Players; ++player) {
        PenguinSets& sets = all_sets[player];
        Four rings{};
        Four sights{};
        int i = 0;
        for (Bitboard penguins = state.penguins[player]; penguins != 0; ++i) {
            const int cell = pop_lsb(penguins);
            rings[i] = ring(cell);
            sights[i] = slides(cell, state.free);
        }
        sets.rings = Lanes(rings);
        exits[player] = sets.exits = sets.rings & state.free;
        targets[player] = sets.targets = Lanes(sights);
        sides[player] = without(sets.exits, sets.exits + ~Bitboard{0});
    }
    Territories by_steps(exits, state.free);
    Territories by_slide(targets, state.free);
    do {
        by_steps.step();
        by_slide.step();
    } while ((union_of(by_steps.fronts) | union_of(by_slide.fronts)).any());

    ByPlayer<Players> homes;
    for (std::size_t player = 0; player < Players; ++player) homes[player] = by_steps.claimed[player].merged();
    for (Lanes grown = ~Bitboard{0}; grown.any();) {
        grown = 0;
        for (std::size_t player = 0; player < Players; ++player) {
            const Lanes near = sides[player] | (around(sides[player]) & homes[player]);
            sides[player] = near | (around(near) & homes[player]);
            grown = grown | (sides[player] ^ near);
        }
    }
    for (std::size_t player = 0; player < Players; ++player) {
        all_sets[player].by_steps = by_steps.claimed[player];
        all_sets[player].by_slide = by_slide.claimed[player];
        all_sets[player].one_side = sides[player];
    }
    return all_sets;
}

template <std::size_t Players>
void extract_for(const State& state, const Ice& ice, const Reaches& reaches, Features& features) {
    const std::array<PenguinSets, Players> all_sets = penguin_sets_of<Players>(state);
    const Bitboard free = state.free;
    const Shape<Bitboard> shape(free);
    Four targets{};
    Four by_steps{};
    Four by_slide{};
    for (std::size_t player = 0; player < Players; ++player) {
        targets[player] = any_of(all_sets[player].targets);
        by_steps[player] = any_of(all_sets[player].by_steps);
        by_slide[player] = any_of(all_sets[player].by_slide);
    }
    for (int player = 0; player < static_cast<int>(Players); ++player) {
        const PenguinSets& sets = all_sets[player];
        const Bitboard rivals = all_but(state.penguins, player);
        const Bitboard beside_rivals = around(rivals);
        const Bitboard rival_targets = all_but(targets, player);
        const Bitboard rival_steps = all_but(by_steps, player);
        const Bitboard rival_slide = all_but(by_slide, player);
        const Bitboard rival_reach = all_but(reaches, player);
        const Bitboard border = around(rival_steps);
        const Bitboard abroad = rival_steps & ~by_steps[player];
        const int wait = (player - state.turn + static_cast<int>(Players)) % static_cast<int>(Players);

        const Lanes exits = sets.exits;
        const Lanes each_sight = sets.targets;
        const Lanes near = sets.by_steps;
        const Lanes each_home = without(near, rival_steps);
        const Lanes each_quick = without(sets.by_slide, rival_slide);
        const Lanes beyond = around(exits);
        const Lanes close = around(sets.rings);
        PlayerFeatures& out = features[player];
        out.penguins = count(state.penguins[player]);
        out.targets = targets[player];
        out.shared_targets = any_of(each_sight & each_sight.others());
        out.by_steps = by_steps[player];
        out.by_slide = by_slide[player];
        out.each.fill(Lanes(wait),
                      // room to move
                      count(exits), count(exits & beyond), count(exits & rival_targets), count(exits & beside_rivals),
                      count(exits & shape.necks), count(beyond & free), count(close & rivals),
                      count(close & state.penguins[player]),
                      // slides
                      count(each_sight), fish_on(each_sight, ice), count(each_sight & ice.more[1]),
                      count(each_sight & rival_targets), count(each_sight & beside_rivals),
                      count(each_sight & shape.necks), count(each_sight & abroad),
                      // territory
                      count(each_quick), fish_on(each_quick, ice), fish_on(sets.by_slide & rival_slide, ice),
                      count(each_home), fish_on(each_home, ice), fish_on(near & rival_steps, ice),
                      fish_on(without(each_home, near.others()), ice), fish_on(without(near, rival_reach), ice),
                      // its flaws
                      smaller(fish_on(near & sets.one_side, ice), fish_on(without(near, sets.one_side), ice)),
                      count(each_home & shape.dead_ends), count(each_home & border), count(each_home & rival_targets));

        const Bitboard sight = targets[player];
        const Bitboard home = by_steps[player] & ~rival_steps;
        const Bitboard quick = by_slide[player] & ~rival_slide;
        const Bitboard alone = reaches[player] & ~rival_reach;
        const Bitboard shared = reaches[player] & rival_reach;
        fill<kPlayerFeatures>(
            out.overall, wait, Players, out.penguins, state.hand[player], count(home), ice.fish_on(home), count(quick),
            ice.fish_on(quick), ice.fish_on(home & quick), ice.fish_on(by_steps[player] & rival_steps),
            ice.fish_on(by_slide[player] & rival_slide), count(alone), ice.fish_on(alone), count(shared),
            ice.fish_on(shared), count(sight), ice.fish_on(sight), count(sight & rival_targets & ice.more[1]),
            count(home & border), count(home & shape.necks), count(home & shape.necks & rival_targets),
            ice.fish_on(home & shape.dead_ends), count(home & ice.ones), count(around(home) & rivals));
    }
}

}  // namespace

void extract_features(const State& state, const Ice& ice, const Reaches& reaches, Features& features) {
    if (state.players == 2) return extract_for<2>(state, ice, reaches, features);
    if (state.players == 3) return extract_for<3>(state, ice, reaches, features);
    extract_for<4>(state, ice, reaches, features);
}

}  // namespace fishcore
