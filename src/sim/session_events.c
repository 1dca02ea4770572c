/* The events of a line that change the state between two ticks. Each is first written as that
 * line, and then read by the same code in play as in a replay. */
#include "sim/inspect.h"

#include "core/pack.h"
#include "sim/patch.h"
#include "sim/save/save.h"
#include "sim/session.h"

#include <quoin/save.h>

#include <inttypes.h>
#include <string.h>

static const char *const PARTS[QN_PART_COUNT] = {"state", "progress", "block", "entity",
                                                 "component"};

static bool read_part(qn_lines *lines, qn_part *part) {
    const char *word = qn_lines_word(lines);
    int32_t kind = 0;
    while (kind < QN_PART_COUNT && strcmp(word, PARTS[kind]) != 0) {
        kind++;
    }
    uint64_t handle = 0;
    const bool ok =
        (kind < QN_PART_COUNT || QN_LINES_FAIL(lines, "there is no part \"%s\"", word)) &&
        qn_lines_int(lines, 0, INT32_MAX, &part->index) && qn_lines_unsigned(lines, &handle);
    part->kind = (qn_part_kind)kind;
    part->entity.bits = (uint32_t)handle;
    return ok;
}

static bool poke(qn_sim *sim, qn_lines *lines) {
    qn_part part;
    qn_string text;
    if (!read_part(lines, &part)) {
        return false;
    }
    const char *path = qn_lines_word(lines);
    qn_node whole;
    qn_node value;
    if (!qn_sim_part(sim, part, &whole) || !qn_node_find(&whole, path, &value) ||
        value.shape != QN_NODE_VALUE) {
        return QN_LINES_FAIL(lines, "that %s has no value \"%s\"", PARTS[part.kind], path);
    }
    if (!qn_patch_read_text(lines, &text)) {
        return false;
    }
    void *before = qn_copy_bytes(value.at, value.size);
    qn_error cause = {"the game does not accept that"};
    const bool ok = qn_node_parse(&value, qn_string_text(text), &cause) &&
                    (!sim->game->check || sim->game->check(sim->state, sim, &cause));
    if (ok) {
        qn_entities_moved(&sim->entities);
        qn_sim_invalidate_cache(sim);
    } else {
        memcpy(value.at, before, value.size);
    }
    qn_free(before);
    return ok || QN_LINES_FAIL(lines, "%s", cause.message);
}

static bool go(qn_sim *sim, qn_lines *lines) {
    qn_string place;
    int32_t number = 0;
    qn_arrival arrival;
    qn_error cause;
    return qn_patch_read_text(lines, &place) &&
           ((qn_sim_find_way(sim, qn_string_text(place), &number, &arrival, &cause) &&
             qn_sim_play_level(sim, number, &arrival, &cause)) ||
            QN_LINES_FAIL(lines, "%s", cause.message));
}

static bool load(qn_sim *sim, qn_lines *lines) {
    const char *text = qn_lines_rest(lines);
    qn_buffer packed = {0};
    const bool ok = qn_base64_decode(&packed, text, strlen(text))
                        ? qn_sim_load(sim, &packed, lines->path, lines->err)
                        : QN_LINES_FAIL(lines, "the saved game is not base64");
    qn_buffer_free(&packed);
    return ok;
}

static bool choose_as(qn_sim *sim, qn_lines *lines, int32_t player) {
    int32_t choice = 0;
    qn_string text;
    if (!qn_lines_int(lines, QN_CHOICE_BACK, INT32_MAX, &choice) ||
        !qn_patch_read_text(lines, &text)) {
        return false;
    }
    const size_t size = strlen(qn_string_text(text)) + 1;
    if (size > QN_MAX_TYPED) {
        return QN_LINES_FAIL(lines, "the text is past the limit of %d bytes", QN_MAX_TYPED - 1);
    }
    sim->answer.choice = choice;
    sim->answer.player = player;
    memcpy(sim->answer.text, qn_string_text(text), size);
    return true;
}

static bool choose(qn_sim *sim, qn_lines *lines) {
    return choose_as(sim, lines, qn_sim_first_player(sim));
}

static bool choose_by(qn_sim *sim, qn_lines *lines) {
    int32_t player = 0;
    return qn_lines_int(lines, 0, qn_most_players(sim->game) - 1, &player) &&
           choose_as(sim, lines, player);
}

static bool set_players(qn_sim *sim, qn_lines *lines) {
    int32_t players = 0;
    if (!qn_lines_int(lines, 0, INT32_MAX, &players)) {
        return false;
    }
    const int32_t most = qn_most_players(sim->game);
    if (players == 0 || (uint32_t)players >= QN_BIT(most)) {
        return QN_LINES_FAIL(lines, "%s is for 1 to %d players", sim->game->tables.game, most);
    }
    sim->party.present = (uint32_t)players;
    return true;
}

/* As any event does, it keeps a later edit from taking the place of the one before it. */
static bool settle(qn_sim *sim, qn_lines *lines) {
    (void)sim;
    (void)lines;
    return true;
}

