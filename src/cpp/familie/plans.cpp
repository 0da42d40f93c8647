#include "familie/plans.h"

#include <algorithm>
#include <utility>

namespace fishcore::familie {
namespace {

constexpr int kPapaWorth = kMostBabies + 1;  // no other tile can stand in for him

// What a tile would add to its family: nothing if the family has enough of its kind.
int worth(const Table& table, Tile tile) {
    if (tile == kPredator) return 0;
    if (babies_on(tile) == 0) return table.lacks_papa(colour_of(tile)) ? kPapaWorth : 0;
    return table.babies_lacking(colour_of(tile)) > 0 ? babies_on(tile) : 0;
}

// Whether the fish still on the table are too few to complete the mover's family.
bool must_win_back(const Table& table) {
    const int player = table.turn();
    return (table.lacks_papa(player) && table.on_table()[papa(player)] == 0) ||
           babies_in(table.on_table(), player) < table.babies_lacking(player);
}

// A player's shortest way to a full family.
struct Need {
    int tiles;
    int least_worth;  // a fish that is worth less leaves the way as long as it was

    Need(const Table& table, int player) : tiles(table.lacks_papa(player) ? 1 : 0), least_worth(kPapaWorth) {
        int lacking = table.babies_lacking(player);
        for (int babies = kMostBabies; babies > 0 && lacking > 0; --babies) {
            const Tile tile = fish(player, babies);
            for (int left = table.on_table()[tile] + table.aside()[tile]; left > 0 && lacking > 0; --left) {
                least_worth = lacking;
                lacking -= babies;
                ++tiles;
            }
        }
    }
};

// The fish among some seen spots that would shorten their owner's way.
Spots needed_by(const Table& table, int owner, Spots spots) {
    const Need need(table, owner);
    Spots needed = 0;
    for (; spots != 0; spots &= spots - 1) {
        const Tile tile = table.tile_at(lowest(spots));
        if (colour_of(tile) == owner && worth(table, tile) >= need.least_worth) needed |= only(lowest(spots));
    }
    return needed;
}

// Whether one turn's pick from some of a player's fish would win the game.
bool could_complete(const Table& table, int owner, Spots spots) {
    bool has_papa = false;
    int most = 0;
    int next = 0;
    for (; spots != 0; spots &= spots - 1) {
        const int babies = babies_on(table.tile_at(lowest(spots)));
        has_papa |= babies == 0;
        next = std::max(next, std::min(most, babies));
        most = std::max(most, babies);
    }
    const int lacking = table.babies_lacking(owner);
    return table.lacks_papa(owner) ? has_papa && most >= lacking : most + next >= lacking;
}

// The face-down tiles, sorted by what the mover remembers of them.
struct Beliefs {
    Spots unknown;
    Spots predators = 0;
    Spots wanted = 0;    // fish that the mover's family lacks
    Spots harmless = 0;  // all other fish

    Beliefs(const Table& table, Spots remembered) : unknown(table.face_down() & ~remembered) {
        for (Spots left = remembered & table.face_down(); left != 0; left &= left - 1) {
            const Tile tile = table.tile_at(lowest(left));
            const bool is_wanted = colour_of(tile) == table.turn() && worth(table, tile) > 0;
            (tile == kPredator ? predators : is_wanted ? wanted : harmless) |= only(lowest(left));
        }
    }
};

// The most valuable of some seen tiles, and of equals the last seen: no spot is favoured for its number.
int best_of(const Table& table, Spots spots) {
    const auto rank = [&](int spot) { return std::pair(worth(table, table.tile_at(spot)), table.last_flip_of(spot)); };
    int best = lowest(spots);
    for (Spots left = spots & (spots - 1); left != 0; left &= left - 1) {
        if (rank(lowest(left)) > rank(best)) best = lowest(left);
    }
    return best;
}

// A plan for a flip is the remembered tiles to take the best of. With none, the player tries an unknown tile.
constexpr Spots kExplore = 0;

Spots plain_first(const Table& table, const Beliefs& known) {
    if (known.wanted != 0) return known.wanted;
    return several(known.predators) && must_win_back(table) ? known.predators : kExplore;
}

Spots plain_second(const Table& table, const Beliefs& known, Tile first) {
    if (first == kPredator) return must_win_back(table) ? known.predators : kExplore;
    if (known.wanted != 0) return known.wanted;
    return colour_of(first) == table.turn() && worth(table, first) > 0 ? known.harmless : kExplore;
}

// The rivals' fish among some seen spots, by what setting one aside would do.
struct Prey {
    Spots any = 0;
    Spots paired = 0;   // its owner could have had two in one turn, and wins back only one at a time
    Spots winning = 0;  // its owner could have won on the next turn

