/* An explorer gathers an island's sunstones while the crabs give chase. Change anything. */
#include <quoin/quoin.h>

/* ---- The kit that levels are painted from. Each kind names its model. ---- */

#define MODEL(name) .icon = {"kit/" name ".glb"}
#define JOINED(name) .icon = {"kit/" name ".glb", .set = QN_ICON_JOINED}
#define POST(radius) \
    QN_CELL_BOX(0.5F - (radius), 0.5F - (radius), 0, 0.5F + (radius), 0.5F + (radius), 1)

enum { SOLID = QN_CELL_SOLID };

static const qn_cell_kind CELLS[] = {
    {"air", '.'},
    {"sand", 's', SOLID, 0xecd9a0, JOINED("sand")},
    {"land", '#', SOLID, 0x7fb850, JOINED("land")},
    {"masonry", 'M', SOLID, 0xd8cfbc, JOINED("masonry")},
    {"slab", '_', SOLID, 0xd8cfbc, MODEL("slab"), .shape = QN_CELL_BOX(0, 0, 0, 1, 1, 0.5F)},
    {"stairs", '/', SOLID, 0xd8cfbc, MODEL("stairs"), .shape = QN_CELL_RAMP(0, 1)},
    {"ramp_foot", 'r', SOLID, 0xb98552, MODEL("ramp_foot"), .shape = QN_CELL_RAMP(0, 0.5F)},
    {"ramp_head", 'R', SOLID, 0xb98552, MODEL("ramp_head"), .shape = QN_CELL_RAMP(0.5F, 1)},
    {"deck", '=', QN_CELL_PLATFORM, 0xb98552, JOINED("deck")},
    {"fence", '|', SOLID, 0xb98552, MODEL("fence"), .shape = QN_CELL_BOX(0, 0, 0, 1, 0.1F, 0.7F)},
    {"pillar", 'I', SOLID, 0xe6dfd0, JOINED("pillar"), .shape = POST(0.3F)},
    {"lighthouse", 'L', SOLID, 0xd9503f, JOINED("lighthouse")},
    {"palm", 'P', SOLID, 0x3f9b4f, MODEL("palm"), .shape = POST(0.12F)},
    {"tree", 'T', SOLID, 0x3f8b45, MODEL("tree"), .shape = POST(0.15F)},
    {"boulder", 'o', SOLID, 0x9a948c, MODEL("boulder"), .shape = POST(0.35F)},
    {"trail", ':', 0, 0xd9bf8a, JOINED("trail")},
    {"bush", 'b', 0, 0x4f9b45, MODEL("bush")},
    {"flowers", '*', 0, 0xf4d35e, MODEL("flowers")},
    {"tufts", ',', 0, 0x8fc85a, MODEL("tufts")},
};

enum { HERO, CRAB, SUNSTONE };
enum { WALKER };

/* What the hero and the crabs each carry. */
typedef struct {
    qn_animator clips;
    qn_person person;
    float facing;
} walker;

static const qn_field WALKER_FIELDS[] = {
    QN_FIELD(walker, clips, .of = &qn_animator_struct),
    QN_FIELD(walker, person, .of = &qn_person_struct),
    QN_FIELD(walker, facing, QN_WITHIN(4)),
};
static const qn_component COMPONENTS[] = {[WALKER] = QN_STRUCT(walker, WALKER_FIELDS)};

#define WALKS .components = QN_BIT(WALKER), .stands = true

static const qn_entity_kind KINDS[] = {
    [HERO] = {"hero", .size = {0.5F, 0.5F, 1.2F}, WALKS, .icon = {"hero.glb"}, .color = 0x2f8fb0,
              .unique = true, .required = true},
    [CRAB] = {"crab", .size = {0.6F, 0.6F, 0.5F}, WALKS, .icon = {"crab.glb"}, .color = 0xe8583c,
              .tags = QN_BIT(CRAB)},
    [SUNSTONE] = {"sunstone", .icon = {"sunstone.glb", .tag = "spin"}, .color = 0xffc030},
};

/* Radius, height and speed come first. */
static const qn_person_desc BODIES[] = {
    [HERO] = {0.25F, 1.2F, 4.2F, .air_grip = 0.5F, .jump_height = 1.2F},
    [CRAB] = {0.3F, 0.6F, 2.2F},
};

static const qn_action ACTIONS[] = {QN_PERSON_ACTIONS};

enum { SOUND_STEP, SOUND_JUMP, SOUND_FOUND, SOUND_HURT, SOUND_STOMP, SOUND_WIN, MUSIC };

