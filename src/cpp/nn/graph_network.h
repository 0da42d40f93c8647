// A network that sees the shape of the ice. Each vertex of the Graph has some activations, and each convolution lets it
// learn from its neighbours and from all in sight. Nothing is tied to a place or a direction on the board.
#pragma once

#include <utility>
#include <vector>

#include "nn/bundle.h"
#include "nn/cell_features.h"
#include "nn/graph.h"

namespace fishcore {

// `Seats` is 2 for two players and 4 for more. The first seat is the player to move, or the one who faces a coalition.
template <int Seats>
struct GraphWeights {
    static constexpr int kCounts = Seats * kPlayerFeatures;
    static constexpr int kSeen = (Seats + 1) * kChannels + kCounts;
    static constexpr int kHidden = 64;

    Activations<(kIceInputs + Seats * kPlayerInputs) * kChannels> cell;
    Layer<kCounts, kChannels> players;
    Layer<kPenguinFeatures, kChannels> penguin;
    std::vector<Layer<2 * kChannels, kChannels>> convolutions;
    Layer<kSeen, kHidden> hidden;
    Outputs<kSeen + kHidden> catches;
    Layer<kHidden + kChannels, 2 * kChannels> query;
};

template <int Seats>
class GraphNetwork {
  public:
    using Weights = GraphWeights<Seats>;
    using Row = Channels<std::int16_t>;
    // The sums over each seat's penguins and over the floes, the players' counts, and a hidden layer over those.
    static constexpr int kSummary = Weights::kSeen + Weights::kHidden;

    GraphNetwork(const Bundle& bundle, const std::string& name) {
        bundle.read(name + ".cell", weights_.cell, kChannels);
        bundle.read(name + ".players", weights_.players);
        bundle.read(name + ".penguin", weights_.penguin);
        const auto next = [&] { return name + ".convolutions." + std::to_string(weights_.convolutions.size()); };
        for (std::string layer; bundle.has((layer = next()) + ".weights");)
            bundle.read(layer, weights_.convolutions.emplace_back());
        bundle.read(name + ".hidden", weights_.hidden);
        bundle.read(name + ".catches", weights_.catches);
        bundle.read(name + ".query", weights_.query);
        for (int table = 0; table <= Seats; ++table) {
            const int first = table == 0 ? 0 : kIceInputs + (table - 1) * kPlayerInputs;
            for (int byte = 0; byte < 256; ++byte) {
                Row& row = tables_[table][byte] = {};
                for (Bitboard inputs = table == 0 ? ice_inputs(byte) : byte; inputs != 0;)
                    row = row + row_at(&weights_.cell[(first + pop_lsb(inputs)) * kChannels]);
            }
        }
    }

    // The network's work on one position.
    class Pass {
      public:
        Pass(const GraphNetwork& network, const State& state, const Ice& ice, const Reaches& reaches,
             int lone = kNoCoalition)
            : weights_(network.weights_),
              graph_(state.free, state.all_penguins()),
              first_(lone == kNoCoalition ? state.turn : lone) {
            Features features;
            extract_features(state, ice, reaches, features);
            if constexpr (Seats > 2) note_lags(state, lone, features);
            embed(network, state, ice, reaches, features);
            for (const auto& convolution : weights_.convolutions) convolve(convolution);
            summarise(state);
        }

        const std::int16_t* summary() const { return summary_.data(); }

        // Each seat's catch. With two sides, the first seat's margin and then how far off that is on average.
        std::array<Value, kMaxPlayers> to_come() const {
            std::array<Value, kMaxPlayers> values = weights_.catches.of(summary());
            for (Value& value : values) value /= (1 << (kWeightBits + kActivationBits)) / kFish;
            return values;
        }

        // The policy. A penguin asks one question of a move's first floe and another of its last.
        void write_logits(const Moves& moves, int* logits) const {
            alignas(64) Activations<Weights::kHidden + kChannels> inputs;
            alignas(64) Activations<2 * kChannels> queries;
            std::copy_n(&summary_[Weights::kSeen], Weights::kHidden, inputs.begin());
            int source = -1;
            for (const Move move : moves) {
                if (std::exchange(source, move.from) != move.from) {
                    const Row mover = move.places() ? Row{} : own(move.from);
                    std::ranges::copy(mover.items, &inputs[Weights::kHidden]);
                    weights_.query.template write<kActivationBits>(queries.data(), inputs.data());
                    for (std::int16_t& query : queries) query -= kQueryZero;
                }
                const Row& first = own(exit_of(move));
                const Row& last = own(move.to);
                int product = 0;
                FISHCORE_KEEP_LOOP
                for (int k = 0; k < kChannels; ++k) product += queries[k] * first.items[k];
                FISHCORE_KEEP_LOOP
                for (int k = 0; k < kChannels; ++k) product += queries[kChannels + k] * last.items[k];
                *logits++ = product / (kQueryUnit / kLogUnit);
            }
        }

