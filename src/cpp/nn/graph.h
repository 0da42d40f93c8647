// A position as the graph networks see it: floes and penguins that hear from their neighbours and from all in sight.
#pragma once

#include <cstring>

#include "board/state.h"

namespace fishcore {

inline constexpr int kChannels = 32;
inline constexpr int kVertexCap = 1023;  // the activations of all in sight still add up within 16 bits

// The engine counts in 16 bits, and training in floats.
template <class Item>
struct alignas(64) Channels {
    std::array<Item, kChannels> items;

    FISHCORE_INLINE Channels operator+(const Channels& other) const {
        Channels sum;
        for (int k = 0; k < kChannels; ++k) sum.items[k] = static_cast<Item>(items[k] + other.items[k]);
        return sum;
    }
};

template <class Item>
struct Vertex {
    Channels<Item> own;
    Channels<Item> heard;  // the sum of the neighbours' first halves, and that of the second halves of all in sight
};

// Half of the channels. Left to itself, GCC would add these up one by one.
template <class Item>
struct HalfChannels {
#if defined(FISHCORE_GNU_VECTORS)
    using Type [[gnu::vector_size(kChannels / 2 * sizeof(Item)), gnu::may_alias]] = Item;
#else
    struct Type {
        std::array<Item, kChannels / 2> items;

        Type operator+(Type other) const {
            for (int k = 0; k < kChannels / 2; ++k) other.items[k] = static_cast<Item>(items[k] + other.items[k]);
            return other;
        }
        Type operator-(Type other) const {
            for (int k = 0; k < kChannels / 2; ++k) other.items[k] = static_cast<Item>(items[k] - other.items[k]);
            return other;
        }
    };
#endif
    static Type* of(Channels<Item>& channels) { return reinterpret_cast<Type*>(&channels); }
};

// The last one stands for the water, and must be zero.
template <class Item>
using Vertices = std::array<Vertex<Item>, kCells + 1>;

class Graph {
  public:
    // The vertices are in reading order.
    Graph(Bitboard free, Bitboard penguins) : penguins_(penguins) {
        places_.fill(kCells);
        for (Bitboard rest = free | penguins; rest != 0; ++size_) {
            const int cell = pop_lsb(rest);
            cells_[size_] = static_cast<std::uint8_t>(cell);
            places_[cell] = static_cast<std::uint8_t>(size_);
        }
        int stretches = 0;
        for (int i = 0; i < size_; ++i) {
            Links& links = links_[i];
            const int cell = cells_[i];
            const int is_penguin = static_cast<int>(penguins >> cell & 1);
            for (int line = 0; line < 3; ++line) {
                const int above = links.neighbours[line] = places_[kNeighbours[cell][line]];
                links.neighbours[3 + line] = places_[kNeighbours[cell][3 + line]];
                links_[kCells].down[line] = static_cast<std::uint8_t>(stretches);
                const int up = links.up[line] = links_[above].down[line];
                stretches += above / kCells;
                links.down[line] = static_cast<std::uint8_t>(up + (stretches - up) * is_penguin);
                stretches += is_penguin;
            }
        }
        stretches_ = stretches;
    }

    int size() const { return size_; }
    int cell(int vertex) const { return cells_[vertex]; }
    int vertex(int cell) const { return places_[cell]; }

    // Sums `own` into `heard`.
    template <class Item>
    FISHCORE_INLINE void pass_messages(Vertices<Item>& vertices) const {
        using Halves = HalfChannels<Item>;
        std::array<Channels<Item>, kMostStretches / 2> room;
        auto* sums = Halves::of(room[0]);
        std::memset(room.data(), 0, stretches_ * sizeof *sums);
        const auto send = [&](int i, const Stretches& on) {
            const auto own = Halves::of(vertices[i].own)[1];
            for (const int stretch : on) sums[stretch] = sums[stretch] + own;
        };
        const auto look = [&](int i, const Stretches& on, const auto& so_far) {
            const auto own = Halves::of(vertices[i].own)[1];
            Halves::of(vertices[i].heard)[1] = so_far + sums[on[0]] + sums[on[1]] + sums[on[2]] - (own + own + own);
        };
        for (int i = 0; i < size_; ++i) send(i, links_[i].up);
        for (Bitboard rest = penguins_; rest != 0;) {
            const int i = vertex(pop_lsb(rest));
            send(i, links_[i].down);
        }
        for (int i = 0; i < size_; ++i) {
            const auto from = [&](int side) { return Halves::of(vertices[links_[i].neighbours[side]].own); };
            Halves::of(vertices[i].heard)[0] = *from(0) + *from(1) + *from(2) + *from(3) + *from(4) + *from(5);
            look(i, links_[i].up, typename Halves::Type{});
        }
        for (Bitboard rest = penguins_; rest != 0;) {
            const int i = vertex(pop_lsb(rest));
            look(i, links_[i].down, Halves::of(vertices[i].heard)[1]);
        }
    }

  private:
    // A stretch is a straight run of floes with the penguins at its ends: all of them are in sight of each other. A
    // floe lies on one for each line, and a penguin ends one and starts the next.
    using Stretches = std::array<std::uint8_t, 3>;
    static constexpr int kMostStretches = 3 * (kCells + kMaxPlayers * kMaxPenguins);

    struct Links {
        std::array<std::uint8_t, 6> neighbours;
        Stretches up;
        Stretches down;
    };

    // Up the three lines and then down them; kCells is off the board.
    static constexpr auto kNeighbours = [] {
        std::array<std::array<std::uint8_t, 8>, kCells> all{};
        for (int cell = 0; cell < kCells; ++cell) {
            for (int line = 0; line < 3; ++line) {
                all[cell][line] = static_cast<std::uint8_t>(lsb(kCompass[cell].up[line] & ring(cell)));
                all[cell][3 + line] = static_cast<std::uint8_t>(lsb(kCompass[cell].down[line] & ring(cell)));
            }
        }
        return all;
    }();

    Bitboard penguins_;
    int size_ = 0;
    int stretches_;
    std::array<std::uint8_t, kCells> cells_;
    std::array<std::uint8_t, kCells + 1> places_;
    std::array<Links, kCells + 1> links_;
};

// The first floe on the way.
constexpr int exit_of(Move move) {
    return move.places() ? move.to : lsb(ring(move.from) & (between(move.from, move.to) | bit(move.to)));
}

}  // namespace fishcore
