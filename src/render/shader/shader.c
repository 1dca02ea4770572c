/* A shader's settings, and the copies of them that frames keep. */
#include "render/shader/shader.h"

#include "core/allocations.h"
#include "core/arena.h"
#include "core/misuse.h"
#include "render/map.h"
#include "render/texture.h"

#include <stdio.h>
#include <string.h>

static qn_shader_code *registered;

const qn_shader_code *qn_shader_first_registered(void) {
    return registered;
}

void qn_shader_register(qn_shader_code *code) {
    code->next = registered;
    registered = code;
}

const qn_shader_code *qn_shader_find_code(const char *source) {
    const qn_shader_code *code = registered;
    while (code && strcmp(code->source, source) != 0) {
        code = code->next;
    }
    return code;
}

qn_shader *qn_shader_create(const qn_shader_code *code, const char *path) {
    qn_shader *shader = QN_NEW(qn_shader);
    shader->path = qn_copy_text(path);
    qn_shader_replace_code(shader, code);
    return shader;
}

void qn_shader_destroy(qn_shader *shader) {
    if (!shader) {
        return;
    }
    for (int32_t i = 0; i < shader->settings.count; i++) {
        qn_free(shader->settings.items[i].name);
        qn_free(shader->settings.items[i].numbers.items);
    }
    qn_free(shader->settings.items);
    qn_free(shader->path);
    qn_free(shader);
}

static void note_mistake(qn_shader *shader, int32_t line, const char *what, const char *name) {
    if (!shader->mistaken) {
        shader->mistaken = true;
        qn_fail(&shader->mistake, shader->path, line, "%s%s", what, name);
        if (shader->prints_mistakes) {
            fprintf(stderr, "%s\n", shader->mistake.message);
        }
    }
}

static bool has_run_away(qn_shader *shader) {
    const int32_t line = shader->endless_line;
    if (line != 0) {
        note_mistake(shader, line, "a loop does not end", "");
    }
    return line != 0;
}

bool qn_shader_check(qn_shader *shader, qn_error *err) {
    has_run_away(shader);
    return !shader->mistaken || qn_fail(err, NULL, 0, "%s", shader->mistake.message);
}

bool qn_shader_is_ready(qn_shader *shader, qn_shader_kind kind) {
    static const char *const needs[] = {
        [QN_SHADER_EFFECT] = "a screen effect, which needs mainImage",
        [QN_SHADER_SPRITE] = "a sprite shader, which needs mainSprite",
        [QN_SHADER_MATERIAL] = "a material, which needs mainSurface or mainVertex"};
    if (!shader || !shader->code || has_run_away(shader)) {
        return false;
    }
    if (shader->code->kind != kind) {
        note_mistake(shader, 0, "it is used as ", needs[kind]);
    }
    return shader->code->kind == kind;
}

static int32_t find_uniform(const qn_shader_code *code, const char *name) {
    int32_t index = code->uniform_count - 1;
    while (index >= 0 && strcmp(code->uniforms[index].name, name) != 0) {
        index--;
    }
    return index;
}

static int32_t find_texture(const qn_shader_code *code, const char *name) {
    int32_t index = code->texture_count - 1;
    while (index >= 0 && strcmp(code->textures[index].name, name) != 0) {
        index--;
    }
    return index;
}

static void connect_setting(qn_shader *shader, qn_shader_setting *setting) {
    if (!shader->code) {
        return;
    }
    setting->index = setting->is_texture ? find_texture(shader->code, setting->name)
                                         : find_uniform(shader->code, setting->name);
    if (setting->index < 0) {
        note_mistake(shader, 0,
                     setting->is_texture ? "it has no texture called "
                                         : "it has no uniform called ",
                     setting->name);
    }
}

void qn_shader_replace_code(qn_shader *shader, const qn_shader_code *code) {
    shader->code = code;
    shader->stamp = qn_next_stamp();
    shader->endless_line = 0;
    shader->mistaken = false;
    for (int32_t i = 0; i < shader->settings.count; i++) {
        connect_setting(shader, &shader->settings.items[i]);
    }
}

static qn_shader_setting *setting_called(qn_shader *shader, const char *name, bool is_texture) {
    for (int32_t i = 0; i < shader->settings.count; i++) {
        qn_shader_setting *setting = &shader->settings.items[i];
        if (setting->is_texture == is_texture && strcmp(setting->name, name) == 0) {
            return setting;
        }
    }
    qn_shader_setting *added = QN_PUSH(shader->settings);
    *added = (qn_shader_setting){qn_copy_text(name), .is_texture = is_texture};
    connect_setting(shader, added);
    return added;
}

void qn_shader_set_numbers(qn_shader *shader, const char *name, const float *values,
                           int32_t count) {
    if (!QN_EXPECT_GIVEN(shader) || !QN_EXPECT_GIVEN(name) || !QN_EXPECT_GIVEN(values)) {
        return;
    }
    qn_shader_setting *setting = setting_called(shader, name, false);
    count = qn_clamp(count, 0, QN_MAX_UNIFORM_WORDS);
    QN_RESERVE(setting->numbers, count);
    bool changes = setting->numbers.count != count;
    for (int32_t i = 0; i < count; i++) {
        changes = changes || setting->numbers.items[i] != values[i];
        setting->numbers.items[i] = values[i];
    }
    setting->numbers.count = count;
    shader->stamp = changes ? qn_next_stamp() : shader->stamp;
}

