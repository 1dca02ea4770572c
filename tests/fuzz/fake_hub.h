/* A hub with no network, whose events are handed to it. It stops the program if it is misused. */
#ifndef QUOIN_TESTS_FUZZ_FAKE_HUB_H
#define QUOIN_TESTS_FUZZ_FAKE_HUB_H

#include "net/hub.h"
#include "net/seal.h"

enum { FAKE_LINKS = QN_WIRE_GUESTS_MOST };

typedef struct {
    qn_hub hub;
    bool is_open[FAKE_LINKS];
    bool is_dialling, is_full, has_event;
    qn_link_event event;
    int32_t sent_counts[FAKE_LINKS];
    qn_hello hello; /* the last that was sent */
} fake_hub;

fake_hub fake_hub_make(void);
/* Makes `event` the next, unless no real hub could give it now. Its bytes are borrowed. */
bool fake_hub_give(fake_hub *fake, qn_link_event event);

/* An input is a list of steps: a byte for the action, one for the link, a size, and that many
 * bytes. */
typedef struct {
    uint8_t action, link;
    const uint8_t *bytes;
    size_t size;
} fuzz_step;

/* Takes a step off the front of the input. */
bool fuzz_next_step(const uint8_t **bytes, size_t *size, fuzz_step *step);

#endif
