/* The inspector's page for the state of the game as it is being played. */
#include "editor/parts.h"

#include "sim/inspect.h"
#include "ui/tool_widgets.h"

/* A change is made once the page is drawn, since it may move the memory that is on show. */
typedef struct {
    qn_part part, changed_part;
    const char *title;
    const char *start; /* Of the part that is being drawn. */
    size_t offset;
    qn_buffer bytes;
} change;

static void note_change(const qn_form *form, const qn_node *value, const void *bytes) {
    change *made = form->context;
    made->changed_part = made->part;
    made->offset = (size_t)(value->at - made->start);
    made->bytes.size = 0;
    qn_buffer_append(&made->bytes, bytes, value->size);
}

static void ask_for_graph(const qn_form *form, const qn_node *value) {
    const change *made = form->context;
    form->tools->graph = (qn_graph_request){.is_offered = true,
                                            .is_new = true,
                                            .part = made->part,
                                            .path = qn_string_of(qn_node_path(value).text),
                                            .owner = qn_string_of(made->title)};
}

static void draw_part(qn_form *form, qn_part part, const char *title, bool starts_open) {
    qn_node node;
    if (!qn_sim_part(form->stage->sim, part, &node) || node.size == 0) {
        return;
    }
    change *made = form->context;
    made->part = part;
    made->title = title ? title : node.of.name;
    made->start = node.at;
    form->owner = qn_hash_bytes(&part, sizeof part, 0);
    const qn_path label =
        qn_path_format("%s##%d %d", qn_label_of(made->title).text, part.kind, part.index);
    const bool is_array = node.shape == QN_NODE_ARRAY;
    const bool is_described = node.of.field_count > 0;
    const qn_path count = qn_path_format("%d", is_array ? qn_node_count(&node) : 0);
    if (!qn_ui_fold(form->ui, label.text, is_array && is_described ? count.text : "",
                    starts_open)) {
        return;
    }
    qn_ui_indent(form->ui, 1);
    if (is_described) {
        qn_form_children(form, &node);
    } else {
        qn_ui_note(form->ui, "%zu bytes that no table describes.", node.size);
    }
    qn_ui_indent(form->ui, -1);
}

static void draw_entity(qn_form *form, const qn_entity *entity) {
    const qn_tables *tables = &form->stage->game->tables;
    draw_part(form, (qn_part){QN_PART_ENTITY, 0, entity->handle},
              tables->entities[entity->kind].name, true);
    for (int32_t i = 0; i < tables->component_count; i++) {
        draw_part(form, (qn_part){QN_PART_COMPONENT, i, entity->handle}, NULL, true);
    }
    qn_ui_separator(form->ui);
}

void qn_editor_draw_live_page(qn_editor *editor) {
    change made = {0};
    qn_form form = qn_editor_form(editor, 0);
    form.is_live = true;
    form.write = note_change;
    form.context = &made;
    qn_graph_request *graph = &editor->tools.graph;
    if (graph->is_offered) {
        qn_ui_check(editor->ui, "Pick one to graph", &graph->is_choosing);
        qn_ui_tooltip(editor->ui, "Then click a number, and the timeline shows it over time");
        form.choose = graph->is_choosing ? ask_for_graph : NULL;
    }
    const qn_entity *entity = qn_tools_living(&editor->tools);
    if (entity) {
        draw_entity(&form, entity);
    }
    draw_part(&form, (qn_part){QN_PART_STATE}, "game", true);
    draw_part(&form, (qn_part){QN_PART_PROGRESS}, "progress", false);
    for (int32_t i = 0; i < QN_MAX_BLOCKS; i++) {
        draw_part(&form, (qn_part){QN_PART_BLOCK, i}, NULL, false);
    }
    qn_ui_note(editor->ui, "Changes here are to this run, not to the level.%s",
               entity ? "" : " Click an entity with the arrow (V) to see it too.");
    qn_error err;
    if (made.bytes.size > 0 &&
        !qn_session_poke(editor->stage->session, made.changed_part, made.offset, made.bytes.bytes,
                         made.bytes.size, &err)) {
        qn_complain(editor->notifier, &err);
    }
    qn_buffer_free(&made.bytes);
    qn_editor_end_form(editor, &form);
}
