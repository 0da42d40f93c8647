#include "solve/proof_head.h"

#include <cstdlib>

#include "solve/networks.h"

namespace fishcore {
namespace {

// About log(1 + exp(x)).
int softplus(int x) {
    const int bend = std::max(3 * kLogUnit - std::abs(x), 0);
    return std::max(x, 0) + 7 * bend * bend / (90 * kLogUnit);
}

}  // namespace

ProbeForecast forecast_probe(const State& state, const Ice& ice, const Reaches& reaches, Value beta, bool we_pass,
                             bool they_pass) {
    constexpr int kOne = 1 << kActivationBits;
    const ProofHead& head = proof_networks().head;
    const GraphNetwork<2>::Pass pass(proof_networks().trunk, state, ice, reaches);
    alignas(64) Activations<ProofHead::kInputs> inputs;
    std::int16_t* next = std::copy_n(pass.summary(), GraphNetwork<2>::kSummary, inputs.data());
    const int lead = std::clamp((pass.to_come()[0] - beta) / (kFish / kOne), -kActivationCap, kActivationCap);
    const int close = std::clamp(lead, -kOne, kOne);
    const int clear = std::clamp(lead, -4 * kOne, 4 * kOne);
    for (const int input : {lead, std::abs(lead), close, clear, std::abs(close), std::abs(clear), we_pass ? kOne : 0,
                            they_pass ? kOne : 0})
        *next++ = static_cast<std::int16_t>(input);

    alignas(64) Activations<ProofHead::kFirstWidth + ProofHead::kSecondWidth> hidden;
    head.first.write<kActivationBits>(hidden.data(), inputs.data());
    head.second.write<kActivationBits>(&hidden[ProofHead::kFirstWidth], hidden.data());
    const auto [yes_logit, yes_cost, no_cost, correction] = logarithms_in(head.outputs.of(hidden.data()));
    return {yes_logit, yes_cost, no_cost, no_cost + softplus(yes_logit + yes_cost - no_cost) + correction / 4};
}

}  // namespace fishcore
