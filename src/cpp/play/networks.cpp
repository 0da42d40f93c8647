#include "play/networks.h"

namespace fishcore {

PlayNetworks::PlayNetworks(const Bundle& bundle)
    : two(bundle, "two"), more(bundle, "more"), coalition(bundle, "coalition") {
    int place = 0;
    for (const std::string players : {"two", "three", "four"}) {
        const std::string tree = place == 0 ? players : "tree_" + players;
        bundle.read("chance." + players, chance[place].numbers);
        bundle.read("error." + players, error[place].numbers);
        bundle.read("chance." + tree, tree_chance[place].numbers);
        bundle.read("error." + tree, tree_error[place++].numbers);
    }
}

const PlayNetworks& play_networks() {
    static const PlayNetworks networks(Bundle::built_in(play_weights(), "FISHCORE_PLAY_WEIGHTS"));
    return networks;
}

}  // namespace fishcore
