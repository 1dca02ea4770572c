#include "app/check/novelty.h"

#include <string.h>

/* Numbers up to EXACT each count, and past it only their powers of two, so that a clock soon has
 * nothing new to show. */
enum { EXACT = 32, MOST_NUMBERS = 512, BITS_PER_BYTE = 8 };

typedef struct {
    uint8_t *seen;
    qn_auditor *auditor;
    uint64_t setting; /* Stands for the level and the scene. */
    bool is_new;
} survey;

static void see(survey *self, uint64_t fact) {
    const uint64_t bit = qn_hash_mix(self->setting, fact) % (QN_SEEN_BYTES * BITS_PER_BYTE);
    const uint8_t mask = (uint8_t)QN_BIT(bit % BITS_PER_BYTE);
    self->is_new |= !(self->seen[bit / BITS_PER_BYTE] & mask);
    self->seen[bit / BITS_PER_BYTE] |= mask;
}

static uint64_t whole(double number) {
    return isfinite(number) ? (uint64_t)(int64_t)floor(fmax(-1e9, fmin(number, 1e9))) : 0;
}

static uint64_t roughly(double number) {
    return fabs(number) <= EXACT ? whole(number) : whole(copysign(EXACT + logb(number), number));
}

static void see_numbers(survey *self, const qn_section *section, const qn_number_layout *layout) {
    uint64_t fact = 0;
    for (int32_t i = 0; i < qn_min(layout->numbers.count, MOST_NUMBERS); i++) {
        const qn_number_place *place = &layout->numbers.items[i];
        const double number = qn_number_at(section->at, place);
        const bool leads = i + 1 < layout->numbers.count && place[1].follows;
        if (!place->follows) {
            fact = qn_hash_mix((uint64_t)section->type, place->offset);
        }
        fact = qn_hash_mix(fact, leads || place->follows ? whole(number) : roughly(number));
        if (!leads) {
            see(self, fact);
        }
    }
}

/* With no table, each four bytes are taken for a float if that would be of a likely size. */
static void see_bytes(survey *self, const qn_section *section) {
    for (size_t i = 0; i < section->size / sizeof(float) && i < MOST_NUMBERS; i++) {
        float fraction;
        int32_t count;
        memcpy(&fraction, section->at + i * sizeof fraction, sizeof fraction);
        memcpy(&count, section->at + i * sizeof count, sizeof count);
        const bool is_float = fabsf(fraction) > 1e-4F && fabsf(fraction) < 1e5F;
        const uint64_t place = qn_hash_mix((uint64_t)section->type, i);
        see(self, qn_hash_mix(place, is_float ? whole(fraction) : roughly(count)));
    }
}

/* Of the entities only the player counts, and blocks are left out: crowds are always new. */
static bool see_section(const qn_section *section, void *context) {
    survey *self = context;
    const bool is_players = section->type >= QN_SECTION_COMPONENTS && section->entity->kind == 0;
    if (section->type == QN_SECTION_STATE || section->type == QN_SECTION_PROGRESS || is_players) {
        const qn_number_layout *layout = qn_auditor_layout(self->auditor, section);
        if (layout->is_described) {
            see_numbers(self, section, layout);
        } else {
            see_bytes(self, section);
        }
    }
    return true;
}

bool qn_is_somewhere_new(uint8_t *seen, qn_auditor *auditor, const qn_sim *sim) {
    const uint64_t scene = qn_hash_mix(sim->core.scene, (uint64_t)qn_sim_screen(sim));
    survey self = {seen, auditor, qn_hash_mix(scene, (uint64_t)qn_sim_level(sim)->number)};
    uint64_t place = roughly(qn_entity_count(&sim->entities));
    const bool has_kinds = sim->game->tables.entity_count > 0;
    const qn_entity *player = has_kinds ? qn_entity_find(&sim->entities, 0) : NULL;
    if (player) {
        place = qn_hash_mix(place, whole(player->position.x));
        place = qn_hash_mix(place, whole(player->position.y));
        place = qn_hash_mix(place, whole(player->position.z));
    }
    see(&self, place);
    if (sim->party.present != QN_ALONE) {
        see(&self, sim->party.present);
    }
    see(&self, sim->level->hash);
    qn_sections_visit(sim, see_section, &self);
    return self.is_new;
}
