#include "live/tracer.h"

#include "editor/parts.h"

enum { MOST_FIELDS = 512, SURVEY_TICKS = 60 * QN_TICKS_PER_SECOND };

bool qn_tracer_select(qn_tracer *tracer, const qn_editor *editor) {
    const qn_tools *tools = &editor->tools;
    const bool is_another =
        tools->chosen != tracer->placement || tools->living.bits != tracer->living.bits;
    if (!is_another || !qn_tools_living(tools)) {
        return false;
    }
    tracer->placement = tools->chosen;
    tracer->living = tools->living;
    tracer->earlier.count = 0;
    return true;
}

static qn_traced_field field_at(qn_part part, const char *owner, const char *path) {
    const qn_path label = qn_path_format("%s: %s", owner, path);
    return (qn_traced_field){part, qn_string_of(path), qn_string_of(label.text)};
}

bool qn_tracer_take_request(qn_tracer *tracer, qn_editor *editor) {
    qn_graph_request *request = &editor->tools.graph;
    const bool is_new = request->is_new;
    if (is_new) {
        tracer->field =
            field_at(request->part, qn_string_text(request->owner), qn_string_text(request->path));
        tracer->earlier.count = 0;
    }
    request->is_offered = true;
    request->is_new = false;
    return is_new;
}

static const qn_entity *followed(const qn_tracer *tracer, const qn_sim *sim) {
    if (tracer->placement != 0) {
        return qn_sim_placed(sim, tracer->placement);
    }
    if (tracer->living.bits != 0) {
        return qn_entity_get(qn_sim_entities(sim), tracer->living);
    }
    return sim->game->tables.entity_count > 0 ? qn_entity_find(qn_sim_entities(sim), 0) : NULL;
}

typedef struct {
    qn_traced_fields *fields;
    qn_part part;
    const char *owner;
} field_list;

static void list_node(const field_list *list, const qn_node *node) {
    if (node->shape != QN_NODE_VALUE) {
        for (int32_t i = 0; i < qn_node_count(node) && list->fields->count < MOST_FIELDS; i++) {
            const qn_node child = qn_node_child(node, i);
            list_node(list, &child);
        }
        return;
    }
    const qn_field field = qn_node_field(node);
    if (!qn_field_is_text(&field)) {
        *QN_PUSH(*list->fields) = field_at(list->part, list->owner, qn_node_path(node).text);
    }
}

static void list_part(const qn_sim *sim, qn_part part, const char *owner, qn_traced_fields *out) {
    qn_node node;
    if (qn_sim_part(sim, part, &node) && node.of.field_count > 0) {
        list_node(&(field_list){out, part, owner ? owner : node.of.name}, &node);
    }
}

void qn_tracer_list_fields(const qn_tracer *tracer, const qn_sim *sim, qn_traced_fields *out) {
    const qn_tables *tables = &sim->game->tables;
    const qn_entity *entity = followed(tracer, sim);
    out->count = 0;
    if (entity) {
        list_part(sim, (qn_part){QN_PART_ENTITY, 0, entity->handle},
                  tables->entities[entity->kind].name, out);
    }
    for (int32_t i = 0; entity && i < tables->component_count; i++) {
        list_part(sim, (qn_part){QN_PART_COMPONENT, i, entity->handle}, NULL, out);
    }
    list_part(sim, (qn_part){QN_PART_STATE}, "game", out);
    list_part(sim, (qn_part){QN_PART_PROGRESS}, "progress", out);
    for (int32_t i = 0; i < QN_MAX_BLOCKS; i++) {
        list_part(sim, (qn_part){QN_PART_BLOCK, i}, NULL, out);
    }
}

void qn_tracer_sample(qn_tracer *tracer, const qn_history *history) {
    const qn_sim *sim = history->session->sim;
    const int64_t tick = qn_history_now(history);
    while (tracer->samples.count <= tick) {
        *QN_PUSH(tracer->samples) = (qn_sample){0};
    }
    qn_sample sample = {0};
    qn_part part = tracer->field.part;
    const qn_entity *entity = followed(tracer, sim);
    part.entity = entity ? entity->handle : (qn_handle){0};
    if (entity) {
        sample = (qn_sample){entity->position, qn_sim_level(sim)->number, .has_place = true};
    }
    const char *path = qn_string_text(tracer->field.path);
    qn_node whole;
    qn_node value;
    if (path[0] && qn_sim_part(sim, part, &whole) && qn_node_find(&whole, path, &value) &&
        value.shape == QN_NODE_VALUE) {
        sample.value = (float)qn_node_get(&value);
        sample.has_value = isfinite(sample.value);
    }
    tracer->samples.items[tick] = sample;
}

void qn_tracer_survey(qn_tracer *tracer, qn_history *history) {
    const int64_t present = qn_history_now(history);
    const bool loops = qn_history_loops(history);
    const int64_t recent = present > SURVEY_TICKS ? present - SURVEY_TICKS : 0;
    const int64_t from = loops ? history->loop_from : recent;
    const int64_t to = loops ? history->loop_to : present;
    tracer->samples.count = 0;
    if (!loops) {
        qn_history_pin(history);
    }
    for (int64_t tick = from; tick <= to; tick++) {
        if (loops && tick > from) {
            qn_history_play_to(history, tick);
        } else {
            qn_history_seek(history, tick);
        }
        qn_tracer_sample(tracer, history);
    }
    qn_history_seek(history, present);
}

void qn_tracer_put_by(qn_tracer *tracer) {
    tracer->earlier.count = 0;
    for (int32_t i = 0; i < tracer->samples.count; i++) {
        *QN_PUSH(tracer->earlier) = tracer->samples.items[i];
    }
}
