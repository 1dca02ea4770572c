/* Walks described data, and gives each value the widget that suits it. */
#include "editor/form.h"

#include "core/arena.h"
#include "stage/wording.h"
#include "world/field_values.h"

#include <quoin/number.h>

#include <string.h>

enum {
    LONGEST_SLIDER = 100, /* A wider range than this is typed rather than slid. */
    FINE_RANGE = 10000,   /* Across a wider one, a drag would leap if it kept to the range. */
    SHORT_TEXT = 64,      /* A char array of up to so many bytes is one line. */
    PAGE = 16,            /* Elements of an array that are on show together. */
};

void qn_form_memory_free(qn_form_memory *memory) {
    qn_free(memory->files.items);
    qn_arena_free(&memory->file_names);
    qn_buffer_free(&memory->text);
    qn_buffer_free(&memory->value);
}

static const char *printed(qn_form *form, const qn_node *value) {
    form->memory->text.size = 0;
    qn_node_print(value, &form->memory->text);
    return form->memory->text.bytes;
}

static void color_widget(qn_ui *ui, const char *label, const qn_node *value) {
    qn_color color = qn_rgb((uint32_t)qn_node_get(value));
    if (qn_ui_color(ui, label, &color, false)) {
        qn_node_set(value, color.r << 16 | color.g << 8 | color.b);
    }
}

static void number_widget(qn_ui *ui, const char *label, const qn_node *value,
                          const qn_field *field) {
    qn_ui_range range = {qn_field_min(field), qn_field_max(field),
                         field->type == QN_FIELD_INT ? 1 : 0};
    const double span = range.high - range.low;
    double number = qn_node_get(value);
    if (span > LONGEST_SLIDER || value->parent->shape == QN_NODE_VECTOR) {
        if (qn_ui_number(ui, label, &number,
                         span > FINE_RANGE ? (qn_ui_range){.step = range.step} : range)) {
            qn_node_set(value, number);
        }
        return;
    }
    float slid = (float)number;
    /* Through text, so that the file says 0.35 and not 0.3499999940395355. */
    if (qn_ui_slider(ui, label, &slid, range) &&
        qn_number_parse(qn_number_format_float(slid).text, &number)) {
        qn_node_set(value, number);
    }
}

/* Also for a whole number that a double could not hold. */
static void text_widget(qn_form *form, const char *label, const qn_node *value) {
    const bool is_chars = value->store == QN_STORE_CHARS;
    const size_t capacity = is_chars ? value->size : QN_MAX_STRING;
    const bool has_lines = strchr(printed(form, value), '\n') || value->store == QN_STORE_STRING ||
                           (is_chars && value->size > SHORT_TEXT);
    qn_buffer *text = &form->memory->text;
    qn_buffer_extend(text, capacity);
    if ((has_lines ? qn_ui_text_area : qn_ui_field)(form->ui, label, text->bytes, capacity)) {
        qn_node_parse(value, text->bytes, NULL);
    }
}

static void flags_widget(qn_form *form, const char *label, const qn_node *value) {
    if (!qn_ui_fold(form->ui, label, printed(form, value), false)) {
        return;
    }
    const char *const *names = value->row->choices;
    qn_ui_indent(form->ui, 1);
    for (int32_t i = 0; names[i]; i++) {
        const uint64_t bits = (uint64_t)qn_node_get(value);
        bool on = bits >> i & 1;
        const qn_path name = qn_path_format("%s##%s", qn_label_of(names[i]).text, label);
        if (qn_ui_check(form->ui, name.text, &on)) {
            qn_node_set(value, (double)(bits ^ UINT64_C(1) << i));
            form->committed = true;
        }
    }
    qn_ui_indent(form->ui, -1);
}

static void plain_widget(qn_form *form, const char *label, const qn_node *value,
                         const qn_field *field) {
    const double exact_limit = 0x1p53;
    if (field->type == QN_FIELD_BOOL) {
        bool on = qn_node_get(value) != 0;
        if (qn_ui_check(form->ui, label, &on)) {
            qn_node_set(value, on);
        }
    } else if (field->type == QN_FIELD_CHOICE) {
        int32_t index = (int32_t)qn_node_get(value);
        if (qn_ui_choice(form->ui, label, &index, field->choices,
                         (int32_t)qn_field_max(field) + 1)) {
            qn_node_set(value, index);
        }
    } else if (field->type == QN_FIELD_TEXT ||
               (field->type == QN_FIELD_INT && qn_field_max(field) > exact_limit)) {
        text_widget(form, label, value);
    } else {
        number_widget(form->ui, label, value, field);
    }
}

static uint64_t key_of(const qn_form *form, const char *label) {
    return qn_hash_bytes(label, strlen(label), form->owner) | 1;
}

