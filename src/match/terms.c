/* What must be the same on every machine. A guest starts the host's run from its own files, and is
 * told by name which of them differs. No script and no designed level is sent. */
#include "core/allocations.h"
#include "match/parts.h"

#include <quoin/language.h>

#include <string.h>

enum { LONGEST_NAME = 1000, LONGEST_START = 1 << 28, DEEPEST_FOLDER = 8 };

typedef struct {
    char *name;
    uint64_t hash;
} item;

typedef QN_ARRAY(item) item_list;

static void free_items(item_list *list) {
    for (int32_t i = 0; i < list->count; i++) {
        qn_free(list->items[i].name);
    }
    qn_free(list->items);
}

static void list_levels(item_list *list, const qn_sim *sim) {
    for (int32_t i = 0; i < sim->atlas->designed.count; i++) {
        const qn_frozen_level *level = sim->atlas->designed.items[i];
        const char *name = qn_string_text(level->level.name);
        const qn_path number = qn_path_format("%d", i + 1);
        *QN_PUSH(*list) = (item){qn_copy_text(name[0] ? name : number.text), level->hash};
    }
}

/* `inside` is a folder within the assets, with its slash, or "". */
static void list_scripts(item_list *list, const char *assets, const char *inside, int32_t depth) {
    qn_folder_listing listing;
    qn_folder_list(qn_path_join(assets, inside).text, &listing, NULL);
    for (int32_t i = 0; i < listing.count; i++) {
        const qn_path name = qn_path_format("%s%s", inside, listing.names[i]);
        const qn_path path = qn_path_join(assets, name.text);
        qn_buffer text;
        if (qn_file_stat(path.text).is_folder && depth < DEEPEST_FOLDER) {
            list_scripts(list, assets, qn_path_format("%s/", name.text).text, depth + 1);
        } else if (qn_path_has_extension(path.text, ".lua") &&
                   qn_file_read_text(path.text, &text, NULL)) {
            *QN_PUSH(*list) =
                (item){qn_copy_text(name.text), qn_hash_bytes(text.bytes, text.size, 0)};
            qn_buffer_free(&text);
        }
    }
    qn_folder_listing_free(&listing);
}

/* The scripts serve only to name a difference: what the rules have read is what is compared. */
typedef struct {
    item_list levels, scripts;
    uint64_t content_hash;
} inventory;

static inventory take_inventory(const qn_sim *sim) {
    inventory all = {.content_hash = sim->content_hash};
    list_levels(&all.levels, sim);
    if (sim->game->cache.read_content || sim->game->cache.content_hash) {
        list_scripts(&all.scripts, sim->asset_folder.text, "", 0);
    }
    return all;
}

static void free_inventory(inventory *all) {
    free_items(&all->levels);
    free_items(&all->scripts);
}

static void put_items(qn_buffer *out, const item_list *list) {
    qn_put_number(out, (uint64_t)list->count);
    for (int32_t i = 0; i < list->count; i++) {
        qn_put_text(out, list->items[i].name);
        qn_put_number(out, list->items[i].hash);
    }
}

static void get_items(qn_message *in, item_list *list) {
    for (uint64_t left = qn_get_number(in, UINT16_MAX); left > 0 && !in->failed; left--) {
        char *name = qn_get_text(in, LONGEST_NAME);
        *QN_PUSH(*list) = (item){name, qn_get_number(in, UINT64_MAX)};
    }
}

void qn_terms_write(qn_buffer *out, const qn_session *session) {
    const qn_game *game = session->sim->game;
    qn_put_text(out, game->tables.game);
    qn_put_number(out, (uint32_t)game->rules_version);
    qn_put_number(out, (uint32_t)game->state_version);
    inventory ours = take_inventory(session->sim);
    put_items(out, &ours.levels);
    put_items(out, &ours.scripts);
    qn_put_number(out, ours.content_hash);
    free_inventory(&ours);

    qn_replay start = session->replay; /* Only read, so it may share the session's memory. */
    start.ticks.count = start.events.count = start.contents.count = 0;
    qn_buffer text = {0};
    qn_replay_write(&text, &start, game);
    qn_put_text(out, text.bytes);
    qn_buffer_free(&text);
}

