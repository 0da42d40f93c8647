#include "familie/table.h"

#include <array>
#include <stdexcept>
#include <string>

namespace fishcore::familie {
namespace {

constexpr int kPredatorsThatStay = 2;  // without a pair, nothing could be won back

void require(bool holds, const std::string& complaint) {
    if (!holds) throw std::invalid_argument(complaint);
}

}  // namespace

int babies_in(const Heap& heap, int colour) {
    int total = 0;
    for (int babies = 1; babies <= kMostBabies; ++babies) total += babies * heap[fish(colour, babies)];
    return total;
}

Table::Table(const std::vector<int>& babies, const std::vector<Tile>& tiles, bool remove_predators, int first_player)
    : players_(static_cast<int>(babies.size())),
      spots_(static_cast<int>(tiles.size())),
      remove_predators_(remove_predators),
      turn_(first_player) {
    require(players_ >= 2 && players_ <= kColours && turn_ >= 0 && turn_ < players_, "a game has two to four players");
    require(spots_ <= kMostSpots, "the table holds at most " + std::to_string(kMostSpots) +
                                      " tiles, but these players would start with " + std::to_string(spots_));
    for (const Tile tile : tiles) {
        require(tile == kPredator || (colour_of(tile) < players_ && babies_on(tile) <= kMostBabies), "no such tile");
        ++on_table_[tile];
    }
    require(on_table_[kPredator] >= kPredatorsThatStay,
            "it takes two predators to win a fish back, but the tiles have " + std::to_string(on_table_[kPredator]));
    for (int player = 0; player < players_; ++player) {
        const std::string name = std::array{"red", "yellow", "green", "blue"}[player];
        const int available = babies_in(on_table_, player);
        require(on_table_[papa(player)] > 0, name + " cannot win: it has no papa among the tiles");
        require(babies[player] <= available, name + " cannot win: it needs " + std::to_string(babies[player]) +
                                                 " babies, but its tiles have " + std::to_string(available));
        babies_lacking_[player] = babies[player];
    }
    unseen_ = on_table_;
    occupied_ = vacant();
}

Deal Table::shuffle_unseen(Random& random) const {
    Deal pile{};
    std::size_t size = 0;
    for (int tile = 0; tile < kTileKinds; ++tile) {
        for (int copy = 0; copy < unseen_[tile]; ++copy) pile[size++] = static_cast<Tile>(tile);
    }
    random.shuffle({pile.data(), size});
    Deal deal{};
    for (Spots left = occupied_ & ~seen_; left != 0; left &= left - 1) deal[lowest(left)] = pile[--size];
    return deal;
}

std::vector<int> Table::actions() const {
    std::vector<int> actions;
    if (step_ == Step::kTake) {
        for (int babies = 0; babies <= kMostBabies; ++babies) {
            if (aside_[fish(turn_, babies)] > 0) actions.push_back(fish(turn_, babies));
        }
    } else if (step_ != Step::kOver) {
        const Spots spots = step_ == Step::kFlip ? face_down() : vacant();
        for (Spots left = spots; left != 0; left &= left - 1) actions.push_back(lowest(left));
    }
    return actions;
}

void Table::play(int action, const Deal& deal) {
    if (step_ == Step::kFlip) {
        flip(action, deal);
        return;
    }
    if (step_ == Step::kMove) {
        move_predator(action);
    } else {
        --aside_[action];
        bring_home(static_cast<Tile>(action));
    }
    end_turn();
}

void Table::flip(int spot, const Deal& deal) {
    if ((seen_ & only(spot)) == 0) {
        seen_ |= only(spot);
        tiles_[spot] = deal[spot];
        --unseen_[deal[spot]];
    }
    last_flip_[spot] = flips_++;
    if (face_up_ == 0) {
        face_up_ = only(spot);
    } else {
        settle_pair(lowest(face_up_), spot);
    }
}

void Table::settle_pair(int first, int second) {
    face_up_ = 0;
    if (tiles_[first] != kPredator && tiles_[second] != kPredator) {
        for (const int spot : {first, second}) {
            if (colour_of(tiles_[spot]) != turn_) continue;
            bring_home(tiles_[spot]);
            lift(spot);
        }
    } else if (tiles_[first] == tiles_[second]) {
        dismiss_predator(first);
        dismiss_predator(second);
        if (has_fish_aside()) step_ = Step::kTake;
    } else {
        const int predator = tiles_[first] == kPredator ? first : second;
        const int prey = first + second - predator;
        ++aside_[tiles_[prey]];
        lift(prey);
        if (!dismiss_predator(predator)) {
            face_up_ = only(predator);
            step_ = Step::kMove;
        }
    }
    if (step_ == Step::kFlip) end_turn();
}

void Table::move_predator(int target) {
    tiles_[target] = kPredator;
    last_flip_[target] = last_flip_[lowest(face_up_)];
    occupied_ ^= face_up_ | only(target);
    seen_ ^= face_up_ | only(target);
    face_up_ = 0;
}

void Table::lift(int spot) {
    --on_table_[tiles_[spot]];
    occupied_ &= ~only(spot);
    seen_ &= ~only(spot);
}

bool Table::dismiss_predator(int spot) {
    if (!remove_predators_ || on_table_[kPredator] == kPredatorsThatStay) return false;
    lift(spot);
    ++predators_gone_;
    return true;
}

void Table::bring_home(Tile tile) {
    ++home_[tile];
    babies_lacking_[turn_] -= babies_on(tile);
}

bool Table::has_fish_aside() const { return aside_[papa(turn_)] > 0 || babies_in(aside_, turn_) > 0; }

void Table::end_turn() {
    ++turns_;
    if (!lacks_papa(turn_) && babies_lacking_[turn_] <= 0) {
        step_ = Step::kOver;
    } else {
        step_ = Step::kFlip;
        turn_ = turn_ + 1 == players_ ? 0 : turn_ + 1;
    }
}

}  // namespace fishcore::familie
