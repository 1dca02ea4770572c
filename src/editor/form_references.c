/* Widgets for values that refer to something: an entity, a level or an asset. */
#include "core/arena.h"
#include "editor/form.h"
#include "editor/rooms.h"
#include "stage/wording.h"
#include "ui/tool_widgets.h"
#include "world/data/strings.h"
#include "world/level.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FILES = 4096, DEEPEST_FOLDER = 4, LISTING_SECONDS = 3 };

typedef QN_ARRAY(const char *) options;

/* Its name, or else its kind and cell. */
static qn_field_text placement_label(const qn_level *level, const qn_placement *placed) {
    const char *name = qn_string_text(placed->name);
    const qn_field_text kind = qn_label_of(level->tables->entities[placed->kind].name);
    qn_field_text label;
    if (name[0]) {
        snprintf(label.text, sizeof label.text, "%s", name);
    } else {
        const qn_cell cell = qn_placement_cell(placed);
        snprintf(label.text, sizeof label.text, "%.400s %d, %d", kind.text, cell.x, cell.y);
    }
    return label;
}

static qn_field_text target_label(const qn_sim *sim, uint32_t target, bool is_handle) {
    const qn_level *level = qn_sim_level(sim);
    if (target == 0) {
        return (qn_field_text){"None"};
    }
    if (is_handle) {
        const qn_entity *entity = qn_entity_get(qn_sim_entities(sim), (qn_handle){target});
        return entity ? qn_label_of(level->tables->entities[entity->kind].name)
                      : (qn_field_text){"Gone"};
    }
    const int32_t index = qn_level_find(level, target);
    return index >= 0 ? placement_label(level, &level->placements.items[index])
                      : (qn_field_text){"Gone"};
}

void qn_form_entity(qn_form *form, const char *label, uint64_t key, const qn_node *value) {
    qn_link_request *link = &form->tools->link;
    const bool is_handle = form->is_live && value->store == QN_STORE_HANDLE;
    if (link->asker == key && link->answered) {
        qn_node_set(value, link->target);
        *link = (qn_link_request){0};
        form->committed = true;
    }
    const bool is_asking = link->asker == key;
    link->shown |= is_asking;
    const uint32_t target = (uint32_t)qn_node_get(value);
    const qn_path caption = qn_path_format(
        "%s##%s", is_asking ? "Click it" : target_label(form->stage->sim, target, is_handle).text,
        label);
    qn_ui_labelled_row(form->ui, label, 2, 1);
    if (qn_ui_styled_button(form->ui, caption.text,
                            &(qn_button_style){.icon = QN_ICON_PICKER, .selected = is_asking})) {
        *link = (qn_link_request){is_asking ? 0 : key, .wants_living = is_handle, .shown = true};
    }
    qn_ui_tooltip(form->ui, "Press this, and then click an entity in the level");
    if (qn_ui_styled_button(form->ui, qn_path_format("##clear %s", label).text,
                            &(qn_button_style){QN_BUTTON_QUIET, QN_ICON_CLOSE})) {
        qn_node_set(value, 0);
    }
}

/* A list of `names`, the first of which stands for nothing. A `present` name that is none of them
 * is kept, and marked. Returns the name that was chosen in this frame, or NULL. Frees the list. */
static const char *choose(qn_ui *ui, const char *label, options *names, const char *present) {
    const qn_path missing = qn_path_format("%s (missing)", present);
    const int32_t known = names->count;
    int32_t index = present[0] ? 1 : 0;
    while (present[0] && index < known && strcmp(names->items[index], present) != 0) {
        index++;
    }
    if (index == known) {
        *QN_PUSH(*names) = missing.text;
    }
    const char *chosen = NULL;
    if (qn_ui_choice(ui, label, &index, names->items, names->count) && index < known) {
        chosen = index == 0 ? "" : names->items[index];
    }
    qn_free(names->items);
    return chosen;
}

