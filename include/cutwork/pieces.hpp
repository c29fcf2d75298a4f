#pragma once

// The connected pieces of a sheet or graph. A piece is a non-empty set of vertices whose induced subgraph
// is connected; its vertices are always given in rising order.
//
// Bad arguments throw `InputError`, and a `Control` may end a call with `LimitError` or `Cancelled`.
// No result depends on the number of threads.

#include "cutwork/error.hpp"
#include "cutwork/pieces/best.hpp"
#include "cutwork/pieces/census.hpp"
#include "cutwork/pieces/counts.hpp"
#include "cutwork/pieces/files.hpp"
#include "cutwork/pieces/graph.hpp"
#include "cutwork/pieces/list.hpp"
#include "cutwork/pieces/module_scores.hpp"
#include "cutwork/pieces/network_picture.hpp"
#include "cutwork/pieces/orbits.hpp"
#include "cutwork/pieces/pictures.hpp"
#include "cutwork/pieces/polyforms.hpp"
#include "cutwork/pieces/sample.hpp"
#include "cutwork/pieces/scan.hpp"
