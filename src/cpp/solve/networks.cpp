#include "solve/networks.h"

namespace fishcore {

ProofNetworks::ProofNetworks(const Bundle& bundle) : value(bundle, "value"), policy(bundle, "policy") {
    const auto read_quick = [&bundle](const std::string& name, QuickEvaluation& network) {
        bundle.read(name + ".penguin", network.penguin);
        bundle.read(name + ".hidden", network.hidden);
        bundle.read(name + ".output", &network.output);
    };
    read_quick("two_sliding", two_sliding);
    read_quick("more_sliding", more_sliding);
    read_quick("more_placing", more_placing);
    small.read(bundle, "small");
    large.read(bundle, "large");
    bundle.read("cost.two", cost_for_two);
    bundle.read("cost.more", cost_for_more);
}

}  // namespace fishcore