static const char *choose_room(const qn_form *form, const char *label, const char *present) {
    options names = {0};
    *QN_PUSH(names) = "None";
    for (int32_t i = 0; i < qn_session_room_count(form->stage->session); i++) {
        const char *name = qn_string_text(qn_session_room(form->stage->session, i)->name);
        if (name[0]) {
            *QN_PUSH(names) = name;
        }
    }
    return choose(form->ui, label, &names, present);
}

static const char *choose_arrival(qn_ui *ui, const char *label, const qn_level *room,
                                  const char *present) {
    options names = {0};
    *QN_PUSH(names) = "Its start";
    for (int32_t i = 0; i < room->placements.count; i++) {
        const char *name = qn_string_text(room->placements.items[i].name);
        if (name[0]) {
            *QN_PUSH(names) = name;
        }
    }
    if (qn_level_find_named(room, present) >= 0 && strspn(present, "0123456789") > 0) {
        *QN_PUSH(names) = present; /* A map may lead to an entity by its id. */
    }
    return choose(ui, label, &names, present);
}

void qn_form_level(qn_form *form, const char *label, const qn_node *value) {
    const qn_string text = qn_string_from_number(qn_node_get(value));
    const qn_destination way = qn_destination_of(
        form->stage->session, qn_session_present_room(form->stage->session), qn_string_text(text));
    const char *room = choose_room(form, label, way.room_name.text);
    if (room) {
        qn_node_parse(value, room, NULL);
        form->committed = true;
    }
    if (room || way.room < 0) {
        return;
    }
    qn_ui_labelled_row(form->ui, "   Arrive at", 2, 1);
    const char *arrival =
        choose_arrival(form->ui, qn_path_format("##arrival %s", label).text,
                       qn_session_room(form->stage->session, way.room), way.arrival);
    if (arrival) {
        qn_node_parse(
            value,
            qn_path_format("%s%s%s", way.room_name.text, arrival[0] ? "/" : "", arrival).text,
            NULL);
        form->committed = true;
    }
    if (qn_ui_styled_button(form->ui, qn_path_format("##follow %s", label).text,
                            &(qn_button_style){.icon = QN_ICON_RIGHT})) {
        form->follows = text;
    }
    qn_ui_tooltip(form->ui, "Go there");
}

static void list_files(qn_form_memory *memory, const qn_assets *assets, const char *folder,
                       int32_t depth) {
    qn_folder_listing listing;
    qn_folder_list(qn_assets_path(assets, folder[0] ? folder : ".").text, &listing, NULL);
    for (int32_t i = 0; i < listing.count && memory->files.count < MOST_FILES; i++) {
        const qn_path name = qn_path_format("%s%s", folder, listing.names[i]);
        if (listing.names[i][0] == '.') {
            continue;
        }
        if (!qn_file_stat(qn_assets_path(assets, name.text).text).is_folder) {
            *QN_PUSH(memory->files) =
                qn_arena_copy(&memory->file_names, name.text, strlen(name.text) + 1);
        } else if (depth < DEEPEST_FOLDER) {
            list_files(memory, assets, qn_path_format("%s/", name.text).text, depth + 1);
        }
    }
    qn_folder_listing_free(&listing);
}

void qn_form_asset(qn_form *form, const char *label, const qn_node *value) {
    qn_form_memory *memory = form->memory;
    const double now = qn_ui_input_of(form->ui)->seconds;
    if (!memory->files.items || now - memory->listed_at > LISTING_SECONDS) {
        memory->files.count = 0;
        memory->listed_at = now;
        qn_arena_reset(&memory->file_names);
        *QN_PUSH(memory->files) = "None";
        list_files(memory, form->stage->assets, "", 0);
    }
    options names = {0};
    for (int32_t i = 0; i < memory->files.count; i++) {
        *QN_PUSH(names) = memory->files.items[i];
    }
    const char *chosen = choose(form->ui, label, &names, qn_number_as_text(qn_node_get(value)));
    if (chosen) {
        qn_node_parse(value, chosen, NULL);
    }
}