      private:
        const Row& own(int cell) const { return vertices_[graph_.vertex(cell)].own; }

        void embed(const GraphNetwork& network, const State& state, const Ice& ice, const Reaches& reaches,
                   const Features& features) {
            std::array<CellBytes, Seats + 1> bytes{ice_bytes(state.free, ice)};
            std::int16_t* counts = &summary_[Weights::kSeen - Weights::kCounts];
            std::fill_n(counts, Weights::kCounts, std::int16_t{0});
            for (int seat = 0; seat < std::min<int>(Seats, state.players); ++seat) {
                const int player = (first_ + seat) % state.players;
                bytes[seat + 1] = player_bytes(state.penguins[player], state.free, reaches[player], features[player]);
                for (int k = 0; k < kPlayerFeatures; ++k)
                    counts[seat * kPlayerFeatures + k] =
                        static_cast<std::int16_t>(features[player].overall[k] << kActivationBits);
            }
            Row shared;
            weights_.players.template write<kActivationBits>(shared.items.data(), counts);
            for (int i = 0; i < graph_.size(); ++i) {
                Row row = shared;
                for (int table = 0; table <= Seats; ++table)
                    row = row + network.tables_[table][bytes[table][graph_.cell(i)]];
                vertices_[i].own = row;
            }
            for (int player = 0; player < state.players; ++player) {
                int slot = 0;
                for (Bitboard penguins = state.penguins[player]; penguins != 0;) {
                    weights_.penguin.template add_to<0, Counts<kPenguinFeatures>::kStride>(
                        vertices_[graph_.vertex(pop_lsb(penguins))].own.items.data(), features[player].each.of(slot++));
                }
            }
            for (int i = 0; i < graph_.size(); ++i) {
                for (std::int16_t& item : vertices_[i].own.items) item = std::clamp<std::int16_t>(item, 0, kVertexCap);
            }
            for (int i = graph_.size(); i % kBatch != 0; ++i) vertices_[i] = {};
            vertices_.back() = {};
        }

        void convolve(const Layer<2 * kChannels, kChannels>& layer) {
            graph_.pass_messages(vertices_);
            for (int i = 0; i < graph_.size(); i += kBatch) {
                auto* both = reinterpret_cast<std::int16_t*>(&vertices_[i]);
                layer.write<kActivationBits, 4, kBatch, kVertexCap>(both, both, 2 * kChannels);
            }
        }

        void summarise(const State& state) {
            const auto sum_over = [this](Bitboard cells) {
                using Halves = HalfChannels<std::int16_t>;
                typename Halves::Type first{};
                typename Halves::Type second{};
                while (cells != 0) {
                    const auto* halves = Halves::of(vertices_[graph_.vertex(pop_lsb(cells))].own);
                    first = first + halves[0];
                    second = second + halves[1];
                }
                Row sum;
                Halves::of(sum)[0] = first;
                Halves::of(sum)[1] = second;
                return sum;
            };
            for (int seat = 0; seat < Seats; ++seat) {
                const Bitboard penguins = seat < state.players ? state.penguins[(first_ + seat) % state.players] : 0;
                std::ranges::copy(sum_over(penguins).items, &summary_[seat * kChannels]);
            }
            const Row floes = sum_over(state.free);
            for (int k = 0; k < kChannels; ++k)
                summary_[Seats * kChannels + k] = static_cast<std::int16_t>(
                    (static_cast<std::uint16_t>(floes.items[k]) + kFloesPerPool / 2) / kFloesPerPool);
            weights_.hidden.template write<kActivationBits>(&summary_[Weights::kSeen], summary());
        }

        const Weights& weights_;
        Graph graph_;
        int first_;
        Vertices<std::int16_t> vertices_;
        alignas(64) Activations<kSummary> summary_;
    };

  private:
    // As in training/graph_network.py.
    static constexpr int kFloesPerPool = 16;
    static constexpr std::int16_t kQueryZero = 32 << kActivationBits;
    static constexpr int kQueryUnit = 32 << 2 * kActivationBits;

    static constexpr int kBatch = Layer<2 * kChannels, kChannels>::kBatch;

    static Row row_at(const std::int16_t* items) {
        Row row;
        std::copy_n(items, kChannels, row.items.begin());
        return row;
    }

    Weights weights_;
    std::array<std::array<Row, 256>, Seats + 1> tables_;  // what each value of each byte adds to a vertex
};

// A pass counts as so many nodes, which take about as long.
inline int nodes_per_pass(Bitboard free) { return 2 + count(free) / 8; }

}  // namespace fishcore
