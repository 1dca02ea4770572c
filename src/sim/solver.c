/* Best-first search over moves. Only a state that has been expanded keeps a snapshot, and only
 * while it has children in the queue: a child is simulated again when its turn comes, which costs
 * less than copying the many that never get one. */
#include "sim/search.h"

#include "core/heap.h"
#include "core/key_set.h"
#include "core/sort.h"
#include "sim/driving.h"
#include "sim/sim.h"

enum { DEFAULT_BUDGET = 200000, NO_NODE = -1, ROOT = 0 };

typedef struct {
    int32_t parent;
    qn_move move;     /* What leads here from the parent. */
    int32_t ticks;    /* From the root. */
    int32_t children; /* Still in the queue, where an eager search may also have put it back. */
    int32_t tried;    /* Of its moves. */
    float priority;
    qn_snapshot *snapshot;
} node;

typedef enum { GOES_ON, WON, DIED } outcome;

typedef struct qn_search {
    qn_sim *sim;
    qn_solve_desc desc;   /* With its defaults filled in. */
    int32_t wins, deaths; /* At the root. */
    QN_ARRAY(node) nodes;
    qn_heap queue;
    qn_key_set seen;
    QN_ARRAY(qn_snapshot *) spare_snapshots;
    bool keeps_inputs;
    bool is_over;
    qn_solution solution;
} search;

static outcome judge(const search *self) {
    const qn_sim *sim = self->sim;
    if (sim->core.deaths != self->deaths) {
        return DIED;
    }
    if (self->desc.reached) {
        return self->desc.reached(sim->state, sim, self->desc.context) ? WON : GOES_ON;
    }
    return sim->core.wins != self->wins ? WON : GOES_ON;
}

static outcome play_move(search *self, const qn_move *move) {
    const qn_solver_hints *hints = self->desc.hints;
    outcome result = GOES_ON;
    for (int32_t elapsed = 0; result == GOES_ON && elapsed < qn_max(move->ticks, 1); elapsed++) {
        qn_input input = move->input;
        if (hints->steer && !hints->steer(self->sim->state, self->sim, move, elapsed, &input)) {
            break;
        }
        qn_sim_tick_alike(self->sim, input);
        if (self->keeps_inputs) {
            *QN_PUSH(self->solution.inputs) = input;
        } else {
            self->solution.ticks_searched++;
        }
        result = judge(self);
    }
    return result;
}

static bool is_new_state(search *self) {
    const qn_solver_hints *hints = self->desc.hints;
    return qn_key_set_add(&self->seen, hints->key ? hints->key(self->sim->state, self->sim)
                                                  : qn_sim_key(self->sim));
}

static int32_t add_node(search *self, int32_t parent, const qn_move *move, int64_t ticks) {
    int32_t from_root = self->nodes.items[parent].ticks + (int32_t)ticks;
    *QN_PUSH(self->nodes) = (node){.parent = parent, .move = *move, .ticks = from_root};
    return self->nodes.count - 1;
}

/* Of the state in which the simulation stands, `ticks` from the root. */
static float priority_now(const search *self, int64_t ticks) {
    const qn_solver_hints *hints = self->desc.hints;
    float distance = hints->distance ? hints->distance(self->sim->state, self->sim) : 0;
    return distance + hints->haste * (float)ticks;
}

/* Queues node `index`, which needs the snapshot of `base`. */
static void push(search *self, int32_t index, int32_t base) {
    /* Of equals, the one that was found first comes out first. Adding zero makes -0 into 0. */
    const int64_t rank = qn_sort_key(self->nodes.items[index].priority + 0.0F);
    qn_heap_push(&self->queue, (qn_heap_entry){rank << 31 | index, .item = index});
    self->nodes.items[base].children++;
}

/* Returns whether the new node is better than its parent. */
static bool enqueue(search *self, int32_t parent, const qn_move *move, int64_t ticks) {
    float priority = priority_now(self, self->nodes.items[parent].ticks + ticks);
    if (isfinite(priority)) {
        int32_t child = add_node(self, parent, move, ticks);
        self->nodes.items[child].priority = priority;
        push(self, child, parent);
    }
    return priority < self->nodes.items[parent].priority;
}

static void keep_snapshot(search *self, int32_t index) {
    int32_t spares = self->spare_snapshots.count;
    qn_snapshot *spare =
        spares > 0 ? self->spare_snapshots.items[--self->spare_snapshots.count] : NULL;
    self->nodes.items[index].snapshot = qn_sim_save(self->sim, spare);
}

/* The root's snapshot stays, to play the winning run from. */
static void drop_unneeded_snapshot(search *self, int32_t index) {
    node *at = &self->nodes.items[index];
    if (at->children == 0 && index != ROOT) {
        *QN_PUSH(self->spare_snapshots) = at->snapshot;
        at->snapshot = NULL;
    }
}

/* Tries each move from node `index`, where the simulation stands. Returns a node that wins. */
static int32_t expand(search *self, int32_t index) {
    qn_move moves[QN_MAX_MOVES] = {0};
    int32_t count = self->desc.hints->moves(self->sim->state, self->sim, moves);
    int64_t start = self->sim->core.ticks;
    const int32_t first = self->nodes.items[index].tried;
    if (first == 0) {
        keep_snapshot(self, index);
    }
    for (int32_t i = first; i < count; i++) {
        if (i > first) {
            qn_sim_restore(self->sim, self->nodes.items[index].snapshot);
        }
        outcome result = play_move(self, &moves[i]);
        int64_t ticks = self->sim->core.ticks - start;
        if (result == WON) {
            return add_node(self, index, &moves[i], ticks);
        }
        bool better = result == GOES_ON && ticks > 0 && is_new_state(self) &&
                      enqueue(self, index, &moves[i], ticks);
        if (better && self->desc.hints->eager) {
            self->nodes.items[index].tried = i + 1;
            push(self, index, index);
            break;
        }
    }
    drop_unneeded_snapshot(self, index);
    return NO_NODE;
}