static const struct {
    const char *word;
    bool (*apply)(qn_sim *sim, qn_lines *lines);
} EVENTS[] = {{"poke", poke},           {"go", go},
              {"load", load},           {"choose", choose},
              {"choose-by", choose_by}, {"players", set_players},
              {"settle", settle}};

int32_t qn_event_find(const char *word) {
    int32_t kind = QN_COUNT(EVENTS) - 1;
    while (kind >= 0 && strcmp(word, EVENTS[kind].word) != 0) {
        kind--;
    }
    return kind;
}

bool qn_event_apply(qn_sim *sim, qn_lines *lines) {
    const int32_t kind = qn_lines_next(lines) ? qn_event_find(qn_lines_word(lines)) : -1;
    return kind >= 0 ? EVENTS[kind].apply(sim, lines) : QN_LINES_FAIL(lines, "that is no event");
}

/* ---- Writing them ---- */

static bool happen_with_text(qn_session *session, qn_buffer *line, const char *text,
                             qn_error *err) {
    if (!qn_json_append_string(line, text)) {
        qn_buffer_free(line);
        return qn_fail(err, NULL, 0, "the text is not UTF-8");
    }
    return qn_session_happen(session, line, NULL, err);
}

typedef struct {
    qn_session *session;
    qn_part part;
    const char *start, *end; /* Of the bytes that are to change. */
    const char *bytes;
    qn_error *err;
} poke_order;

static bool poke_value(const poke_order *order, const qn_node *value) {
    qn_node wanted = *value;
    wanted.at = (char *)order->bytes + (value->at - order->start);
    if (memcmp(wanted.at, value->at, value->size) == 0) {
        return true;
    }
    qn_buffer line = {0};
    qn_buffer text = {0};
    qn_buffer_print(&line, "poke %s %d %" PRIu32 " %s ", PARTS[order->part.kind], order->part.index,
                    order->part.entity.bits, qn_node_path(value).text);
    qn_node_print(&wanted, &text);
    const bool ok = happen_with_text(order->session, &line, text.bytes, order->err);
    qn_buffer_free(&text);
    return ok;
}

static bool poke_below(const poke_order *order, const qn_node *node) {
    if (node->at + node->size <= order->start || node->at >= order->end) {
        return true;
    }
    if (node->shape == QN_NODE_VALUE) {
        const bool is_covered = node->at >= order->start && node->at + node->size <= order->end;
        return !is_covered || poke_value(order, node);
    }
    bool ok = true;
    for (int32_t i = 0; ok && i < qn_node_count(node); i++) {
        const qn_node child = qn_node_child(node, i);
        ok = poke_below(order, &child);
    }
    return ok;
}

bool qn_session_poke(qn_session *session, qn_part part, size_t offset, const void *bytes,
                     size_t size, qn_error *err) {
    qn_node whole;
    if (!qn_sim_part(session->sim, part, &whole) || offset + size > whole.size) {
        return qn_fail(err, NULL, 0, "that %s is gone", PARTS[part.kind]);
    }
    const poke_order order = {session, part, whole.at + offset, whole.at + offset + size,
                              bytes,   err};
    return poke_below(&order, &whole);
}

bool qn_session_go_to(qn_session *session, const char *place, qn_error *err) {
    qn_buffer line = {0};
    qn_buffer_print(&line, "go ");
    return happen_with_text(session, &line, place, err);
}

bool qn_session_choose(qn_session *session, int32_t choice, const char *text, qn_error *err) {
    qn_buffer line = {0};
    qn_buffer_print(&line, "choose %d ", choice);
    return happen_with_text(session, &line, text ? text : "", err);
}

bool qn_session_choose_by(qn_session *session, int32_t player, int32_t choice, const char *text,
                          qn_error *err) {
    qn_buffer line = {0};
    qn_buffer_print(&line, "choose-by %d %d ", player, choice);
    return happen_with_text(session, &line, text ? text : "", err);
}

bool qn_session_set_players(qn_session *session, uint32_t players, qn_error *err) {
    if (players == session->sim->party.present) {
        return true;
    }
    qn_buffer line = {0};
    qn_buffer_print(&line, "players %" PRIu32, players);
    return qn_session_happen(session, &line, NULL, err);
}

bool qn_session_load(qn_session *session, const char *path, qn_error *err) {
    qn_buffer packed = {0};
    qn_buffer line = {0};
    qn_frozen_level *left = NULL;
    qn_frozen_hold(&left, session->sim->level);
    bool ok = qn_save_read_packed(session->sim->game, path, &packed, err);
    if (ok) {
        qn_buffer_print(&line, "load ");
        qn_base64_encode(&line, packed.bytes, packed.size);
        ok = qn_session_happen(session, &line, path, err);
    }
    if (ok) {
        qn_undo_loaded(session, left);
        qn_content_read_again(session);
        qn_content_follow(session);
    }
    qn_frozen_hold(&left, NULL);
    qn_buffer_free(&packed);
    return ok;
}
