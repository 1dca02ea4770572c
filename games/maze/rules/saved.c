/* The maze's state, components and blocks, described for saved games and the editor. */
#include "maze.h"

#define CELL QN_WITHIN(1e7)

static const char *const fates[] = {"none", "won", "fell", "caught", NULL};
static const char *const locks[] = {"none", "gold", "jade", "azure", NULL};
static const char *const advices[] = {"none", "goal",  "locked",  "key", "oil",
                                      "dark", "heard", "watched", NULL};
static const char *const moods[] = {"resting", "prowling", "hunting", NULL};
static const char *const poses[] = {"weeping", "staring", "reaching", NULL};

const qn_field maze_fields[] = {
    QN_FIELD(maze_state, player, .of = &qn_person_struct),
    QN_FIELD(maze_state, fate, .choices = fates),
    QN_FIELD(maze_state, killer),
    QN_FIELD(maze_state, keys, .type = QN_FIELD_FLAGS, .choices = locks),
    QN_FIELD(maze_state, oil, QN_TALLY, .help = "Ticks of light left"),
    QN_FIELD(maze_state, is_lantern_shut, .type = QN_FIELD_BOOL),
    QN_FIELD(maze_state, is_third_person, .type = QN_FIELD_BOOL),
    QN_FIELD(maze_state, dread, .max = 1),
    QN_FIELD(maze_state, heartbeat, .max = 1),
    QN_FIELD(maze_state, surveyed, CELL),
    QN_FIELD(maze_state, near_torch, CELL),
    QN_FIELD(maze_state, advice, .choices = advices),
    QN_FIELD(maze_state, advised_at, QN_TALLY),
};

static const qn_field creature_fields[] = {
    QN_FIELD(creature, mood, .choices = moods),
    QN_FIELD(creature, wait, QN_WITHIN(1 << 30)),
    QN_FIELD(creature, goal, CELL),
    QN_FIELD(creature, heading, QN_WITHIN(1e4)),
    QN_FIELD(creature, travelled, .max = 1e8),
    QN_FIELD(creature, pose, .choices = poses),
};

static const qn_field door_fields[] = {QN_FIELD(open_door, swing, QN_WITHIN(1))};

const qn_component maze_components[COMPONENT_COUNT] = {
    [COMPONENT_CREATURE] = {"creature", sizeof(creature), QN_TABLE(creature_fields)},
    [COMPONENT_DOOR] = {"door", sizeof(open_door), QN_TABLE(door_fields)},
};

const qn_struct maze_blocks[BLOCK_COUNT] = {[BLOCK_SEEN] = QN_BYTES("seen")};

void maze_save_line(const void *state, const qn_sim *sim, qn_buffer *line) {
    const maze_state *maze = state;
    qn_buffer_print(line, "Level %d, oil for %d s", qn_sim_level(sim)->number,
                    maze->oil / QN_TICKS_PER_SECOND);
}

bool maze_check(const void *state, const qn_sim *sim, qn_error *err) {
    const maze_state *maze = state;
    const qn_cell size = qn_sim_grid(sim)->size;
    if (maze->player.ground_kind >= CELL_KIND_COUNT) {
        return qn_fail(err, NULL, 0, "player.ground_kind is not a kind of cell");
    }
    QN_EACH_ENTITY(entity, qn_sim_entities(sim)) {
        const qn_entity_kind *kind = &maze_entities[entity->kind];
        if ((kind->components & ~entity->components) != 0) {
            return qn_fail(err, NULL, 0, "a %s lacks its component", kind->name);
        }
    }
    return qn_sim_block_size(sim, BLOCK_SEEN) * 8 >= (size_t)size.x * (size_t)size.y ||
           qn_fail(err, NULL, 0, "the block seen is smaller than the maze");
}