static void go_to_node(search *self, int32_t index) {
    node *at = &self->nodes.items[index];
    if (at->tried > 0) {
        qn_sim_restore(self->sim, at->snapshot);
        at->children--;
        return;
    }
    qn_sim_restore(self->sim, self->nodes.items[at->parent].snapshot);
    play_move(self, &at->move);
    self->nodes.items[at->parent].children--;
    drop_unneeded_snapshot(self, at->parent);
}

/* Plays the moves from the root to `winner` in one go, keeping the inputs. A cache that changed
 * what a tick does would show here, and the answer would then be "unknown". */
static bool play_winning_run(search *self, int32_t winner) {
    QN_ARRAY(int32_t) path = {0};
    for (int32_t index = winner; index != ROOT; index = self->nodes.items[index].parent) {
        *QN_PUSH(path) = index;
    }
    qn_sim_restore(self->sim, self->nodes.items[ROOT].snapshot);
    self->keeps_inputs = true;
    outcome result = GOES_ON;
    while (path.count > 0 && result == GOES_ON) {
        result = play_move(self, &self->nodes.items[path.items[--path.count]].move);
    }
    qn_free(path.items);
    return result == WON;
}

static bool is_cancelled(const search *self) {
    return self->desc.cancelled && self->desc.cancelled(self->desc.context);
}

/* After a node has been expanded: ends the search if that has settled it. */
static void conclude(search *self, int32_t winner) {
    const bool exhausted = self->queue.count == 0;
    if (winner != NO_NODE && play_winning_run(self, winner)) {
        self->solution.verdict = QN_VERDICT_YES;
    } else if (winner == NO_NODE && exhausted && self->desc.hints->complete) {
        self->solution.verdict = QN_VERDICT_NO;
    }
    self->is_over =
        winner != NO_NODE || exhausted || self->solution.ticks_searched >= self->desc.budget;
}

static void take_first_step(search *self) {
    const qn_solver_hints *hints = self->desc.hints;
    if (!self->desc.reached && hints->cannot_win &&
        hints->cannot_win(self->sim->state, self->sim)) {
        self->solution.verdict = QN_VERDICT_NO;
        self->is_over = true;
        return;
    }
    *QN_PUSH(self->nodes) = (node){.parent = NO_NODE, .priority = priority_now(self, 0)};
    is_new_state(self);
    conclude(self, expand(self, ROOT));
}

bool qn_search_run(qn_search *self) {
    if (!self->is_over && self->nodes.count == 0) {
        take_first_step(self);
    }
    while (!self->is_over && !is_cancelled(self)) {
        int32_t next = qn_heap_pop(&self->queue).item;
        go_to_node(self, next);
        conclude(self, expand(self, next));
    }
    return self->is_over;
}

qn_solution qn_search_finish(qn_search *self) {
    const qn_solution solution = self->solution;
    for (int32_t i = 0; i < self->nodes.count; i++) {
        qn_snapshot_destroy(self->nodes.items[i].snapshot);
    }
    for (int32_t i = 0; i < self->spare_snapshots.count; i++) {
        qn_snapshot_destroy(self->spare_snapshots.items[i]);
    }
    qn_free(self->spare_snapshots.items);
    qn_free(self->nodes.items);
    qn_free(self->queue.items);
    qn_free(self->seen.slots);
    qn_sim_destroy(self->sim);
    qn_free(self);
    return solution;
}

qn_search *qn_search_start(qn_sim *sim, const qn_solve_desc *desc) {
    search *self = QN_NEW(search);
    if (!sim) {
        self->is_over = true;
        return self;
    }
    qn_sim_keep_first_player(sim);
    *self = (search){.sim = sim, .wins = sim->core.wins, .deaths = sim->core.deaths};
    if (desc) {
        self->desc = *desc;
    }
    if (!self->desc.hints) {
        self->desc.hints = &sim->game->solver;
    }
    if (self->desc.budget == 0) {
        self->desc.budget = qn_solver_budget(self->desc.hints);
    }
    self->is_over = !self->desc.hints->moves;
    return self;
}

static qn_solution solve_and_destroy(qn_sim *sim, const qn_solve_desc *desc) {
    search *self = qn_search_start(sim, desc);
    qn_search_run(self);
    return qn_search_finish(self);
}

qn_solution qn_solve(const qn_sim *sim, const qn_solve_desc *desc) {
    return solve_and_destroy(qn_sim_clone_silent(sim, NULL), desc);
}

qn_solution qn_solve_level(const qn_game *game, const qn_level *level, const char *asset_folder,
                           const qn_solve_desc *desc) {
    return solve_and_destroy(qn_sim_create_silent(game, level, asset_folder, NULL), desc);
}

int64_t qn_solver_budget(const qn_solver_hints *hints) {
    return hints->budget > 0 ? hints->budget : DEFAULT_BUDGET;
}

const char *qn_verdict_name(qn_verdict verdict) {
    static const char *const NAMES[] = {
        [QN_VERDICT_UNKNOWN] = "unknown", [QN_VERDICT_YES] = "yes", [QN_VERDICT_NO] = "no"};
    return NAMES[verdict];
}

void qn_solution_free(qn_solution *solution) {
    qn_free(solution->inputs.items);
    *solution = (qn_solution){0};
}