void qn_shader_set(qn_shader *shader, const char *name, float value) {
    qn_shader_set_numbers(shader, name, &value, 1);
}

void qn_shader_set_color(qn_shader *shader, const char *name, qn_color color) {
    const float values[] = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                            (float)color.a / 255};
    qn_shader_set_numbers(shader, name, QN_TABLE(values));
}

void qn_shader_set_texture(qn_shader *shader, const char *name, qn_texture *texture) {
    if (!QN_EXPECT_GIVEN(shader) || !QN_EXPECT_GIVEN(name)) {
        return;
    }
    qn_shader_setting *setting = setting_called(shader, name, true);
    shader->stamp = setting->texture != texture ? qn_next_stamp() : shader->stamp;
    setting->texture = texture;
}

/* Drawing leaves only derived data on the texture. */
void qn_shader_set_sky(qn_shader *shader, const char *name, const qn_texture *picture) {
    qn_shader_set_texture(shader, name, (qn_texture *)picture);
    setting_called(shader, name, true)->is_sky = true;
}

static uint32_t word_for(qn_uniform_type type, float value) {
    uint32_t word = value != 0;
    if (type == QN_UNIFORM_FLOAT) {
        memcpy(&word, &value, sizeof word);
    } else if (type != QN_UNIFORM_BOOL) {
        word = (uint32_t)(int64_t)qn_clampf(value, -0x1p31F, 0x1p32F);
    }
    return word;
}

static void fill_uniform(qn_shader_use *use, int32_t index, const float *values, int32_t count) {
    const qn_shader_uniform *uniform = &use->code->uniforms[index];
    count = qn_min(count, uniform->rows * uniform->columns * uniform->count);
    for (int32_t i = 0; i < count; i++) {
        use->words[uniform->first_word + i] = word_for(uniform->type, values[i]);
    }
}

static qn_shader_input input_for(const qn_shader_setting *setting) {
    return (qn_shader_input){setting->texture->is_target ? QN_READS_TEXELS : QN_READS_MAP,
                             setting->texture, setting->is_sky};
}

qn_map *qn_shader_input_map(const qn_shader_input *input) {
    return qn_map_of(input->texture, (qn_rect){0}, input->is_sky ? QN_MAP_SKY : QN_MAP_DATA);
}

qn_filter qn_shader_input_filter(const qn_shader_input *input) {
    return input->texture && !input->is_sky ? input->texture->filter : QN_FILTER_LINEAR;
}

static void *zeros(qn_arena *arena, int32_t count, size_t size) {
    return memset(qn_arena_alloc(arena, (size_t)count * size), 0, (size_t)count * size);
}

qn_shader_use *qn_shader_take(qn_shader *shader, qn_arena *arena) {
    const qn_shader_code *code = shader->code;
    qn_shader_use *use = qn_arena_alloc(arena, sizeof *use);
    *use = (qn_shader_use){shader, code, zeros(arena, code->word_count, sizeof *use->words),
                           zeros(arena, code->texture_count, sizeof *use->inputs)};
    for (int32_t i = 0; i < shader->settings.count; i++) {
        const qn_shader_setting *setting = &shader->settings.items[i];
        if (setting->index >= 0 && !setting->is_texture) {
            fill_uniform(use, setting->index, setting->numbers.items, setting->numbers.count);
        } else if (setting->index >= 0 && setting->texture && code->textures[setting->index].used) {
            use->inputs[setting->index] = input_for(setting);
        }
    }
    return use;
}

qn_shader_use *qn_shader_use_copy(const qn_shader_use *use, qn_arena *arena) {
    const qn_shader_code *code = use->code;
    qn_shader_use *copy = qn_arena_copy(arena, use, sizeof *use);
    copy->words = qn_arena_copy(arena, use->words, (size_t)code->word_count * sizeof *use->words);
    copy->inputs =
        qn_arena_copy(arena, use->inputs, (size_t)code->texture_count * sizeof *use->inputs);
    return copy;
}

void qn_shader_use_set(qn_shader_use *use, const char *name, const float *values, int32_t count) {
    const int32_t index = find_uniform(use->code, name);
    if (index >= 0) {
        fill_uniform(use, index, values, count);
    }
}

float qn_shader_use_get(const qn_shader_use *use, const char *name) {
    float value = 0;
    const int32_t index = find_uniform(use->code, name);
    if (index >= 0) {
        memcpy(&value, &use->words[use->code->uniforms[index].first_word], sizeof value);
    }
    return value;
}

qn_shader_input *qn_shader_use_input(const qn_shader_use *use, const char *name) {
    const int32_t index = find_texture(use->code, name);
    return index >= 0 && use->code->textures[index].used ? &use->inputs[index] : NULL;
}

bool qn_shader_use_reads(const qn_shader_use *use, qn_shader_reading reads) {
    for (int32_t i = 0; i < use->code->texture_count; i++) {
        if (use->inputs[i].reads == reads) {
            return true;
        }
    }
    return false;
}

void qn_shader_use_hide(qn_shader_use *use, const qn_texture *target, qn_shader_reading instead) {
    for (int32_t i = 0; target && i < use->code->texture_count; i++) {
        if (use->inputs[i].texture == target) {
            use->inputs[i] = (qn_shader_input){instead};
        }
    }
}