static bool fail_damaged(qn_error *err) {
    return qn_fail(err, NULL, 0, "%s", qn_tr("The host has sent something that makes no sense."));
}

static bool accept_rules(qn_message *in, const qn_game *game, qn_error *err) {
    char *text = qn_get_text(in, LONGEST_NAME);
    const qn_path name = qn_path_format("%s", text);
    qn_free(text);
    const int32_t rules = (int32_t)qn_get_number(in, UINT32_MAX);
    const int32_t state = (int32_t)qn_get_number(in, UINT32_MAX);
    if (in->failed) {
        return fail_damaged(err);
    }
    if (strcmp(name.text, game->tables.game) != 0) {
        return qn_fail(err, NULL, 0, qn_tr("The host is playing \"%s\", and this is \"%s\"."),
                       name.text, game->tables.game);
    }
    return (rules == game->rules_version && state == game->state_version) ||
           qn_fail(err, NULL, 0,
                   qn_tr("The host has version %d.%d of the rules of %s, and this is %d.%d."),
                   rules, state, name.text, game->rules_version, game->state_version);
}

/* The first that one of the lists lacks, or that they differ on. NULL if there is none. */
static const char *first_difference(const item_list *ours, const item_list *theirs) {
    for (int32_t i = 0; i < qn_max(ours->count, theirs->count); i++) {
        if (i == ours->count || i == theirs->count) {
            return (i < ours->count ? ours : theirs)->items[i].name;
        }
        const item *own = &ours->items[i];
        const item *other = &theirs->items[i];
        const int32_t order = strcmp(own->name, other->name);
        if (order != 0 || own->hash != other->hash) {
            return order < 0 ? own->name : other->name;
        }
    }
    return NULL;
}

static bool compare(const qn_session *session, const inventory *theirs, const qn_replay *start,
                    qn_error *err) {
    inventory ours = take_inventory(session->sim);
    const char *level = first_difference(&ours.levels, &theirs->levels);
    const char *script = first_difference(&ours.scripts, &theirs->scripts);
    bool ok = true;
    if (ours.content_hash != theirs->content_hash ||
        session->replay.content_hash != start->content_hash) {
        ok = script ? qn_fail(err, NULL, 0, qn_tr("The script \"%s\" is not the host's."), script)
                    : qn_fail(err, NULL, 0, "%s", qn_tr("The host has other scripts."));
    } else if (session->replay.level_hash != start->level_hash) {
        ok = level ? qn_fail(err, NULL, 0, qn_tr("The level \"%s\" is not the host's."), level)
                   : qn_fail(err, NULL, 0, "%s", qn_tr("The host's game generates other levels."));
    }
    free_inventory(&ours);
    return ok;
}

static qn_session *start_as(const qn_replay *start, const qn_game *game, const char *asset_folder,
                            qn_error *err) {
    qn_session_desc desc = {.sim = qn_replay_start(start, asset_folder), .record = true};
    desc.sim.content = NULL;
    desc.no_rewind = true;
    qn_session *session = qn_session_create(game, &desc, err);
    if (session) {
        session->sim->edits_confine = session->replay.edits_confine = start->edits_confine;
    }
    return session;
}

qn_session *qn_terms_accept(qn_message *in, const qn_game *game, const char *asset_folder,
                            qn_error *err) {
    if (!accept_rules(in, game, err)) {
        return NULL;
    }
    inventory theirs = {0};
    get_items(in, &theirs.levels);
    get_items(in, &theirs.scripts);
    theirs.content_hash = qn_get_number(in, UINT64_MAX);
    char *text = qn_get_text(in, LONGEST_START);
    qn_replay start = {0};
    qn_session *session = NULL;
    if ((qn_message_is_whole(in) || fail_damaged(err)) &&
        qn_replay_read(&start, game, text, qn_tr("The host's game"), err)) {
        session = start_as(&start, game, asset_folder, err);
    }
    if (session && !compare(session, &theirs, &start, err)) {
        qn_session_destroy(session);
        session = NULL;
    }
    qn_replay_free(&start);
    qn_free(text);
    free_inventory(&theirs);
    return session;
}
