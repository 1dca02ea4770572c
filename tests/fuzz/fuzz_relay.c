/* What players may send to a relay, on any of its links and in any order. */
#include "fuzz/fake_hub.h"
#include "fuzz/fuzz.h"
#include "net/relay/rooms.h"

#include <stdlib.h>

enum { PACKET, MAKE, END, PASS_TIME, FILL_UP, ACTION_COUNT };

static void take_step(fake_hub *fake, const fuzz_step *step, double *now) {
    const int32_t link = step->link % FAKE_LINKS;
    switch (step->action % ACTION_COUNT) {
    case PACKET:
        fake_hub_give(fake, (qn_link_event){QN_LINK_PACKET, link, 0, step->bytes, step->size});
        break;
    case MAKE:
        fake_hub_give(fake, (qn_link_event){QN_LINK_MADE, link, step->size});
        break;
    case END:
        fake_hub_give(fake, (qn_link_event){QN_LINK_ENDED, link,
                                            .why = qn_parting_read((uint32_t)step->size)});
        break;
    case PASS_TIME:
        *now += link;
        break;
    default:
        fake->is_full = !fake->is_full;
    }
}

void fuzz_relay(const uint8_t *bytes, size_t size) {
    static const char *const AMONG[] = {"a.example:1", "b.example:1"};
    fake_hub fakes[QN_RELAY_HUBS] = {fake_hub_make(), fake_hub_make()};
    const qn_rooms_desc desc = {.rooms = 3, .per_address = 2, QN_TABLE(AMONG)};
    qn_rooms *rooms =
        qn_rooms_create(&desc, (qn_hub *[]){&fakes[0].hub, &fakes[1].hub}, FAKE_LINKS);
    double now = 0;
    for (fuzz_step step; fuzz_next_step(&bytes, &size, &step);) {
        take_step(&fakes[step.link / FAKE_LINKS % QN_RELAY_HUBS], &step, &now);
        int32_t unaccounted = qn_rooms_serve(rooms, now);
        for (int32_t i = 0; i < QN_RELAY_HUBS * FAKE_LINKS; i++) {
            unaccounted -= fakes[i / FAKE_LINKS].is_open[i % FAKE_LINKS];
        }
        if (unaccounted != 0) {
            abort();
        }
    }
    qn_rooms_destroy(rooms);
}
