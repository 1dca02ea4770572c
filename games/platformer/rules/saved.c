/* The platformer's state and components, described for saved games and the editor. */
#include "platformer.h"

#include <quoin/language.h>

const char *const platformer_key_colors[] = {"gold", "pink", "blue", "green", NULL};

static const char *const MOODS[] = {"idle", "wander", "chase", NULL};
static const char *const PHASES[] = {"playing", "dying", "won", NULL};
static const char *const LIVES[] = {"away", "running", "fallen", "floating", NULL};

static const qn_field SNAIL[] = {
    QN_FIELD(snail_part, mood, .of = QN_MACHINE_OF(MOODS)),
    QN_FIELD(snail_part, patience, .of = &qn_timer_struct),
    QN_FIELD(snail_part, facing, QN_WITHIN(1)),
};

static const qn_field LIFT[] = {
    QN_FIELD(lift_part, home, QN_WITHIN(1e6)),
    QN_FIELD(lift_part, travel, QN_WITHIN(256)),
    QN_FIELD(lift_part, period, .min = 1, QN_TALLY),
};

static const qn_field COLOR[] = {QN_FIELD(color_part, color, .choices = platformer_key_colors)};
static const qn_field RISE[] = {QN_FIELD(rise_part, height, .of = &qn_tween_struct)};

const qn_component platformer_parts[PART_COUNT] = {
    [PART_SNAIL] = {"snail", sizeof(snail_part), QN_TABLE(SNAIL)},
    [PART_LIFT] = {"lift", sizeof(lift_part), QN_TABLE(LIFT)},
    [PART_COLOR] = {"color", sizeof(color_part), QN_TABLE(COLOR)},
    [PART_RISE] = {"rise", sizeof(rise_part), QN_TABLE(RISE)},
};

static const qn_field CAMERA[] = {
    QN_FIELD(platformer_camera, now, .of = &qn_camera2_struct),
    QN_FIELD(platformer_camera, before, .of = &qn_camera2_struct),
    QN_FIELD(platformer_camera, level, QN_WITHIN(1e6)),
};
static const qn_struct CAMERA_STRUCT = QN_STRUCT(platformer_camera, CAMERA);

static const qn_field FOX[] = {
    QN_FIELD(platformer_fox, body),
    QN_FIELD(platformer_fox, runner, .of = &qn_runner_struct),
    QN_FIELD(platformer_fox, life, .of = QN_MACHINE_OF(LIVES)),
    QN_FIELD(platformer_fox, star, .of = &qn_timer_struct),
    QN_FIELD(platformer_fox, grace, .of = &qn_timer_struct),
};
static const qn_struct FOX_STRUCT = QN_STRUCT(platformer_fox, FOX);

const qn_field platformer_fields[] = {
    QN_FIELD(platformer_state, score, QN_TALLY),
    QN_FIELD(platformer_state, lives_lost, QN_TALLY),
    QN_FIELD(platformer_state, foxes, .of = &FOX_STRUCT),
    QN_FIELD(platformer_state, leader, .max = QN_MAX_PLAYERS - 1),
    QN_FIELD(platformer_state, phase, .of = QN_MACHINE_OF(PHASES)),
    QN_FIELD(platformer_state, rattle, .of = &qn_timer_struct),
    QN_FIELD(platformer_state, hoist, .of = &qn_tween_struct),
    QN_FIELD(platformer_state, keys, .type = QN_FIELD_FLAGS, .choices = platformer_key_colors),
    QN_FIELD(platformer_state, locks, QN_TALLY),
    QN_FIELD(platformer_state, stretches, .max = 1 << 24),
    QN_FIELD(platformer_state, scrolled, QN_TALLY),
    QN_FIELD(platformer_state, rehearsing, .type = QN_FIELD_BOOL),
    QN_FIELD(platformer_state, clock, QN_TALLY),
    QN_FIELD(platformer_state, camera, .of = &CAMERA_STRUCT),
};

void platformer_save_line(const void *state, const qn_sim *sim, qn_buffer *line) {
    const platformer_state *game = state;
    if (game->stretches > 0) {
        qn_buffer_print(line, qn_tr("Endless, score %d"), game->score);
    } else {
        qn_buffer_print(line, qn_tr("Level %d, score %d"), qn_sim_level(sim)->number, game->score);
    }
}

bool platformer_check(const void *state, const qn_sim *sim, qn_error *err) {
    (void)state;
    QN_EACH_ENTITY(entity, qn_sim_entities(sim)) {
        const qn_entity_kind *kind = &platformer_game.tables.entities[entity->kind];
        if ((kind->components & ~entity->components) != 0) {
            return qn_fail(err, NULL, 0, "a %s lacks its component", kind->name);
        }
        if (entity->kind == KIND_LIFT && entity->size.x > WIDEST_LIFT) {
            return qn_fail(err, NULL, 0, "a lift is wider than the limit of %d cells", WIDEST_LIFT);
        }
    }
    return true;
}
