// What a computer player does with the tiles that it remembers.
#pragma once

#include "familie/table.h"

namespace fishcore::familie {

// The spot to flip. A plain player gathers its own fish, and looks for predators only when it cannot win without.
// A cunning one also turns them over to win a fish back, and to set a rival's fish aside.
int choose_flip(const Table& table, Spots remembered, bool cunning, Random& random);

// The mover's most valuable tile among those set aside, or kPredator if there is none.
Tile best_aside(const Table& table);

}  // namespace fishcore::familie