/* The widget works on a copy, so that only the form's owner writes. */
static void show_value(qn_form *form, const char *label, const qn_node *value) {
    qn_buffer *bytes = &form->memory->value;
    bytes->size = 0;
    qn_buffer_append(bytes, value->at, value->size);
    qn_node copy = *value;
    copy.at = bytes->bytes;
    const qn_field field = qn_node_field(value);
    if (field.type == QN_FIELD_COLOR) {
        color_widget(form->ui, label, &copy);
    } else if (field.type == QN_FIELD_FLAGS) {
        flags_widget(form, label, &copy);
    } else if (field.type == QN_FIELD_ENTITY) {
        qn_form_entity(form, label, key_of(form, label), &copy);
    } else if (field.type == QN_FIELD_LEVEL) {
        qn_form_level(form, label, &copy);
    } else if (field.type == QN_FIELD_ASSET) {
        qn_form_asset(form, label, &copy);
    } else {
        plain_widget(form, label, &copy, &field);
    }
    form->committed |= qn_ui_committed(form->ui);
    if (field.help) {
        qn_ui_tooltip(form->ui, field.help);
    }
    if (memcmp(copy.at, value->at, value->size) == 0) {
        return;
    }
    if (form->write) {
        form->write(form, value, copy.at);
    } else {
        memcpy(value->at, copy.at, value->size);
    }
}

static void offer_value(qn_form *form, const char *label, const qn_node *value) {
    const qn_field field = qn_node_field(value);
    if (qn_field_is_text(&field)) {
        return;
    }
    if (value->parent->shape != QN_NODE_VECTOR) {
        qn_ui_labelled_row(form->ui, label, 1, 1);
    }
    const qn_path caption = qn_path_format("%.4g%s", qn_node_get(value), strstr(label, "##"));
    if (qn_ui_button(form->ui, caption.text)) {
        form->choose(form, value);
    }
}

static qn_path label_of(const qn_form *form, const qn_node *node) {
    const qn_node_shape holder = node->parent->shape;
    const qn_field_text path = qn_node_path(node);
    const uint32_t owner = (uint32_t)qn_hash_mix(form->owner, 0);
    if (holder == QN_NODE_ARRAY) {
        return qn_path_format("%d##%x %s", node->index, owner, path.text);
    }
    return qn_path_format("%s##%x %s",
                          holder == QN_NODE_VECTOR ? "" : qn_label_of(node->row->name).text, owner,
                          path.text);
}

void qn_form_node(qn_form *form, const qn_node *node) {
    const qn_path label = label_of(form, node);
    const int32_t count = qn_node_count(node);
    if (node->shape == QN_NODE_VALUE) {
        (form->choose ? offer_value : show_value)(form, label.text, node);
    } else if (node->shape == QN_NODE_VECTOR) {
        qn_ui_labelled_row(form->ui, label.text, count, count);
        qn_form_children(form, node);
    } else if (qn_ui_fold(form->ui, label.text,
                          node->shape == QN_NODE_ARRAY ? qn_path_format("%d", count).text : "",
                          false)) {
        qn_ui_indent(form->ui, 1);
        qn_form_children(form, node);
        qn_ui_indent(form->ui, -1);
    }
}

/* Lets the user say where a long array is shown from, and returns that. */
static int32_t choose_page(qn_form *form, const qn_node *array) {
    const qn_path label = qn_path_format("Show from##%x %s", (uint32_t)qn_hash_mix(form->owner, 0),
                                         qn_node_path(array).text);
    const uint64_t key = key_of(form, label.text);
    qn_form_memory *memory = form->memory;
    const uint64_t slot = (key >> 1) % QN_COUNT(memory->pages);
    const int32_t last = qn_node_count(array) - PAGE;
    int32_t first = memory->pages[slot].array == key ? qn_min(memory->pages[slot].first, last) : 0;
    if (qn_ui_number_int(form->ui, label.text, &first, (qn_ui_range){0, last, 1})) {
        memory->pages[slot].array = key;
        memory->pages[slot].first = first;
    }
    return first;
}

void qn_form_children(qn_form *form, const qn_node *node) {
    const int32_t count = qn_node_count(node);
    if (count == 0 && node->size > 0) {
        qn_ui_note(form->ui, "%zu bytes that no table describes.", node->size);
    }
    const bool is_long = node->shape == QN_NODE_ARRAY && count > PAGE;
    const int32_t first = is_long ? choose_page(form, node) : 0;
    for (int32_t i = first; i < (is_long ? first + PAGE : count); i++) {
        const qn_node child = qn_node_child(node, i);
        qn_form_node(form, &child);
    }
}