    Prey(const Table& table, Spots spots) {
        for (int rival = 0; rival < table.players(); ++rival) {
            if (rival == table.turn()) continue;
            const Spots needed = needed_by(table, rival, spots);
            any |= needed;
            if (several(needed)) paired |= needed;
            if (could_complete(table, rival, needed)) winning |= needed;
        }
    }
};

// The order of the cunning player's rules was settled by simulation. A lone fish is seldom worth a turn's sabotage:
// its owner no longer has to find it.
Spots cunning_first(const Table& table, const Beliefs& known) {
    const Need need(table, table.turn());
    const bool can_win_back = several(known.predators) && worth(table, best_aside(table)) >= need.least_worth;
    if (can_win_back && need.tiles == 1) return known.predators;
    if (could_complete(table, table.turn(), known.wanted)) return known.wanted;
    if (known.predators != 0 && need.tiles > 2) {
        if (const Spots threat = Prey(table, known.harmless).winning; threat != 0) return threat;
    }
    if (needed_by(table, table.turn(), known.wanted) != 0) {
        // A lone fish can wait for the second flip, when the first is known to be no predator.
        if (several(known.wanted)) return known.wanted;
    } else if (can_win_back) {
        return known.predators;
    }
    return known.unknown != 0 ? kExplore : plain_first(table, known);
}

Spots cunning_second(const Table& table, const Beliefs& known, Tile first) {
    const Need need(table, table.turn());
    const Prey prey(table, known.harmless | table.face_up());
    if (first == kPredator) {
        if (known.predators != 0 && worth(table, best_aside(table)) >= need.least_worth) return known.predators;
        if (need.tiles == 1 && must_win_back(table)) return known.predators;
        if (prey.any != 0) return prey.winning != 0 ? prey.winning : prey.any;
        return known.predators;  // this puts no fish at risk, and shows the rivals nothing new
    }
    if (known.predators != 0 && need.tiles > 1) {
        if ((prey.winning & table.face_up()) != 0 && need.tiles > 2) return known.predators;
        if (((prey.winning | prey.paired) & table.face_up()) != 0 && known.wanted == 0) return known.predators;
    }
    return plain_second(table, known, first);
}

}  // namespace

int choose_flip(const Table& table, Spots remembered, bool cunning, Random& random) {
    const Beliefs known(table, remembered);
    Spots plan = kExplore;
    if (table.face_up() == 0) {
        plan = cunning ? cunning_first(table, known) : plain_first(table, known);
    } else {
        const Tile first = table.tile_at(lowest(table.face_up()));
        plan = cunning ? cunning_second(table, known, first) : plain_second(table, known, first);
    }
    if (plan != kExplore) return best_of(table, plan);
    if (known.unknown != 0) return random.one_of(known.unknown);
    return best_of(table, known.predators != 0 ? known.predators : table.face_down());
}

Tile best_aside(const Table& table) {
    Tile best = kPredator;
    for (int babies = 0; babies <= kMostBabies; ++babies) {
        const Tile tile = fish(table.turn(), babies);
        if (table.aside()[tile] > 0 && worth(table, tile) >= worth(table, best)) best = tile;
    }
    return best;
}

}  // namespace fishcore::familie
