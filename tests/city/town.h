/* Small cities for tests: drawn by hand or generated, and driven by ordinary inputs. */
#ifndef QUOIN_TESTS_CITY_TOWN_H
#define QUOIN_TESTS_CITY_TOWN_H

#include "support/play.h"

#include "city/rules/city.h"

/* `assignments` is such as "cars=3 people=0". */
qn_settings town_settings(const char *assignments);
qn_sim *town_generate(uint64_t seed, const char *assignments);
/* `rows` ends with NULL and has north first. It uses the level file's symbols, and 'H' for home. */
qn_sim *town_draw(const char *const *rows, const char *assignments);

/* The rules' own view of it, for arranging a scene. Good until the next tick. */
city town_open(qn_sim *sim);
const city_state *town_state(const qn_sim *sim);
/* Seats the player in a new car of the named kind. */
vehicle *town_seat_player(qn_sim *sim, const char *kind, qn_vec2 at, direction way);

/* Edits the level under the running game. */
void town_fill(qn_sim *sim, qn_region region, qn_tile tile);

#endif
