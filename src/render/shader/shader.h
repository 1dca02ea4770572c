/* The inside of a shader, and what a frame keeps of one. */
#ifndef QUOIN_RENDER_SHADER_SHADER_H
#define QUOIN_RENDER_SHADER_SHADER_H

#include "core/arena.h"
#include "render/shader/code.h"

#include <quoin/memory.h>
#include <quoin/shader.h>

#include <stdatomic.h>

struct qn_map;

/* What a game has set under one name. */
typedef struct {
    char *name;
    QN_ARRAY(float) numbers;
    qn_texture *texture;
    bool is_texture, is_sky;
    int32_t index; /* Among the code's uniforms or textures, or -1. */
} qn_shader_setting;

/* The copy that a scene last took, which serves until either stamp changes. */
typedef struct {
    const struct qn_shader_use *use;
    uint64_t stamp, scene_stamp;
} qn_taken_shader;

struct qn_shader {
    const qn_shader_code *code; /* NULL for a stand-in, which changes nothing. Never unloaded. */
    char *path;
    QN_ARRAY(qn_shader_setting) settings;
    uint64_t stamp;          /* Changes with the code and the settings. */
    atomic_int endless_line; /* Any thread sets this from qn_shader_kernel's `run`. */
    qn_taken_shader taken;
    bool prints_mistakes, mistaken;
    qn_error mistake;
};

/* `code` may be NULL. */
qn_shader *qn_shader_create(const qn_shader_code *code, const char *path);
/* Keeps the old code on failure. */
bool qn_shader_reload(qn_shader *shader, const char *path, qn_error *err);
/* qn_shader_set_texture, for either form of a sky's picture. */
void qn_shader_set_sky(qn_shader *shader, const char *name, const qn_texture *picture);
void qn_shader_replace_code(qn_shader *shader, const qn_shader_code *code);
/* The code in the program that was made from `source`, or NULL. */
const qn_shader_code *qn_shader_find_code(const char *source);
/* Whether `shader`, which may be NULL, can draw as a `kind`. */
bool qn_shader_is_ready(qn_shader *shader, qn_shader_kind kind);

typedef enum {
    QN_READS_NOTHING, /* Opaque black. */
    QN_READS_PICTURE, /* What an effect is applied to: premultiplied, linear and clamped. */
    QN_READS_DEPTH,   /* That picture's, as its last 3D view left it. */
    QN_READS_TEXELS,  /* A target or a sprite's sheet, as 2D drawing has it: clamped. */
    QN_READS_MAP,     /* Any other texture, as 3D drawing has it: repeating, with mipmaps. */
} qn_shader_reading;

typedef struct {
    qn_shader_reading reads;
    qn_texture *texture;
    bool is_sky; /* Its map is a smooth panorama. */
} qn_shader_input;

qn_filter qn_shader_input_filter(const qn_shader_input *input);

/* For QN_READS_MAP: the map, as its texture now is. */
struct qn_map *qn_shader_input_map(const qn_shader_input *input);

/* A shader with its uniforms as they were at one point of a frame, in whose arena it lies. */
typedef struct qn_shader_use {
    qn_shader *shader;
    const qn_shader_code *code;
    uint32_t *words;
    qn_shader_input *inputs; /* One for each of the code's textures. */
    float margin;            /* Texels by which a sprite's quads have yet to grow. */
} qn_shader_use;

qn_shader_use *qn_shader_take(qn_shader *shader, qn_arena *arena);
qn_shader_use *qn_shader_use_copy(const qn_shader_use *use, qn_arena *arena);
/* For the engine's own uniforms. A name that the code lacks is passed over. */
void qn_shader_use_set(qn_shader_use *use, const char *name, const float *values, int32_t count);
/* The first number of a uniform of floats. */
float qn_shader_use_get(const qn_shader_use *use, const char *name);
/* NULL if the code never reads that texture. */
qn_shader_input *qn_shader_use_input(const qn_shader_use *use, const char *name);
/* No shader reads the target that it draws into. `target` may be NULL. */
void qn_shader_use_hide(qn_shader_use *use, const qn_texture *target, qn_shader_reading instead);
bool qn_shader_use_reads(const qn_shader_use *use, qn_shader_reading reads);

#endif
