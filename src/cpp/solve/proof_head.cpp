#include "solve/proof_head.h"

#include <cstdlib>

#include "solve/cash.h"
#include "solve/networks.h"

namespace fishcore {

std::int16_t* write_probe_inputs(Value to_come, const Probe& probe, std::int16_t* next) {
    constexpr int kOne = 1 << kActivationBits;
    const int lead = std::clamp((to_come - probe.beta) / (kFish / kOne), -kActivationCap, kActivationCap);
    const int close = std::clamp(lead, -kOne, kOne);
    const int clear = std::clamp(lead, -4 * kOne, 4 * kOne);
    for (const int input : {lead, std::abs(lead), close, clear, std::abs(close), std::abs(clear),
                            probe.game == kWePass ? kOne : 0, probe.game == kTheyPass ? kOne : 0})
        *next++ = static_cast<std::int16_t>(input);
    return next;
}

ProbeForecast forecast_probe(const Node& whole, Bitboard live, Probe probe, SoloSolver& solo) {
    probe.beta -= cash_in<false>(whole, live, probe.game, solo);
    if (live == 0) return ProbeForecast::settled(probe.beta <= 0);
    const Node node = whole.within(live);
    const ProofHead& head = proof_networks().head;
    const GraphNetwork<2>::Pass pass(proof_networks().trunk, node.state(), solo.ice(), {node.ours, node.theirs});
    alignas(64) Activations<ProofHead::kInputs> inputs;
    write_probe_inputs(pass.to_come()[0], probe, std::copy_n(pass.summary(), GraphNetwork<2>::kSummary, inputs.data()));

    alignas(64) Activations<ProofHead::kFirstWidth + ProofHead::kSecondWidth> hidden;
    head.first.write<kActivationBits>(hidden.data(), inputs.data());
    head.second.write<kActivationBits>(&hidden[ProofHead::kFirstWidth], hidden.data());
    const auto [yes_logit, yes_cost, no_cost, correction] = logarithms_in(head.outputs.of(hidden.data()));
    return {yes_logit, yes_cost, no_cost, no_cost + softplus(yes_logit + yes_cost - no_cost) + correction / 4};
}

}  // namespace fishcore