static const qn_sound_file SOUNDS[] = {{"step.ogg"},
                                       {"jump.ogg"},
                                       {"found.ogg"},
                                       {"hurt.ogg"},
                                       {"stomp.ogg"},
                                       {"win.ogg"},
                                       {"music.ogg", QN_BUS_MUSIC}};

static const char *const LEVELS[] = {"island.json"};
static const float SEA_LEVEL = 0.7F;

/* ---- Rules ---- */

enum { HEARTS = 3, SAFE_TICKS = 90, WIN_TICKS = 200, CHASE_CELLS = 11 };

typedef struct {
    int32_t found, wounds, safe_ticks;
    qn_banner victory;
} run;

static const qn_field RUN[] = {QN_FIELD(run, found, QN_TALLY), QN_FIELD(run, wounds, .max = HEARTS),
                               QN_FIELD(run, safe_ticks, .max = SAFE_TICKS),
                               QN_FIELD(run, victory, .of = &qn_banner_struct)};

/* The crabs' flow field follows from the state, so it is kept beside it. */
static void *create_field(const qn_sim *sim, qn_error *err) {
    (void)sim, (void)err;
    return qn_floors_create(&(qn_walker){BODIES[CRAB].radius, BODIES[CRAB].height, .drop = 2});
}

static void destroy_field(void *field) {
    qn_floors_destroy(field);
}

static qn_terrain terrain_of(const qn_sim *sim) {
    return (qn_terrain){qn_sim_grid(sim), CELLS};
}

static walker *walker_of(const qn_sim *sim, const qn_entity *entity) {
    return entity ? qn_entity_component(qn_sim_entities(sim), entity, WALKER) : NULL;
}

static bool check(const void *state, const qn_sim *sim, qn_error *err) {
    (void)state;
    QN_EACH_ENTITY(entity, qn_sim_entities(sim)) {
        const walker *self = walker_of(sim, entity);
        if (self ? self->person.ground_kind >= QN_COUNT(CELLS) : entity->kind != SUNSTONE) {
            return qn_fail(err, NULL, 0, "a %s has no ground to walk on", KINDS[entity->kind].name);
        }
    }
    return true;
}

static void spawn(void *state, qn_sim *sim, qn_entity *entity) {
    (void)state;
    walker *self = walker_of(sim, entity);
    if (self) {
        const qn_vec3 feet = qn_v3_sub(entity->position, qn_v3(0, 0, entity->size.z / 2));
        self->facing = qn_sim_facing(sim, entity);
        self->person = qn_person_standing(feet, self->facing);
        self->person.now.pitch = 0.1F;
    }
}

/* Moves a hero or a crab, and chooses its clip. Returns QN_PERSON_ bits. */
static uint32_t walk(qn_sim *sim, qn_entity *entity, qn_person_intent intent) {
    walker *self = walker_of(sim, entity);
    const qn_person_desc *body = &BODIES[entity->kind];
    const uint32_t events = qn_person_tick(&self->person, body, terrain_of(sim), intent);
    entity->position = qn_v3_add(self->person.now.feet, qn_v3(0, 0, entity->size.z / 2));
    self->facing = qn_person_face(&self->person, self->facing);

    const float pace = qn_v2_length(qn_v3_xy(self->person.velocity)) / body->walk_speed;
    qn_clip_choice clip = {"idle"};
    if (!self->person.is_grounded) {
        clip = (qn_clip_choice){"jump", .once = true};
    } else if (pace > 0.1F) {
        clip = (qn_clip_choice){"run", .speed = pace};
    }
    qn_animator_tick(&self->clips, clip);
    return events;
}

/* A crab pinches whoever it touches, unless they come down on it. */
static void meet_crab(run *game, qn_sim *sim, qn_person *hero, const qn_entity *crab) {
    if (game->safe_ticks > 0) {
        return;
    }
    if (hero->velocity.z < -1) {
        hero->velocity.z = 6;
        qn_sim_play(sim, SOUND_STOMP);
        qn_entity_destroy(qn_sim_entities_mut(sim), crab->handle);
    } else {
        hero->velocity.z = 4;
        game->wounds++;
        game->safe_ticks = SAFE_TICKS;
        qn_sim_play(sim, SOUND_HURT);
    }
}

