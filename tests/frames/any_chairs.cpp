// The example of a module for any game, built once: its chairs come from the variable CHAIRS.
#include "../../examples/cpp/frame/platform.hpp"

#define CHAIRS static_cast<WORD>(atoi(getenv("CHAIRS")))
#include "../../examples/cpp/any_game.cpp"
