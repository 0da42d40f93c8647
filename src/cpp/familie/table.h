// The rules. A Table holds only what everybody has seen, so whatever is given one cannot cheat: the faces of the
// other tiles are in a Deal, which it consults for the one tile that is being turned over.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "familie/random.h"
#include "familie/tile.h"

namespace fishcore::familie {

enum class Step : std::uint8_t { kFlip, kMove, kTake, kOver };

// The tile that was dealt to each spot. Tiles move only once they have been seen.
using Deal = std::array<Tile, kMostSpots>;

// The number of tiles of each kind.
using Heap = std::array<std::uint8_t, kTileKinds>;

class Table {
  public:
    // `babies` is what each player needs. Throws std::invalid_argument for a game that might never end.
    Table(const std::vector<int>& babies, const std::vector<Tile>& tiles, bool remove_predators, int first_player);

    // A random way for the unseen tiles to lie.
    Deal shuffle_unseen(Random& random) const;

    // An action is a spot to flip, a spot to move the predator to, or a tile to take back, according to step().
    std::vector<int> actions() const;
    void play(int action, const Deal& deal);  // the action must be one of actions()

    int players() const { return players_; }
    int spots() const { return spots_; }
    Step step() const { return step_; }
    int turn() const { return turn_; }  // the winner, once the game is over
    int turns() const { return turns_; }
    int flips() const { return flips_; }

    Spots face_up() const { return face_up_; }
    Spots face_down() const { return occupied_ & ~face_up_; }
    Spots vacant() const { return (~Spots{0} >> static_cast<unsigned>(kMostSpots - spots_)) & ~occupied_; }
    Spots seen() const { return seen_; }
    Tile tile_at(int spot) const { return tiles_[spot]; }          // for seen spots
    int last_flip_of(int spot) const { return last_flip_[spot]; }  // likewise; flips count from 0

    const Heap& unseen() const { return unseen_; }
    const Heap& on_table() const { return on_table_; }
    const Heap& aside() const { return aside_; }
    const Heap& home() const { return home_; }
    int predators_gone() const { return predators_gone_; }

    bool lacks_papa(int player) const { return home_[papa(player)] == 0; }
    int babies_lacking(int player) const { return babies_lacking_[player]; }  // negative with some to spare

  private:
    void flip(int spot, const Deal& deal);
    void settle_pair(int first, int second);
    void move_predator(int target);
    void lift(int spot);
    bool dismiss_predator(int spot);
    void bring_home(Tile tile);
    bool has_fish_aside() const;
    void end_turn();

    int players_;
    int spots_;
    bool remove_predators_;
    Step step_ = Step::kFlip;
    int turn_;
    int turns_ = 0;
    int flips_ = 0;
    int predators_gone_ = 0;
    Spots occupied_ = 0;
    Spots seen_ = 0;
    Spots face_up_ = 0;
    std::array<int, kColours> babies_lacking_{};
    std::array<Tile, kMostSpots> tiles_{};
    std::array<int, kMostSpots> last_flip_{};
    Heap unseen_{};
    Heap on_table_{};
    Heap aside_{};
    Heap home_{};
};

// How many babies of a colour a heap holds.
int babies_in(const Heap& heap, int colour);

}  // namespace fishcore::familie