static void move_crabs(run *game, qn_sim *sim, const qn_entity *hero) {
    qn_floors *field = qn_sim_cache(sim);
    qn_person *prey = &walker_of(sim, hero)->person;
    qn_floors_aim(field, terrain_of(sim), &prey->now.feet, 1, CHASE_CELLS);
    QN_EACH_OF_KIND(crab, qn_sim_entities(sim), CRAB) {
        const qn_person *self = &walker_of(sim, crab)->person;
        const bool is_close = qn_floors_cost(field, self->now.feet) == 0;
        const qn_vec3 next = is_close ? prey->now.feet : qn_floors_next(field, self->now.feet);
        const qn_entity *leader =
            qn_entity_touching(sim, qn_box_around(next, crab->size), QN_BIT(CRAB));
        const bool queues = leader && leader->handle.bits < crab->handle.bits;
        walk(sim, crab, qn_person_toward(self, queues ? self->now.feet : next));
        if (self->now.feet.z < 0) {
            qn_entity_destroy(qn_sim_entities_mut(sim), crab->handle);
        } else if (qn_box_overlaps(qn_entity_box(crab), qn_entity_box(hero))) {
            meet_crab(game, sim, prey, crab);
        }
    }
}

static void gather(run *game, qn_sim *sim, const qn_entity *hero) {
    qn_entities *all = qn_sim_entities_mut(sim);
    QN_EACH_OF_KIND(stone, all, SUNSTONE) {
        if (qn_box_overlaps(qn_entity_box(stone), qn_entity_box(hero))) {
            qn_entity_destroy(all, stone->handle);
            game->found++;
            qn_sim_play(sim, SOUND_FOUND);
            if (!qn_entity_find(all, SUNSTONE)) {
                qn_sim_play(sim, SOUND_WIN);
                qn_sim_win(sim);
                qn_banner_show(&game->victory, QN_WORDS("All found!"), NULL, WIN_TICKS);
            }
        }
    }
}

/* The sea takes the hero back to the start. */
static void wash_ashore(run *game, qn_sim *sim, qn_entity *hero) {
    const qn_level *level = qn_sim_level(sim);
    const qn_placement *start = &level->placements.items[qn_level_find_kind(level, HERO)];
    hero->position = hero->previous = qn_box_centre(qn_placement_box(level->tables, start));
    spawn(game, sim, hero);
    qn_sim_play(sim, SOUND_HURT);
}

static void tick(void *state, qn_sim *sim) {
    run *game = state;
    qn_entity *hero = qn_entity_find(qn_sim_entities(sim), HERO);
    qn_sim_loop(sim, MUSIC);
    if (!hero || game->wounds == HEARTS) {
        return;
    }
    const uint32_t events = walk(sim, hero, qn_person_controls(sim));
    if (events & (QN_PERSON_JUMPED | QN_PERSON_STEPPED | QN_PERSON_LANDED)) {
        qn_sim_play(sim, events & QN_PERSON_JUMPED ? SOUND_JUMP : SOUND_STEP);
    }
    game->safe_ticks = qn_max(game->safe_ticks - 1, 0);
    gather(game, sim, hero);
    if (hero->position.z < 0) {
        wash_ashore(game, sim, hero);
    }
    qn_banner_tick(&game->victory);
    if (game->victory.length == 0) {
        move_crabs(game, sim, hero);
    } else if (game->victory.ticks >= WIN_TICKS - QN_FADE_TICKS) {
        qn_sim_go_to_title(sim);
    }
    if (game->wounds == HEARTS) {
        qn_sim_die(sim);
        qn_sim_game_over(sim);
    }
}

/* Plays for --demo: it runs to each sunstone in turn, and hops at crabs. */
static qn_input autopilot(const void *state, const qn_sim *sim, void *memory) {
    (void)state, (void)memory;
    const walker *hero = walker_of(sim, qn_entity_find(qn_sim_entities(sim), HERO));
    const qn_entity *stone = qn_entity_find(qn_sim_entities(sim), SUNSTONE);
    if (!hero || !stone) {
        return (qn_input){0};
    }
    const qn_vec3 feet = hero->person.now.feet;
    qn_floors *field = qn_sim_cache(sim);
    qn_floors_aim(field, terrain_of(sim), &stone->position, 1, 0);
    const qn_vec2 move = qn_person_toward(&hero->person, qn_floors_next(field, feet)).move;
    qn_input input = {.stick_x = (int16_t)(move.x * QN_STICK_FULL),
                      .stick_y = (int16_t)(-move.y * QN_STICK_FULL),
                      .look_x = (int16_t)(move.x * 70)};
    QN_EACH_OF_KIND(crab, qn_sim_entities(sim), CRAB) {
        const bool hops =
            qn_v3_distance(crab->position, feet) < 1.8F && !qn_held(sim, QN_PERSON_JUMP);
        input.held |= hops ? QN_BIT(QN_PERSON_JUMP) : 0;
    }
    return input;
}

/* ---- Drawing ---- */

