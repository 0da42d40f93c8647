#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bindings/gil.h"
#include "board/state.h"

namespace fishcore {

namespace py = pybind11;

void bind_position(py::module_& module);
void bind_engine(py::module_& module);

// Python sees a move as 64 * source + target, with 64 as the source of a placement.
inline int code_of(Move move) { return move.from * kCells + move.to; }

}  // namespace fishcore
