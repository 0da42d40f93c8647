#include "nn/proof_head.h"

#include <cstdlib>

#include "nn/graph_networks.h"

namespace fishcore {
namespace {

constexpr int kProbeInputs = 8;
constexpr int kFirstWidth = 64;
constexpr int kSecondWidth = 32;

struct ProofHead {
    Layer<TwoPlayerNetwork::kSummary + kProbeInputs, kFirstWidth> first;
    Layer<kFirstWidth, kSecondWidth> second;
    Outputs<kFirstWidth + kSecondWidth> outputs;
};

constexpr ProofHead kHead{
#include "nn/weights/proof_head.inc"
};

// About log(1 + exp(x)).
int softplus(int x) {
    const int bend = std::max(3 * kLogUnit - std::abs(x), 0);
    return std::max(x, 0) + 7 * bend * bend / (90 * kLogUnit);
}

}  // namespace

ProbeForecast forecast_probe(const State& state, const Ice& ice, const Reaches& reaches, Value beta, bool we_pass,
                             bool they_pass) {
    constexpr int kOne = 1 << kActivationBits;
    const TwoPlayerNetwork::Pass pass(two_player_network(), state, ice, reaches);
    alignas(64) Activations<TwoPlayerNetwork::kSummary + kProbeInputs> inputs;
    std::int16_t* next = std::copy_n(pass.summary(), TwoPlayerNetwork::kSummary, inputs.data());
    const int lead = std::clamp((pass.to_come()[0] - beta) / (kFish / kOne), -kActivationCap, kActivationCap);
    const int close = std::clamp(lead, -kOne, kOne);
    const int clear = std::clamp(lead, -4 * kOne, 4 * kOne);
    for (const int input : {lead, std::abs(lead), close, clear, std::abs(close), std::abs(clear), we_pass ? kOne : 0,
                            they_pass ? kOne : 0})
        *next++ = static_cast<std::int16_t>(input);

    alignas(64) Activations<kFirstWidth + kSecondWidth> hidden;
    kHead.first.write<kActivationBits>(hidden.data(), inputs.data());
    kHead.second.write<kActivationBits>(&hidden[kFirstWidth], hidden.data());
    const auto [yes_logit, yes_cost, no_cost, correction] = logarithms_in(kHead.outputs.of(hidden.data()));
    return {yes_logit, yes_cost, no_cost, no_cost + softplus(yes_logit + yes_cost - no_cost) + correction / 4};
}

}  // namespace fishcore