static void aim(qn_shot *shot) {
    const walker *hero = walker_of(shot->sim, qn_entity_find(qn_sim_entities(shot->sim), HERO));
    if (hero && qn_sim_scene(shot->sim) != QN_SCENE_TITLE) {
        const qn_person_pose pose = qn_person_shown(&hero->person, shot->blend);
        const qn_person_view view = {.fov_y = qn_radians(58), .distance = 4.5F};
        shot->camera3 = qn_person_orbit(&pose, &BODIES[HERO], &view, terrain_of(shot->sim));
    } else {
        const qn_vec3 middle = qn_v3_scale(qn_cell_corner(qn_sim_grid(shot->sim)->size), 0.5F);
        const qn_vec2 round = qn_v2_from_angle(4.2F + (float)qn_sim_scene_ticks(shot->sim) / 900);
        shot->camera3 =
            (qn_camera3){qn_v3_add(middle, qn_v3(23 * round.x, 23 * round.y, 2)), middle};
    }
    shot->camera3.far_clip = 250;
}

static void draw(const qn_shot *shot) {
    const qn_color haze = qn_rgb(0xcfe9f2);
    const qn_environment air = {.sky = {haze, qn_rgb(0x2f7fe0), qn_rgb(0x1f7fb0)},
                                .ambient = {qn_rgb(0x94a0b8), qn_rgb(0x8fa4c8), qn_rgb(0x988c80)},
                                .fog = {QN_FOG_LINEAR, haze, .start = 25, .end = 190}};
    qn_scene *scene = qn_scene_begin(shot->canvas, &(qn_scene_desc){shot->camera3, air});
    qn_scene_light(scene,
                   &(qn_light){QN_LIGHT_SUN, qn_rgb(0xffe2b0), 0.66F, .direction = {2, 1.6F, -2.6F},
                               .range = 30, .shadows = true, .shadow_size = 2048});

    const qn_material sea = qn_water_material(
        shot->canvas, (qn_water){qn_rgb(0x1795b8), haze, 3, 0.7F, .clearness = 0.4F});
    qn_scene_face(scene, &sea, &(qn_face){{-300, -300, SEA_LEVEL}, {600, 0, 0}, {0, 600, 0}});
    qn_scene_model(scene, qn_assets_model(shot->assets, "horizon.glb"),
                   QN_PLACE(.position = {18, 16, 0}));
    qn_draw_cell_models(shot, scene);

    const bool is_hurt = ((const run *)shot->state)->safe_ticks % 16 >= 8;
    QN_EACH_ENTITY(entity, qn_sim_entities(shot->sim)) {
        const walker *self = walker_of(shot->sim, entity);
        if (self) {
            qn_model_pose pose = qn_animator_pose(&self->clips, shot->blend);
            pose.tint = qn_rgb(entity->kind == HERO && is_hurt ? 0xff6060 : 0xffffff);
            qn_draw_entity_model(shot, scene, entity, &pose, self->facing);
        } else {
            qn_draw_entity_model(shot, scene, entity, NULL, 0);
        }
    }
}

static void hud(const qn_shot *shot) {
    enum { NO_STONE, STONE, NO_HEART, HEART }; /* The frames of hud.png. */
    const run *game = shot->state;
    const qn_sheet icons = qn_sheet_cut(qn_assets_smooth_texture(shot->assets, "hud.png"), 64, 64);
    const qn_sprite_style small = {.scale = {0.4F, 0.4F}};
    for (int32_t i = 0; i < qn_level_count_kind(qn_sim_level(shot->sim), SUNSTONE); i++) {
        const qn_vec2 at = {8 + 23 * (float)i, 8};
        qn_draw_frame(shot->canvas, &icons, i < game->found ? STONE : NO_STONE, at, &small);
    }
    for (int32_t i = 0; i < HEARTS; i++) {
        const qn_vec2 at = {shot->size.x - 34 - 26 * (float)i, 8};
        qn_draw_frame(shot->canvas, &icons, i < game->wounds ? NO_HEART : HEART, at, &small);
    }
    qn_draw_banner(shot, &game->victory, &(qn_caption_style){.text.size = 16});
}

const qn_game explorer_game = {
    .tables = {.game = "explorer",
               .cells = QN_TABLE(CELLS),
               .entities = QN_TABLE(KINDS),
               .components = QN_TABLE(COMPONENTS)},
    .title = "Gull Rock",
    .tagline = "Gather the sunstones. Mind the crabs.",
    .state_size = sizeof(run),
    .state_fields = QN_TABLE(RUN),
    .actions = QN_TABLE(ACTIONS),
    .uses = QN_USES_STICK | QN_USES_LOOK,
    .sounds = QN_TABLE(SOUNDS),
    .designed_levels = QN_TABLE(LEVELS),
    .cache = {create_field, destroy_field},
    .spawn = spawn,
    .tick = tick,
    .check = check,
    .autopilot = autopilot,
    .aim = aim,
    .draw = draw,
    .hud = hud,
};
