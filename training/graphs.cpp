// The inputs of the networks for a batch of positions, and the convolutions of a graph network in both directions.
// graphs.py calls these, and says what the arrays hold. PyTorch's own operations take five times as long for such small
// graphs, since they leave the processor's cache between any two steps.
#include <numeric>
#include <span>

#include "nn/cell_features.h"
#include "nn/graph.h"
#include "rows.h"

namespace fishcore::training {

using Floats = Channels<float>;
using Kept = Channels<std::int16_t>;  // as the engine has them, which halves the traffic with the memory
using Weights = std::array<Floats, 2 * kChannels + 1>;  // by input, and last the biases

struct Batch {
    std::int64_t size;
    std::int64_t playing;  // the first positions, whose moves are wanted
    std::int64_t seats;
    std::int64_t layers;
    const Snapshot* positions;
    CellBytes* bytes;
    Kept* kept;            // the input to each layer and the last one's output, of one position after another
    std::int64_t* starts;  // of each position in `kept`
};

// Or their gradients.
struct Parameters {
    Floats* tables;
    Floats* players;
    Floats* penguins;
    Weights* weights;
};

namespace {

constexpr float kUnit = 1 << kActivationBits;
constexpr Floats kZeros{};
constexpr int kTableSize = 256;

#if defined(FISHCORE_AVX512)
using Vector [[gnu::vector_size(64), gnu::may_alias]] = float;
#else
using Vector [[gnu::vector_size(32), gnu::may_alias]] = float;
#endif
constexpr int kVectors = sizeof(Floats) / sizeof(Vector);
constexpr int kRows = 8 / kVectors;

// to(r) = from(r) + the sum over k of factor(r, k) * row(k), for kRows rows from `first` on.
FISHCORE_INLINE void multiply(auto to, auto from, int first, int terms, auto factor, auto row) {
    const auto vectors = [](auto& floats) { return reinterpret_cast<Vector*>(const_cast<Floats*>(&floats)); };
    Vector sums[kRows][kVectors];  // NOLINT(*-avoid-c-arrays)
    for (int i = 0; i < kRows * kVectors; ++i)
        sums[i / kVectors][i % kVectors] = vectors(*from(first + i / kVectors))[i % kVectors];
    for (int k = 0; k < terms; ++k) {
        for (int r = 0; r < kRows; ++r) {
            for (int v = 0; v < kVectors; ++v) sums[r][v] += factor(first + r, k) * vectors(*row(k))[v];
        }
    }
    for (int i = 0; i < kRows * kVectors; ++i)
        vectors(*to(first + i / kVectors))[i % kVectors] = sums[i / kVectors][i % kVectors];
}

float input(const Vertex<float>& vertex, int k) { return reinterpret_cast<const float*>(&vertex)[k]; }

FISHCORE_INLINE Floats floats_of(const Kept& kept) {
    Floats floats;
    for (int k = 0; k < kChannels; ++k) floats.items[k] = static_cast<float>(kept.items[k]) * (1 / kUnit);
    return floats;
}

FISHCORE_INLINE void rectify(Floats& sums, Kept& kept) {
    Kept whole;
    for (int k = 0; k < kChannels; ++k)
        whole.items[k] =
            static_cast<std::int16_t>(std::clamp(static_cast<int>(sums.items[k] * kUnit + 0.5F), 0, kVertexCap));
    kept = whole;
    sums = floats_of(whole);
}

FISHCORE_INLINE Floats rectified_back(Floats gradient, Floats output) {
    for (int k = 0; k < kChannels; ++k)
        gradient.items[k] = (output.items[k] > 0) & (output.items[k] < kVertexCap / kUnit) ? gradient.items[k] : 0;
    return gradient;
}

FISHCORE_INLINE void add_scaled(Floats& to, float factor, Floats term) {
    for (int k = 0; k < kChannels; ++k) to.items[k] += factor * term.items[k];
}

// Calls `use` with the place of each move's logit, and of each query and vertex whose product adds to it.
void for_each_product(const Batch& batch, int number, const Graph& graph, auto use) {
    const State state = batch.positions[number].state();
    for (const Move move : state.moves(batch.positions[number].ice())) {
        const int place = number * kMaxPenguins * kCells + policy_place(state, move);
        use(place, place / kCells * 2, graph.vertex(exit_of(move)));
        use(place, place / kCells * 2 + 1, graph.vertex(move.to));
    }
}

// Calls `use` with the vertex and the place in the batch of each penguin that may slide.
void for_each_mover(const Batch& batch, int number, const Graph& graph, auto use) {
    const State state = batch.positions[number].state();
    int source = number * kMaxPenguins;
    for (Bitboard rest = state.placing() ? 0 : state.penguins[state.turn]; rest != 0;)
        use(graph.vertex(pop_lsb(rest)), source++);
}

const Kept* outputs_of(const Batch& batch, int number, const Graph& graph) {
    return &batch.kept[batch.starts[number] + batch.layers * graph.size()];
}

// Calls `use` with each vertex and each of the rows that add up to its input.
void for_each_term(const Batch& batch, int number, const Graph& graph, const Parameters& parameters, auto use) {
    const CellBytes* bytes = &batch.bytes[number * (batch.seats + 1)];
    for (int i = 0; i < graph.size(); ++i) {
        use(i, parameters.players[number]);
        for (int table = 0; table <= batch.seats; ++table)
            use(i, parameters.tables[table * kTableSize + bytes[table][graph.cell(i)]]);
    }
    for (int seat = 0; seat < batch.seats; ++seat) {
        Floats* row = &parameters.penguins[(number * batch.seats + seat) * kMaxPenguins];
        for (Bitboard rest = batch.positions[number].penguins[seat]; rest != 0;)
            use(graph.vertex(pop_lsb(rest)), *row++);
    }
}

Graph graph_of(const Snapshot& position) { return {position.free, position.state().all_penguins()}; }

int pool_of(const Batch& batch, int number, int cell) {
    int seat = 0;
    while (seat < batch.seats && (batch.positions[number].penguins[seat] & bit(cell)) == 0) ++seat;
    return static_cast<int>(number * (batch.seats + 1) + seat);
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void describe(const Batch& batch, float* each, float* overall) {
    for (int number = 0; number < batch.size; ++number) {
        const State state = batch.positions[number].state();
        const Ice ice = batch.positions[number].ice();
        const Reaches reaches = reaches_of(state);
        Features features{};
        extract_features(state, ice, reaches, features);
        if (state.players > 2) note_lags(state, batch.positions[number].coalition != 0 ? 0 : kNoCoalition, features);
        CellBytes* bytes = &batch.bytes[number * (batch.seats + 1)];
        *bytes++ = ice_bytes(state.free, ice);
        for (int seat = 0; seat < batch.seats; ++seat) {
            const PlayerFeatures& own = features[seat];
            *bytes++ = player_bytes(state.penguins[seat], state.free, reaches[seat], own);
            overall = std::ranges::copy(own.overall, overall).out;
            for (int i = 0; i < kMaxPenguins; ++i) {
                for (int k = 0; k < kPenguinFeatures; ++k) *each++ = static_cast<float>(own.each.at(i, k));
            }
        }
    }
}

// For dense_graphs.py, by cell. `links` has the neighbours and then all in sight, and `exits` the first floe of each
// legal move. `places` has the floes, each seat's penguins one by one, and those that may slide. All start as 0.
void describe_links(const Batch& batch, bool* links, std::int64_t* exits, bool* places) {
    for (int number = 0; number < batch.size; ++number) {
        const State state = batch.positions[number].state();
        const Bitboard cells = state.free | state.all_penguins();
        const auto put = [](bool*& to, Bitboard set) {
            for (int cell = 0; cell < kCells; ++cell) *to++ = (set >> cell & 1) != 0;
        };
        for (int cell = 0; cell < kCells; ++cell) put(links, ring(cell) & cells);
        for (int cell = 0; cell < kCells; ++cell) {
            Bitboard seen = slides(cell, state.free);
            for (Bitboard rest = state.all_penguins(); rest != 0; rest &= rest - 1)
                seen |= slides(cell, state.free | lowest(rest)) & lowest(rest);
            put(links, seen);
        }
        for (const Move move : state.moves(batch.positions[number].ice()))
            exits[number * kMaxPenguins * kCells + policy_place(state, move)] = 1 + exit_of(move);
        put(places, state.free);
        for (int seat = 0; seat <= batch.seats; ++seat) {
            Bitboard rest = seat < batch.seats ? state.penguins[seat]
                            : state.placing()  ? 0
                                               : state.penguins[state.turn];
            for (int i = 0; i < kMaxPenguins; ++i, rest &= rest - 1) put(places, lowest(rest));
        }
    }
}

void tabulate_inputs(std::uint32_t* inputs) {
    for (int byte = 0; byte < kTableSize; ++byte) inputs[byte] = ice_inputs(byte);
}

void forward(const Batch& batch, const Parameters& parameters, Floats* pools, Floats* movers) {
    Vertices<float> vertices{};
    Kept* kept = batch.kept;
    for (int number = 0; number < batch.size; ++number) {
        const Graph graph = graph_of(batch.positions[number]);
        const auto own = [&vertices](int i) { return &vertices[i].own; };
        batch.starts[number] = kept - batch.kept;
        for (int i = 0; i < graph.size(); ++i) *own(i) = {};
        for_each_term(batch, number, graph, parameters, [&](int i, const Floats& term) { *own(i) = *own(i) + term; });
        for (int i = 0; i < graph.size(); ++i) rectify(*own(i), *kept++);
        for (const Weights& weights : std::span(parameters.weights, batch.layers)) {
            graph.pass_messages(vertices);
            for (int first = 0; first < graph.size(); first += kRows) {
                multiply(
                    own, [&](int) { return &weights.back(); }, first, 2 * kChannels,
                    [&](int i, int k) { return input(vertices[i], k); }, [&](int k) { return &weights[k]; });
                for (int i = first; i < first + kRows; ++i) {
                    if (i < graph.size())
                        rectify(*own(i), *kept++);
                    else
                        *own(i) = {};
                }
            }
        }
        for (int i = 0; i < graph.size(); ++i) add_scaled(pools[pool_of(batch, number, graph.cell(i))], 1, *own(i));
        if (number < batch.playing) for_each_mover(batch, number, graph, [&](int i, int to) { movers[to] = *own(i); });
    }
}

void forward_policy(const Batch& batch, const Floats* queries, float* logits, bool* legal) {
    for (int number = 0; number < batch.playing; ++number) {
        const Graph graph = graph_of(batch.positions[number]);
        for_each_product(batch, number, graph, [&](int move, int query, int i) {
            const Floats answer = floats_of(outputs_of(batch, number, graph)[i]);
            logits[move] +=
                std::inner_product(answer.items.begin(), answer.items.end(), queries[query].items.begin(), 0.0F);
            legal[move] = true;
        });
    }
}

void backward_policy(const Batch& batch, Floats* gradients, const float* logits) {
    for (int number = 0; number < batch.playing; ++number) {
        const Graph graph = graph_of(batch.positions[number]);
        for_each_product(batch, number, graph, [&](int move, int query, int i) {
            add_scaled(gradients[query], logits[move], floats_of(outputs_of(batch, number, graph)[i]));
        });
    }
}

// `pools`, `movers` and `logits` are gradients. `transposed` has, for each layer and output, the weights of `own` and
// then those of `heard`.
void backward(const Batch& batch, const Parameters& gradients, const Floats* pools, const Floats* movers,
              const float* logits, const Floats* queries, const Floats* transposed) {
    std::array<Floats, kCells> errors{};
    std::array<Floats, kCells> direct;
    Vertices<float> in{};
    Vertices<float> echoes{};
    for (int number = 0; number < batch.size; ++number) {
        const Graph graph = graph_of(batch.positions[number]);
        const Kept* kept = outputs_of(batch, number, graph);
        for (int i = 0; i < graph.size(); ++i) errors[i] = pools[pool_of(batch, number, graph.cell(i))];
        if (number < batch.playing) {
            for_each_mover(batch, number, graph, [&](int i, int from) { add_scaled(errors[i], 1, movers[from]); });
            for_each_product(batch, number, graph,
                             [&](int move, int query, int i) { add_scaled(errors[i], logits[move], queries[query]); });
        }
        for (int i = 0; i < graph.size(); ++i) errors[i] = rectified_back(errors[i], floats_of(kept[i]));
        for (auto layer = batch.layers - 1; layer >= 0; --layer) {
            kept -= graph.size();
            for (int i = 0; i < graph.size(); ++i) in[i].own = floats_of(kept[i]);
            graph.pass_messages(in);
            Weights& weights = gradients.weights[layer];
            const auto weight = [&weights](int k) { return &weights[k]; };
            for (int first = 0; first < 2 * kChannels; first += kRows) {
                multiply(
                    weight, weight, first, graph.size(), [&](int k, int i) { return input(in[i], k); },
                    [&](int i) { return &errors[i]; });
            }
            const auto error = [&](int i, int k) { return errors[i].items[k]; };
            const auto zeros = [](int) { return &kZeros; };
            const Floats* back = &transposed[layer * 2 * kChannels];
            for (int first = 0; first < graph.size(); first += kRows) {
                multiply([&](int i) { return &direct[i]; }, zeros, first, kChannels, error,
                         [&](int k) { return &back[2 * k]; });
                multiply([&](int i) { return &echoes[i].own; }, zeros, first, kChannels, error,
                         [&](int k) { return &back[2 * k + 1]; });
            }
            graph.pass_messages(echoes);  // messages run both ways, so their gradients take the same way back
            for (int i = 0; i < graph.size(); ++i) {
                weights.back() = weights.back() + errors[i];
                errors[i] = rectified_back(direct[i] + echoes[i].heard, in[i].own);
            }
        }
        for_each_term(batch, number, graph, gradients, [&](int i, Floats& term) { term = term + errors[i]; });
    }
}
}
#pragma GCC visibility pop

}  // namespace fishcore::training
