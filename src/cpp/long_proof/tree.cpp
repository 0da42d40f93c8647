#include "long_proof/tree.h"

#include <stdexcept>
#include <utility>

namespace fishcore {
namespace {

Bounds combined(const ProofNode& node) {
    Bounds all = node.facts.own;
    if (node.facts.split) {
        const Bounds below = node.backed_up();
        all = {std::max(all.lower, below.lower), std::min(all.upper, below.upper),
               std::max(all.likely_lower, below.likely_lower), std::min(all.likely_upper, below.likely_upper)};
    }
    if (all.lower > all.upper) throw std::invalid_argument("the proof's bounds contradict each other");
    all.likely_lower = std::clamp(all.likely_lower, all.lower, all.upper);
    all.likely_upper = std::clamp(all.likely_upper, all.lower, all.upper);
    return all;
}

}  // namespace

Bounds ProofNode::backed_up() const {
    const auto best = [this](Value Bounds::* bound) {
        Value found = maximizes() ? -kInfinite : kInfinite;
        for (const Edge& edge : edges) {
            const Value value = edge.gain + edge.child->bounds.*bound;
            found = maximizes() ? std::max(found, value) : std::min(found, value);
        }
        return found;
    };
    return {best(&Bounds::lower), best(&Bounds::upper), best(&Bounds::likely_lower), best(&Bounds::likely_upper)};
}

ProofTree::ProofTree(const Position& root, const Lookup& stored) : adviser_(root.ice()) {
    ProofNode& top = node_of(root, stored);
    split(top);
    // The root is never searched, so a bound on it always comes with the move that achieves it.
    const Bounds by_moves = top.backed_up();
    if (top.facts.split && (by_moves.lower != top.bounds.lower || by_moves.upper != top.bounds.upper))
        throw std::invalid_argument("the root's bounds do not follow from its moves");
}

ProofNode& ProofTree::node_of(const Position& position, const Lookup& stored) {
    const State& state = position.state();
    ProofNode*& known =
        known_[{state.free, state.penguins[0], state.penguins[1], state.hand[0], state.hand[1], state.turn}];
    if (known != nullptr) return *known;
    ProofNode& node = nodes_.emplace_back(ProofNode{position});
    known = &node;
    const Value all = position.is_over() ? 0 : position.ice().worth(state.free);
    if (stored) {
        node.facts = stored(position);
        const Bounds& own = node.facts.own;
        if (std::min(own.lower, own.likely_lower) < -all || std::max(own.upper, own.likely_upper) > all ||
            (node.facts.split && position.is_over()))
            throw std::invalid_argument("a value is out of range");
        if (node.facts.split) add_children(node, stored);
    } else {
        if (!position.is_over()) node.facts = {{-all, all, -all, all}, adviser_.estimate(state)};
        note_unsaved(node);
    }
    node.bounds = combined(node);
    return node;
}

void ProofTree::add_children(ProofNode& node, const Lookup& stored) {
    const Moves moves = node.position.moves();
    node.edges.reserve(moves.size());
    for (const Move move : moves) {
        Position next = node.position;
        next.play(move);
        ProofNode& child = node_of(next, stored);
        child.parents.push_back(&node);
        node.edges.push_back({move, next.state().margin(0) - node.state().margin(0), &child});
    }
}

void ProofTree::split(ProofNode& node) {
    if (node.facts.split || node.position.is_over()) return;
    node.facts.split = true;
    add_children(node, {});
    update(node);
}

void ProofTree::order(ProofNode& node, Question question) {
    if (std::exchange(node.ordered_for, question) == question) return;
    const std::vector<Move> moves = adviser_.order(node.state(), question);
    for (ProofNode::Edge& edge : node.edges)
        edge.place = static_cast<int>(std::ranges::find(moves, edge.move) - moves.begin());
}

void ProofTree::update(ProofNode& node) {
    note_unsaved(node);
    back_up(node);
}

void ProofTree::back_up(ProofNode& node) {
    const Bounds bounds = combined(node);
    if (std::exchange(node.bounds, bounds) == bounds) return;
    note_unsaved(node);
    for (ProofNode* parent : node.parents) back_up(*parent);
}

void ProofTree::note_unsaved(ProofNode& node) {
    if (!std::exchange(node.unsaved, true)) unsaved_.push_back(&node);
}

std::vector<const ProofNode*> ProofTree::take_unsaved() {
    for (ProofNode* node : unsaved_) node->unsaved = false;
    std::vector<const ProofNode*> taken(unsaved_.begin(), unsaved_.end());
    unsaved_.clear();
    return taken;
}

}  // namespace fishcore
