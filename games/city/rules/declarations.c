/* What `car { ... }` and `mission { ... }` mean. */
#include "city.h"

#include <string.h>

typedef struct {
    catalog *scripts;
    int32_t file;
} reader;

int32_t city_find_kind(const car_kind *kinds, int32_t count, const char *name) {
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(kinds[i].name, name) == 0) {
            return i;
        }
    }
    return NONE;
}

int32_t city_find_mission(const mission_info *missions, int32_t count, const char *name) {
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(missions[i].name, name) == 0) {
            return i;
        }
    }
    return NONE;
}

const char *city_text_argument(qn_script_call *call, int32_t argument, size_t size) {
    const char *text = qn_script_text(call, argument);
    if (strlen(text) >= size) {
        qn_script_refuse(call, "a text of %zu bytes is past the limit of %zu", strlen(text),
                         size - 1);
    }
    return text;
}

static float number_or(qn_script_call *call, const char *name, float fallback, float low,
                       float high) {
    int32_t field = qn_script_field(call, 1, name);
    return qn_script_has(call, field) ? qn_script_number(call, field, low, high) : fallback;
}

static const char *text_or(qn_script_call *call, const char *name, const char *fallback) {
    int32_t field = qn_script_field(call, 1, name);
    return qn_script_has(call, field) ? city_text_argument(call, field, NAME_BYTES) : fallback;
}

static int32_t read_body(qn_script_call *call) {
    static const char *const names[BODY_COUNT] = {"compact", "sedan",  "sports", "taxi",
                                                  "van",     "pickup", "police", "muscle"};
    const char *name = text_or(call, "body", "sedan");
    for (int32_t body = 0; body < BODY_COUNT; body++) {
        if (strcmp(names[body], name) == 0) {
            return body;
        }
    }
    qn_script_refuse(call,
                     "'body' must be compact, sedan, sports, taxi, van, pickup, police or muscle");
    return BODY_SEDAN;
}

static void read_colors(qn_script_call *call, car_kind *kind) {
    int32_t list = qn_script_field(call, 1, "colors");
    kind->colors[0] = 0xc8ccd0;
    kind->color_count = 1;
    if (qn_script_has(call, list) &&
        qn_script_has(call, qn_script_item(call, list, MAX_CAR_COLORS + 1))) {
        qn_script_refuse(call, "'colors' is past the limit of %d", MAX_CAR_COLORS);
    }
    for (int32_t i = 0; i < MAX_CAR_COLORS && qn_script_has(call, list); i++) {
        int32_t item = qn_script_item(call, list, i + 1);
        if (i == 0 || qn_script_has(call, item)) {
            kind->colors[i] = (uint32_t)qn_script_integer(call, item, 0, 0xffffff);
            kind->color_count = i + 1;
        }
    }
}

static void declare_car(qn_script_call *call, void *context) {
    catalog *scripts = ((reader *)context)->scripts;
    car_kind kind = {0};
    city_copy_text(kind.name, sizeof kind.name,
                   city_text_argument(call, qn_script_field(call, 1, "name"), NAME_BYTES));
    kind.body = read_body(call);
    kind.length = number_or(call, "length", 0.4F, 0.28F, 0.48F);
    kind.width = number_or(call, "width", 0.19F, 0.14F, 0.21F);
    kind.mass = number_or(call, "mass", 1, 0.3F, 5);
    kind.top_speed = number_or(call, "top_speed", 4, 1, 7);
    kind.acceleration = number_or(call, "acceleration", 2.6F, 0.5F, 10);
    kind.braking = number_or(call, "braking", 6, 4, 15);
    kind.steering = qn_radians(number_or(call, "steering", 42, 20, 60));
    kind.grip = number_or(call, "grip", 10, 2, 30);
    kind.toughness = number_or(call, "toughness", 1, 0.1F, 100);
    kind.frequency = (int32_t)number_or(call, "frequency", 10, 0, 1000);
    read_colors(call, &kind);
    qn_script_refuse_other_fields(call, 1);

    int32_t index = city_find_kind(scripts->kinds, scripts->kind_count, kind.name);
    if (index == NONE && scripts->kind_count == MAX_CAR_KINDS) {
        qn_script_refuse(call, "past the limit of %d kinds", MAX_CAR_KINDS);
    }
    if (!qn_script_refused(call)) {
        scripts->kinds[index == NONE ? scripts->kind_count++ : index] = kind;
    }
}

/* The story that follows the declaration is not run until it is played. */
static void declare_mission(qn_script_call *call, void *context) {
    const reader *from = context;
    catalog *scripts = from->scripts;
    const char *file = qn_path_name(scripts->files[from->file].path.text);
    mission_info info = {0};
    const char *extension = strrchr(file, '.');
    qn_path name = qn_path_format("%.*s", extension ? (int)(extension - file) : 0, file);
    if (strlen(name.text) >= sizeof info.name) {
        qn_script_refuse(call, "the file's name is past the limit of %d bytes", NAME_BYTES - 1);
    }
    city_copy_text(info.name, sizeof info.name, name.text);
    city_copy_text(info.title, sizeof info.title, text_or(call, "title", info.name));
    city_copy_text(info.after, sizeof info.after, text_or(call, "after", ""));
    info.where.x = number_or(call, "east", 0.5F, 0, 1);
    info.where.y = number_or(call, "north", 0.5F, 0, 1);
    info.reward = (int32_t)number_or(call, "reward", 0, 0, 1000000);
    info.repeats = qn_script_flag(call, qn_script_field(call, 1, "repeats"));
    qn_script_refuse_other_fields(call, 1);

    int32_t index = city_find_mission(scripts->missions, scripts->mission_count, info.name);
    if (index == NONE && scripts->mission_count == MAX_MISSIONS) {
        qn_script_refuse(call, "past the limit of %d missions", MAX_MISSIONS);
    }
    if (!qn_script_refused(call)) {
        index = index == NONE ? scripts->mission_count++ : index;
        scripts->missions[index] = info;
        scripts->mission_files[index] = from->file;
        qn_script_finish(call);
    }
}

bool city_read_declarations(catalog *scripts, int32_t index, qn_error *err) {
    static const qn_script_function functions[] = {{"car", declare_car},
                                                   {"mission", declare_mission}};
    qn_script_desc desc = {.script = &scripts->files[index],
                           .functions = QN_TABLE(functions),
                           .context = &(reader){scripts, index}};
    return qn_script_run(&desc, err);
}
