// What the graph search keeps of a position. Values are still to come, for the side to move.
#pragma once

#include "runtime/transposition_table.h"

namespace fishcore {

struct GraphEdge {
    std::uint32_t visits : 23;
    std::uint32_t quiet : 1;          // keep_contested is known to change nothing after it
    std::uint32_t root_of_prior : 8;  // in 255ths
    std::int16_t value;
    Move move;
};

struct GraphNode {
    std::int16_t guess;  // the network's, or the proven value if there are no edges
    std::int16_t doubt;  // see Opinion
    std::uint8_t work;   // 0 if nothing is kept
    std::uint8_t size;
    std::uint16_t tried;              // the first edges
    std::array<GraphEdge, 20> edges;  // the likeliest moves, in that order

    using Packed = std::array<std::uint64_t, 21>;
    Packed packed() const { return std::bit_cast<Packed>(*this); }
    static GraphNode unpacked(const Packed& packed) { return std::bit_cast<GraphNode>(packed); }
};

}  // namespace fishcore
