// That some floe in a corner of a large region cannot be taken is found again after every tour of its open ice. So the
// open ice is replaced by a hub: floes that never sink, are worth nothing, and send a penguin into any corner at any
// time. The corners then affect each other only through the penguins that end there. Every real route is a route in
// this relaxation too, so its best catch and the fish of the hub are an upper bound, found by searching one corner at a
// time.
#pragma once

#include "board/regions.h"
#include "board/state.h"

namespace fishcore {

struct HubRelaxation {
    Region rest;  // outside the hub
    Bitboard hub;
    int penguins;  // in all, so the most that can be in one corner at once
    int stays;     // how many of them may yet end their route outside the hub

    static HubRelaxation of(Region region, Bitboard hub) {
        return {{region.floes & ~hub, region.penguins & ~hub}, hub, count(region.penguins), count(region.penguins)};
    }
};

// Connected open ice that leaves about `size` floes of `region` outside. Any choice is sound; `random` varies it.
Bitboard hub_in(Region region, int size, std::uint64_t random);

}  // namespace fishcore
