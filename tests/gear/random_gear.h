/* Gears of every kind with random values, a good share of which make no gear. */
#ifndef QUOIN_TESTS_RANDOM_GEAR_H
#define QUOIN_TESTS_RANDOM_GEAR_H

#include <quoin/gear.h>
#include <quoin/random.h>

qn_gear random_gear(qn_rng *rng);

#endif
